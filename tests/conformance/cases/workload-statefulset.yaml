title: A StatefulSet starts in order, waits on a Pending pod, and updates from the top down to its partition
nodes:
  - {name: node-a}
  - {name: node-b}
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 4
      serviceName: db
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec:
          containers: [{name: main, image: "db:1", resources: {requests: {cpu: 1500m}}}]
  cache.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: cache}
    spec:
      replicas: 3
      podManagementPolicy: Parallel
      ordinals: {start: 5}
      updateStrategy: {type: OnDelete}
      selector: {matchLabels: {app: cache}}
      template:
        metadata: {labels: {app: cache}}
        spec:
          nodeSelector: {disk: ssd}
          containers: [{name: main, image: "cache:1"}]
steps:
  - kubectl apply -f db.yaml
  - kubectl get statefulset db; kubectl scale statefulset db --replicas=2
  - kubectl patch statefulset db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":1}}}}'; kubectl set image statefulset/db main=db:2
  - kubectl delete pod db-0
  - kubectl get pods -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image,HOST:.spec.hostname,DOMAIN:.spec.subdomain; kubectl get statefulset db -o jsonpath='{.status.replicas} {.status.currentReplicas} {.status.updatedReplicas}'
  - kubectl patch statefulset db -p '{"spec":{"updateStrategy":{"rollingUpdate":{"partition":0}}}}'
  - kubectl rollout status statefulset/db; kubectl rollout history statefulset/db; kubectl get statefulset db -o jsonpath='{.status.replicas} {.status.currentReplicas} {.status.updatedReplicas}'
  - kubectl apply -f cache.yaml
  - kubectl set image statefulset/cache main=cache:2
  - kubectl delete pod cache-6
  - kubectl scale statefulset cache --replicas=2
  - kubectl get pods -l app=cache -o custom-columns=NAME:.metadata.name,IMAGE:.spec.containers[0].image; kubectl get statefulsets
