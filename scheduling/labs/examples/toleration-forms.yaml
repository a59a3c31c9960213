version: 1
title:
  en: Exact and wildcard tolerations
  zh: 精确与通配的容忍度
summary:
  en: Five tolerations try one NoExecute taint.
  zh: 五种容忍度挑战同一个 NoExecute 污点。
scenario:
  nodes:
    - {name: k8s-master, taints: ["node-role.kubernetes.io/master:NoSchedule"]}
    - {name: k8s-node2, taints: ["key=values:NoExecute"]}
  files:
    exact.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: exact
      spec:
        containers:
        - name: main
          image: nginx
        tolerations:
        - {key: key, operator: Equal, value: values, effect: NoExecute}
    wrong-value.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: wrong-value
      spec:
        containers:
        - name: main
          image: nginx
        tolerations:
        - {key: key, value: value, effect: NoExecute}
    wrong-effect.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: wrong-effect
      spec:
        containers:
        - name: main
          image: nginx
        tolerations:
        - {key: key, value: values, effect: NoSchedule}
    any-value.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: any-value
      spec:
        containers:
        - name: main
          image: nginx
        tolerations:
        - {key: key, operator: Exists}
    anything.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: anything
      spec:
        containers:
        - name: main
          image: nginx
        tolerations:
        - {operator: Exists}
story:
  - text:
      en: Key, value and effect all match.
      zh: 键、值和效果全部一致。
    show: exact.yaml
    commands: kubectl apply -f exact.yaml
  - text:
      en: Two near misses. Click each Pending pod to see the field that differs.
      zh: 两个只差一点的例子。点击 Pending 的 Pod，看看是哪个字段不同。
    commands: [kubectl apply -f wrong-value.yaml, kubectl apply -f wrong-effect.yaml]
  - text:
      en: |
        `Exists` takes any value. Without a key it takes any taint, even the master's.
      zh: |
        `Exists` 接受任意值；不写键时接受任意污点，连 master 的也不例外。
    commands: [kubectl apply -f any-value.yaml, kubectl apply -f anything.yaml]
