title: LimitRanges for containers, pods and claims, and the QoS classes that result
nodes:
  - {name: node-a, cpu: 8, memory: 16Gi}
files:
  ranges.yaml: |
    apiVersion: v1
    kind: LimitRange
    metadata: {name: bounds}
    spec: {limits: [{type: Container, min: {cpu: 100m, memory: 64Mi}, max: {cpu: 2}, default: {memory: 256Mi}, maxLimitRequestRatio: {cpu: 4}}, {type: Pod, max: {cpu: 3, memory: 1Gi}}, {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 2Gi}}]}
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: plain}
    spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: small}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 50m}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: ratio}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 300m}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: over}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 3}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: limit}
    spec: {containers: [{name: main, image: app, resources: {limits: {cpu: 500m}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: big}
    spec: {containers: [{name: main, image: app, resources: {limits: {cpu: 3, memory: 2Gi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: init}
    spec: {initContainers: [{name: setup, image: app}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: sidecar}
    spec: {initContainers: [{name: proxy, image: app, restartPolicy: Always}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: zero}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 0}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: whole}
    spec: {resources: {limits: {cpu: 4, memory: 512Mi}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: tiny}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Mi}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: huge}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Ti}}}
  qos.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: q-zero}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 0}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: q-limit}
    spec: {containers: [{name: main, image: app, resources: {limits: {cpu: 100m, memory: 1Mi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: q-disk}
    spec: {containers: [{name: main, image: app, resources: {limits: {ephemeral-storage: 1Gi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: q-init}
    spec: {initContainers: [{name: i, image: app}], containers: [{name: main, image: app, resources: {limits: {cpu: 100m, memory: 1Mi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: q-pod}
    spec: {resources: {limits: {cpu: 100m, memory: 10Mi}}, containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f qos.yaml
  - kubectl apply -f ranges.yaml; sleep 2; kubectl describe limitrange bounds
  - kubectl apply -f pods.yaml
  - kubectl get pods -o custom-columns=NAME:.metadata.name,QOS:.status.qosClass,RESOURCES:.spec.containers[0].resources,POD:.spec.resources
  - kubectl get pod init limit -o jsonpath='{range .items[*]}{.metadata.annotations.kubernetes\.io/limit-ranger}{"\n"}{end}'
  - kubectl label pod q-zero a=b; kubectl set image pod/q-zero main=app:2
  - kubectl describe node node-a | sed -n '/^Non-terminated/,/^Events/p' | grep -v ^Events
