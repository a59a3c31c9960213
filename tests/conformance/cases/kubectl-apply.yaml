title: Applying, replacing and patching, with their errors
nodes:
- name: node-a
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
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p
      labels: {app: p}
    spec:
      containers:
      - name: c
        image: nginx
steps:
- |-
  kubectl apply
  kubectl apply stray -f pod.yaml
  kubectl apply -f pod.yaml -f missing.yaml
  kubectl apply -f pod.yaml --validate=maybe
  kubectl apply -f pod.yaml --dry-run=maybe
  kubectl apply -f pod.yaml -l app=other
  echo "" | kubectl apply -f -
- |-
  echo "just words" | kubectl apply -f -
  echo "a: b" | kubectl apply -f -
  echo "a: b" | kubectl apply --validate=false -f -
  echo "{apiVersion: v1, kind: Pod}" | kubectl apply -f -
  sed 's/name: p/generateName: p-/' pod.yaml | kubectl apply -f -
  sed 's/name: p/name: 1/' pod.yaml | kubectl apply -f -
  sed 's/kind: Pod/kind: pod/' pod.yaml | kubectl apply -f -
  sed 's/labels: {app: p}/namespace: x/' pod.yaml | kubectl apply -n y -f -
- |-
  sed 's/labels:/lables:/' pod.yaml | kubectl apply --validate=warn --dry-run=server -f -
  sed 's/labels:/lables:/' pod.yaml | kubectl apply --validate=false --dry-run=server -f -
- kubectl apply -f pod.yaml --dry-run=client -o yaml
- |-
  kubectl apply -f - <<EOF
  {apiVersion: v1, kind: ConfigMap, metadata: {name: first}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: lost, namespace: nowhere}}
  ---
  {apiVersion: v1, kind: Gadget, metadata: {name: odd}}
  ---
  apiVersion: v1
  kind: List
  items:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: Loud}}
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: last}}
  EOF
- kubectl apply -f web.yaml -o name
- |-
  kubectl apply -f web.yaml
  kubectl apply -f web.yaml --dry-run=client
  kubectl apply -f web.yaml --dry-run=server
  kubectl apply view-last-applied deployment web
- |-
  kubectl label deployment web team=red
  sed '/replicas/d' web.yaml | kubectl apply -f -
  kubectl get deployment web -o jsonpath='{.spec.replicas} {.metadata.labels}'
- kubectl create -f pod.yaml
- kubectl apply -f pod.yaml
- |-
  kubectl patch pod p
  kubectl patch pod p -p '{}'
  kubectl patch pod p -p '{'
  kubectl patch pod p -p '{spec: 1}'
  kubectl patch pod p --type other -p '{}'
  kubectl patch pod p --type json -p '[{"op":"remove","path":"/x"}]'
  kubectl patch pod p -p '{"spec":{"foo":1}}'
  kubectl patch pod p --subresource=foo -p '{}'
- kubectl patch deployment web --subresource=scale --type=merge -p '{"spec":{"replicas":2}}'
- 'sed ''s/replicas: 2/replicas: 3/'' web.yaml | kubectl replace -f -'
- |-
  sed 's/name: p/name: q/' pod.yaml | kubectl replace -f -
  kubectl replace -f pod.yaml --grace-period=0
  kubectl replace -f pod.yaml --force --dry-run=client
- |-
  kubectl delete pod
  kubectl delete pod x y -n nowhere
  kubectl delete pod -l app=none
  kubectl delete pod x --ignore-not-found
  kubectl delete pod p --all
  kubectl delete pod p --dry-run=server
  kubectl delete pod p --now --grace-period=3
  kubectl delete pod p --force --grace-period=5
  kubectl delete pod p --cascade=maybe
  kubectl delete node node-a -n default --dry-run=client
- kubectl delete -f web.yaml --cascade=orphan
- kubectl delete -f web.yaml -f pod.yaml
- kubectl delete replicasets --all --cascade=foreground -o name
