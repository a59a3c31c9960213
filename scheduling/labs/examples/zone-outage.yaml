version: 1
title:
  en: A zone goes dark
  zh: 一个可用区断电了
summary:
  en: Six replicas spread over three zones, and one zone fails.
  zh: 六个副本分布在三个可用区，其中一个发生故障。
scenario:
  nodes:
    - {name: a-1, labels: {topology.kubernetes.io/zone: a}}
    - {name: b-1, labels: {topology.kubernetes.io/zone: b}}
    - {name: c-1, labels: {topology.kubernetes.io/zone: c}}
  files:
    web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: web
      spec:
        replicas: 6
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
                requests:
                  cpu: 250m
            topologySpreadConstraints:
            - maxSkew: 1
              topologyKey: topology.kubernetes.io/zone
              whenUnsatisfiable: DoNotSchedule
              labelSelector:
                matchLabels: {app: web}
  steps:
    - kubectl apply -f web.yaml
story:
  - text:
      en: After a silent minute the node is tainted, and its pods start a countdown.
      zh: 沉默一分钟后，节点被加上污点，上面的 Pod 开始倒计时。
    commands: [sim node stop c-1, sleep 60]
  - text:
      en: The replacements wait. The dead zone still counts, with 0 pods, so the others may not grow.
      zh: 替补的 Pod 只能等待。故障的可用区仍被统计在内，数量为 0，所以其他可用区不能再增加。
    show: web.yaml
    commands: sleep 300
  - text:
      en: The zone returns, and takes them.
      zh: 可用区恢复后，它们就被调度过去了。
    commands: [sim node start c-1, sleep 20]
