title: Rollouts that stall on a host port, a full cluster or a spread rule, and the ways out
nodes:
  - {name: node-a, labels: {topology.kubernetes.io/zone: east}}
  - {name: node-b, labels: {topology.kubernetes.io/zone: west}}
files:
  proxy.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: proxy}
    spec:
      replicas: 2
      selector: {matchLabels: {app: proxy}}
      template:
        metadata: {labels: {app: proxy}}
        spec: {containers: [{name: main, image: app, ports: [{containerPort: 80, hostPort: 80}]}]}
  big.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: big}
    spec:
      replicas: 2
      selector: {matchLabels: {app: big}}
      template:
        metadata: {labels: {app: big}}
        spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 1500m}}}]}
  even.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: even}
    spec:
      replicas: 2
      strategy: {rollingUpdate: {maxSurge: 2, maxUnavailable: 0}}
      selector: {matchLabels: {app: even}}
      template:
        metadata: {labels: {app: even}}
        spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: even}}, matchLabelKeys: [pod-template-hash]}], containers: [{name: main, image: app}]}
  pinned.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: pinned}
    spec:
      replicas: 2
      selector: {matchLabels: {app: pinned}}
      template:
        metadata: {labels: {app: pinned}}
        spec: {nodeName: node-b, containers: [{name: main, image: app}]}
  zero.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: zero}
    spec:
      replicas: 1
      selector: {matchLabels: {app: zero}}
      template:
        metadata: {labels: {app: zero}}
        spec: {tolerations: [{key: a, operator: Exists, effect: NoExecute, tolerationSeconds: 20}], nodeSelector: {kubernetes.io/hostname: node-a}, containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f proxy.yaml
  - kubectl rollout restart deploy/proxy
  - kubectl get deploy proxy; kubectl rollout status deploy/proxy --watch=false; kubectl describe deploy proxy | sed '/^Events/,$d' | grep -v -i 'restartedAt\|Creation'
  - kubectl patch deploy proxy -p '{"spec":{"strategy":{"type":"Recreate"}}}'
  - kubectl rollout undo deploy/proxy
  - kubectl delete deploy proxy; kubectl apply -f big.yaml
  - kubectl set resources deploy/big --requests=cpu=1600m
  - kubectl set resources deploy/big --requests=cpu=1700m
  - kubectl get rs --sort-by=.metadata.creationTimestamp; kubectl rollout history deploy/big
  - kubectl patch deploy big -p '{"spec":{"strategy":{"rollingUpdate":{"maxUnavailable":1}}}}'; sleep 3
  - kubectl delete deploy big; kubectl apply -f even.yaml
  - kubectl set image deploy/even main=app:2
  - kubectl patch deploy even -p '{"spec":{"selector":{"matchLabels":{"app":"odd"}}}}'
  - kubectl delete deploy even; kubectl cordon node-b; kubectl taint node node-b a=b:NoSchedule; kubectl apply -f pinned.yaml
  - kubectl delete deploy pinned; kubectl apply -f zero.yaml
  - kubectl taint node node-a a=b:NoExecute; sleep 28
