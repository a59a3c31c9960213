title: The utilization plugins take low priority first, then BestEffort, and prefer-no-eviction last
nodes:
  - {name: node-a}
files:
  apps.yaml: |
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
          containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 500m}}}]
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
          containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 500m}}}]
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: plain}
    spec:
      replicas: 1
      selector: {matchLabels: {app: plain}}
      template:
        metadata: {labels: {app: plain}}
        spec:
          containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 500m}}}]
    ---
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
  one.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    maxNoOfPodsToEvictTotal: 1
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 30}, targetThresholds: {cpu: 30}}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
steps:
  - kubectl create priorityclass high --value=1000
  - kubectl apply -f apps.yaml
  - sim node add node-b --cpu=8
  - sim descheduler run one.yaml
  - sim descheduler run one.yaml
  - sim descheduler run one.yaml
  - sim descheduler run one.yaml
