title: Parallel StatefulSets, a stuck update, and Jobs with indexes, deadlines and a late choice of node
nodes:
  - {name: node-a}
  - {name: node-b}
files:
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 3
      podManagementPolicy: Parallel
      ordinals: {start: 5}
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {nodeSelector: {kubernetes.io/hostname: node-a}, containers: [{name: main, image: app}]}
  kv.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: kv}
    spec:
      replicas: 2
      selector: {matchLabels: {app: kv}}
      template:
        metadata: {labels: {app: kv}}
        spec: {containers: [{name: main, image: app}]}
  indexed.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: indexed}
    spec:
      completions: 3
      parallelism: 2
      completionMode: Indexed
      template:
        metadata: {labels: {app: indexed}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app}]}
  limited.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: limited}
    spec:
      activeDeadlineSeconds: 5
      template:
        metadata: {labels: {app: limited}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app}]}
  held.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: held}
    spec:
      suspend: true
      template:
        metadata: {labels: {app: held}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f db.yaml
  - kubectl rollout status sts/db; kubectl get sts -o wide
  - kubectl patch sts db -p '{"spec":{"updateStrategy":{"type":"OnDelete","rollingUpdate":null}}}'; kubectl set image sts/db main=app:2; kubectl rollout status sts/db; kubectl delete pod db-6
  - kubectl get sts db -o jsonpath='{.status.currentReplicas} {.status.updatedReplicas}'; kubectl rollout history sts/db; kubectl rollout pause sts/db
  - kubectl patch sts db -p '{"spec":{"ordinals":{"start":6}}}'
  - kubectl delete sts db; kubectl apply -f kv.yaml
  - kubectl set resources sts/kv --requests=cpu=9
  - kubectl rollout undo sts/kv; sleep 2; kubectl rollout status sts/kv --timeout=2s
  - kubectl delete pod kv-1
  - kubectl rollout status sts/kv; kubectl delete sts kv
  - kubectl apply -f indexed.yaml
  - kubectl get job -o wide --no-headers; kubectl patch job indexed -p '{"spec":{"completions":5}}'; kubectl get pods; kubectl scale job indexed --replicas=3
  - kubectl patch job indexed -p '{"spec":{"completions":1,"parallelism":1}}'; sleep 2
  - kubectl delete job indexed; kubectl apply -f limited.yaml; sleep 20
  - kubectl apply -f held.yaml; kubectl patch job held -p '{"spec":{"template":{"spec":{"nodeSelector":{"a":"b"}}}}}'; kubectl patch job held -p '{"spec":{"suspend":false}}'
  - kubectl wait --for=condition=Failed job/limited; kubectl wait --for=condition=Complete job/held --timeout=1s; kubectl get job --no-headers
