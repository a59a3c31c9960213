version: 1
title:
  en: Preemption on a full cluster
  zh: 满载集群里的抢占
summary:
  en: Urgent pods push batch work aside, and it returns afterwards.
  zh: 紧急的 Pod 挤开批处理任务，之后它们再回来。
scenario:
  nodes: [{name: node-1}, {name: node-2}, {name: node-3}]
  files:
    batch.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: batch
      spec:
        replicas: 9
        selector:
          matchLabels: {app: batch}
        template:
          metadata:
            labels: {app: batch}
          spec:
            containers:
            - name: main
              image: batch
              resources:
                requests:
                  cpu: 600m
            priorityClassName: low
    checkout.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: checkout
      spec:
        replicas: 2
        selector:
          matchLabels: {app: checkout}
        template:
          metadata:
            labels: {app: checkout}
          spec:
            containers:
            - name: main
              image: checkout
              resources:
                requests:
                  cpu: 1200m
            priorityClassName: high
  steps:
    - kubectl create priorityclass low --value=100
    - kubectl create priorityclass high --value=1000
    - kubectl apply -f batch.yaml
story:
  - text:
      en: |
        `checkout` outranks `batch`, and removes only as many pods as it must. Click one to see who was spared.
      zh: |
        `checkout` 的优先级高于 `batch`，但只会赶走必要数量的 Pod。点击其中一个，看看谁被留下了。
    commands: kubectl apply -f checkout.yaml
  - text:
      en: After the rush, the waiting replacements are placed.
      zh: 高峰过后，等待中的替补 Pod 得到了调度。
    commands: kubectl scale deployment checkout --replicas=0
