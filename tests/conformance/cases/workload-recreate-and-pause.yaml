title: Recreate, pausing, proportional scaling and the history limit of a Deployment
nodes:
  - {name: node-a, cpu: 4}
steps:
  - kubectl create deployment web --image=nginx:1 --replicas=10
  - kubectl patch deployment web -p '{"spec":{"strategy":{"rollingUpdate":{"maxSurge":3,"maxUnavailable":2}},"template":{"spec":{"nodeSelector":{"disk":"ssd"}}}}}'
  - kubectl scale deployment web --replicas=15
  - kubectl get replicasets; kubectl get deployment web -o jsonpath='{.status.conditions[*].reason}'
  - kubectl scale deployment web --replicas=4
  - kubectl rollout undo deployment/web
  - kubectl rollout pause deployment/web; kubectl set image deployment/web nginx=nginx:2
  - kubectl scale deployment web --replicas=2
  - kubectl get deployment web; kubectl get deployment web -o jsonpath='{.status.conditions[*].reason}'
  - kubectl rollout resume deployment/web
  - kubectl patch deployment web -p '{"spec":{"revisionHistoryLimit":1,"strategy":{"type":"Recreate","rollingUpdate":null},"template":{"spec":{"nodeSelector":{"disk":"ssd"}}}}}'
  - kubectl get deployment web; kubectl get deployment web -o jsonpath='{.status.conditions[*].reason}'
  - kubectl label node node-a disk=ssd
  - kubectl rollout history deployment/web; kubectl get deployment web -o jsonpath='{.status.conditions[*].reason}'
