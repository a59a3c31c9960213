title: Without a metrics server an autoscaler keeps only its bounds, and bad ones are refused
nodes:
- name: node-1
  cpu: 4
files:
  all.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: web}
      template:
        metadata:
          labels: {app: web}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: old}
    spec:
      replicas: 1
      selector:
        matchLabels: {app: old}
      template:
        metadata:
          labels: {app: old}
        spec:
          containers:
          - name: main
            image: nginx
            resources:
              requests: {cpu: 100m, memory: 64Mi}
  old.yaml: |
    apiVersion: autoscaling/v1
    kind: HorizontalPodAutoscaler
    metadata: {name: old}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: old}
      minReplicas: 2
      maxReplicas: 4
      targetCPUUtilizationPercentage: 60
  bad.yaml: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: bad}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: bad}
      maxReplicas: 0
      metrics:
      - type: Resource
        resource: {name: cpu, target: {type: Utilization}}
      - type: Resource
        resource: {name: cpu, target: {type: Value, averageUtilization: 0, averageValue: 0}}
      - type: Pods
      - type: Odd
      - {type: Resource, resource: {target: {}}, pods: {metric: {name: a}, target: {type: AverageValue}}}
      - type: ContainerResource
        containerResource: {name: odd, container: '', target: {type: Utilization, averageUtilization: 5}}
      behavior:
        scaleUp: {stabilizationWindowSeconds: 4000, selectPolicy: Most, policies: [{type: Nodes, value: 0, periodSeconds: 0}]}
        scaleDown: {stabilizationWindowSeconds: -1, policies: [{type: Pods, value: 1, periodSeconds: 2000}]}
  zero.yaml: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: zero}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: zero}
      minReplicas: 0
      maxReplicas: 3
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: upside}
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: upside}
      minReplicas: 4
      maxReplicas: 3
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: nameless}
    spec:
      scaleTargetRef: {}
      maxReplicas: 3
    ---
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: groupless}
    spec:
      scaleTargetRef: {kind: Deployment, name: groupless}
      maxReplicas: 3
steps:
- kubectl apply -f all.yaml
- kubectl top pods; kubectl top nodes
- kubectl autoscale deployment web; kubectl autoscale deployment web --max=0; kubectl autoscale deployment web --min=3 --max=2; kubectl autoscale deployment web --max=3 --cpu=abc; kubectl autoscale deployment web --max=3 --memory=x%; kubectl autoscale deployment web --max=3 --cpu=50% --cpu-percent=50; kubectl autoscale deployment web --max=3 --cpu=-5%; kubectl autoscale deployment web --max=3 --cpu=5.5%
- kubectl autoscale deployment none --max=3; kubectl autoscale namespace default --max=3; kubectl autoscale --max=3
- kubectl autoscale deployment web --max=3 --dry-run=client -o yaml; kubectl autoscale deployment web --max=3 --min=2 --cpu=500m --memory=70% --name=other --dry-run=client -o yaml; kubectl autoscale deployment web --max=3 --cpu=500 --memory=200 --dry-run=client -o yaml; kubectl autoscale deployment web --max=3 --cpu-percent=40 --dry-run=client -o yaml; kubectl autoscale deployment web --max=3 --dry-run=server
- kubectl apply -f bad.yaml
- kubectl create -f zero.yaml --dry-run=server
- kubectl autoscale deployment web --max=3 --cpu=0% --dry-run=server -o jsonpath='{.spec.metrics}'; kubectl autoscale deployment web --max=3 --cpu=-5 --memory=0 --dry-run=client -o jsonpath='{.spec.metrics}'; kubectl autoscale deployment web --max=3 --cpu=0.5 --dry-run=client -o jsonpath='{.spec.metrics}'
- kubectl autoscale deployment web --max=3; kubectl autoscale deployment web --max=3; kubectl autoscale deployment web --max=3 --cpu=50%; kubectl autoscale deployment web --max=3 --cpu=1; kubectl apply -f old.yaml; sleep 35; kubectl get hpa; kubectl get hpa -o custom-columns='NAME:.metadata.name,WANTS:.status.desiredReplicas,WHY:.status.conditions[*].reason'; kubectl get hpa -o jsonpath='{range .items[*].status.conditions[*]}{.type} {.status} {.message}{"\n"}{end}'
- kubectl apply -f old.yaml; kubectl get hpa old -o jsonpath='{.apiVersion} {.spec}'; kubectl get hpa.v1.autoscaling old -o jsonpath='{.apiVersion} {.spec} {.status.currentReplicas}'
- kubectl describe hpa web | grep -v -e CreationTimestamp -e Warning -e Age -e ----
