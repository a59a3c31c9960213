title: Dependents follow their owner or are orphaned and adopted, and a namespace takes everything with it
nodes:
  - {name: node-a}
files:
  legacy.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: legacy}
    spec:
      replicas: 2
      template:
        metadata: {labels: {app: legacy}}
        spec:
          containers: [{name: main, image: nginx}]
steps:
  - kubectl create deployment web --image=nginx --replicas=2
  - kubectl delete deployment web --cascade=orphan
  - kubectl create deployment web --image=nginx --replicas=3
  - kubectl get replicasets -o custom-columns=OWNER:.metadata.ownerReferences[*].name,DESIRED:.spec.replicas
  - kubectl delete deployment web --cascade=foreground
  - kubectl run stray --image=nginx --labels=app=legacy
  - kubectl apply -f legacy.yaml
  - kubectl label pod stray app=debug --overwrite
  - kubectl get replicationcontroller legacy; kubectl delete replicationcontroller legacy
  - kubectl create namespace team; kubectl create deployment api -n team --image=nginx --replicas=2
  - kubectl get serviceaccounts -n team -o name
  - kubectl delete namespace team
  - kubectl get deployments,pods -A -o name; kubectl get namespace team
