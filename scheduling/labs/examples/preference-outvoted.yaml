version: 1
title:
  en: A preference is outvoted
  zh: 偏好被其他得分压过
summary:
  en: Weight 100, room to spare, and still a pod goes elsewhere.
  zh: 权重 100，空间也够，Pod 却还是去了别处。
scenario:
  nodes:
    - {name: node-1, labels: {tier: costly}}
    - {name: node-2, labels: {tier: cheap}}
  files:
    render.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: render
      spec:
        replicas: 2
        selector:
          matchLabels: {app: render}
        template:
          metadata:
            labels: {app: render}
          spec:
            containers:
            - name: main
              image: render
              resources:
                requests:
                  cpu: 200m
                  memory: 256Mi
            affinity:
              nodeAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                - weight: 100
                  preference:
                    matchExpressions:
                    - {key: tier, operator: In, values: [cheap]}
  steps:
    - kubectl apply -f render.yaml
story:
  - text:
      en: |
        `render` prefers the cheap node. Scale up, then click a pod on node-1 to see which scores won.
      zh: |
        `render` 首选便宜的节点。扩容后点击 node-1 上的 Pod，看看是哪些得分占了上风。
    show: render.yaml
    commands: kubectl scale deployment render --replicas=8
