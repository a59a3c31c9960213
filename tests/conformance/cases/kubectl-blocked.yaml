title: Commands that wait for a stopped node
nodes:
- name: node-a
- name: node-b
steps:
- kubectl run one --image=nginx --labels=app=one --overrides='{"spec":{"nodeName":"node-a"}}'
- kubectl run two --image=nginx --labels=app=two --overrides='{"spec":{"nodeName":"node-b","volumes":[{"name":"scratch","emptyDir":{}}]}}'
- |-
  kubectl cordon
  kubectl cordon node-a node-z
  kubectl cordon node-a -l a=b
  kubectl cordon pod/one
  kubectl uncordon node/node-a --dry-run=server
- kubectl drain node-a node-b --dry-run=client
- kubectl drain node-b --force --delete-emptydir-data --dry-run=server
- kubectl create pdb two --selector=app=two --min-available=1
- kubectl drain node-b --force --delete-emptydir-data --disable-eviction
- sim node stop node-a
- kubectl drain node-a --force --timeout=2s
- |-
  kubectl delete pod one --timeout=2s
  kubectl delete pod one --wait=false
- kubectl delete pod one --force
