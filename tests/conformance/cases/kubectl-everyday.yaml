title: Mistyped commands, Go templates and a budget applied twice
nodes:
- {name: node-a, labels: {disk: ssd}, taints: ["team=red:NoSchedule", "gpu:PreferNoSchedule"]}
- {name: node-b}
steps:
- |-
  kubectl gte pods
  kubectl list pods
  kubectl rm pod web
  kubectl des pod
  kubectl GET pods
  kubectl con
  kubectl nothing
- |-
  kubectl set image
  kubectl get node/node-a pod/web --request-timeout=5s
- |-
  kubectl get nodes -o go-template='{{range .items}}{{.metadata.name}} {{.spec.taints}}{{"\n"}}{{end}}'
  kubectl get node node-b --template='{{.metadata.name}}{{"\n"}}'
  kubectl get node node-b -o jsonpath --template='{.metadata.name}{"\n"}'
  kubectl get nodes -o go-template='{{range $i, $n := .items}}{{range .spec.taints}}{{$i}} {{$n.metadata.name}} {{.key}}={{or .value "-"}}{{"\n"}}{{else}}none{{"\n"}}{{end}}{{end}}'
  kubectl get nodes -o go-template='{{range .items}} {{- printf "%-8s|%v\n" .metadata.name (len .metadata.labels) -}} {{end}}'
  kubectl get nodes -o go-template='{{range .items}}{{if and .spec.taints (eq .metadata.labels.disk "ssd" "nvme")}}{{index .metadata.labels "kubernetes.io/hostname" | printf "%s!\n"}}{{end}}{{end}}'
  kubectl get node node-a -o go-template='{{with .metadata}}{{range $k, $v := .labels}}{{if ne $k "disk"}}{{$k}}={{$v}}{{"\n"}}{{end}}{{end}}{{end}}'
- |-
  kubectl create pdb web --selector=app=web --min-available=1 --dry-run=client -o yaml | sed '/^status/,$d' > pdb.yaml
  kubectl apply -f pdb.yaml
  kubectl apply -f pdb.yaml
