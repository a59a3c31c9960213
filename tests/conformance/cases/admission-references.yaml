title: Pods that name a missing account, priority or runtime, and a runtime's overhead
nodes:
  - {name: node-a}
files:
  pods.yaml: |
    apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: kata}
    handler: kata
    overhead: {podFixed: {cpu: 3}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: heavy}
    spec: {runtimeClassName: kata, containers: [{name: main, image: nginx}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: no-runtime}
    spec: {runtimeClassName: gvisor, containers: [{name: main, image: nginx}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: no-account}
    spec: {serviceAccountName: robot, containers: [{name: main, image: nginx}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: own-priority}
    spec: {priority: 5, containers: [{name: main, image: nginx}]}
steps:
  - kubectl create -f pods.yaml
  - kubectl delete namespace default
