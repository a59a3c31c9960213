title: Room that opens goes to the pod that was waiting, before a daemon or a replacement
nodes:
  - {name: node-a, cpu: 1}
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 1100m}}}]}
  waiting.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: waiting}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 1200m}}}]}
  app.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: app}
    spec:
      selector: {matchLabels: {app: app}}
      template:
        metadata: {labels: {app: app}}
        spec: {nodeSelector: {kubernetes.io/hostname: node-a}, containers: [{name: main, image: app, resources: {requests: {cpu: 600m}}}]}
  zeta.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: zeta}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 900m}}}]}
steps:
  - kubectl apply -f agent.yaml -f waiting.yaml
  - sim node add node-b
  - kubectl delete ds agent
  - kubectl apply -f app.yaml
  - kubectl apply -f zeta.yaml
  - kubectl delete pod -l app=app
