title: Added affinity, default constraints, a disabled filter and no preemption
nodes:
  - {name: node-a, labels: {rack: "1", pool: main}}
  - {name: node-b, labels: {rack: "1", pool: main, disk: ssd}, taints: ["team=red:NoSchedule"]}
  - {name: node-c, labels: {rack: "2", pool: main}}
  - {name: node-d, labels: {pool: spare}}
scheduler:
  profiles:
  - schedulerName: default-scheduler
    plugins:
      filter:
        enabled: [{name: NodeResourcesFit}]
        disabled: [{name: TaintToleration}]
      postFilter:
        disabled: [{name: DefaultPreemption}]
      score:
        enabled: [{name: PodTopologySpread, weight: 7}]
    pluginConfig:
    - name: NodeAffinity
      args:
        addedAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: In, values: [main]}]}]
          preferredDuringSchedulingIgnoredDuringExecution:
          - {weight: 5, preference: {matchExpressions: [{key: disk, operator: Exists}]}}
    - name: PodTopologySpread
      args:
        defaultingType: List
        defaultConstraints:
        - {maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule}
        - {maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
steps:
  - kubectl create deployment web --image=web --replicas=5
  - kubectl run huge --image=app --overrides='{"spec":{"containers":[{"name":"huge","image":"app","resources":{"requests":{"cpu":"3"}}}]}}'
  - kubectl run spare --image=app --overrides='{"spec":{"nodeSelector":{"pool":"spare"}}}'
