title: Drain with several nodes, two budgets, unready pods and owners of every kind
nodes:
  - {name: node-a, labels: {pool: old}}
  - {name: node-b, labels: {pool: old}}
  - {name: node-c}
files:
  all.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: work}
    spec:
      template:
        metadata: {labels: {app: work}}
        spec: {restartPolicy: Never, nodeSelector: {kubernetes.io/hostname: node-b}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: legacy}
    spec:
      template:
        metadata: {labels: {app: legacy}}
        spec: {nodeSelector: {kubernetes.io/hostname: node-c}, containers: [{name: main, image: app}]}
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec: {volumes: [{name: v, emptyDir: {}}], containers: [{name: main, image: app}]}
  everywhere.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: everywhere}
    spec:
      selector: {matchLabels: {app: everywhere}}
      template:
        metadata: {labels: {app: everywhere}}
        spec: {tolerations: [{operator: Exists}], nodeSelector: {kubernetes.io/hostname: node-a}, containers: [{name: main, image: app}]}
steps:
  - kubectl create deployment web --image=app; kubectl apply -f all.yaml
  - kubectl create pdb one --selector=app=web --max-unavailable=1; kubectl create pdb two --selector=app=web --min-available=0; kubectl create pdb work --selector=app=work --max-unavailable=1
  - kubectl get pdb
  - kubectl drain node-a
  - kubectl delete pdb two; kubectl drain node-b --timeout=1s
  - kubectl delete pdb work; kubectl drain node-b --grace-period=0
  - kubectl delete job work; kubectl delete rc legacy; kubectl apply -f agent.yaml
  - kubectl drain -l pool=old --ignore-daemonsets
  - kubectl get nodes; kubectl get ds
  - kubectl drain node-c --ignore-daemonsets
  - kubectl get pdb; kubectl uncordon -l pool=old
  - kubectl delete ds agent --cascade=orphan; sleep 2; kubectl drain node-c --ignore-daemonsets
  - kubectl drain node-c --force --delete-emptydir-data
  - kubectl drain node-x; kubectl drain; kubectl drain node-a --ignore-daemonsets --delete-local-data; kubectl drain -l pool=none
  - kubectl delete deploy web; kubectl delete pods --all; kubectl apply -f everywhere.yaml
  - kubectl drain node-a
  - kubectl patch pdb one -p '{"spec":{"selector":{"matchLabels":{"app":"everywhere"}},"maxUnavailable":0}}'; sleep 1; kubectl drain node-a --dry-run=server --timeout=1s
