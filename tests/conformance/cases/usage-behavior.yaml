title: An autoscaler's behavior limits its pace, and sets how long it waits
nodes:
- name: node-1
  cpu: 4
files:
  all.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: slow}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: slow}
      template:
        metadata:
          labels: {app: slow}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: half}
    spec:
      replicas: 8
      selector:
        matchLabels: {app: half}
      template:
        metadata:
          labels: {app: half}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: stay}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: stay}
      template:
        metadata:
          labels: {app: stay}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: wait}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: wait}
      template:
        metadata:
          labels: {app: wait}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
  hpa.yaml: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: slow}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: slow}
      maxReplicas: 9
      metrics:
      - type: Resource
        resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
      behavior:
        scaleUp:
          policies: [{type: Pods, value: 2, periodSeconds: 70}]
        scaleDown: {stabilizationWindowSeconds: 50}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: half}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: half}
      maxReplicas: 9
      metrics:
      - type: Resource
        resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
      behavior:
        scaleDown:
          stabilizationWindowSeconds: 0
          selectPolicy: Min
          policies: [{type: Percent, value: 50, periodSeconds: 70}, {type: Pods, value: 3, periodSeconds: 70}]
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: stay}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: stay}
      maxReplicas: 9
      metrics:
      - type: Resource
        resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
      behavior:
        scaleDown: {stabilizationWindowSeconds: 0, selectPolicy: Disabled}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: wait}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: wait}
      maxReplicas: 9
      metrics:
      - type: Resource
        resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}
      behavior:
        scaleUp: {stabilizationWindowSeconds: 70}
steps:
- kubectl apply -f all.yaml
- sim load deployment/slow --cpu 240m
- sim load deployment/half --cpu 40m
- sim load deployment/stay --cpu 30m
- sim load deployment/wait --cpu 140m
- kubectl apply -f hpa.yaml; sleep 48; kubectl get hpa; kubectl get hpa -o custom-columns='NAME:.metadata.name,WANTS:.status.desiredReplicas,WHY:.status.conditions[*].reason'; kubectl get hpa -o jsonpath='{range .items[*].status.conditions[*]}{.type} {.status} {.message}{"\n"}{end}'
- sleep 72; kubectl get hpa; kubectl get hpa -o custom-columns='NAME:.metadata.name,WANTS:.status.desiredReplicas,WHY:.status.conditions[*].reason'
- sim load deployment/slow --cpu 90m; sleep 22; kubectl get hpa slow; kubectl get hpa slow -o jsonpath='{.status.conditions[0].message}'
- sleep 70; kubectl get hpa slow
- kubectl get hpa -o jsonpath='{range .items[*]}{.spec.behavior}{"\n"}{end}'
