title: Setting, restarting, pausing and undoing
nodes:
- name: node-a
- name: node-b
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: web
            image: nginx:1
            ports: [{containerPort: 80}]
  ds.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: ds}
    spec:
      selector: {matchLabels: {app: ds}}
      template:
        metadata: {labels: {app: ds}}
        spec: {containers: [{name: c, image: "a:1"}]}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: c, image: "a:1"}]}
steps:
- kubectl apply -f web.yaml
- |-
  kubectl rollout undo deployment/web
  kubectl set image deployment/web
  kubectl set image deployment/web other=nginx:2
  kubectl set image deployment/web web=nginx:1
  kubectl set image node/node-a web=nginx:2
  kubectl set resources deployment web
  kubectl set resources deployment web --requests=cpu=2 --limits=cpu=1
  kubectl set env deployment/web A- -c other
- kubectl scale deployment web --replicas=1
- |-
  kubectl rollout pause deployment/web
  kubectl rollout pause deployment/web
  kubectl rollout restart deployment/web
- |-
  kubectl set resources deployment web --requests=cpu=100m
  kubectl set env deployment/web A=b C=d
  kubectl set env deployment/web C-
  kubectl set env deployment/web --list
  kubectl set image deployment/web '*=nginx:2' --record
- kubectl rollout resume deployment/web
- |-
  kubectl rollout history deployment/web
  kubectl rollout history deployment/web --revision=2
  kubectl rollout history deployment/web --revision=7
  kubectl rollout status deployment/web --revision=1
  kubectl rollout undo deployment/web --dry-run=client
  kubectl rollout undo deployment/web --to-revision=2
- kubectl rollout undo deployment/web
- |-
  kubectl rollout history deployment/web
  kubectl delete deployment web
- |-
  kubectl apply -f ds.yaml -l '!none' --dry-run=client
  head -8 ds.yaml | kubectl apply -f -
- tail -9 ds.yaml | kubectl apply -f -
- |-
  kubectl rollout undo daemonset/ds
  kubectl rollout pause daemonset/ds
  kubectl rollout status daemonset/ds
  kubectl rollout status statefulset/db
  kubectl rollout status pod/db-0
  kubectl rollout restart pod/db-0
  kubectl rollout history pod/db-0
- kubectl rollout restart daemonset/ds
- kubectl set image statefulset/db c=a:2
- kubectl rollout undo statefulset/db
- |-
  kubectl rollout history daemonset/ds statefulset/db
  kubectl rollout history daemonset/ds --revision=1
- |-
  kubectl wait pod/db-0 --for=condition=ready
  kubectl wait pod -l app=db --for=jsonpath='{.status.phase}'=Running
  kubectl wait pod/db-0 --for=jsonpath='{.status.conditions[?(@.type=="Ready")].status}'=True
  kubectl wait pod/db-0 --for=condition=ready=false --timeout=0
  kubectl wait pod/db-0 --for=delete --timeout=1s
  kubectl wait pod/none --for=delete
  kubectl wait pod/none --for=create --timeout=1s
  kubectl wait pod -l app=none --for=condition=ready
  kubectl wait pod/db-0 --for=ready
