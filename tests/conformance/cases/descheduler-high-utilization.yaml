title: HighNodeUtilization empties a node only if the scheduler packs
nodes:
  - {name: node-a}
  - {name: node-b}
files:
  big.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: big}
    spec:
      replicas: 1
      selector: {matchLabels: {app: big}}
      template:
        metadata: {labels: {app: big}}
        spec:
          containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 1200m}}}]
  small.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: small}
    spec:
      replicas: 1
      selector: {matchLabels: {app: small}}
      template:
        metadata: {labels: {app: small}}
        spec:
          containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 200m}}}]
  high.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: HighNodeUtilization
        args: {thresholds: {cpu: 20}}
      plugins: {balance: {enabled: [HighNodeUtilization]}}
  all.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: HighNodeUtilization
        args: {thresholds: {cpu: 90}}
      plugins: {balance: {enabled: [HighNodeUtilization]}}
  memory.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: HighNodeUtilization
        args: {thresholds: {cpu: 20}, evictionModes: [OnlyThresholdingResources]}
      plugins: {balance: {enabled: [HighNodeUtilization]}}
  free.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: free}
    spec:
      replicas: 1
      selector: {matchLabels: {app: free}}
      template:
        metadata: {labels: {app: free}}
        spec:
          containers: [{name: main, image: 'nginx:1.27'}]
steps:
  - kubectl apply -f big.yaml
  - kubectl apply -f small.yaml
  - sim descheduler run all.yaml
  - sim descheduler run high.yaml
  - kubectl apply -f free.yaml
  - sim descheduler run memory.yaml
  - kubectl delete deployment free
  - kubectl cordon node-a
  - sim descheduler run high.yaml
  - kubectl uncordon node-a; kubectl cordon node-b
  - sim descheduler run high.yaml
