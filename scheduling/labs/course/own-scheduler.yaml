version: 1
title:
  en: Write your own scheduler
  zh: 编写自己的调度器
summary:
  en: Watch, choose, bind. Do it by hand, then with 40 lines of Python.
  zh: 监听、选择、绑定。先手动做一遍，再用 40 行 Python 来做。
variables:
  app: {numbered: [web, shop, blog, wiki, chat, mail, news, maps]}
  small, large, gpu: [node-1, node-2, node-3, node-4, node-5, node-6, node-7, node-8]
intro:
  en: |
    A scheduler is an ordinary client of the API. It watches for pods that name it, chooses a node, and creates a
    **Binding**. Here you are `my-scheduler`. You can finish in the terminal: Python is optional.
  zh: |
    调度器只是 API 的一个普通客户端：它监听指名要它调度的 Pod，选出一个节点，然后创建一个 **Binding**。
    在这里，你就是 `my-scheduler`。整个实验都可以在终端里完成，Python 不是必需的。
scenario:
  nodes:
    - {name: $(small), cpu: 2}
    - {name: $(large), cpu: 4}
    - {name: $(gpu), cpu: 8, taints: ["gpu=true:NoSchedule"]}
  files:
    pod.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: first
      spec:
        schedulerName: my-scheduler
        containers:
        - name: main
          image: nginx
          resources:
            requests:
              cpu: 500m
    bind.yaml: |
      apiVersion: v1
      kind: Binding
      metadata:
        name: POD
      target:
        name: NODE
    $(app).yaml: |
      apiVersion: apps/v1
      kind: StatefulSet
      metadata:
        name: $(app)
      spec:
        replicas: 3
        podManagementPolicy: Parallel
        selector:
          matchLabels: {app: $(app)}
        template:
          metadata:
            labels: {app: $(app)}
          spec:
            schedulerName: my-scheduler
            containers:
            - name: main
              image: nginx
              resources:
                requests:
                  cpu: 1500m
    scheduler.py: |
      """Usage: python scheduler.py KUBECONFIG"""

      import sys

      from kubernetes import client, config, watch
      from kubernetes.utils import parse_quantity

      WAITING = "spec.schedulerName=my-scheduler,spec.nodeName="
      api = client.CoreV1Api(config.new_client_from_config(sys.argv[1]))


      def cpu(pod):
          requests = (each.resources.requests or {} for each in pod.spec.containers)
          return sum(parse_quantity(each.get("cpu", 0)) for each in requests)


      def free_cpu(node):
          here = f"spec.nodeName={node.metadata.name},status.phase!=Failed,status.phase!=Succeeded"
          pods = api.list_pod_for_all_namespaces(field_selector=here).items
          return parse_quantity(node.status.allocatable["cpu"]) - sum(map(cpu, pods))


      def schedule(pod):
          nodes = api.list_node().items
          nodes = [node for node in nodes if free_cpu(node) >= cpu(pod)]  # filter
          if not nodes:
              return print(pod.metadata.name, "fits nowhere")
          name = max(nodes, key=free_cpu).metadata.name  # score
          binding = {"metadata": {"name": pod.metadata.name}, "target": {"name": name}}
          # Bind. The reply is a Status, which the client must not parse as a Binding.
          api.create_namespaced_binding(pod.metadata.namespace, binding, _preload_content=False).read()
          print(pod.metadata.name, "->", name)


      while True:  # each new watch starts by listing the pods that wait
          try:
              for event in watch.Watch().stream(api.list_pod_for_all_namespaces, field_selector=WAITING):
                  if event["type"] != "DELETED" and not event["object"].spec.scheduling_gates:
                      schedule(event["object"])
          except client.ApiException as error:
              if error.status not in (404, 409, 410):  # deleted, bound already, or the watch is too old
                  raise
guards: [nodes, taints, scheduler]
tasks:
  - text:
      en: Every node has room for `first`. Where will it be?
      zh: 每个节点都放得下 `first`。它会在哪里？
    show: pod.yaml
    predict: {pod: first, run: kubectl apply -f pod.yaml, expect: Pending}
    explanation:
      en: The default scheduler leaves other schedulers' pods alone. There is not even an Event.
      zh: 默认调度器不会理会属于其他调度器的 Pod，连一条 Event 都没有。
  - text:
      en: |
        Be its scheduler: bind `first` to $(small). Put the two names into `bind.yaml`, and send it with
        `kubectl create -f bind.yaml`. Then choose the pod, to see what the default scheduler would have done.
      zh: |
        来当它的调度器：把 `first` 绑定到 $(small)。把两个名字填进 `bind.yaml`，用 `kubectl create -f bind.yaml`
        提交。然后选中这个 Pod，看看默认调度器会怎么做。
    commands: cat bind.yaml
    goal: {pods: first, state: Running, node: $(small), has: {spec: {schedulerName: my-scheduler}}}
    hints:
      - when: {pods: first, node: [$(large), $(gpu)]}
        text:
          en: A pod is bound only once. Undo, and name $(small).
          zh: Pod 只能绑定一次。请撤销，改为填写 $(small)。
      - text:
          en: "`sed 's/POD/first/; s/NODE/$(small)/' bind.yaml` fills in the names. Pipe it to `kubectl create -f -`."
          zh: "`sed 's/POD/first/; s/NODE/$(small)/' bind.yaml` 会填好名字。再用管道交给 `kubectl create -f -`。"
    solution: sed 's/POD/first/; s/NODE/$(small)/' bind.yaml | kubectl create -f -
    wrong:
      - sed 's/POD/first/; s/NODE/$(large)/' bind.yaml | kubectl create -f -
    explanation:
      en: A Binding sets the pod's `nodeName`, and that node's kubelet does the rest.
      zh: Binding 会设置 Pod 的 `nodeName`，剩下的事由该节点的 kubelet 完成。
  - text:
      en: A careless scheduler binds `second` to $(gpu), whose taint it does not tolerate. Where will it be?
      zh: 一个粗心的调度器把 `second` 绑定到了 $(gpu)，而它并不容忍那里的污点。它会在哪里？
    predict:
      pod: second
      run: |-
        sed 's/first/second/' pod.yaml | kubectl apply -f -
        kubectl create -f - <<EOF
        {apiVersion: v1, kind: Binding, metadata: {name: second}, target: {name: $(gpu)}}
        EOF
      expect: $(gpu)
    explanation:
      en: The API server runs no filter on a Binding. A `NoSchedule` taint counts only if the scheduler reads it.
      zh: API 服务器不会对 Binding 做任何过滤。只有调度器去读，`NoSchedule` 污点才起作用。
  - text:
      en: |
        Create `$(app)`, and get its three pods running, with none on the tainted node.

        ```sh
        kubectl apply -f $(app).yaml
        ```

        Bind them by hand, or let a program do it on your own computer:

        1. Download `scheduler.py`, and a kubeconfig from **Connect**, in the menu under the title.
        2. The script forgets about taints. Add that filter.
        3. Run `pip install kubernetes`, then `python scheduler.py clustersim.kubeconfig`.
      zh: |
        创建 `$(app)`，让它的三个 Pod 都运行起来，并且都不在带污点的节点上。

        ```sh
        kubectl apply -f $(app).yaml
        ```

        可以手动绑定，也可以在自己的电脑上让程序来做：

        1. 下载 `scheduler.py`，再从标题菜单的**连接**里下载 kubeconfig。
        2. 这个脚本忘了考虑污点。请补上这条过滤规则。
        3. 运行 `pip install kubernetes`，然后运行 `python scheduler.py clustersim.kubeconfig`。
    show: scheduler.py
    goal:
      pods: $(app)
      count: 3
      state: Running
      node: [$(small), $(large)]
      requests: {cpu: {atLeast: 1500m}}
      has: {spec: {schedulerName: my-scheduler}}
    hints:
      - when: {pods: $(app), node: $(gpu), count: {atLeast: 1}}
        text:
          en: |
            A pod is on the tainted node. In the script's filter, add `and not node.spec.taints`, and start it again.
            Delete the pod, and a new one will wait to be bound.
          zh: |
            有 Pod 落在了带污点的节点上。在脚本的过滤条件里加上 `and not node.spec.taints`，然后重新启动脚本。
            删除这个 Pod，就会有一个新的等待绑定。
      - when: {pods: $(app), has: {spec: {schedulerName: default-scheduler}}, count: {atLeast: 1}}
        text:
          en: The default scheduler did your work. Undo, and keep the `schedulerName` line.
          zh: 默认调度器替你把活干了。请撤销，并保留 `schedulerName` 这一行。
      - text:
          en: Each pod asks for 1.5 CPUs, so $(small) holds one and $(large) holds two. A kubelet rejects any more.
          zh: 每个 Pod 请求 1.5 个 CPU，所以 $(small) 放得下一个，$(large) 放得下两个。再多的会被 kubelet 拒绝。
    solution:
      - kubectl apply -f $(app).yaml
      - |-
        kubectl create -f - <<EOF
        {apiVersion: v1, kind: Binding, metadata: {name: $(app)-0}, target: {name: $(large)}}
        ---
        {apiVersion: v1, kind: Binding, metadata: {name: $(app)-1}, target: {name: $(large)}}
        ---
        {apiVersion: v1, kind: Binding, metadata: {name: $(app)-2}, target: {name: $(small)}}
        EOF
    wrong:
      - - kubectl apply -f $(app).yaml
        - "echo '{apiVersion: v1, kind: Binding, metadata: {name: $(app)-0}, target: {name: $(gpu)}}' | kubectl create -f -"
      - sed '/schedulerName/d' $(app).yaml | kubectl apply -f -
    explanation:
      en: Filter, score, bind. The default scheduler has the same three steps, with more rules in the first two.
      zh: 过滤、打分、绑定。默认调度器也是这三步，只是前两步的规则更多。
outro:
  en: Try `min` in place of `max`, which packs pods tightly, and compare each choice with the default scheduler's.
  zh: 试着把 `max` 换成 `min`，让 Pod 尽量挤在一起，再把每次选择与默认调度器的比较一下。
