title: What may and may not change in a pod that exists
nodes:
  - {name: node-a}
  - {name: node-b}
files:
  web.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 100m}}}]}
  gated.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: gated}
    spec: {schedulingGates: [{name: a}, {name: b}], nodeSelector: {kubernetes.io/os: linux}, containers: [{name: main, image: app}]}
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: work}
    spec:
      template:
        metadata: {labels: {app: work}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app}]}
  claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
steps:
  - kubectl apply -f web.yaml -f gated.yaml -f job.yaml -f claim.yaml
  - kubectl patch pod web -p '{"spec":{"nodeSelector":{"disk":"ssd"}}}' 2>&1 | head -1
  - kubectl patch pod web -p '{"spec":{"nodeName":"node-b"}}' 2>&1 | head -1
  - sed 's/100m/200m/' web.yaml | kubectl apply -f - 2>&1 | head -1
  - kubectl patch pod web -p '{"spec":{"containers":[{"name":"main","env":[{"name":"A","value":"b"}],"command":["sleep"],"ports":[{"containerPort":80}],"securityContext":{"privileged":true}}]}}' 2>&1 | head -1
  - kubectl patch pod web -p '{"spec":{"affinity":{"nodeAffinity":{"requiredDuringSchedulingIgnoredDuringExecution":{"nodeSelectorTerms":[{"matchExpressions":[{"key":"a","operator":"Exists"}]}]}}}}}' 2>&1 | head -1
  - kubectl patch pod web -p '{"spec":{"priorityClassName":"system-node-critical","restartPolicy":"Never","hostNetwork":true}}' 2>&1 | head -1
  - kubectl patch pod web -p '{"spec":{"tolerations":[{"key":"a","operator":"Exists"}]}}'
  - kubectl patch pod web --type=json -p '[{"op":"add","path":"/spec/tolerations/-","value":{"key":"a","operator":"Exists"}}]'
  - kubectl set image pod/web main=app:2; kubectl get pod web -o jsonpath='{.metadata.generation} {.status.qosClass}'
  - kubectl patch pod gated -p '{"spec":{"nodeSelector":{"kubernetes.io/os":"windows"}}}'
  - kubectl patch pod gated -p '{"spec":{"nodeSelector":{"kubernetes.io/hostname":"node-b"}}}'; kubectl get pod gated
  - kubectl patch pod gated --type=json -p '[{"op":"remove","path":"/spec/schedulingGates"}]'
  - kubectl patch job work -p '{"spec":{"completions":3}}'
  - kubectl patch pvc data -p '{"spec":{"resources":{"requests":{"storage":"2Gi"}}}}' 2>&1 | head -1
