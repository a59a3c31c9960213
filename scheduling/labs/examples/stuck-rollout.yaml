version: 1
title:
  en: A rollout with nowhere to start
  zh: 无处起步的滚动更新
summary:
  en: Anti-affinity and the default strategy wait for each other.
  zh: 反亲和性与默认的更新策略互相等待。
scenario:
  nodes: [{name: node-1}, {name: node-2}, {name: node-3}]
  files:
    shop.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: shop
      spec:
        replicas: 3
        selector:
          matchLabels: {app: shop}
        template:
          metadata:
            labels: {app: shop}
          spec:
            containers:
            - name: main
              image: shop:1
            affinity:
              podAntiAffinity:
                requiredDuringSchedulingIgnoredDuringExecution:
                - topologyKey: kubernetes.io/hostname
                  labelSelector:
                    matchLabels: {app: shop}
  steps:
    - kubectl apply -f shop.yaml
story:
  - text:
      en: Every node has a `shop` pod, so the first new one fits nowhere.
      zh: 每个节点上都有一个 `shop` Pod，所以第一个新 Pod 无处可去。
    commands: kubectl set image deployment/shop main=shop:2
  - text:
      en: Let one old pod leave first.
      zh: 让一个旧 Pod 先离开。
    commands: |-
      kubectl patch deployment shop -p '
      spec:
        strategy:
          rollingUpdate:
            maxSurge: 0
            maxUnavailable: 1'
