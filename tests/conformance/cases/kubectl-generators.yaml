title: Objects made from flags
nodes:
- name: node-a
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 2
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: web
            image: nginx:1
            ports: [{containerPort: 80}]
  app.env: |
    A=1
    # c
    B=two
steps:
- |-
  kubectl aply -f web.yaml
  kubectl rollout foo
  kubectl create foo
  kubectl run web --image=nginx --replicas=2
  kubectl run web -z
  kubectl run web --image
  kubectl scale deployment web --replicas=many
  kubectl drain node-a --timeout=5
  kubectl -n default create deployment web
- |-
  kubectl run web --image=Nginx
  kubectl run web --image=nginx --restart=Sometimes
  kubectl run web --image=nginx --env=A
  kubectl run web --image=nginx -l app
  kubectl run web --image=nginx --expose
  kubectl run web --image=nginx --overrides='{'
- kubectl run web --image=nginx --port=80 --env=A=b -l a=b --annotations=c=d --privileged --restart=Never --command --dry-run=client -o yaml -n default -- sleep 1
- |-
  kubectl create deployment api --image=example.com:5000/team/api:1 --port=80 -r 2 --dry-run=client -o yaml -- sleep 1
  kubectl create namespace lab --dry-run=client -o yaml
  kubectl create job nap --image=busybox --dry-run=client -o yaml -- sleep 5
  kubectl create cronjob nightly --image=busybox --schedule='0 3 * * *' --dry-run=client -o yaml
  kubectl create priorityclass low --value=1 --description=batch --dry-run=client -o yaml
  kubectl create pdb web --selector='app in (a,b),tier=front,live' --max-unavailable=50% --dry-run=client -o yaml
  kubectl create quota small --hard=cpu=0.5,pods=2 --scopes=NotBestEffort --dry-run=client -o yaml
  kubectl create service clusterip web --tcp=80:8080,90:http --dry-run=client -o yaml
  kubectl create service nodeport web --tcp=80 --node-port=30001 --dry-run=client -o yaml
  kubectl create configmap settings --from-literal=a=b --from-file=vars=app.env --dry-run=client -o yaml
  kubectl create configmap settings --from-env-file=app.env --dry-run=client -o yaml
- |-
  kubectl create deployment a b --image=nginx
  kubectl create job nap
  kubectl create pdb web --selector=app=web
  kubectl create pdb web --selector=app=web --min-available=some
  kubectl create quota small --hard=cpu
  kubectl create service clusterip web
  kubectl create configmap settings --from-literal=a=1 --from-literal=a=2
  kubectl create configmap Settings
  kubectl create serviceaccount default
  kubectl create namespace default
- |-
  kubectl create serviceaccount robot
  kubectl create secret generic login --from-literal=user=demo
  kubectl create cronjob yearly --image=busybox --schedule='0 0 29 2 *'
  kubectl create job now --from=cronjob/yearly --dry-run=server
- kubectl apply -f web.yaml
- |-
  kubectl expose deployment web --dry-run=client -o yaml
  kubectl expose deployment web --port=8080 --target-port=http --type=NodePort --name=front -l a=b --dry-run=client -o yaml
- |-
  kubectl expose deployment web
  kubectl expose deployment web
  kubectl expose node node-a
- |-
  kubectl label deployment web a=b c=d
  kubectl label deployment web a=x c=y
  kubectl label deployment web a=b
  kubectl label deployment web a- z-
  kubectl label deployment web c=e --overwrite --dry-run=server
  kubectl label deployment web a=b=c
  kubectl label deployment web a=b stray
  kubectl label deployment web --list
  kubectl label pod web a=b -n nowhere
- |-
  kubectl annotate deployment web a=b=c
  kubectl annotate deployment web a=x
  kubectl annotate deployment web a=1 a-
  kubectl annotate deployment web a-
- |-
  kubectl scale deployment web
  kubectl scale deployment api --replicas=1
  kubectl scale deployment web --replicas=1 --current-replicas=9
  kubectl scale deployment web --replicas=1 --dry-run=client
  kubectl scale service web --replicas=1
- kubectl version
