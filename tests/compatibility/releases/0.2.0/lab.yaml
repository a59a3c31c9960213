version: 1
title:
  en: What is a taint?
  zh: 什么是污点？
summary:
  en: A NoSchedule taint keeps new pods off a node.
  zh: NoSchedule 污点让新的 Pod 不再落到节点上。
variables:
  key: {numbered: [repair, service, rework, overhaul, fix, mend]}
  value: {numbered: [soon, today, tonight, monday, friday, planned, due, next]}
  node: [node, worker, host, machine, server, vm, metal, instance]
intro:
  en: |
    Each box on the board is a **node**, a machine. Inside it are its **pods**, the programs running on it. The
    **scheduler** picks a node for every new pod.

    A **taint** is a “keep out” sign on a node, written `key=value:Effect`. Nothing here is real, so try anything:
    Undo takes it back.
  zh: |
    面板上的每个方框是一个**节点**（一台机器），里面的小块是 **Pod**（运行在上面的程序）。**调度器**为每个新 Pod 挑选节点。

    **污点**是挂在节点上的“请勿进入”牌子，写作 `key=value:Effect`。这里的一切都是模拟的，放心尝试，随时可以撤销。
scenario:
  nodes: [{name: $(node)-1}, {name: $(node)-2}]
  steps:
    - kubectl run old --image=nginx
guards: [taints, nodes, nodeName, scheduler]
tasks:
  - text:
      en: |
        $(node)-1 is due for repair. Give it the taint `$(key)=$(value):NoSchedule`. Click the command below, type it in the
        terminal, or use the taint button on the node.
      zh: $(node)-1 即将维修。给它加上污点 `$(key)=$(value):NoSchedule`。可以点击下面的命令、在终端里输入，或者使用节点上的污点按钮。
    commands: kubectl taint node $(node)-1 $(key)=$(value):NoSchedule
    goal: {nodes: $(node)-1, taint: "$(key)=$(value):NoSchedule"}
    guards:
      - when: {not: {pods: old, node: $(node)-1, state: Running}}
        text:
          en: |
            `old` is no longer on $(node)-1. A `NoExecute` taint would do that, but this one must leave running pods
            alone. Go to this task’s start.
          zh: "`old` 已经不在 $(node)-1 上了。`NoExecute` 污点会造成这种结果，但这里的污点不应影响正在运行的 Pod。请回到本任务的起点。"
      - when: {nodes: $(node)-2, taint: "$(key)=$(value):NoSchedule"}
        text:
          en: $(node)-2 has the taint, but it is $(node)-1 that needs repair. Remove the taint from $(node)-2.
          zh: 污点加在了 $(node)-2 上，但要维修的是 $(node)-1。请把 $(node)-2 上的污点去掉。
    hints:
      - when: {changed: taints}
        text:
          en: Close. The key must be `$(key)`, the value `$(value)` and the effect `NoSchedule`. Undo, and try again.
          zh: 很接近了。键必须是 `$(key)`，值是 `$(value)`，效果是 `NoSchedule`。撤销后再试一次。
      - text:
          en: Click the command above to run it.
          zh: 点击上面的命令即可运行。
    solution: kubectl taint node $(node)-1 $(key)=$(value):NoSchedule
    wrong:
      - kubectl taint node $(node)-1 $(key)=$(value):PreferNoSchedule
      - kubectl taint nodes --all $(key)=$(value):NoSchedule
      - - kubectl taint node $(node)-1 $(key)=$(value):NoExecute
        - kubectl taint node $(node)-1 $(key)=$(value):NoSchedule
    explanation:
      en: The pod `old` is still on $(node)-1. `NoSchedule` only speaks to pods that are looking for a node.
      zh: Pod `old` 仍在 $(node)-1 上。`NoSchedule` 只影响正在寻找节点的 Pod。
  - text:
      en: Now a new pod arrives. Where will `web` land?
      zh: 现在来了一个新 Pod。`web` 会落在哪里？
    predict: {pod: web, run: kubectl run web --image=nginx, expect: $(node)-2}
    explanation:
      en: |
        The scheduler first filters out the nodes that a pod may not use. The taint ruled out $(node)-1, which left
        $(node)-2.
      zh: 调度器先过滤掉 Pod 不能使用的节点。污点排除了 $(node)-1，只剩下 $(node)-2。
  - text:
      en: We taint $(node)-2 as well, then create `late`. Where will it be?
      zh: 我们给 $(node)-2 也加上污点，然后创建 `late`。它会在哪里？
    predict:
      pod: late
      run: |-
        kubectl taint node $(node)-2 $(key)=$(value):NoSchedule
        kubectl run late --image=nginx
      expect: Pending
    explanation:
      en: With no node left, the pod waits as **Pending**. Click it on the board to see each node's reason.
      zh: 没有节点可用，Pod 只能以 **Pending** 状态等待。在面板上点击它，可以看到每个节点拒绝它的原因。
  - text:
      en: The repair of $(node)-1 is over. Remove its taint, so that `late` can run. Leave $(node)-2 tainted.
      zh: $(node)-1 修好了。去掉它的污点，让 `late` 运行起来。$(node)-2 的污点要保留。
    goal:
      - {pods: late, state: Running, node: $(node)-1}
      - not: {nodes: $(node)-1, taint: "$(key)=$(value):NoSchedule"}
    guards:
      - when: {not: {nodes: $(node)-2, taint: "$(key)=$(value):NoSchedule"}}
        text:
          en: $(node)-2 is still being repaired, so it needs its taint. Undo, and free $(node)-1 instead.
          zh: $(node)-2 还在维修，需要保留污点。请撤销，改为放开 $(node)-1。
    hints:
      - text:
          en: Click the × on $(node)-1's taint, or repeat the `kubectl taint` command with a `-` at its very end.
          zh: 点击 $(node)-1 污点上的 ×，或者重复 `kubectl taint` 命令并在最末尾加一个 `-`。
    solution: kubectl taint node $(node)-1 $(key)=$(value):NoSchedule-
    also:
      - kubectl taint node $(node)-1 $(key)-
    wrong:
      - kubectl taint node $(node)-2 $(key)-
      - [kubectl delete node $(node)-1, sim node add $(node)-1]
    explanation:
      en: Nobody had to recreate `late`. The scheduler tries Pending pods again when the cluster changes.
      zh: 不需要重新创建 `late`。集群发生变化时，调度器会重新尝试调度 Pending 的 Pod。
