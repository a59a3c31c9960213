version: 1
title:
  en: Wanting a tainted node
  zh: 想去带污点的节点
summary:
  en: Affinity draws two pods to a node, and only one is let in.
  zh: 亲和性把两个 Pod 引向同一个节点，却只有一个进得去。
scenario:
  nodes:
    - {name: master, labels: {node-role.kubernetes.io/master: ""}, taints: ["node-role.kubernetes.io/master:NoSchedule"]}
    - {name: node-1}
    - {name: node-2, labels: {app: shop}, taints: ["key=value:NoSchedule"]}
  files:
    plain.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: plain
      spec:
        containers:
        - name: main
          image: nginx
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - {key: app, operator: In, values: [shop]}
    tolerant.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: tolerant
      spec:
        containers:
        - name: main
          image: nginx
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - {key: app, operator: In, values: [shop]}
        tolerations:
        - {key: key, value: value, effect: NoSchedule}
story:
  - text:
      en: Both pods require node-2. Only `tolerant` tolerates its taint.
      zh: 两个 Pod 都要求 node-2，但只有 `tolerant` 容忍它的污点。
    commands: [kubectl apply -f plain.yaml, kubectl apply -f tolerant.yaml]
  - text:
      en: Without the taint, `plain` gets in.
      zh: 去掉污点后，`plain` 也进去了。
    commands: kubectl taint node node-2 key=value:NoSchedule-
  - text:
      en: The same key with `NoExecute` evicts both, as the toleration names another effect.
      zh: 同样的键换成 `NoExecute`，两个都被驱逐，因为容忍度里写的是另一种效果。
    commands: kubectl taint node node-2 key=value:NoExecute
