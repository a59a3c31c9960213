version: 1
title:
  en: Load, autoscalers and the descheduler
  zh: 负载、自动扩缩器与重调度器
summary:
  en: Who adds pods, who adds nodes, and why pods do not move back by themselves.
  zh: 谁来加 Pod，谁来加节点，以及 Pod 为什么不会自己搬回去。
minutes: 20
scenario:
  nodes: [{name: node-1}, {name: node-2}]
  files:
    web.yaml: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec:
        replicas: 6
        selector:
          matchLabels: {app: web}
        template:
          metadata:
            labels: {app: web}
          spec:
            containers:
            - {name: main, image: web, resources: {requests: {cpu: 600m}}}
    report.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: report}
      spec:
        containers:
        - name: main
          image: report
          resources: {requests: {cpu: 500m}}
    giant.yaml: |
      apiVersion: v1
      kind: Pod
      metadata: {name: giant}
      spec:
        containers:
        - name: main
          image: giant
          resources: {requests: {cpu: 3}}
    policy.yaml: |
      apiVersion: descheduler/v1alpha2
      kind: DeschedulerPolicy
      profiles:
      - name: duplicates
        pluginConfig:
        - name: RemoveDuplicates
        plugins:
          balance:
            enabled: [RemoveDuplicates]
  steps:
    - kubectl apply -f web.yaml
story:
  - text:
      en: Six `web` pods request 0.6 CPU each, and fill two nodes. It is night, and together they **use** only 0.3 CPU.
      zh: 六个 `web` Pod 各请求 0.6 CPU，占满了两个节点。现在是夜里，它们加起来只**用了** 0.3 CPU。
    commands: [sim load deployment/web --cpu=300m, kubectl top nodes]
    point: pod/web
    notes:
      en: A block's height is its request, and its filled part is its use. Ask whether these nodes are full or empty. Both answers are right.
      zh: 方块的高度是请求量，填满的部分是实际用量。问问大家：这两个节点是满的还是空的？两种回答都对。

  - text:
      en: The nodes are almost idle. `report` arrives, and requests 0.5 CPU.
      zh: 节点几乎是空闲的。`report` 来了，请求 0.5 CPU。
    show: report.yaml
    commands: kubectl apply -f report.yaml
    ask:
      text: {en: "Where will it go?", zh: 它会去哪里？}
      where: report
      expect: Pending
      explanation:
        en: The scheduler adds up requests, and never looks at use. Each node has only 0.2 CPU that nobody has requested.
        zh: 调度器只累加请求量，从不看实际用量。每个节点只剩 0.2 CPU 没被请求。
    notes:
      en: This is why a cluster can be full at 7% use. Either request less, or run fewer pods when there is little to do.
      zh: 这就是集群在用量只有 7% 时也会“满”的原因。要么少请求一些，要么在清闲时少跑几个 Pod。

  - text:
      en: A **HorizontalPodAutoscaler** keeps between 2 and 12 pods, each using about half of its request. We wait six minutes.
      zh: "**HorizontalPodAutoscaler** 把 Pod 数保持在 2 到 12 之间，让每个 Pod 的用量约为请求量的一半。我们等六分钟。"
    commands:
      - kubectl delete pod report
      - kubectl autoscale deployment web --cpu=50% --min=2 --max=12
      - sleep 6m
    ask:
      text: {en: "How many `web` pods will there be?", zh: 会有几个 `web` Pod？}
      count: Ready
      pods: web
      expect: 2
      explanation:
        en: Half of a request is 0.3 CPU, so one pod could carry the whole load. The minimum keeps two.
        zh: 请求量的一半是 0.3 CPU，所以一个 Pod 就能扛下全部负载。但最小值让它保留两个。
    notes:
      en: The target is a share of the request, not of the node or of the limit. Choose the autoscaler beside the board to show its sum.
      zh: 目标是请求量的百分比，而不是节点容量或限制的百分比。点一下看板旁边的自动扩缩器，展示它的算式。

  - text:
      en: Morning comes, and the load rises to 2.7 CPU. The autoscaler wants one pod for each 0.3 CPU.
      zh: 天亮了，负载升到 2.7 CPU。每 0.3 CPU，自动扩缩器就要一个 Pod。
    commands: [sim load deployment/web --cpu=2700m, sleep 2m]
    ask:
      text: {en: "How many pods will be Pending?", zh: 会有几个 Pod 处于 Pending？}
      count: Pending
      expect: 3
      explanation:
        en: It asks for nine, and the nodes hold six. It only changes a number, and knows nothing of nodes.
        zh: 它要九个，而节点只放得下六个。它只会改一个数字，对节点一无所知。
    notes:
      en: Let the room work out 2.7 divided by 0.3 first. The six that run now use 75% of their requests, and the waiting pods help nobody.
      zh: 先让大家算一算 2.7 除以 0.3。运行中的六个 Pod 现在用到了请求量的 75%，而等待中的 Pod 帮不上任何忙。

  - text:
      en: We put both nodes in a **node pool**, which the **cluster autoscaler** may grow to five.
      zh: 我们把两个节点放进一个**节点池**，**集群自动扩缩器**最多可以把它扩到五个节点。
    commands:
      - sim pool add workers --like=node-1 --join=node-1,node-2 --min=2 --max=5
      - sleep 15
    ask:
      text: {en: "How many nodes will it order?", zh: 它会申请几个节点？}
      choices:
        - {en: "None: the nodes are not at 100% use", zh: 一个也不申请：节点的用量还没到 100%}
        - {en: "One, which holds all three waiting pods", zh: 一个，正好放下三个等待中的 Pod}
        - {en: "Three, one for each waiting pod", zh: 三个，每个等待中的 Pod 一个}
      answer: B
      explanation:
        en: It looks at Pending pods, not at use, and packs them onto as few new nodes as it can.
        zh: 它看的是 Pending 的 Pod，而不是用量，并且尽量用最少的新节点装下它们。
    notes:
      en: The two autoscalers never talk to each other. A Pending pod is the only message between them. Point at the node that is booting.
      zh: 两个自动扩缩器从不直接对话，Pending 的 Pod 是它们之间唯一的消息。指一下正在启动的节点。

  - text:
      en: A minute later the node is ready, and the ordinary scheduler places the three pods.
      zh: 一分钟后节点就绪，普通的调度器把三个 Pod 放了上去。
    commands: [sleep 75, kubectl get hpa]
    point: node/workers-1
    notes:
      en: Use is back at 50%. New pods took seconds and a new node took a minute, often several in a real cloud. That is why people keep some spare room.
      zh: 用量回到了 50%。加 Pod 只要几秒，加节点却要一分钟，在真实的云上常常要好几分钟。所以人们会留一些余量。

  - text:
      en: "`giant` requests 3 CPU. The pool may still add two nodes, of 2 CPU each. We wait two minutes."
      zh: "`giant` 请求 3 CPU。节点池还能再加两个节点，每个 2 CPU。我们等两分钟。"
    show: giant.yaml
    commands: [kubectl apply -f giant.yaml, sleep 2m]
    ask:
      text: {en: "What happens?", zh: 会发生什么？}
      choices:
        - {en: "Two nodes come, and share it", zh: 来两个节点，一起分担它}
        - {en: "One larger node comes", zh: 来一个更大的节点}
        - {en: "No node comes", zh: 不会来任何节点}
      answer: C
      explanation:
        en: The autoscaler tries the pod on the pool's next node first. It would not fit there, so that node would be wasted.
        zh: 自动扩缩器会先拿节点池的下一个节点试一试。这个 Pod 在那里也放不下，加了也是白加。
    notes:
      en: Choose `giant`, whose panel says why the pool cannot help. A taint or a selector would have the same effect. The cure is another pool.
      zh: 点一下 `giant`，它的面板会说明节点池为什么帮不上忙。污点或选择器也会造成同样的结果。解决办法是再建一个节点池。

  - text:
      en: We give up on `giant`. In the evening the load falls to 0.85 CPU, which three pods could carry. We wait four minutes.
      zh: 我们放弃 `giant`。到了傍晚，负载降到 0.85 CPU，三个 Pod 就够了。我们等四分钟。
    commands: [kubectl delete pod giant, sim load deployment/web --cpu=850m, sleep 4m]
    ask:
      text: {en: "How many `web` pods will there be?", zh: 会有几个 `web` Pod？}
      count: Ready
      pods: web
      expect: 9
      explanation:
        en: It goes by its highest answer of the last five minutes, so that a short lull costs no pods.
        zh: 它以过去五分钟里最高的那次计算结果为准，这样短暂的低谷就不会让 Pod 被删掉。
    notes:
      en: Up fast and down slowly is deliberate. Too many pods cost money, and too few cost users. The field `behavior` changes both speeds.
      zh: 扩得快、缩得慢是有意为之。Pod 多了费钱，少了则会影响用户。`behavior` 字段可以调整这两个速度。

  - text:
      en: Two minutes more, and six pods go. The nodes all stay, for now.
      zh: 再过两分钟，六个 Pod 被删掉了。节点暂时一个也没少。
    commands: sleep 2m
    notes:
      en: Choose a node, whose panel says when it goes or what keeps it. It must be unneeded for ten minutes, which means requests of at most half, and pods that all could move.
      zh: 点一个节点，它的面板会说明它何时被移除，或者是什么留住了它。它必须连续十分钟“不被需要”，即请求量不超过一半，并且上面的 Pod 都能搬走。

  - text:
      en: All three pods would fit on one node. We wait half an hour.
      zh: 三个 Pod 用一个节点就放得下。我们等半个小时。
    commands: sleep 30m
    ask:
      text: {en: "How many nodes will be left?", zh: 会剩下几个节点？}
      choices:
        - {en: One, zh: 一个}
        - {en: Two, zh: 两个}
        - {en: Three, zh: 三个}
      answer: B
      explanation:
        en: The empty node is deleted after ten minutes. The pool's minimum keeps the other two.
        zh: 空着的那个节点在十分钟后被删除。节点池的最小值留住了另外两个。
    notes:
      en: Show the chart. Replicas lead and nodes follow, on the way up and on the way down. A bare pod or a strict budget would also have kept a node.
      zh: 看看图表。无论是扩还是缩，都是副本数先变，节点数随后。独立 Pod 或过严的干扰预算同样会留住节点。

  - text:
      en: We switch the pool off. `node-2` is drained for an upgrade, and its pods' replacements go to the other node.
      zh: 我们关掉节点池。`node-2` 因为升级被腾空，替代它上面 Pod 的新 Pod 去了另一个节点。
    commands: [sim pool remove workers, kubectl drain node-2]
    point: node/node-2
    notes:
      en: Ask what would happen now if the other node failed. Three replicas on one node are no safer than one.
      zh: 问问大家：如果另一个节点现在坏了会怎样？三个副本挤在一个节点上，并不比一个副本更安全。

  - text:
      en: The upgrade is done, and `node-2` takes pods again. We wait an hour.
      zh: 升级完成，`node-2` 又可以接收 Pod 了。我们等一个小时。
    commands: [kubectl uncordon node-2, sleep 1h]
    ask:
      text: {en: "How many pods will be on `node-2`?", zh: "`node-2` 上会有几个 Pod？"}
      count: node-2
      expect: 0
      explanation:
        en: The scheduler places a pod once, and never looks at it again. Nothing in Kubernetes itself moves pods back.
        zh: 调度器只给 Pod 安排一次位置，之后再也不看它。Kubernetes 本身没有任何组件会把 Pod 搬回去。
    notes:
      en: Many expect the cluster to even itself out. Spread rules would not help either, since they too count only when a pod is scheduled.
      zh: 很多人以为集群会自己恢复均衡。分布约束也帮不上忙，因为它们同样只在调度那一刻起作用。

  - text:
      en: The **descheduler** is an add-on that evicts running pods. This policy allows each node an even share of a workload, rounded up.
      zh: "**重调度器**（Descheduler）是一个会驱逐运行中 Pod 的附加组件。这份策略只允许每个节点拥有工作负载的平均份额（向上取整）。"
    show: policy.yaml
    commands: sim descheduler run policy.yaml
    slow: true
    ask:
      text: {en: "How many pods will it evict?", zh: 它会驱逐几个 Pod？}
      count: Evicted
      expect: 1
      explanation:
        en: Three pods on two nodes make a share of two. It evicts the third, and the scheduler places the replacement.
        zh: 三个 Pod、两个节点，份额就是两个。它驱逐第三个，再由调度器安排替代的 Pod。
    notes:
      en: It only evicts, and has no say in where the new pod goes. With a policy that the scheduler disagrees with, the pod comes straight back.
      zh: 它只负责驱逐，管不了新 Pod 去哪里。如果策略和调度器的想法不一致，Pod 会立刻回到原处。

  - text:
      en: "**Use** decides how many pods there are. **Requests** decide how many nodes. Only an **eviction** gives a pod another place."
      zh: "**用量**决定 Pod 的数量，**请求量**决定节点的数量。只有**驱逐**才能让 Pod 换个地方。"
    notes:
      en: Ask for each of the three helpers what it reads and what it changes. Requests matter to all of them, so a wrong request makes every one of them wrong.
      zh: 逐一提问：这三个组件各自读取什么、改变什么？它们都离不开请求量，所以请求量填错了，三个都会跟着错。
