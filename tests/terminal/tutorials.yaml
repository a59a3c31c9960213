# Model-written pastes, each laid out like a public tutorial. One is pasted into a cluster with the node `a`, and the
# button of its summary is pressed if `press` says so. `then` is typed afterwards and must print `prints`.
# `ran` is a command that leaves no other trace. `errors` has a piece of each line on stderr in the last step.
- like: a kubernetes.io task, with a placeholder and an example file
  paste: |
    Put a label on a node
    List your nodes with their labels:

    kubectl get nodes --show-labels
    You should see something like this:

    NAME      STATUS    ROLES    AGE     VERSION        LABELS
    worker0   Ready     <none>   1d      v1.13.0        ...,kubernetes.io/hostname=worker0
    Pick one, and label it:

    kubectl label nodes <your-node-name> disk=fast
    where <your-node-name> stands for the node that you picked.

    This manifest asks for a node with the label,
    disk: fast. Only such a node will do.

    pods/picky.yaml Copy pods/picky.yaml to clipboard
    apiVersion: v1
    kind: Pod
    metadata:
      name: picky
    spec:
      containers:
      - name: main
        image: nginx
      nodeSelector:
        disk: fast
    Make the pod from that file:

    kubectl apply -f https://k8s.io/examples/pods/picky.yaml
    See where it went:

    kubectl get pods --output=wide
  errors: [<your-node-name>]
  then: kubectl get pod picky -o jsonpath='{.status.phase} {.spec.nodeSelector.disk}'
  prints: Pending fast
- like: a Chinese kubernetes.io task, in Markdown
  paste: |
    ## 准备一个名字空间 {#prepare}

    如果你用的是 Minikube，先运行：

    ```shell
    minikube addons enable metrics-server
    ```

    ```shell
    kubectl create namespace hungry
    ```

    下面的 Pod 请求 100 个 CPU，任何节点都放不下。

    pods/resource/greedy.yaml
    ```yaml
    apiVersion: v1
    kind: Pod
    metadata:
      name: greedy
      namespace: hungry
    spec:
      containers:
      - name: main
        image: nginx
        resources:
          requests:
            cpu: "100"
    ```

    其中的 `args` 部分这里用不到。
    `-cpus "2"` 这样的参数也不影响调度。

    ```shell
    kubectl apply -f https://k8s.io/examples/pods/resource/greedy.yaml --namespace=hungry
    kubectl get pod greedy --output=yaml --namespace=hungry
    ```

    输出里可以看到：

    ```yaml
    resources:
      requests:
        cpu: "100"
    ```

    ```shell
    kubectl top pod greedy --namespace=hungry
    ```

    ```
    NAME                        CPU(cores)   MEMORY(bytes)
    greedy                      974m         <something>
    ```
  errors: ["minikube: command not found", Metrics API not available]
  then: kubectl get pod greedy -n hungry -o jsonpath='{.status.conditions[0].reason}'
  prints: Unschedulable
- like: CKAD exercises, which generate a file and show it as edited
  paste: |
    ### Make three pods, and one more that needs a label

    <details><summary>show</summary>
    <p>

    ```bash
    for i in `seq 1 3`; do kubectl run p$i --image=nginx -l app=v1 ; done
    # or
    kubectl label po p{1..2} app-
    kubectl run gpu --image=nginx --dry-run=client -o yaml > gpu.yaml
    vi gpu.yaml
    ```

    Add pod.spec.nodeSelector, like so:

    ```YAML
    apiVersion: v1
    kind: Pod
    metadata:
      creationTimestamp: null
      name: gpu
    spec:
      containers:
      - image: nginx
        name: gpu
      nodeSelector: # add this
        accelerator: big # and this
    status: {}
    ```

    ```bash
    kubectl create -f gpu.yaml
    ```

    OR:
    Use affinity (https://example.com/affinity/#required)

    ```YAML
    apiVersion: v1
    kind: Pod
    metadata:
      name: other
    spec:
      containers:
        ...
    ```

    ```bash
    while sleep 0.1; do kubectl delete pod p3; done
    version-1
    ```

    </p>
    </details>
  errors: ["while: not supported"]
  then: kubectl get pods --no-headers | awk '{print $1, $3}' | xargs
  prints: gpu Pending p1 Running p2 Running p3 Running
- like: a Chinese blog that names the file in its prose, in a namespace that it never creates
  paste: |
    定向调度

      • 指定节点：nodeName
      • 按标签：nodeSelector

    动手试试：新建一个 pinned.yaml 文件

    apiVersion: v1
    kind: Pod
    metadata:
      name: pinned
      namespace: dev
    spec:
      containers:
      - name: nginx
        image: nginx:1.17.1
      nodeName: node1 # 固定在 node1 上
    #创建
    [root@k8s-master01 ~]# kubectl create -f pinned.yaml
    pod/pinned created

    #看看 NODE 一列
    [root@k8s-master01 ~]# kubectl get pods pinned -n dev -o wide
    NAME     READY   STATUS    RESTARTS   AGE   IP            NODE      ......
    pinned   1/1     Running   0          56s   10.244.1.87   node1     ......
  press: true
  then: kubectl get pod pinned -n dev -o jsonpath='{.status.phase} {.spec.nodeName}'
  prints: Running node1
- like: a workshop that clones a repository, and has a prompt on only some lines
  paste: |
    - Put simply, this keeps pods on some of the nodes.
    git clone https://example.com/workshop
    cd workshop/scheduling/
    kubectl label nodes node2 role=worker-1
    kubectl run web --image=nginx
    - The node has the label, in my case it's node2.
    kubectl get pods --output=wide
    [node1 scheduling]$ kubectl describe po web
    Name: web
    Node: node2/192.168.0.17
    Annotations: kubectl.kubernetes.io/last-applied-configuration:
    {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{},"name":"web","namespace":"default"},"spec":{"contai...
    Status: Pending
    IP:
    Mounts:
    /var/run/secrets/kubernetes.io/serviceaccount from default-token-qpgxq (ro)
    [node1 scheduling]$ kubectl label pod web seen=yes
  press: true
  then: kubectl get nodes,pods -l 'role' -o name; kubectl get pods -l seen -o name
  prints: node/node2 pod/web
- like: the answers to a CKA practice test
  paste: |
    -
    Which labels does node01 have?
    kubectl describe node node01
    Look under
    Labels
    section--- OR ---
    kubectl get node node01 --show-labels
    -
    Give node01 the label color=green
    kubectl label node node01 color=green
    -
    Make a deployment named green, with 2 replicas.
    kubectl create deployment green --image=nginx --replicas=2
    -
    Check whether controlplane has a taint that would keep the pods away.
    kubectl describe nodes controlplane | grep -i taints
    -
    Now we scale what we made earlier. Remember that we labelled `node01`?
    $ kubectl scale deployment green --replicas=3
    - That's at the same level as
    containers
    as it is a setting of the pod.
  press: true
  then: kubectl get nodes -l color=green -o name; kubectl get pods --no-headers | wc -l
  prints: node/node01 3
- like: a blog with a line number above each command
  paste: |
    Assignment

      • Let’s start with a deployment of five replicas:
    1
    kubectl create deployment web --image=nginx --replicas=5
      • Use the kubectl cordon command to close a node, then delete its pods.
    1
    kubectl cordon worker-1 && kubectl delete pods -l app=web --field-selector=spec.nodeName=worker-1 --now
      • Read up on the kubectl drain command:
    1
    kubectl drain --help | more
      • Then drain the next node:
    1
    kubectl drain worker-2 --delete-emptydir-data=true --ignore-daemonsets=true
    1
    2
    kubectl get deployment; echo; kubectl get pods -o wide
    kubectl uncordon worker-2
  press: true
  then: kubectl get nodes --no-headers | awk '{print $2}' | xargs
  prints: Ready Ready,SchedulingDisabled Ready
- like: an operator's runbook, whose prose starts with commands
  paste: |
    kubectl cordon is a “closed” sign. It marks a node as unschedulable, and the pods that it's running stay.

    --ignore-daemonsets is nearly always needed.

    bashsafe-drain.sh
    NODE=worker-1

    kubectl get node "$NODE" -o wide
    kubectl get pods -A --field-selector spec.nodeName="$NODE" -o wide # See what's there.
    kubectl get events --sort-by=.lastTimestamp | tail -60

    kubectl cordon "$NODE" # Keep new pods off.
    kubectl drain "$NODE" \
      --ignore-daemonsets \
      --timeout=10m

    You can use
    kubectl drain
    to empty a node before you work on it.
    kubectl uncordon marks it as schedulable again, when you're done.
  press: true
  then: kubectl get node worker-1 -o jsonpath='{.spec.unschedulable}'
  prints: "true"
- like: a trainer's shell history
  paste: |
    student@control:~$ history
        1  lscpu
        2  git clone https://example.com/course
        3  cd course/
        4  source <(kubectl completion bash)
        5  kubectl taint nodes worker1 example=one:NoSchedule
        6  kubectl create deploy web --image=nginx --dry-run=client -o yaml | sed '/null\|{}\|replicas/d;/status/,$d;s/Deployment/DaemonSet/g' > ds.yaml
        7  kubectl create -f ds.yaml
        8  history
  press: true
  then: kubectl get ds -o name; kubectl get node worker1 -o jsonpath='{.spec.taints[0].key}'
  prints: daemonset.apps/web example
- like: an exam guide's first minute
  paste: |
    Do this before the first question:

    alias k=kubectl                         # it's there already
    export do="--dry-run=client -o yaml"    # k get pod x $do
    export now="--force --grace-period 0"   # k delete pod x $now
    alias kn='kubectl config set-context --current --namespace '
    echo "source <(kubectl completion bash)" >> ~/.bashrc
    echo 'complete -F __start_kubectl k' >>~/.bashrc
    source ~/.bashrc
    export KUBE_EDITOR=nano

    Then make vim fit for YAML:

    vim ~/.vimrc
    set tabstop=2
    set expandtab
    set shiftwidth=2

    A pod is then one line away:

    k create ns exam
    kn exam
    k run p2 --image=nginx $do > p2.yaml
    k apply -f p2.yaml
  then: kubectl get pods -n exam -o name; grep -c set .vimrc
  prints: pod/p2 3
- like: a Chinese CKA question, which starts by choosing a context
  paste: |
    一、题目
    先切换环境:
    [candidate@node01]$ kubectl config use-context zk8s
    Task
    把 node02 设为不可调度，并腾空它。
    二、解答
    bash 复制代码
    # 先封锁
    kubectl cordon node02
    kubectl drain node02 --ignore-daemonsets --delete-emptydir-data --force
    cordon
    :只是不再调度
    drain
    =cordon
    + 驱逐 Pod
    [candidate@node01]$ kubectl get nodes | grep -w Ready | wc -l > /opt/answer/count.txt
  press: true
  ran: kubectl drain node02
  then: kubectl get node node02 -o jsonpath='{.spec.unschedulable} '; ls /opt/answer
  prints: true count.txt
- like: Chinese notes whose examples are folded in HTML
  paste: |
    # 污点小结
    ## 语法
    ```
    kubectl taint node xxxx key=value:[effect]
    ```
    **机器**
    ```
    lab-master
    lab-node01
    lab-node02
    ```
    eg1:给lab-node02加污点,再看10个副本落在哪里

    <details>
      <summary>例一</summary>
      <pre><code>
    #加污点
    kubectl taint node lab-node02 use=trial:NoSchedule
    kubectl describe node lab-node02 | grep Taint
    Taints:             use=trial:NoSchedule

    ```
    #yaml-file
    apiVersion: v1
    kind: Namespace
    metadata:
      name: shop
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: cart
      namespace: shop
    spec:
      replicas: 4
      selector:
        matchLabels:
          app: cart
      template:
        metadata:
          labels:
            app: cart
        spec:
          containers:
          - name: main
            image: nginx:1.25
    ```

    kubectl get pod -n shop -o wide
    NAME                   READY   STATUS    NODE
    cart-b98869456-84p4b   1/1     Running   lab-node01

    #没有一个在lab-node02
      </code></pre>
    </details>

    eg2: 加上容忍

    <details>
      <summary>例二</summary>
      <pre><code>
    ```
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: cart
      namespace: shop
    spec:
      replicas: 4
      selector:
        matchLabels:
          app: cart
      template:
        metadata:
          labels:
            app: cart
        spec:
          containers:
          - name: main
            image: nginx:1.25
          tolerations:
          - key: use
            value: trial
            effect: NoSchedule
    ```
    kubectl get pod -n shop
      </code></pre>
    </details>
  press: true
  then: kubectl get pods -n shop -o wide | grep -c lab-node02
  prints: "2"
- like: a Chinese book with front matter, Go code and output in comments
  paste: |
    ---
    prev:
      text: '上一章'
      link: 'pod'
    ---

    # 副本

    先建一个 `deploy.yaml` 文件。

    ```yaml
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: hi
    spec:
      replicas: 1
      selector:
        matchLabels:
          app: hi
      template:
        metadata:
          labels:
            app: hi
        spec:
          containers:
          - name: main
            image: me/hi:v1
    ```

    ```shell
    kubectl apply -f deploy.yaml

    kubectl get pods
    #NAME                  READY   STATUS
    #hi-77bffb88c5-qlxss   1/1     Running

    kubectl delete pod hi-77bffb88c5-qlxss
    #pod "hi-77bffb88c5-qlxss" deleted
    ```

    把 `replicas` 改成 3，再执行一次 `kubectl apply -f deploy.yaml` 就行。

    ```yaml
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: hi
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: hi
      template:
        metadata:
          labels:
            app: hi
        spec:
          containers:
          - name: main
            image: me/hi:v1
    ```

    ## 新版本

    ```go
    package main

    import (
        "fmt"
    )

    func main() {
        for i := 0; i < 2; i++ {
            fmt.Println("v2")
        }
    }
    ```

    ```shell
    docker build . -t me/hi:v2
    ```

    然后是第二版的资源文件。

    ```yaml
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: hi
    spec:
      replicas: 3
      selector:
        matchLabels:
          app: hi
      template:
        metadata:
          labels:
            app: hi
        spec:
          containers:
          - name: main
            image: me/hi:v2
    ```

    ```shell
    kubectl apply -f deploy.yaml
    # deployment.apps/hi configured
    ```

    ``` shell
    kubectl rollout undo deployment hi
    kubectl get pods
    ```
  press: true
  errors: [docker]
  then: kubectl get deploy hi -o jsonpath='{.spec.replicas} {..image}'
  prints: 3 me/hi:v1
- like: a Chinese course whose author has an alias for kubectl
  paste: |
    ### 污点管理

    > 指定 nodeName 会绕过污点。

    - team/log=true:NoSchedule
    - team:NoSchedule

    ```shell
    # 先看看
    $ kk get node k8s-master -o=jsonpath='{.spec.taints}'
    [{"effect":"NoSchedule","key":"a"}]

    $ kubectl taint nodes k8s-master team/log:NoSchedule
    node/k8s-master tainted

    $ kk taint nodes k8s-master team/log-
    node/k8s-master untainted
    ```

    ```yaml
    spec:
      tolerations:
        - key: "a"
    ```

    查看的指令是：`kubectl get pod <pod-name> -o=jsonpath='{.spec.tolerations}'`。
    > 排空用`kubectl drain k8s-node1`，可加选项。

    ```shell
    $ kk run probe --image=nginx
    pod/probe created
    ```
  press: true
  then: kubectl get pods -o name
  prints: pod/probe
- like: a lab whose commands are in bold
  paste: |
    # 19 - Choosing a node

    - [Labels](#Labels)

    ## Labels

    - See what you have:
    **kubectl get nodes**
    - Mark one, like this:
    **kubectl label nodes k8s-b fast=yes**
    - Check it:
    **kubectl describe nodes <node-name>**

    ## A pod

    - Start one:
    **kubectl run quick --image=nginx**
    - See where it is:
    **kubectl get pods -o wide**
  press: true
  errors: [<node-name>]
  then: kubectl get nodes,pods -o name
  prints: node/a node/k8s-b pod/quick
- like: a Chinese blog that makes pods before it names its nodes
  paste: |
    把Pod分给节点

      参考:https://kubernetes.io/zh/docs/concepts/

      nodeSelector

      nodeSelector 是最简单的办法。

      执行 kubectl get nodes 命令得到节点名,再执行 kubectl label nodes <node-name> <k>=<v> 命令。

    kubectl get nodes
    NAME           STATUS   ROLES    AGE   VERSION
    192.168.1.65   Ready    <none>   9d    v1.13.4
    192.168.1.66   Ready    <none>   9d    v1.13.4

      先起几个副本

    kubectl create deployment base --image=nginx --replicas=8

      打标签

    kubectl label nodes 192.168.1.65 team=a
    kubectl label nodes 192.168.1.66 team=b

      pod5.yaml

    apiVersion: v1
    kind: Pod
    metadata:
      name: five
    spec:
      containers:
      - name: main
        image: nginx:1.25
      nodeSelector:
        team: b

      创建

    kubectl create -f pod5.yaml

      可以使用命令kubectl get pod -w
    实时查看
    running
    :正常Pending

    kubectl drain 192.168.1.65 --ignore-daemonsets
    kubectl get pod -o wide
    posted @ 2020-03-24 阅读(519) 评论(0)
  press: true
  then: kubectl get pod five -o jsonpath={.spec.nodeName}
  prints: 192.168.1.66
- like: Chinese notes whose prompt is sometimes a bare hash and sometimes missing
  paste: |
    一、先看看节点
    ```
    kubectl get nodes
    ```
    二、给节点贴标签
    ```
    # kubectl label nodes a rack=top
    node/a labeled
    # cat one.yaml
    apiVersion: v1
    kind: Pod
    metadata: {name: one}
    spec:
      # for the top rack only
      nodeSelector: {rack: top}
      containers: [{name: main, image: nginx}]
    # cat two.yaml
    apiVersion: v1
    kind: Pod
    metadata: {name: two}
    spec:
      containers: [{name: main, image: nginx}]
    # kubectl apply -f one.yaml
    # kubectl 会按标签挑选节点
    ```
  then: kubectl get pods -o jsonpath='{..metadata.name} {..nodeName}'
  prints: one a
- like: notes that start with a rule, and keep their code in HTML
  paste: |
    -------- Racks --------<br>
    Mark the node.
    <pre>kubectl label node a rack=top</pre>
    <pre>
    apiVersion: v1
    kind: Pod
    metadata: {name: one}
    spec:
      containers: [{name: main, image: nginx}]
      nodeSelector:
        rack: top</pre>
    <pre><code>kubectl create -f one.yaml </code></pre>
  then: kubectl get pod one -o jsonpath='{.spec.nodeName}'
  prints: a
- like: plain text whose sentences are wrapped in the middle of a command
  paste: |
    If you would rather not write the file, you can have a draft made by kubectl create
    deployment web --image=nginx --dry-run=client, and then change it.

    Either way, keep new pods off the node for now with this command
    kubectl cordon a
    and remember the name of the node, since the next part needs it too
    NODE=a
  then: kubectl get node $NODE -o jsonpath='{.spec.unschedulable}'
  prints: "true"
