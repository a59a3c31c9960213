version: 1
title:
  en: Choosing a node
  zh: 选择节点
summary:
  en: Requests, nodeSelector, node affinity and nodeName, side by side.
  zh: 请求、nodeSelector、节点亲和性和 nodeName 的对比。
scenario:
  nodes:
    - {name: master, labels: {node-role.kubernetes.io/control-plane: ""}, taints: ["node-role.kubernetes.io/control-plane:NoSchedule"]}
    - {name: node1}
    - {name: node2}
  files:
    sized.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: sized
      spec:
        containers:
        - name: main
          image: nginx
          resources:
            requests:
              cpu: 250m
              memory: 64Mi
            limits:
              cpu: 500m
              memory: 128Mi
    selective.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: selective
      spec:
        containers:
        - name: main
          image: nginx
        nodeSelector: {location: east}
    fast-disk.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: fast-disk
      spec:
        containers:
        - name: main
          image: nginx
        affinity:
          nodeAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
              nodeSelectorTerms:
              - matchExpressions:
                - {key: disktype, operator: In, values: [ssd]}
    pinned.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: pinned
      spec:
        containers:
        - name: main
          image: nginx
        nodeName: master
story:
  - text:
      en: Requests reserve room on a node.
      zh: 请求会在节点上预留空间。
    commands: kubectl apply -f sized.yaml
  - text:
      en: A `nodeSelector` waits for its label.
      zh: |
        `nodeSelector` 会等待它要的标签。
    commands: [kubectl apply -f selective.yaml, kubectl label node node1 location=east]
  - text:
      en: So does required node affinity.
      zh: 必需的节点亲和性也一样。
    commands: [kubectl apply -f fast-disk.yaml, kubectl label node node2 disktype=ssd]
  - text:
      en: |
        `nodeName` skips the scheduler, and so the master's taint.
      zh: |
        `nodeName` 绕过调度器，也就绕过了 master 的污点。
    commands: kubectl apply -f pinned.yaml
