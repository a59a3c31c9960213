title: RemovePodsViolatingNodeTaints, with the pods that the DefaultEvictor protects
nodes:
  - {name: node-a}
files:
  apps.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: cache}
    spec:
      replicas: 1
      selector: {matchLabels: {app: cache}}
      template:
        metadata: {labels: {app: cache}}
        spec:
          volumes: [{name: tmp, emptyDir: {}}]
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: vip}
    spec:
      replicas: 1
      selector: {matchLabels: {app: vip}}
      template:
        metadata: {labels: {app: vip}}
        spec:
          priorityClassName: high
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: calm}
    spec:
      replicas: 1
      selector: {matchLabels: {app: calm}}
      template:
        metadata: {labels: {app: calm}}
        spec:
          tolerations: [{key: old, operator: Exists}]
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shy}
    spec:
      replicas: 1
      selector: {matchLabels: {app: shy}}
      template:
        metadata: {labels: {app: shy}, annotations: {descheduler.alpha.kubernetes.io/prefer-no-eviction: 'true'}}
        spec:
          containers: [{name: main, image: 'nginx:1.27'}]
  taints.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  excluded.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeTaints
        args: {excludedTaints: [old=yes]}
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  included.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeTaints
        args: {includedTaints: [other]}
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  young.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {minPodAge: 1h}
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  fit.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {nodeFit: true}
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  careful.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {priorityThreshold: {name: high}, noEvictionPolicy: Mandatory}
      - name: RemovePodsViolatingNodeTaints
        args: {includePreferNoSchedule: true}
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  cache.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {podProtections: {defaultDisabled: [PodsWithLocalStorage]}}
      - name: RemovePodsViolatingNodeTaints
        args: {labelSelector: {matchLabels: {app: cache}}}
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  daemons.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {evictDaemonSetPods: true}
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
steps:
  - kubectl create priorityclass high --value=1000; kubectl run bare --image=nginx:1.27
  - kubectl apply -f apps.yaml
  - sim node add node-b; kubectl taint node node-a old=yes:PreferNoSchedule
  - sim descheduler run taints.yaml
  - sim descheduler run careful.yaml
  - kubectl taint node node-a old=yes:NoSchedule; kubectl cordon node-b
  - sim descheduler run excluded.yaml; sim descheduler run included.yaml; sim descheduler run young.yaml; sim descheduler run fit.yaml
  - sim descheduler run taints.yaml
  - sim descheduler run cache.yaml
  - kubectl annotate pod bare descheduler.alpha.kubernetes.io/evict=true
  - sim descheduler run daemons.yaml
