version: 1
title:
  en: Near and far
  zh: 靠近与远离
summary:
  en: Pod affinity and anti-affinity across two zones.
  zh: 两个可用区里的 Pod 亲和性与反亲和性。
scenario:
  nodes:
    - {name: master01, labels: {node-role.kubernetes.io/control-plane: ""}, taints: ["node-role.kubernetes.io/control-plane:NoSchedule"]}
    - {name: worker01, labels: {zone: cn-1}}
    - {name: worker02, cpu: 4, memory: 8Gi, labels: {zone: cn-2}}
  files:
    near.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: near
      spec:
        containers:
        - name: main
          image: nginx
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: zone
              labelSelector:
                matchLabels: {security: S1}
    far.yaml: |
      apiVersion: v1
      kind: Pod
      metadata:
        name: far
      spec:
        containers:
        - name: main
          image: nginx
        affinity:
          podAntiAffinity:
            preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: zone
                labelSelector:
                  matchLabels: {security: S1}
story:
  - text:
      en: |
        `near` needs a zone with a `security=S1` pod, and there is none yet.
      zh: |
        `near` 需要一个有 `security=S1` Pod 的可用区，而现在还没有。
    show: near.yaml
    commands: kubectl apply -f near.yaml
  - text:
      en: When one appears, `near` follows it.
      zh: 这样的 Pod 一出现，`near` 就跟了过去。
    commands: kubectl run first --image=nginx --labels=security=S1
  - text:
      en: |
        `far` prefers the other zone.
      zh: |
        `far` 更愿意去另一个可用区。
    commands: kubectl apply -f far.yaml
