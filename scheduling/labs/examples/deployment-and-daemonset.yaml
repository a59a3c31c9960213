version: 1
title:
  en: Deployments and DaemonSets
  zh: Deployment 与 DaemonSet
summary:
  en: Ten replicas, two agents, a new node and a repair.
  zh: 十个副本、两个代理、一个新节点和一次维修。
scenario:
  nodes:
    - {name: master, labels: {node-role.kubernetes.io/master: ""}, taints: ["node-role.kubernetes.io/master:NoSchedule"]}
    - {name: node1}
    - {name: node2, taints: ["disktype=sata:NoSchedule"]}
  files:
    web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 10
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
            - name: main
              image: nginx
            tolerations:
            - {key: disktype, operator: Equal, value: sata, effect: NoSchedule}
    logs.yaml: |
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        name: logs
        namespace: kube-system
      spec:
        selector:
          matchLabels: {app: logs}
        template:
          metadata:
            labels: {app: logs}
          spec:
            containers:
            - name: main
              image: log-agent
    network.yaml: |
      apiVersion: apps/v1
      kind: DaemonSet
      metadata:
        name: network
        namespace: kube-system
      spec:
        selector:
          matchLabels: {app: network}
        template:
          metadata:
            labels: {app: network}
          spec:
            containers:
            - name: main
              image: network-agent
            hostNetwork: true
            priorityClassName: system-node-critical
            tolerations:
            - {operator: Exists, effect: NoSchedule}
story:
  - text:
      en: |
        `web` tolerates node2's taint, and uses both workers.
      zh: |
        `web` 容忍 node2 的污点，两个工作节点都会用到。
    commands: kubectl apply -f web.yaml
  - text:
      en: |
        `logs` skips the tainted nodes. `network` tolerates every `NoSchedule` taint.
      zh: |
        `logs` 跳过带污点的节点；`network` 容忍所有 `NoSchedule` 污点。
    commands: [kubectl apply -f logs.yaml, kubectl apply -f network.yaml]
  - text:
      en: A new node gets its daemons at once, but no `web` pod moves.
      zh: 新节点立刻得到守护 Pod，但没有 `web` Pod 会搬过去。
    commands: sim node add node3
  - text:
      en: |
        `NoExecute` empties node1. The Deployment replaces its pods elsewhere, and the DaemonSets do not.
      zh: |
        `NoExecute` 清空了 node1。Deployment 会在别处补上 Pod，DaemonSet 则不会。
    commands: kubectl taint node node1 repair=yes:NoExecute
