title: Mistakes in workloads, classes and budgets
nodes:
  - {name: node-a}
files:
  bad.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: forever}
    spec: {template: {spec: {containers: [{name: main, image: busybox}]}}}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: unselected}
    spec: {template: {metadata: {labels: {app: a}}, spec: {containers: [{name: main, image: nginx}]}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: gpu}
    spec:
      topologySpreadConstraints: [{maxSkew: 0, topologyKey: zone, whenUnsatisfiable: Never, labelSelector: {}}]
      containers: [{name: main, image: nginx, volumeMounts: [{name: data, mountPath: /d}], resources: {requests: {nvidia.com/gpu: 1}}}]
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: both}
    spec: {minAvailable: 1, maxUnavailable: 1}
steps:
  - kubectl create -f bad.yaml
  - kubectl create priorityclass huge --value=2000000000
  - kubectl create service nodeport web --tcp=80 --node-port=80
