version: 1
title:
  en: More load, more pods
  zh: 负载越大，Pod 越多
summary:
  en: A HorizontalPodAutoscaler does one small sum every 15 seconds.
  zh: HorizontalPodAutoscaler 每 15 秒做一道简单的算术题。
variables:
  app: {numbered: [web, shop, blog, wiki, forum, news, maps, music, photos, games, travel, books]}
  api: {numbered: [api, search, login, orders, mail, stock]}
  node: [node, worker, host, machine, server, vm]
intro:
  en: |
    A **HorizontalPodAutoscaler** compares what a workload's pods use with what they **request**, and sets the replicas to
    `ceil(pods × use / target)`.

    Here `sim load` stands in for visitors: a workload's ready pods share its load equally.
  zh: |
    **HorizontalPodAutoscaler**（Pod 水平自动扩缩器）把工作负载中 Pod 的用量与它们的**请求**相比较，再把副本数设为
    `ceil(Pod 数 × 用量 / 目标)`。

    这里用 `sim load` 代替访客：工作负载的就绪 Pod 平均分担它的负载。
scenario:
  nodes: [{name: $(node)-1, cpu: 900m}, {name: $(node)-2, cpu: 900m}]
  files:
    $(app).yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: $(app)
      spec:
        replicas: 2
        selector:
          matchLabels: {app: $(app)}
        template:
          metadata:
            labels: {app: $(app)}
          spec:
            containers:
            - name: main
              image: nginx
              resources:
                requests:
                  cpu: 200m
  steps:
    - kubectl apply -f $(app).yaml
    - sim load deployment/$(app) --cpu 380m
    - kubectl create deployment $(api) --image=nginx
    - sim load deployment/$(api) --cpu 100m
    - kubectl autoscale deployment $(api) --cpu=50% --max=4; sleep 15
guards:
  - nodes
  - nodeName
  - scheduler
  - when: {pods: $(app), requests: {cpu: 200m}, count: 0}
    text:
      en: The pods of `$(app)` must go on running, with their request of 200m. Undo that change.
      zh: "`$(app)` 的 Pod 必须继续运行，并保持 200m 的请求。请撤销这项改动。"
  - when:
      object: hpa/$(api)
      has: {spec: {minReplicas: 1, maxReplicas: 4, metrics: [{resource: {target: {averageUtilization: 50}}}]}}
      count: 0
    text:
      en: The autoscaler of `$(api)` is right as it is. Undo that change.
      zh: "`$(api)` 的自动扩缩器本身没有问题。请撤销这项改动。"
tasks:
  - text:
      en: |
        Each pod of `$(app)` uses 190m of the 200m that it requests. Give `$(app)` an autoscaler of the same name that aims at
        **50%**, with **1 to 12** pods. Then let half a minute pass.
      zh: |
        `$(app)` 的每个 Pod 请求了 200m，用掉了 190m。给 `$(app)` 创建一个同名的自动扩缩器，目标为 **50%**，Pod 数为
        **1 到 12**。然后让时间过去半分钟。
    commands: [kubectl top pods, sleep 30]
    goal:
      - &autoscaler
        object: hpa/$(app)
        has:
          spec:
            scaleTargetRef: {name: $(app)}
            minReplicas: 1
            maxReplicas: 12
            metrics: [{resource: {name: cpu, target: {averageUtilization: 50}}}]
      - {object: hpa/$(app), has: {status: {desiredReplicas: 4}}}
      - {pods: $(app), ready: true, count: 4}
    hints:
      - when: *autoscaler
        text:
          en: The autoscaler is right. It looks every 15 seconds, so let some time go by.
          zh: 自动扩缩器没问题。它每 15 秒查看一次，请让时间走一会儿。
      - when: {object: hpa/$(app)}
        text:
          en: Its target or its bounds differ from the task's. Edit it, or delete it and try again.
          zh: 它的目标或上下限与任务不符。请编辑它，或者删除后重试。
      - when: {pods: $(app), count: {atLeast: 3}}
        text:
          en: Scaling by hand fits only today's load. Let an autoscaler do it.
          zh: 手动扩容只适合眼下的负载。请交给自动扩缩器来做。
      - text:
          en: Select `$(app)` and choose **Autoscale…** in its menu, or see `kubectl autoscale --help`.
          zh: 选中 `$(app)`，在菜单里选择**自动扩缩…**，或者查看 `kubectl autoscale --help`。
    solution: [kubectl autoscale deployment $(app) --cpu=50% --min=1 --max=12, sleep 30]
    wrong:
      - kubectl scale deployment $(app) --replicas=4
      - [kubectl autoscale deployment $(app) --max=12, sleep 30]
    explanation:
      en: 190m is 95% of the request, and ceil(2 × 95% / 50%) = 4. Four pods use 47% each, which is close enough to stay.
      zh: 190m 是请求的 95%，而 ceil(2 × 95% / 50%) = 4。四个 Pod 各用 47%，与目标足够接近，所以不再变动。
  - text:
      en: |
        `$(api)` has had an autoscaler all along, but it shows `<unknown>` and does nothing. Find out why, and get it to scale.
        A pod of `$(api)` is sized for **100m**.
      zh: |
        `$(api)` 一直有自动扩缩器，但它显示 `<unknown>`，什么也不做。找出原因，让它开始扩缩。`$(api)` 的一个 Pod 是按
        **100m** 设计的。
    commands: [kubectl get hpa, kubectl describe hpa $(api), sleep 30]
    goal:
      - {pods: $(api), ready: true, requests: {cpu: 100m}}
      - {pods: $(api), count: 2}
      - {object: hpa/$(api), has: {status: {desiredReplicas: 2}}}
    hints:
      - when: {pods: $(api), requests: {cpu: 100m}}
        text:
          en: Now there is a request to compare with. Let some time go by.
          zh: 现在有可供比较的请求了。请让时间走一会儿。
      - when: {pods: $(api), requests: {cpu: {atLeast: 1m}}}
        text:
          en: The request decides what 50% means, so it must be the true size, 100m.
          zh: 请求决定了 50% 是多少，所以必须写真实的大小：100m。
      - when: {pods: $(api), count: {atLeast: 2}}
        text:
          en: More pods do not tell the autoscaler what 50% is a share of. They need a CPU request.
          zh: 增加 Pod 并不能告诉自动扩缩器 50% 是相对什么而言的。它们需要 CPU 请求。
      - text:
          en: 50% of what? Select `$(api)`, and then see `kubectl set resources --help`.
          zh: 是什么的 50%？选中 `$(api)` 看看，再查看 `kubectl set resources --help`。
    solution: [kubectl set resources deployment $(api) --requests=cpu=100m, sleep 30]
    wrong:
      - [kubectl scale deployment $(api) --replicas=2, sleep 30]
      - [kubectl set resources deployment $(api) --requests=cpu=50m, sleep 30]
      - [kubectl delete hpa $(api), kubectl set resources deployment $(api) --requests=cpu=100m]
    explanation:
      en: A percentage is always of the request, never of the limit or the node. Without a request there is no sum to do.
      zh: 百分比总是相对于请求而言，与限制和节点无关。没有请求，这道题就无从算起。
  - text:
      en: The load on `$(app)` triples. Two minutes later, where is its newest pod?
      zh: "`$(app)` 的负载涨到三倍。两分钟后，它最新的 Pod 在哪里？"
    predict: {pod: $(app), run: sim load deployment/$(app) --cpu 1140m; sleep 120, expect: Pending}
    explanation:
      en: The autoscaler asks for 12 pods, but the nodes have no room for them all. It adds pods, never nodes.
      zh: 自动扩缩器要求 12 个 Pod，但节点装不下这么多。它只会增加 Pod，从不增加节点。
  - text:
      en: |
        When load falls, an autoscaler waits five minutes before it removes pods. Make that of `$(app)` wait only **60 seconds**.
      zh: 负载下降后，自动扩缩器要等五分钟才移除 Pod。请让 `$(app)` 的自动扩缩器只等 **60 秒**。
    commands: kubectl explain hpa.spec.behavior.scaleDown
    goal:
      - *autoscaler
      - {object: hpa/$(app), has: {spec: {behavior: {scaleDown: {stabilizationWindowSeconds: 60}}}}}
      - {after: sim load deployment/$(app) --cpu 150m; sleep 100, then: {pods: $(app), count: 2}}
    hints:
      - when: {object: hpa/$(app), has: {spec: {behavior: {scaleUp: {stabilizationWindowSeconds: {atLeast: 1}}}}}}
        text:
          en: That window delays adding pods. The one for removing them is under `scaleDown`.
          zh: 这个窗口推迟的是增加 Pod。移除 Pod 的窗口在 `scaleDown` 下面。
      - when: {object: hpa/$(app), has: {spec: {behavior: {scaleDown: {stabilizationWindowSeconds: {atMost: 59}}}}}}
        text:
          en: With so short a wait, each brief lull would cost pods that are needed again at once. Make it 60.
          zh: 等待这么短，每次短暂的空闲都会移除马上又要用到的 Pod。请设为 60。
      - text:
          en: "Edit the autoscaler, and add `behavior: {scaleDown: {stabilizationWindowSeconds: 60}}` to its `spec`."
          zh: "编辑自动扩缩器，在 `spec` 里加上 `behavior: {scaleDown: {stabilizationWindowSeconds: 60}}`。"
    solution: |-
      kubectl patch hpa $(app) -p '{"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":60}}}}'
    wrong:
      - |-
        kubectl patch hpa $(app) -p '{"spec":{"behavior":{"scaleUp":{"stabilizationWindowSeconds":60}}}}'
      - |-
        kubectl patch hpa $(app) -p '{"spec":{"behavior":{"scaleDown":{"stabilizationWindowSeconds":0}}}}'
    accept:
      drop scaleUp.stabilizationWindowSeconds: That is a default, which the API fills in again.
      raise scaleUp.stabilizationWindowSeconds: A second is shorter than the time between two looks.
    explanation:
      en: It goes by its highest answer within the window, so a short dip in the load removes nothing.
      zh: 它以窗口内算出的最大结果为准，所以负载短暂下降不会移除任何 Pod。
outro:
  en: |
    Now watch it follow a whole day:

    ```sh
    sim load deployment/$(app) --cpu 700m --shape wave; sleep 24h
    ```
  zh: |
    现在看看它如何跟随一整天的负载：

    ```sh
    sim load deployment/$(app) --cpu 700m --shape wave; sleep 24h
    ```
