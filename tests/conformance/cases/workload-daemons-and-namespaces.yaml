title: DaemonSets that meet labels, taints and full nodes, and namespaces that wait on a finalizer
nodes:
  - {name: node-a, labels: {disk: ssd}}
  - {name: node-b}
  - {name: node-c, cpu: 500m}
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 1}}}]}
  ssd.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: ssd}
    spec:
      selector: {matchLabels: {app: ssd}}
      template:
        metadata: {labels: {app: ssd}}
        spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: Exists}]}]}}}, containers: [{name: main, image: app}]}
  named.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: named}
    spec:
      selector: {matchLabels: {app: named}}
      template:
        metadata: {labels: {app: named}}
        spec: {nodeName: node-b, containers: [{name: main, image: app}]}
  timed.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: timed}
    spec:
      selector: {matchLabels: {app: timed}}
      template:
        metadata: {labels: {app: timed}}
        spec: {tolerations: [{key: a, operator: Exists, tolerationSeconds: 1000, effect: NoExecute}], containers: [{name: main, image: app}]}
  held.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: held, namespace: team, finalizers: [example.com/hold]}
    spec: {containers: [{name: main, image: app}]}
  cron.yaml: |
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly}
    spec: {schedule: "0 3 1 1 *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: app}]}}}}}
steps:
  - kubectl apply -f agent.yaml -f ssd.yaml -f named.yaml -f timed.yaml
  - kubectl get ds; kubectl rollout status ds/agent --timeout=1s; kubectl scale ds agent --replicas=1
  - kubectl taint node node-c a=b:NoSchedule; sleep 1; kubectl get ds; kubectl get ds agent -o jsonpath='{.status.numberMisscheduled}'
  - kubectl label node node-a disk-; kubectl label node node-b disk=hdd
  - kubectl taint node node-b a=b:NoExecute
  - kubectl set image ds/timed main=app:2; sleep 3; kubectl get ds timed; kubectl rollout status ds/timed
  - kubectl get pods -l app=ssd -o jsonpath='{.items[*].spec.affinity}'; kubectl get pods -l app=timed -o jsonpath='{.items[0].spec.tolerations}'
  - kubectl delete ds --all; kubectl create ns team; sleep 1; kubectl apply -f held.yaml
  - kubectl create deploy web --image=app -n team; kubectl expose deploy web --port=80 -n team
  - kubectl get all -n team
  - kubectl delete ns team --wait=false; sleep 12
  - kubectl get ns; kubectl get pods -n team -o name; kubectl run late --image=app -n team; kubectl delete ns team --wait=false
  - kubectl patch pod held -n team -p '{"metadata":{"finalizers":null}}'; sleep 25
  - kubectl get ns; kubectl run x --image=app -n team; kubectl get pods -n team
  - kubectl apply -f cron.yaml; kubectl create job once --from=cronjob/nightly
  - kubectl delete cronjob nightly; sleep 2
  - kubectl run nap --image=busybox --restart=Never -- sleep 3600
