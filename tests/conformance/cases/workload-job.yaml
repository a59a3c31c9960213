title: A Job runs its parallelism, stops while suspended, and counts a deleted pod as a failure
nodes:
  - {name: node-a}
files:
  work.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: work}
    spec:
      completions: 5
      parallelism: 2
      completionMode: Indexed
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: busybox, command: [sleep, "3600"]}]
  fragile.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: fragile}
    spec:
      backoffLimit: 0
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: busybox, command: [sleep, "3600"]}]
steps:
  - kubectl apply -f work.yaml
  - kubectl patch job work -p '{"spec":{"parallelism":3}}'; sleep 2
  - kubectl get jobs -o custom-columns=NAME:.metadata.name,ACTIVE:.status.active,READY:.status.ready,FAILED:.status.failed; kubectl get pods -o jsonpath='{range .items[*]}{.spec.hostname} {.spec.containers[0].env[0].name}{"\n"}{end}'
  - kubectl patch job work -p '{"spec":{"suspend":true}}'; sleep 3
  - kubectl get job work -o jsonpath='{.status.conditions[*].reason} active={.status.active} failed={.status.failed}'
  - kubectl patch job work -p '{"spec":{"suspend":false}}'; sleep 3
  - kubectl apply -f fragile.yaml
  - kubectl delete pod -l job-name=fragile; sleep 4
  - kubectl get jobs -o custom-columns=NAME:.metadata.name,ACTIVE:.status.active,FAILED:.status.failed,TYPES:.status.conditions[*].type,REASONS:.status.conditions[*].reason
  - kubectl patch job work -p '{"spec":{"activeDeadlineSeconds":1}}'; sleep 4
  - kubectl get job work -o jsonpath='{.status.conditions[*].reason} active={.status.active} failed={.status.failed}'
  - kubectl patch job fragile -p '{"spec":{"ttlSecondsAfterFinished":0}}'
  - kubectl get jobs -o name
