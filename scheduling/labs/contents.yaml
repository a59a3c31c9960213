# The order of the course, the lessons and the examples. Each name is a file in the folder of that name.
course:
  - title:
      en: First steps
      zh: 第一步
    files: [first-pods]
  - title:
      en: Taints and tolerations
      zh: 污点与容忍度
    files:
      - first-taint
      - prefer-no-schedule
      - no-execute
      - exact-tolerations
      - wildcard-tolerations
      - toleration-seconds
      - dedicated-nodes
      - daemonset-control-plane
  - title:
      en: Placement
      zh: 选择位置
    files:
      - requests-and-limits
      - node-selector
      - node-affinity
      - preferred-node-affinity
      - pod-affinity
      - pod-anti-affinity
      - topology-spread
      - node-name
      - own-scheduler
  - title:
      en: Disruption
      zh: 干扰
    files: [preemption, drain, node-dies]
  - title:
      en: Starting, failing and stopping
      zh: 启动、失败与停止
    files: [cannot-start, crash-loops, readiness, graceful-stop]
  - title:
      en: Admission
      zh: 准入
    files: [quotas, qos, container-security]
  - title:
      en: Scaling
      zh: 扩缩容
    files: [pod-autoscaler, cluster-autoscaler, descheduler]
  - title:
      en: Myths, put to the test
      zh: 常见误区，逐一验证
    files:
      - myth-exists-is-default
      - myth-exists-ignores-value
      - myth-seconds-with-no-schedule
      - myth-built-in-labels
      - myth-preferred-is-absolute
  - title:
      en: Fix this cluster
      zh: 修好这个集群
    files: [fix-empty-cluster, fix-ignored-affinity, fix-overfull-nodes, fix-spread, fix-stuck-database, fix-stuck-rollout]
lessons:
  - title:
      en: Ready to teach
      zh: 现成的课件
    files: [taints-and-tolerations, requests-selectors-affinity, priority-preemption-eviction, when-things-break, answering-load]
examples:
  - title:
      en: The basics
      zh: 基础
    files:
      - taint-effects
      - toleration-forms
      - toleration-and-affinity
      - deployment-and-daemonset
      - selector-and-node-name
      - pod-affinity
  - title:
      en: Common surprises
      zh: 常见的意外
    files: [toleration-does-not-attract, preference-outvoted, stuck-rollout, unquoted-true]
  - title:
      en: Pods on the move
      zh: Pod 的去留
    files: [preemption, drain, zone-outage]
