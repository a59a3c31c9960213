title: Moving from client-side to server-side apply, and the owners of other kinds
nodes:
- name: node-a
files:
  one.yaml: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: "1", b: "2"}}
  two.yaml: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {a: "3"}}
  service.yaml: |
    {apiVersion: v1, kind: Service, metadata: {name: s}, spec: {selector: {app: s}, ports: [{port: 80}]}}
  pod.yaml: |
    {apiVersion: v1, kind: Pod, metadata: {name: p, labels: {a: b}}, spec: {containers: [{name: c, image: nginx}]}}
  crd.yaml: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: menus.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Menu, plural: menus}
      versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  days: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                  notes: {type: array, items: {type: string}}
  menu.yaml: |
    {apiVersion: example.com/v1, kind: Menu, metadata: {name: m}, spec: {days: [mon], notes: [hot]}}
  owners: |
    {range .metadata.managedFields[?(@.manager!="kube-controller-manager")]}{.manager} {.operation} {.fieldsV1}{"\n"}{end}
steps:
- kubectl apply -f one.yaml
- kubectl apply --server-side --field-manager=ci -f two.yaml
- kubectl apply --server-side -f two.yaml; kubectl get configmap c -o jsonpath='{.data} {.metadata.annotations}'
- kubectl get configmap c -o jsonpath-file=owners | sort
- kubectl apply -f one.yaml; kubectl get configmap c -o jsonpath-file=owners | sort
- kubectl patch configmap c -p '{"metadata":{"managedFields":[{}]}}'; kubectl get configmap c -o jsonpath='{.metadata.managedFields}'
- kubectl create deployment web --image=nginx --replicas=0 --field-manager=me; kubectl get deployment web -o jsonpath-file=owners
- kubectl apply --server-side -f service.yaml; kubectl get service s -o jsonpath-file=owners
- sed 's/80/81/' service.yaml | kubectl apply --server-side -f -; kubectl get service s -o jsonpath='{.spec.ports}'
- kubectl apply --server-side -f pod.yaml
- sed 's/nginx/httpd/' pod.yaml | kubectl apply --server-side -f -; kubectl get pod p -o jsonpath='{.metadata.managedFields[0].fieldsV1}'
- kubectl apply --server-side -f crd.yaml
- kubectl apply --server-side -f menu.yaml
- sed 's/mon/tue/; s/hot/cold/' menu.yaml | kubectl apply --server-side --field-manager=cook -f -
- sed 's/mon/tue/' menu.yaml | kubectl apply --server-side --field-manager=cook -f -; kubectl get menu m -o jsonpath='{.spec}'; kubectl get menu m -o jsonpath-file=owners | sort
