version: 1
title:
  en: A toleration does not attract
  zh: 容忍度并不吸引
summary:
  en: Pods meant for a reserved node spill onto another.
  zh: 本该去专用节点的 Pod 跑到了别的节点上。
scenario:
  nodes:
    - {name: general}
    - {name: reserved, cpu: 4, memory: 8Gi, labels: {pool: batch}, taints: ["pool=batch:NoSchedule"]}
  files:
    cruncher.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: cruncher
      spec:
        replicas: 1
        selector:
          matchLabels: {app: cruncher}
        template:
          metadata:
            labels: {app: cruncher}
          spec:
            containers:
            - name: main
              image: cruncher
              resources:
                requests:
                  cpu: 250m
                  memory: 256Mi
            tolerations:
            - {key: pool, value: batch, effect: NoSchedule}
  steps:
    - kubectl apply -f cruncher.yaml
story:
  - text:
      en: One replica landed on `reserved`, so all seems well. Now scale up.
      zh: 一个副本落在了 `reserved` 上，看起来一切正常。现在扩容。
    commands: kubectl scale deployment cruncher --replicas=4
  - text:
      en: It takes a selector to keep them there.
      zh: 要靠选择算符才能把它们留在那里。
    commands: |-
      kubectl patch deployment cruncher -p '
      spec:
        template:
          spec:
            nodeSelector: {pool: batch}'
