version: 1
title:
  en: Pods do not move back
  zh: Pod 不会自己搬回来
summary:
  en: One node is full and the other is empty. The descheduler evens them out.
  zh: 一个节点很满，另一个却空着。用 descheduler 让它们均衡。
variables:
  app: {numbered: [shop, catalog, basket, checkout, gallery, forum, planner, tracker]}
  node: [node, worker, host, machine, server, vm, metal, instance]
intro:
  en: |
    $(node)-2 was cordoned for maintenance, so everything runs on $(node)-1: four replicas of `$(app)`, and the bare
    pod `db`. Together they request 80% of its CPU.

    The **descheduler** is an add-on that evicts pods, by the rules of a policy.
  zh: |
    $(node)-2 因维护被封锁，所以一切都运行在 $(node)-1 上：`$(app)` 的四个副本，以及独立 Pod `db`。它们一共请求了该节点 80% 的 CPU。

    **descheduler**（重调度器）是一个附加组件，它按照策略中的规则驱逐 Pod。
scenario:
  nodes: [{name: $(node)-1}, {name: $(node)-2}]
  files:
    $(app).yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: $(app)
      spec:
        replicas: 4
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
                requests: {cpu: 300m}
      ---
      apiVersion: v1
      kind: Pod
      metadata:
        name: db
      spec:
        containers:
        - name: main
          image: redis
          resources:
            requests: {cpu: 400m}
    balance-$(app).yaml: |
      apiVersion: descheduler/v1alpha2
      kind: DeschedulerPolicy
      profiles:
      - name: balance
        pluginConfig:
        - name: LowNodeUtilization
          args:
            thresholds:
              cpu: 20
            targetThresholds:
              cpu: 90
        plugins:
          balance:
            enabled: [LowNodeUtilization]
    pack.yaml: |
      apiVersion: descheduler/v1alpha2
      kind: DeschedulerPolicy
      profiles:
      - name: pack
        pluginConfig:
        - name: HighNodeUtilization
          args:
            thresholds:
              cpu: 40
        plugins:
          balance:
            enabled: [HighNodeUtilization]
  steps:
    - kubectl cordon $(node)-2
    - kubectl apply -f $(app).yaml
guards: [nodes, nodeName, scheduler]
tasks:
  - text:
      en: The maintenance is over, and we open $(node)-2. Where will the pods of `$(app)` be?
      zh: 维护结束了，我们重新开放 $(node)-2。`$(app)` 的 Pod 会在哪里？
    predict: {pod: $(app), run: kubectl uncordon $(node)-2, expect: $(node)-1}
    explanation:
      en: The scheduler looks only at pods that have no node. It never looks at a running pod again.
      zh: 调度器只处理还没有节点的 Pod。已经在运行的 Pod，它不会再看一眼。
  - text:
      en: |
        This policy evicts from nodes above `targetThresholds`, if another node is within `thresholds`. Both are
        percentages of CPU requested. We run it once. Where will the pods of `$(app)` be?
      zh: |
        只要有节点不超过 `thresholds`，这个策略就会从高于 `targetThresholds` 的节点上驱逐 Pod。两者都是 CPU 请求量的百分比。我们运行它一次。`$(app)` 的 Pod 会在哪里？
    show: balance-$(app).yaml
    predict: {pod: $(app), run: sim descheduler run balance-$(app).yaml, expect: $(node)-1}
    explanation:
      en: $(node)-2 is underused, but $(node)-1 is at 80%, which is not above 90%. It takes both.
      zh: $(node)-2 确实利用率低，但 $(node)-1 是 80%，没有超过 90%。两个条件缺一不可。
  - text:
      en: Change the policy and run it, so that each node has two pods of `$(app)`. A preview changes nothing.
      zh: 修改策略并运行它，让每个节点各有两个 `$(app)` 的 Pod。预览不会改变任何东西。
    commands:
      - vim balance-$(app).yaml
      - sim descheduler preview balance-$(app).yaml
      - sim descheduler run balance-$(app).yaml
    goal:
      - {pods: $(app), state: Running, node: $(node)-1, count: 2}
      - {pods: $(app), state: Running, node: $(node)-2, count: 2}
      - {evicted: $(app), by: descheduler}
    guards: [taints, otherPods]
    hints:
      - when: {pods: $(app), node: $(node)-2, count: {atLeast: 1}}
        text:
          en: The task wants exactly two pods on $(node)-2, and the descheduler to bring that about. Undo, and use the preview.
          zh: 本任务要求 $(node)-2 上恰好有两个 Pod，而且要由 descheduler 来完成。请撤销，并先预览。
      - text:
          en: Each pod of `$(app)` is 15% of a node. How full is $(node)-1 without two of them? Make that the target.
          zh: 每个 `$(app)` 的 Pod 占节点的 15%。去掉两个之后 $(node)-1 是多少？把它设为目标值。
    solution:
      - "sed -i 's/cpu: 90/cpu: 50/' balance-$(app).yaml"
      - sim descheduler run balance-$(app).yaml
    also:
      - sim descheduler policy duplicates | sim descheduler run -
      - "sed 's/cpu: 90/cpu: 60/' balance-$(app).yaml | sim descheduler start -"
    wrong:
      - "sed 's/cpu: 90/cpu: 70/' balance-$(app).yaml | sim descheduler run -"
      - kubectl delete pods -l app=$(app)
      - kubectl drain $(node)-1 --force
    explanation:
      en: |
        No pod moved. The descheduler evicted two, their ReplicaSet made two new ones, and the scheduler chose the empty
        node for them. `db` stayed, because nothing would recreate a bare pod.
      zh: 其实没有 Pod 被“搬动”。descheduler 驱逐了两个，ReplicaSet 新建了两个，调度器为它们选了空节点。`db` 留在原处，因为独立 Pod 被驱逐后不会重建。
  - text:
      en: |
        At night we want $(node)-2 empty, to switch it off. It is at 30%, and this policy evicts from nodes under 40%.
        $(node)-1 has room. Where will the replacements be?
      zh: 夜里我们想清空 $(node)-2，好把它关掉。它现在是 30%，而这个策略会从低于 40% 的节点上驱逐 Pod。$(node)-1 还有空间。替代的 Pod 会在哪里？
    show: pack.yaml
    predict: {pod: $(app), run: sim descheduler run pack.yaml, expect: $(node)-2}
    explanation:
      en: |
        They came straight back. The descheduler only evicts: the scheduler places, and by default it prefers the
        emptiest node. A policy works only if the scheduler wants the same thing.
      zh: 它们又回到了原处。descheduler 只负责驱逐，放置由调度器决定，而调度器默认偏爱最空的节点。只有调度器的目标与策略一致，策略才有效。
