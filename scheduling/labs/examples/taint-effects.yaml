version: 1
title:
  en: The three taint effects
  zh: 污点的三种效果
summary:
  en: |
    Five big pods on six nodes: one avoided, one waiting, one evicted.
  zh: 六个节点，五个大 Pod：有的被避开，有的在等待，有的被驱逐。
scenario:
  nodes:
    - {name: master, labels: {node-role.kubernetes.io/master: ""}, taints: ["node-role.kubernetes.io/master:NoSchedule"]}
    - {name: node-0001, taints: ["k=v1:PreferNoSchedule"]}
    - {name: node-0002, taints: ["k=v2:NoSchedule"]}
    - {name: node-0003}
    - {name: node-0004}
    - {name: node-0005}
  files:
    app.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: NAME
      spec:
        containers:
        - name: main
          image: php:fpm
          resources:
            requests:
              cpu: 1500m
story:
  - text:
      en: A node holds only one of these pods. The first three take the untainted nodes.
      zh: 每个节点只放得下一个这样的 Pod。前三个占据没有污点的节点。
    commands: for i in 1 2 3; do sed "s/NAME/php$i/" app.yaml | kubectl apply -f -; done
  - text:
      en: |
        `PreferNoSchedule` is used last. `NoSchedule` is not used at all.
      zh: |
        `PreferNoSchedule` 的节点最后才被使用，`NoSchedule` 的节点完全不会被使用。
    commands:
      - sed 's/NAME/php4/' app.yaml | kubectl apply -f -
      - sed 's/NAME/php5/' app.yaml | kubectl apply -f -
  - text:
      en: |
        `NoSchedule` leaves a running pod alone. `NoExecute` evicts it.
      zh: |
        `NoSchedule` 不动正在运行的 Pod，`NoExecute` 则会驱逐它。
    commands:
      - kubectl taint node node-0003 k=v3:NoSchedule
      - kubectl taint node node-0004 k=v4:NoExecute
  - text:
      en: Once a taint goes, the Pending pod is placed.
      zh: 去掉一个污点，Pending 的 Pod 就被调度了。
    commands: kubectl taint node node-0002 k=v2:NoSchedule-
