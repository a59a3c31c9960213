title: Hand-made condition taints, a node that comes back, and pods on nodes that do not exist
nodes:
  - {name: node-a}
  - {name: node-b}
  - {name: node-c}
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec: {containers: [{name: main, image: app}]}
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: main, image: app}]}
  ghost.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: ghost}
    spec: {nodeName: node-z, containers: [{name: main, image: app}]}
  bare.yaml: |
    apiVersion: v1
    kind: Node
    metadata: {name: bare, labels: {a: b}}
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: work}
    spec:
      template:
        metadata: {labels: {app: work}}
        spec: {restartPolicy: Never, nodeSelector: {kubernetes.io/hostname: node-b}, containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f agent.yaml
  - kubectl apply -f web.yaml
  - kubectl apply -f job.yaml; kubectl create pdb web --selector=app=web --min-available=2
  - kubectl taint node node-a node.kubernetes.io/memory-pressure:NoSchedule node.kubernetes.io/unschedulable:NoSchedule node.kubernetes.io/disk-pressure:NoExecute-; sleep 1
  - kubectl taint node node-a node.kubernetes.io/memory-pressure:NoSchedule node.kubernetes.io/unschedulable:NoSchedule; sleep 7
  - kubectl taint node node-a node.kubernetes.io/unreachable:NoExecute; sleep 12
  - kubectl apply -f ghost.yaml; kubectl get pod ghost
  - sim node stop node-b
  - kubectl run late --image=app --overrides='{"spec":{"nodeSelector":{"kubernetes.io/hostname":"node-b"}}}'
  - sleep 85
  - kubectl get nodes; kubectl get pods; kubectl get deploy,ds,pdb
  - kubectl get node node-b -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}'
  - kubectl scale deploy web --replicas=2
  - kubectl rollout restart ds/agent; sleep 3
  - kubectl get ds
  - kubectl drain node-b --ignore-daemonsets --force --timeout=3s 2>/dev/null | sort
  - sim node start node-b
  - sleep 20; kubectl get nodes; kubectl get ds
  - kubectl label node node-a kubernetes.io/os-; kubectl label node node-c beta.kubernetes.io/os=windows --overwrite; sleep 1; kubectl get nodes --show-labels
  - kubectl delete node node-c; kubectl get ds
  - sim node add node-c --cpu 4
  - kubectl get ds; kubectl get pods
