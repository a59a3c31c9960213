title: RemoveDuplicates leaves each node its share of the replicas
nodes:
  - {name: node-a}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 5
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 100m}}}]
  duplicates.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  not-sets.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveDuplicates
        args: {excludeOwnerKinds: [ReplicaSet]}
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  few.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {minReplicas: 6}
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  fit.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {nodeFit: true}
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
steps:
  - kubectl apply -f web.yaml
  - sim node add node-b --taint=gpu=true:NoSchedule
  - sim descheduler run duplicates.yaml
  - sim node add node-tiny --cpu=50m
  - sim descheduler run fit.yaml
  - sim descheduler run duplicates.yaml
  - kubectl delete node node-tiny; kubectl taint node node-b gpu-
  - sim descheduler run not-sets.yaml
  - sim descheduler run few.yaml
  - sim descheduler run duplicates.yaml
  - sim descheduler run duplicates.yaml
