title: Random mix, seed 114
nodes:
- name: node-01
  cpu: 3
  memory: 6G
  labels:
    disk: ssd
    rack: '6'
    topology.kubernetes.io/zone: a
  taints:
  - gpu=t4:PreferNoSchedule
  - team=blue:NoSchedule
- name: node-02
  cpu: 4
  memory: 6G
  labels:
    disk: ssd
    rack: '8'
    topology.kubernetes.io/zone: c
  taints:
  - spot=yes:PreferNoSchedule
  - team=blue:PreferNoSchedule
- name: node-03
  cpu: 1
  memory: 3Gi
  labels:
    disk: hdd
    rack: '5'
  taints: []
- name: node-04
  cpu: 4
  memory: 7500Mi
  labels:
    disk: hdd
    rack: '6'
    topology.kubernetes.io/zone: c
  taints: []
- name: node-05
  cpu: 2
  memory: 7500Mi
  labels:
    disk: ssd
    rack: '9'
    topology.kubernetes.io/zone: b
  taints:
  - gpu=t4:PreferNoSchedule
- name: node-06
  cpu: 2
  memory: 6G
  labels:
    disk: hdd
    rack: '2'
    topology.kubernetes.io/zone: a
  taints:
  - gpu=a100:NoExecute
files:
  p01.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p01
      labels: {app: queue}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '0.7', memory: 1Gi}
        ports:
        - {containerPort: 80, hostPort: 8080}
      tolerations: []
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 34
            preference:
              matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: Exists}
              - key: rack
                operator: Lt
                values: ['5']
          - weight: 9
            preference:
              matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: Exists}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 42
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app: cache}
      priorityClassName: high
  p02.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p02
      labels: {app: db}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '0.7', memory: 1Gi}
      tolerations: []
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: DoesNotExist}
              - key: topology.kubernetes.io/zone
                operator: In
                values: [b, c]
            - matchExpressions:
              - key: disk
                operator: NotIn
                values: [ssd]
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 14
            preference:
              matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: Exists}
              - key: disk
                operator: In
                values: [ssd]
          - weight: 31
            preference:
              matchExpressions:
              - key: rack
                operator: Gt
                values: ['8']
  p03.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p03
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: 1500m, memory: 1500M}
      tolerations: []
      affinity: {}
      topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        labelSelector:
          matchLabels: {app: db}
        maxSkew: 2
        whenUnsatisfiable: DoNotSchedule
      priorityClassName: high
  p04.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p04
      labels: {app: db}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {}
      tolerations:
      - {key: spot, value: 'yes', effect: NoExecute}
      - {key: spot, operator: Exists}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: NotIn
                values: [a, c]
              - key: rack
                operator: Gt
                values: ['4']
            - matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: Exists}
  p05.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p05
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {memory: 1Gi}
      tolerations:
      - {operator: Exists, effect: NoSchedule}
      - {key: team, value: red}
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: topology.kubernetes.io/zone
            labelSelector:
              matchLabels: {app: db}
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 83
            podAffinityTerm:
              topologyKey: topology.kubernetes.io/zone
              labelSelector:
                matchLabels: {app: web}
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: topology.kubernetes.io/zone
            labelSelector:
              matchLabels: {app: web}
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        labelSelector:
          matchLabels: {app: queue}
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
  p06.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p06
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: 250m, memory: 1Gi}
      tolerations: []
      affinity: {}
  p07.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p07
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {}
      tolerations:
      - {key: gpu, value: a100, effect: NoSchedule}
      - {key: spot, value: 'yes', effect: NoExecute}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 73
            preference:
              matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: NotIn
                values: [a, b]
          - weight: 75
            preference:
              matchExpressions:
              - key: rack
                operator: Lt
                values: ['5']
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 83
            podAffinityTerm:
              topologyKey: topology.kubernetes.io/zone
              labelSelector:
                matchLabels: {app: queue}
  p08.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p08
      labels: {app: queue}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '0.7', memory: 200Mi}
      tolerations: []
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 59
            preference:
              matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: DoesNotExist}
          - weight: 47
            preference:
              matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: DoesNotExist}
      priorityClassName: high
  p09.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p09
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: 1500m}
      tolerations: []
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: disk
                operator: NotIn
                values: [ssd]
            - matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: DoesNotExist}
              - key: topology.kubernetes.io/zone
                operator: NotIn
                values: [b, a]
  p10.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p10
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '1', memory: 1500M}
      tolerations: []
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: disk
                operator: In
                values: [ssd]
            - matchExpressions:
              - key: rack
                operator: Gt
                values: ['8']
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 78
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app: db}
      topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        labelSelector:
          matchLabels: {app: cache}
        maxSkew: 2
        whenUnsatisfiable: DoNotSchedule
  p11.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p11
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '1', memory: 200Mi}
      tolerations:
      - {key: gpu, operator: Exists, effect: PreferNoSchedule}
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 71
            podAffinityTerm:
              topologyKey: topology.kubernetes.io/zone
              labelSelector:
                matchLabels: {app: cache}
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        labelSelector:
          matchLabels: {app: queue}
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
  p12.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p12
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: 250m, memory: 1500M}
      tolerations:
      - {operator: Exists, effect: NoSchedule}
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: topology.kubernetes.io/zone
            labelSelector:
              matchLabels: {app: cache}
      priorityClassName: high
  p13.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p13
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '1'}
      tolerations:
      - {key: team, value: red, effect: NoExecute}
      affinity:
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 50
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app: db}
      priorityClassName: high
  p14.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p14
      labels: {app: db}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {memory: 1Gi}
      tolerations:
      - {operator: Exists, effect: NoSchedule}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 22
            preference:
              matchExpressions:
              - key: rack
                operator: Lt
                values: ['7']
          - weight: 77
            preference:
              matchExpressions:
              - key: rack
                operator: Gt
                values: ['2']
              - key: disk
                operator: NotIn
                values: [ssd]
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 69
            podAffinityTerm:
              topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app: cache}
  p15.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p15
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: 100m, memory: 1Gi}
      tolerations: []
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 51
            podAffinityTerm:
              topologyKey: topology.kubernetes.io/zone
              labelSelector:
                matchLabels: {app: cache}
  p16.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p16
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: 1500m}
      tolerations:
      - {key: gpu, value: t4, effect: PreferNoSchedule}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: disk
                operator: NotIn
                values: [ssd]
              - key: rack
                operator: Lt
                values: ['2']
            - matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: NotIn
                values: [b, a]
              - key: disk
                operator: NotIn
                values: [ssd]
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 6
            podAffinityTerm:
              topologyKey: topology.kubernetes.io/zone
              labelSelector:
                matchLabels: {app: queue}
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        labelSelector:
          matchLabels: {app: db}
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
  p17.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p17
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: 100m}
      tolerations:
      - {key: spot, operator: Exists, effect: PreferNoSchedule}
      affinity: {}
      priorityClassName: high
  p18.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p18
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '0.7'}
      tolerations: []
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 60
            preference:
              matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: NotIn
                values: [c, b]
          - weight: 27
            preference:
              matchExpressions:
              - key: rack
                operator: Lt
                values: ['4']
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 80
            podAffinityTerm:
              topologyKey: topology.kubernetes.io/zone
              labelSelector:
                matchLabels: {app: queue}
  p19.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p19
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: 1500m}
      tolerations:
      - {key: gpu, value: a100}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 20
            preference:
              matchExpressions:
              - key: disk
                operator: NotIn
                values: [ssd]
          - weight: 7
            preference:
              matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: NotIn
                values: [c, b]
  p20.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p20
      labels: {app: queue}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {memory: 200Mi}
      tolerations:
      - {operator: Exists, effect: NoSchedule}
      - {operator: Exists, effect: NoSchedule}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 82
            preference:
              matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: In
                values: [a, c]
          - weight: 86
            preference:
              matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: NotIn
                values: [c, b]
      topologySpreadConstraints:
      - topologyKey: topology.kubernetes.io/zone
        labelSelector:
          matchLabels: {app: web}
        maxSkew: 1
        whenUnsatisfiable: DoNotSchedule
  p21.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p21
      labels: {app: cache}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '1', memory: 1500M}
      tolerations:
      - {key: gpu, value: t4, effect: NoExecute}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: topology.kubernetes.io/zone
                operator: NotIn
                values: [b, a]
            - matchExpressions:
              - key: rack
                operator: Gt
                values: ['7']
  p22.yaml: |
    apiVersion: v1
    kind: Pod
    metadata:
      name: p22
      labels: {app: queue}
    spec:
      containers:
      - name: main
        image: pause
        resources:
          requests: {cpu: '0.7'}
      tolerations:
      - {operator: Exists, effect: NoSchedule}
      - {key: gpu, value: t4}
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 10
            preference:
              matchExpressions:
              - {key: topology.kubernetes.io/zone, operator: DoesNotExist}
              - key: disk
                operator: In
                values: [ssd]
          - weight: 22
            preference:
              matchExpressions:
              - key: disk
                operator: In
                values: [ssd]
              - {key: topology.kubernetes.io/zone, operator: Exists}
        podAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - weight: 86
            podAffinityTerm:
              topologyKey: topology.kubernetes.io/zone
              labelSelector:
                matchLabels: {app: db}
      priorityClassName: high
steps:
- kubectl create priorityclass mid --value=100 && kubectl create priorityclass high
  --value=1000
- kubectl apply -f p01.yaml
- kubectl apply -f p02.yaml
- kubectl apply -f p03.yaml
- kubectl apply -f p04.yaml
- kubectl apply -f p05.yaml
- kubectl apply -f p06.yaml
- kubectl apply -f p07.yaml
- kubectl apply -f p08.yaml
- kubectl apply -f p09.yaml
- kubectl taint node node-05 spot=yes:PreferNoSchedule --overwrite
- kubectl apply -f p10.yaml
- kubectl apply -f p11.yaml
- kubectl apply -f p12.yaml
- kubectl apply -f p13.yaml
- kubectl apply -f p14.yaml
- kubectl apply -f p15.yaml
- kubectl apply -f p16.yaml
- kubectl apply -f p17.yaml
- kubectl apply -f p18.yaml
- kubectl taint node node-02 spot=yes:NoSchedule --overwrite
- kubectl apply -f p19.yaml
- kubectl apply -f p20.yaml
- kubectl apply -f p21.yaml
- kubectl apply -f p22.yaml
