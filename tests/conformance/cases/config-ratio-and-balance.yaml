title: RequestedToCapacityRatio with a falling slope, and balance over three resources
nodes:
  - {name: node-a, cpu: 3, resources: {example.com/widget: 7}}
  - {name: node-b, cpu: 4, memory: 6G, resources: {example.com/widget: 3}}
  - {name: node-c, cpu: 7, memory: 9Gi}
scheduler:
  profiles:
  - schedulerName: default-scheduler
    pluginConfig:
    - name: NodeResourcesFit
      args:
        ignoredResourceGroups: [ignored.example.com]
        scoringStrategy:
          type: RequestedToCapacityRatio
          resources: [{name: cpu, weight: 3}, {name: memory, weight: 2}, {name: example.com/widget, weight: 5}]
          requestedToCapacityRatio:
            shape: [{utilization: 10, score: 0}, {utilization: 43, score: 9}, {utilization: 90, score: 2}]
    - name: NodeResourcesBalancedAllocation
      args:
        resources: [{name: cpu, weight: 1}, {name: memory, weight: 1}, {name: example.com/widget, weight: 1}]
files:
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: NAME}
    spec:
      containers: [{name: main, image: app, resources: {limits: {SIZE}}}]
steps:
  - "sed 's/NAME/a/; s|SIZE|cpu: 700m, memory: 300Mi|' pod.yaml | kubectl apply -f -"
  - "sed 's/NAME/b/; s|SIZE|cpu: 900m, memory: 1Gi, example.com/widget: 1|' pod.yaml | kubectl apply -f -"
  - "sed 's/NAME/c/; s|SIZE|cpu: 1100m, memory: 1700Mi, example.com/widget: 2|' pod.yaml | kubectl apply -f -"
  - "sed 's/NAME/d/; s|SIZE|cpu: 300m, ignored.example.com/thing: 4|' pod.yaml | kubectl apply -f -"
  - "sed 's/NAME/e/; s|SIZE||' pod.yaml | kubectl apply -f -"
  - "sed 's/NAME/f/; s|SIZE|memory: 2Gi|' pod.yaml | kubectl apply -f -"
