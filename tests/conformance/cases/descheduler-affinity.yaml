title: Node affinity and pod anti-affinity that stopped holding after the pods were placed
nodes:
  - {name: node-a, labels: {disk: ssd}}
files:
  apps.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: must}
    spec:
      replicas: 1
      selector: {matchLabels: {app: must}}
      template:
        metadata: {labels: {app: must}}
        spec:
          affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: [ssd]}]}]}}}
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: picky}
    spec:
      replicas: 1
      selector: {matchLabels: {app: picky}}
      template:
        metadata: {labels: {app: picky}}
        spec:
          nodeSelector: {disk: ssd}
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: likes}
    spec:
      replicas: 1
      selector: {matchLabels: {app: likes}}
      template:
        metadata: {labels: {app: likes}}
        spec:
          affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 10, preference: {matchExpressions: [{key: net, operator: In, values: [fast]}]}}]}}
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: hermit}
    spec:
      replicas: 1
      selector: {matchLabels: {app: hermit}}
      template:
        metadata: {labels: {app: hermit}}
        spec:
          affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {kind: noisy}}}]}}
          containers: [{name: main, image: 'nginx:1.27'}]
  required.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeAffinity
        args: {nodeAffinityType: [requiredDuringSchedulingIgnoredDuringExecution]}
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeAffinity]}}
  preferred.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeAffinity
        args: {nodeAffinityType: [preferredDuringSchedulingIgnoredDuringExecution]}
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeAffinity]}}
  apart.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingInterPodAntiAffinity
      plugins: {deschedule: {enabled: [RemovePodsViolatingInterPodAntiAffinity]}}
steps:
  - kubectl run drummer --image=nginx:1.27; kubectl apply -f apps.yaml
  - sim node add node-b; kubectl label node node-a disk-
  - sim descheduler run required.yaml; sim descheduler run preferred.yaml; sim descheduler run apart.yaml
  - kubectl label node node-b disk=ssd net=fast
  - sim descheduler run required.yaml
  - kubectl cordon node-b
  - sim descheduler run preferred.yaml
  - kubectl uncordon node-b
  - sim descheduler run preferred.yaml
  - kubectl label pod drummer kind=noisy
  - sim descheduler run apart.yaml
