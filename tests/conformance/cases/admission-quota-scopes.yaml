title: Quotas by scope, by count and by storage, and workloads that run into them
nodes:
  - {name: node-a, cpu: 8, resources: {nvidia.com/gpu: 4}}
files:
  quotas.yaml: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: high}
    value: 100
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: best-effort}
    spec: {hard: {pods: 1}, scopes: [BestEffort]}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: high}
    spec: {hard: {cpu: 1, memory: 1Gi}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: things}
    spec: {hard: {count/deployments.apps: 1, requests.nvidia.com/gpu: 1, requests.storage: 3Gi, persistentvolumeclaims: 2, services: 1, count/jobs.batch: 1}}
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: idle-1}
    spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: idle-2}
    spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: high-1}
    spec: {priorityClassName: high, containers: [{name: main, image: app, resources: {requests: {cpu: 500m}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: high-2}
    spec: {priorityClassName: high, containers: [{name: main, image: app, resources: {limits: {cpu: 600m, memory: 600M}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: high-3}
    spec: {priorityClassName: high, containers: [{name: main, image: app, resources: {limits: {cpu: 600m, memory: 0.5Gi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: gpu}
    spec: {containers: [{name: main, image: app, resources: {limits: {cpu: 1, nvidia.com/gpu: 2}}}]}
  claims.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: a}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: b}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1500Mi}}}
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 3
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 500m}}}]}
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: main, image: app}]}
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec: {containers: [{name: main, image: app}]}
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: work}
    spec:
      template:
        metadata: {labels: {app: work}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f quotas.yaml; sleep 2
  - kubectl apply -f pods.yaml
  - kubectl apply -f claims.yaml; kubectl create service clusterip a --tcp=80
  - kubectl get quota
  - kubectl describe quota
  - kubectl create quota cpu --hard=requests.cpu=2; sleep 2
  - kubectl apply -f web.yaml; kubectl create deployment second --image=app
  - kubectl get deploy,rs; kubectl get deploy web -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}' | sort
  - kubectl set image deploy/web main=app:2
  - kubectl get rs; kubectl rollout status deploy/web --timeout=2s
  - kubectl apply -f db.yaml -f agent.yaml -f job.yaml
  - kubectl get sts,ds; kubectl get job --no-headers
  - kubectl delete sts,ds,job --all; kubectl delete quota cpu; sleep 25
  - kubectl get deploy; kubectl get quota
