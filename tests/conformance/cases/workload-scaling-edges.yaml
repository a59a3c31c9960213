title: Scaling down, adoption by label, slow rollouts and ReplicationControllers
nodes:
  - {name: node-a}
  - {name: node-b}
  - {name: node-c}
files:
  slow.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: slow}
    spec:
      replicas: 2
      minReadySeconds: 100
      strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}
      selector: {matchLabels: {app: slow}}
      template:
        metadata: {labels: {app: slow}}
        spec: {containers: [{name: main, image: app}]}
  rs.yaml: |
    apiVersion: apps/v1
    kind: ReplicaSet
    metadata: {name: set}
    spec:
      replicas: 2
      selector: {matchLabels: {app: set}}
      template:
        metadata: {labels: {app: set}}
        spec: {containers: [{name: main, image: app}]}
  rc.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: legacy}
    spec:
      replicas: 2
      template:
        metadata: {labels: {app: legacy}}
        spec: {containers: [{name: main, image: app}]}
  stuck.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: stuck}
    spec:
      progressDeadlineSeconds: 5
      selector: {matchLabels: {app: stuck}}
      template:
        metadata: {labels: {app: stuck}}
        spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 9}}}]}
  gated.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: gated}
    spec:
      selector: {matchLabels: {app: gated}}
      template:
        metadata: {labels: {app: gated}}
        spec: {schedulingGates: [{name: a}], containers: [{name: main, image: app}]}
  ready.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: unready}
    spec:
      selector: {matchLabels: {app: unready}}
      template:
        metadata: {labels: {app: unready}}
        spec: {readinessGates: [{conditionType: example.com/ok}], containers: [{name: main, image: app}]}
steps:
  - kubectl run stray --image=app --labels=app=set; kubectl apply -f rs.yaml
  - kubectl get rs; kubectl get pod stray -o jsonpath='{.metadata.ownerReferences[0].kind}'
  - kubectl annotate pod stray controller.kubernetes.io/pod-deletion-cost=-5; kubectl scale rs set --replicas=1
  - kubectl label pods -l app=set app=debug --overwrite
  - kubectl set image rs/set main=app:2; kubectl get rs -o wide; kubectl rollout status rs/set; kubectl rollout history rs/set
  - kubectl delete rs set; kubectl delete pods --all; kubectl apply -f rc.yaml
  - kubectl get rc -o wide; kubectl scale rc legacy --replicas=1 --current-replicas=3
  - kubectl delete rc legacy; kubectl apply -f slow.yaml
  - kubectl get deploy; kubectl rollout status deploy/slow --timeout=2s
  - kubectl delete deploy slow; kubectl apply -f stuck.yaml; kubectl rollout status deploy/stuck
  - kubectl get deploy stuck -o jsonpath='{range .status.conditions[*]}{.type} {.status} {.reason} {.message}{"\n"}{end}'; kubectl wait --for=condition=Available deploy/stuck --timeout=1s
  - kubectl set resources deploy/stuck --requests=cpu=1; sleep 2; kubectl rollout status deploy/stuck; kubectl rollout history deploy/stuck
  - kubectl apply -f gated.yaml; sleep 1; kubectl get pods -l app=gated; kubectl wait --for=condition=PodScheduled=false pod -l app=gated; kubectl wait --for=jsonpath='{.status.phase}'=Running pod -l app=stuck; kubectl wait --for=delete pod/none; kubectl wait --for=condition=Ready pod/none; kubectl wait --for=condition=Ready pod -l a=b; kubectl wait --for=create pod/none --timeout=1s; kubectl wait --for=ready pod --all
  - kubectl rollout undo deploy/stuck --to-revision=7; kubectl rollout undo deploy/gated; kubectl rollout history deploy/stuck --revision=1; kubectl rollout status deploy/stuck --revision=1; kubectl rollout resume deploy/stuck
