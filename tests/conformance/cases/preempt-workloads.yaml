title: "Preemption among workloads: daemons, ports, pod slots, chains and equal priority"
nodes:
  - {name: node-a, pods: 4}
  - {name: node-b, pods: 4}
files:
  classes.yaml: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: low}
    value: -10
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: mid}
    value: 100
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: high}
    value: 1000
  spare.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: spare}
    spec:
      replicas: 1
      selector: {matchLabels: {app: spare}}
      template:
        metadata: {labels: {app: spare}}
        spec: {priorityClassName: low, containers: [{name: main, image: app, resources: {requests: {cpu: 1500m}}}]}
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {priorityClassName: mid, containers: [{name: main, image: app, resources: {requests: {cpu: 1200m}}}]}
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec: {priorityClassName: system-node-critical, containers: [{name: main, image: app, resources: {requests: {cpu: 900m}}}]}
  port.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: port}
    spec: {priorityClassName: low, containers: [{name: main, image: app, ports: [{containerPort: 80, hostPort: 80}]}]}
  claim.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: ingress}
    spec: {priorityClassName: high, nodeSelector: {kubernetes.io/hostname: node-a}, containers: [{name: main, image: app, ports: [{containerPort: 80, hostPort: 80}]}]}
  giant.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: giant}
    spec: {priorityClassName: high, containers: [{name: main, image: app, resources: {requests: {cpu: 3}}}]}
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 1
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 1}}}]}
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: work}
    spec:
      backoffLimit: 0
      template:
        metadata: {labels: {app: work}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app, resources: {requests: {cpu: 1}}}]}
  boss.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: boss}
    spec: {priorityClassName: high, containers: [{name: main, image: app, resources: {requests: {cpu: 1100m}}}]}
  chief.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: chief}
    spec: {priorityClassName: high, containers: [{name: main, image: app, resources: {requests: {cpu: 1100m}}}]}
steps:
  - kubectl apply -f classes.yaml -f spare.yaml
  - kubectl scale deploy spare --replicas=2
  - kubectl apply -f web.yaml
  - kubectl get pods -o wide --sort-by=.spec.priority | awk '{print $1,$3,$7,$8}'
  - kubectl apply -f agent.yaml
  - kubectl apply -f port.yaml
  - kubectl apply -f claim.yaml
  - kubectl apply -f giant.yaml
  - kubectl delete deploy web spare
  - kubectl apply -f db.yaml
  - kubectl apply -f job.yaml
  - kubectl apply -f boss.yaml
  - kubectl apply -f chief.yaml; sleep 3
  - kubectl get job --no-headers; kubectl get sts; kubectl get pods -o custom-columns=NAME:.metadata.name,PRIORITY:.spec.priority,NOMINATED:.status.nominatedNodeName
  - kubectl delete pc high; kubectl get pc; kubectl run late --image=app --overrides='{"spec":{"priorityClassName":"high"}}'
  - kubectl patch pc mid -p '{"value":5}'; kubectl patch pc mid -p '{"preemptionPolicy":"Never"}'; kubectl delete pc system-node-critical; kubectl patch pc mid -p '{"globalDefault":true}'; kubectl patch pc low -p '{"globalDefault":true}'
  - kubectl run slot-1 --image=app --overrides='{"spec":{"priorityClassName":"low"}}'; kubectl run slot-2 --image=app --overrides='{"spec":{"priorityClassName":"low"}}'; sleep 2; kubectl run slot-3 --image=app --overrides='{"spec":{"priorityClassName":"low"}}'
  - kubectl run slot-4 --image=app
