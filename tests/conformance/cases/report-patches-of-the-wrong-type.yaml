title: Patches and second applies that give a field the wrong type
nodes:
  - {name: node-a}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {nodeSelector: {kubernetes.io/os: linux}, containers: [{name: main, image: app, resources: {requests: {cpu: 100m}}}]}
  budget.yaml: |
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
  keys.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: keys}
    spec:
      selector: {matchLabels: {app: keys}}
      template:
        metadata: {labels: {app: keys}}
        spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: keys}}, matchLabelKeys: [app]}], containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f web.yaml -f budget.yaml
  - kubectl apply -f web.yaml -f budget.yaml; kubectl get pdb web -o jsonpath='{.status.conditions}'
  - kubectl patch deploy web -p '{"spec":{"template":{"spec":{"tolerations":{"key":"a"}}}}}'; kubectl patch deploy web -p '{"spec":{"template":{"spec":{"nodeSelector":{"gpu":true}}}}}'; kubectl patch deploy web -p '{"spec":{"template":{"spec":{"nodeSelector":{"gpu":1}}}}}'; kubectl patch deploy web -p '{"spec":{"replicas":"2"}}'; kubectl patch deploy web -p '{"spec":{"template":{"spec":{"affinity":[{"a":"b"}]}}}}'; kubectl patch deploy web -p '{"spec":{"template":{"spec":{"nodeSelector":"gpu=true"}}}}'; kubectl patch node node-a -p '{"spec":{"unschedulable":"true"}}'; kubectl patch node node-a -p '{"spec":{"taints":["a=b:NoSchedule"]}}'; kubectl patch deploy web -p '{"spec":{"replicas":1.5}}'
  - kubectl patch deploy web -p '{"spec":{"template":{"spec":{"nodeSelector":["gpu"]}}}}'; kubectl patch deploy web -p '{"spec":{"template":{"spec":{"containers":{"name":"main"}}}}}'
  - |-
    kubectl patch deploy web --type=merge -p '{"spec":{"replicas":"2"}}' 2>&1 | sed 's/.*}": //'
  - |-
    sed 's/linux/true/' web.yaml | kubectl apply -f - 2>&1 | sed 's/.*]": //'
  - |-
    sed 's/100m/1 core/' web.yaml | kubectl apply -f - 2>&1 | sed 's/.*]": //'
  - kubectl apply -f keys.yaml; sleep 1; kubectl get deploy keys
  - kubectl get node node-a -o jsonpath='{.metadata.annotations}'
