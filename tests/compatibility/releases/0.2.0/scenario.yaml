title: Kept for later versions
nodes:
  - {name: a, cpu: 4, labels: {disk: ssd}, resources: {nvidia.com/gpu: 1}}
  - {name: b, memory: 8Gi, taints: ["team=red:NoSchedule"]}
files:
  pod.yaml: |
    {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: web, image: nginx}]}}
steps:
  - kubectl apply -f pod.yaml
  - kubectl get pod web -o jsonpath={.spec.nodeName}
