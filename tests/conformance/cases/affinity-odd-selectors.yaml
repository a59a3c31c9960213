title: Selectors that are empty, unreadable or match more than was meant
nodes:
  - {name: node-a, labels: {topology.kubernetes.io/zone: east, cores: "8"}}
  - {name: node-b, labels: {topology.kubernetes.io/zone: "", cores: many}}
  - {name: node-c}
files:
  nodes.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: gt-word}
    spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: cores, operator: Gt, values: [x]}]}]}}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: gt-word-or}
    spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: cores, operator: Gt, values: [x]}]}, {matchExpressions: [{key: cores, operator: DoesNotExist}]}]}}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: empty-term}
    spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{}]}}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: no-such-node}
    spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [node-z]}]}]}}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: not-a}
    spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: NotIn, values: [node-a]}]}]}}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: blank}
    spec: {nodeSelector: {topology.kubernetes.io/zone: ""}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: two-names}
    spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [node-z]}]}, {matchFields: [{key: metadata.name, operator: In, values: [node-b]}]}]}}}, containers: [{name: main, image: app, resources: {requests: {cpu: 3}}}]}
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: nobody}
    spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname}]}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: typo, labels: {app: typo}}
    spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: hostname, labelSelector: {matchLabels: {app: typo}}}]}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: typo-near}
    spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: hostname, labelSelector: {matchLabels: {app: typo}}}]}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: no-key}
    spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: x}}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: soft-no-key}
    spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: rack, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: x}}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: hermit}
    spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: kubernetes.io/hostname, labelSelector: {}}]}}, containers: [{name: main, image: app}]}
  zones.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: zones}
    spec:
      replicas: 4
      selector: {matchLabels: {app: zones}}
      template:
        metadata: {labels: {app: zones}}
        spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: zones}}}], containers: [{name: main, image: app}]}
  apart.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: apart}
    spec:
      replicas: 3
      selector: {matchLabels: {app: apart}}
      template:
        metadata: {labels: {app: apart}}
        spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: apart}}}]}}, containers: [{name: main, image: app}]}
  disk.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: disk-1}
    spec: {containers: [{name: main, image: app, resources: {requests: {ephemeral-storage: 80Gi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: disk-2}
    spec: {containers: [{name: main, image: app, resources: {limits: {ephemeral-storage: 101Gi, memory: 5Gi, cpu: 3, example.com/x: 1}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: huge}
    spec: {containers: [{name: main, image: app, resources: {limits: {hugepages-2Mi: 2Mi, cpu: 1}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: zero-gpu}
    spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 0}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: native}
    spec: {containers: [{name: main, image: app, resources: {requests: {kubernetes.io/x: 1}}}]}
  ports.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: p-0}
    spec: {nodeSelector: {kubernetes.io/hostname: node-a}, containers: [{name: main, image: app, ports: [{containerPort: 53, hostPort: 53, hostIP: 127.0.0.1}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: p-1}
    spec: {nodeSelector: {kubernetes.io/hostname: node-a}, containers: [{name: main, image: app, ports: [{containerPort: 53, hostPort: 53, hostIP: 127.0.0.2}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: p-2}
    spec: {nodeSelector: {kubernetes.io/hostname: node-a}, hostNetwork: true, containers: [{name: main, image: app, ports: [{containerPort: 53}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: p-3}
    spec: {nodeSelector: {kubernetes.io/hostname: node-a}, hostNetwork: true, containers: [{name: main, image: app, ports: [{containerPort: 53, protocol: UDP}]}]}
  iscsi.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: lun-0}
    spec: {volumes: [{name: v, iscsi: {targetPortal: "10.0.0.1:3260", iqn: "iqn.2001-04.com.example:disk", lun: 0}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: lun-1}
    spec: {volumes: [{name: v, iscsi: {targetPortal: "10.0.0.1:3260", iqn: "iqn.2001-04.com.example:disk", lun: 0}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: lun-2}
    spec: {volumes: [{name: v, iscsi: {targetPortal: "10.0.0.1:3260", iqn: "iqn.2001-04.com.example:disk", lun: 0}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: lun-3}
    spec: {volumes: [{name: v, iscsi: {targetPortal: "10.0.0.1:3260", iqn: "iqn.2001-04.com.example:disk", lun: 0}}], containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f nodes.yaml
  - kubectl apply -f pods.yaml
  - kubectl delete pod hermit nobody; kubectl delete pods --all; kubectl apply -f zones.yaml
  - kubectl apply -f apart.yaml
  - kubectl delete deploy --all; kubectl apply -f disk.yaml
  - kubectl delete pods --all; kubectl apply -f ports.yaml
  - kubectl delete pods --all; kubectl apply -f iscsi.yaml
  - kubectl delete pods --all; kubectl delete nodes --all; kubectl run alone --image=app
