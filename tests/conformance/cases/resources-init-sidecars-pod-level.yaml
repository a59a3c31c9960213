title: Init containers, sidecars, overhead and pod-level resources in the effective request
nodes:
  - {name: node-a, cpu: 4}
  - {name: node-b, cpu: 3, memory: 3Gi}
files:
  sidecar.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: sidecar}
    spec:
      initContainers:
      - {name: first, image: app, resources: {requests: {cpu: 700m}}}
      - {name: proxy, image: app, restartPolicy: Always, resources: {requests: {cpu: 300m}}, ports: [{containerPort: 80, hostPort: 80, hostIP: 127.0.0.2}]}
      - {name: second, image: app, resources: {requests: {cpu: 600m, memory: 1Gi}}, ports: [{containerPort: 81, hostPort: 81}]}
      containers:
      - {name: main, image: app, resources: {requests: {cpu: 100m}}}
      - {name: unsized, image: app}
  whole.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: whole}
    spec:
      resources: {requests: {cpu: 800m}}
      containers:
      - {name: main, image: app, resources: {requests: {memory: 300Mi}}}
      - {name: unsized, image: app}
  sandboxed.yaml: |
    apiVersion: node.k8s.io/v1
    kind: RuntimeClass
    metadata: {name: sandbox}
    handler: sandbox
    overhead: {podFixed: {cpu: 250m, memory: 120Mi}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: sandboxed}
    spec:
      runtimeClassName: sandbox
      containers: [{name: main, image: app}]
  port.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: NAME}
    spec:
      nodeSelector: {kubernetes.io/hostname: node-a}
      containers: [{name: main, image: app, ports: [{containerPort: 80, PORT}]}]
steps:
  - kubectl apply -f sidecar.yaml
  - kubectl apply -f whole.yaml
  - kubectl apply -f sandboxed.yaml
  - kubectl run after --image=app
  - "sed 's/NAME/other-address/; s/PORT/hostPort: 80, hostIP: 127.0.0.3/' port.yaml | kubectl apply -f -"
  - "sed 's/NAME/any-address/; s/PORT/hostPort: 80/' port.yaml | kubectl apply -f -"
  - "sed 's/NAME/udp/; s/PORT/hostPort: 80, protocol: UDP/' port.yaml | kubectl apply -f -"
  - "sed 's/NAME/init-port/; s/PORT/hostPort: 81/' port.yaml | kubectl apply -f -"
