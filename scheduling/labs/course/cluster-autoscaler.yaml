version: 1
title:
  en: The cluster autoscaler
  zh: 集群自动扩缩器
summary:
  en: Who adds a node for a Pending pod, and what keeps an idle one from going?
  zh: 谁来为 Pending 的 Pod 增加节点？空闲的节点又为什么迟迟不走？
variables:
  app: {numbered: [web, shop, blog, wiki, forum, news, maps, music, photos, games, travel, books]}
  big: {numbered: [report, render, index, export, backup, archive]}
  tool: {numbered: [debug, probe, shell, scratch, trace, check]}
  pool: {numbered: [large, roomy, heavy, ample, grand, jumbo]}
intro:
  en: |
    A **pool** is a group of like nodes. The **cluster autoscaler** adds one when a pod is Pending and would fit on it,
    and removes one that has not been needed for ten minutes. It reads requests, and never real use.

    The pool `small` has one node with 2 CPU, and may grow to three. Each `$(app)` pod requests 800m, and two are running.
  zh: |
    **节点池**是一组相同的节点。当有 Pod 处于 Pending，而且新节点放得下它时，**集群自动扩缩器**就会增加节点；一个节点连续十分钟不被需要，就会被移除。它只看请求，从不看实际用量。

    节点池 `small` 现在有一个 2 CPU 的节点，最多可以扩到三个。每个 `$(app)` Pod 请求 800m，目前有两个在运行。
scenario:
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
                  cpu: 800m
    $(big).yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: $(big)
      spec:
        containers:
        - name: main
          image: nginx
          resources:
            requests:
              cpu: 3
  steps:
    - sim pool add small --min 1 --max 3 --cpu 2
    - kubectl apply -f $(app).yaml
guards: [labels, scheduler]
tasks:
  - text:
      en: We scale `$(app)` to four, and wait 20 seconds. Where will the new pods be?
      zh: 我们把 `$(app)` 扩到四个副本，然后等待 20 秒。新的 Pod 会在哪里？
    predict:
      pod: $(app)
      run: |-
        kubectl scale deployment $(app) --replicas=4
        sleep 20
      expect: Pending
    explanation:
      en: |
        Within ten seconds the autoscaler saw that both would fit on one new node, and ordered it. But a machine takes
        time to boot, a minute here, and until then the pods wait. Their **Events** show `TriggeredScaleUp`.
      zh: |
        十秒之内，自动扩缩器就发现一个新节点放得下这两个 Pod，并申请了它。但机器启动需要时间，这里是一分钟，在此之前 Pod 只能等待。它们的**事件**里可以看到 `TriggeredScaleUp`。
  - text:
      en: With `small-2`, the pool may still grow by one node. `$(big)` requests 3 CPU. Where will it be after 80 seconds?
      zh: 算上 `small-2`，节点池还可以再增加一个节点。`$(big)` 请求 3 CPU。80 秒后它会在哪里？
    show: $(big).yaml
    predict:
      pod: $(big)
      run: |-
        kubectl apply -f $(big).yaml
        sleep 80
      expect: Pending
    explanation:
      en: |
        A pod runs on one node, and a new node of `small` has only 2 CPU. The autoscaler tries the pod on a pretend node
        first, so it adds none in vain. Choose the pod to see why no pool helps.
      zh: |
        一个 Pod 只能运行在一个节点上，而 `small` 的新节点只有 2 CPU。自动扩缩器会先在假想的节点上试放，所以不会白白增加节点。选中这个 Pod，可以看到为什么没有节点池帮得上忙。
  - text:
      en: |
        Get `$(big)` running on a node of a new pool, `$(pool)`, which has no nodes while nothing needs them.
        Use **Add → Node pool**, or `sim pool add`.
      zh: |
        新建节点池 `$(pool)`，让 `$(big)` 运行在它的节点上；没有 Pod 需要时，这个节点池不应保留任何节点。可以使用**添加 → 节点池**，或者 `sim pool add`。
    commands: sleep 80
    goal:
      - {pods: $(big), state: Running, nodeLabels: clustersim/pool=$(pool), requests: {cpu: {atLeast: 3}}, pinned: false}
      - {pods: $(app), state: Running, count: {atLeast: 4}}
      - after: kubectl delete pod $(big); sleep 1500
        then: {nodes: "*", selector: clustersim/pool=$(pool), count: 0}
    hints:
      - when: {pods: $(big), state: Running, nodeLabels: clustersim/pool=$(pool)}
        text:
          en: It runs, but its node would stay without it. Set the pool's minimum to 0.
          zh: 它在运行了，但即使没有它，它的节点也会留下。请把节点池的最小值设为 0。
      - when: {pods: $(big), state: Running}
        text:
          en: That node is not in a pool named `$(pool)`, as the task asks. Undo, and add that pool.
          zh: 任务要求节点属于名为 `$(pool)` 的节点池，这个节点却不是。请撤销，改为添加该节点池。
      - when: {pods: $(big), count: 0}
        text:
          en: Nothing recreates a bare pod. Bring it back with `kubectl apply -f $(big).yaml`.
          zh: 独立 Pod 不会被重建。请用 `kubectl apply -f $(big).yaml` 重新创建它。
      - text:
          en: Give the pool nodes of 4 CPU and a minimum of 0. Then wait for one to boot. If your pool's nodes are too small, undo and add it again.
          zh: 把节点池的节点设为 4 CPU，最小值设为 0。然后等待节点启动。如果节点池的节点太小，请撤销后重新添加。
    solution:
      - sim pool add $(pool) --min 0 --max 2 --cpu 4
      - sleep 80
    wrong:
      - sim pool add $(pool) --min 1 --max 2 --cpu 4
      - sim node add big-1 --cpu 4
      - kubectl delete pod $(big)
    explanation:
      en: A pool can grow from zero, because the autoscaler judges a template and needs no living node.
      zh: 节点池可以从零开始扩容，因为自动扩缩器评估的是节点模板，不需要已有的节点。
  - text:
      en: |
        `$(big)` is done, and we delete it. Then someone starts `$(tool)`, a bare pod that requests nothing, and it lands on
        the empty large node. Where will it be in half an hour?
      zh: |
        `$(big)` 的工作做完了，我们删除它。随后有人启动了 `$(tool)`，一个没有任何请求的独立 Pod，它落在了空着的大节点上。半小时后它会在哪里？
    predict:
      pod: $(tool)
      run: |-
        kubectl delete pod $(big)
        kubectl run $(tool) --image=nginx
        sleep 1800
      expect: [$(pool)-1, $(pool)-2, $(pool)-3]
    explanation:
      en: |
        Nothing would recreate a bare pod, so the autoscaler will not evict it, and a whole node is paid for. Choose
        that node to see what keeps it.
      zh: |
        独立 Pod 被驱逐后不会重建，所以自动扩缩器不会驱逐它，整个节点只好继续付费。选中这个节点，可以看到是什么留住了它。
  - text:
      en: |
        Losing `$(tool)` would do no harm. Leave it running, but tell the autoscaler that it may evict it.
      zh: |
        失去 `$(tool)` 并没有什么损失。让它继续运行，但要告诉自动扩缩器：可以驱逐它。
    goal:
      - {pods: $(tool), state: Running, nodeLabels: clustersim/pool=$(pool)}
      - {pods: $(app), state: Running, count: {atLeast: 4}}
      - after: sleep 660
        then: {nodes: "*", selector: clustersim/pool=$(pool), count: 0}
    hints:
      - when: {pods: $(tool), count: 0}
        text:
          en: "`$(tool)` has gone already. Undo, and only annotate it."
          zh: "`$(tool)` 已经不在了。请撤销，只给它加注解就好。"
      - when: {pods: $(tool), has: {metadata: {annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: "false"}}}}
        text:
          en: That value forbids the eviction. Overwrite it with `true`.
          zh: 这个值表示禁止驱逐。请把它覆盖为 `true`。
      - text:
          en: The large node's panel names an annotation. Give it to the pod with `kubectl annotate`.
          zh: 大节点的详情里提到了一个注解。用 `kubectl annotate` 把它加到 Pod 上。
    solution: kubectl annotate pod $(tool) cluster-autoscaler.kubernetes.io/safe-to-evict=true
    wrong:
      - kubectl delete pod $(tool)
      - kubectl annotate pod $(tool) cluster-autoscaler.kubernetes.io/safe-to-evict=false
    explanation:
      en: |
        Now the node is unneeded. Local storage, a disruption budget with nothing to spare, or a pod that fits nowhere else
        would have kept it too.
      zh: |
        现在这个节点不再被需要了。本地存储、没有余量的干扰预算，或者无处可去的 Pod，同样会留住节点。
  - text:
      en: We wait eleven minutes. Where will `$(tool)` be?
      zh: 我们等待十一分钟。`$(tool)` 会在哪里？
    predict: {pod: $(tool), run: sleep 660, expect: Evicted}
    explanation:
      en: |
        After ten unneeded minutes the node was tainted, drained and deleted. There was room for the pod elsewhere, but pods
        never move, and nothing recreates a bare one.
      zh: |
        连续十分钟不被需要之后，这个节点被加上污点、腾空，然后删除。别的节点上虽然有位置，但 Pod 从不迁移，独立 Pod 也不会被重建。
