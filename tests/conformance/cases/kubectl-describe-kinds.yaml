title: kubectl describe for workloads, policies and storage
nodes:
  - {name: node-a, resources: {hugepages-2Mi: 8Mi, example.com/gpu: 2}, taints: ["b=1:PreferNoSchedule", "a:PreferNoSchedule"]}
files:
  things.yaml: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: lab}
    ---
    apiVersion: v1
    kind: LimitRange
    metadata: {name: sizes, namespace: lab}
    spec: {limits: [{type: Container, default: {cpu: 500m}, max: {cpu: 1}}]}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: budget, namespace: lab}
    spec: {hard: {pods: 5}, scopes: [BestEffort]}
    ---
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: high}
    value: 1000
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          priorityClassName: high
          tolerations: [{operator: Exists}, {key: a, value: b, effect: NoExecute, tolerationSeconds: 30}]
          topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: web}}}]
          volumes: [{name: tmp, emptyDir: {}}]
          containers:
          - name: main
            image: nginx
            args: [--fast]
            ports: [{containerPort: 80, name: http}]
            env: [{name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]
            readinessProbe: {httpGet: {path: /ok, port: 80}}
            volumeMounts: [{name: tmp, mountPath: /tmp}]
            resources: {requests: {cpu: 250m, memory: 100M}, limits: {memory: 1Gi, example.com/gpu: 1}}
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template: {metadata: {labels: {app: agent}}, spec: {containers: [{name: main, image: agent}]}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: stuck, annotations: {note: "one\ntwo"}}
    spec: {automountServiceAccountToken: false, nodeSelector: {disk: tape}, containers: [{name: main, image: nginx}]}
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: web}
    spec: {minAvailable: 1, selector: {matchLabels: {app: web}}}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      capacity: {storage: 5Gi}
      accessModes: [ReadWriteOnce]
      local: {path: /mnt/a}
      nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-a]}]}]}}
steps:
  - kubectl apply -f things.yaml
  - kubectl describe deployment web --show-events=false | grep -v -E 'Progressing|Available'
  - kubectl describe rs,ds --show-events=false
  - kubectl describe pod stu --show-events=false
  - kubectl describe node --show-events=false | grep -A8 -E 'Allocated resources'; kubectl describe node | grep -A2 Taints
  - kubectl describe namespace lab default; kubectl describe quota,limits -n lab
  - kubectl describe pdb/web pv/disk pc/high --show-events=false
  - kubectl describe pod/stu; kubectl describe pods -n lab; kubectl describe
