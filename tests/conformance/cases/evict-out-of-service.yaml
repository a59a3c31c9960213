title: The out-of-service taint frees a StatefulSet's pod from a dead node
nodes:
  - {name: node-a}
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec:
          containers: [{name: main, image: db}]
steps:
  - kubectl apply -f db.yaml
  - sim node add node-b
  - sim node stop node-a
  - sleep 70
  - kubectl taint node node-a node.kubernetes.io/out-of-service=nodeshutdown:NoExecute; sleep 26
  - kubectl get pods -o wide
