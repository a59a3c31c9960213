title: RemovePodsViolatingTopologySpreadConstraint evens out zones that came later
nodes:
  - {name: node-a, labels: {topology.kubernetes.io/zone: a}}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 7
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]
          containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 100m}}}]
  pair.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: vip}
    spec:
      replicas: 1
      selector: {matchLabels: {app: vip}}
      template:
        metadata: {labels: {app: vip, team: x}}
        spec:
          topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {team: x}}}]
          priorityClassName: high
          containers: [{name: main, image: 'nginx:1.27'}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: plain}
    spec:
      replicas: 1
      selector: {matchLabels: {app: plain}}
      template:
        metadata: {labels: {app: plain, team: x}}
        spec:
          topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {team: x}}}]
          containers: [{name: main, image: 'nginx:1.27'}]
  hard.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingTopologySpreadConstraint
      plugins: {balance: {enabled: [RemovePodsViolatingTopologySpreadConstraint]}}
  soft.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingTopologySpreadConstraint
        args: {constraints: [ScheduleAnyway]}
      plugins: {balance: {enabled: [RemovePodsViolatingTopologySpreadConstraint]}}
steps:
  - kubectl create priorityclass high --value=1000; kubectl apply -f web.yaml
  - kubectl apply -f pair.yaml
  - sim node add node-b --label=topology.kubernetes.io/zone=b --taint=new=yes:NoSchedule
  - sim descheduler run hard.yaml
  - kubectl taint node node-b new-
  - sim descheduler run hard.yaml
  - sim descheduler run hard.yaml
  - sim descheduler run soft.yaml
  - kubectl delete -f pair.yaml
  - sim node add node-c --label=topology.kubernetes.io/zone=c
  - sim descheduler run hard.yaml
