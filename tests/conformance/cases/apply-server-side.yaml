title: Server-side apply, with shared fields, conflicts and other writers
nodes:
- name: node-a
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      labels: {team: a}
    spec:
      replicas: 0
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          nodeSelector: {disk: ssd}
          tolerations: [{key: a, operator: Exists}]
          containers:
          - name: web
            image: nginx:1
            args: [a, b]
            ports: [{containerPort: 80}]
            env: [{name: A, value: a}]
            resources: {requests: {cpu: 100m}}
            livenessProbe: {httpGet: {port: 80}}
  sidecar.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
      finalizers: [example.com/keep]
    spec:
      replicas: 0
      template:
        spec:
          containers:
          - {name: proxy, image: envoy}
          - {name: web, env: [{name: B, value: b}]}
  nothing.yaml: |
    {apiVersion: apps/v1, kind: Deployment, metadata: {name: web}}
  owners: |
    {range .metadata.managedFields[?(@.manager!="kube-controller-manager")]}{.manager} {.operation} {.subresource} {.fieldsV1}{"\n"}{end}
steps:
- kubectl apply --server-side -f web.yaml --dry-run=server; kubectl get deployments
- kubectl apply --server-side -f web.yaml; kubectl get deployment web -o jsonpath-file=owners
- kubectl get deployment web -o yaml | grep -c managedFields; kubectl get deployment web -o yaml --show-managed-fields | grep -c managedFields
- kubectl apply --server-side --field-manager=mesh -f sidecar.yaml; kubectl get deployment web -o jsonpath-file=owners
- kubectl get deployment web -o jsonpath='{.spec.template.spec.containers}'
- sed 's/nginx:1/nginx:2/' web.yaml | kubectl apply --server-side --field-manager=ci -f -
- "sed 's/nginx:1/nginx:2/; s/replicas: 0/replicas: 1/; s/ssd/hdd/; s/a, b/a/; s/team: a/team: b/' web.yaml | kubectl apply --server-side --field-manager=ci -f -"
- sed 's/nginx:1/nginx:2/' web.yaml | kubectl diff --server-side --field-manager=ci -f -
- sed 's/nginx:1/nginx:2/' web.yaml | kubectl diff --server-side -f - | grep nginx
- grep -v 'livenessProbe\|labels. .team\|ports\|nodeSelector\|resources\|env' web.yaml | kubectl apply --server-side -f -; kubectl get deployment web -o jsonpath='{.metadata.labels} {.spec.template.spec}'
- kubectl scale deployment web --replicas=1
- kubectl set image deployment/web web=nginx:3
- kubectl label deployment web tier=front; kubectl get deployment web -o jsonpath-file=owners | sort
- kubectl apply --server-side -f web.yaml
- kubectl apply --server-side --force-conflicts -f web.yaml; kubectl get deployment web -o jsonpath-file=owners | sort
- kubectl apply --server-side --field-manager=mesh -f nothing.yaml; kubectl get deployment web -o jsonpath='{.metadata.finalizers} {.spec.replicas} {.spec.template.spec.containers}'
- kubectl apply --server-side -f nothing.yaml
- sed 's/replicas/replica/' web.yaml | kubectl apply --server-side -f -
- "sed 's/replicas: 0/replicas: two/; s/value: a/value: 1/; s/args: .*/args: a/' web.yaml | kubectl apply --server-side -f - 2>&1 | sort"
- "sed 's/{name: A, value: a}/{name: A}, {name: A}/' web.yaml | kubectl apply --server-side -f -"
- "sed 's/{name: A, value: a}/{value: a}/' web.yaml | kubectl apply --server-side -f -"
- kubectl apply --force-conflicts -f web.yaml; kubectl apply --server-side --force -f web.yaml; kubectl apply --server-side --dry-run=client -f web.yaml
