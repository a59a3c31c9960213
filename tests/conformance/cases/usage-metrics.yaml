title: An autoscaler takes the largest answer of its metrics, and counts Pending pods as idle
nodes:
- name: node-1
  cpu: 4
files:
  all.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: value}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: value}
      template:
        metadata:
          labels: {app: value}
        spec:
          containers:
          - name: main
            image: nginx
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: memory}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: memory}
      template:
        metadata:
          labels: {app: memory}
          annotations: {clustersim/memory-usage: 96Mi}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: both}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: both}
      template:
        metadata:
          labels: {app: both}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: part}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: part}
      template:
        metadata:
          labels: {app: part}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: custom}
    spec:
      replicas: 3
      selector:
        matchLabels: {app: custom}
      template:
        metadata:
          labels: {app: custom}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: large}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: large}
      template:
        metadata:
          labels: {app: large}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 1100m}
  hpa.yaml: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: value}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: value}
      maxReplicas: 5
      metrics:
      - type: Resource
        resource: {name: cpu, target: {type: AverageValue, averageValue: 150m}}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: memory}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: memory}
      maxReplicas: 3
      metrics:
      - type: Resource
        resource: {name: memory, target: {type: Utilization, averageUtilization: 80}}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: both}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: both}
      maxReplicas: 5
      metrics:
      - type: Resource
        resource: {name: memory, target: {type: AverageValue, averageValue: 100Mi}}
      - type: Resource
        resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: part}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: StatefulSet, name: part}
      maxReplicas: 5
      metrics:
      - type: ContainerResource
        containerResource: {name: cpu, container: main, target: {type: Utilization, averageUtilization: 50}}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: custom}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: custom}
      maxReplicas: 5
      metrics:
      - type: Resource
        resource: {name: cpu, target: {type: Utilization, averageUtilization: 200}}
      - type: Pods
        pods: {metric: {name: requests}, target: {type: AverageValue, averageValue: 10}}
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: lost}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: lost}
      maxReplicas: 5
steps:
- kubectl apply -f all.yaml
- sim load deployment/value --cpu 400m
- sim load deployment/both --cpu 110m
- sim load statefulset/part --cpu 90m
- sim load deployment/large --cpu 2200m
- kubectl apply -f hpa.yaml; sleep 65; kubectl get hpa; kubectl get hpa -o custom-columns='NAME:.metadata.name,WANTS:.status.desiredReplicas,WHY:.status.conditions[*].reason'; kubectl get hpa -o jsonpath='{range .items[*].status.conditions[*]}{.type} {.status} {.message}{"\n"}{end}'
- kubectl get hpa -o jsonpath='{range .items[*]}{.status.currentMetrics}{"\n"}{end}'
- kubectl autoscale deployment large --cpu=50% --max=9; sleep 65; kubectl get hpa large
- kubectl top pods -l app=part --containers; kubectl top pods -l 'app in (part,memory)' --sort-by=memory --sum --no-headers; kubectl top pods -A -l app=part --sum; kubectl top pods -l app=part --containers --sum -A
- kubectl top pods -l app=none; kubectl top pods -n kube-public; kubectl top pods --sort-by=name; kubectl top pods a b; kubectl top pods a -l b=c
- kubectl describe hpa both | grep -v -e CreationTimestamp -e Normal -e Warning -e Age -e ----
