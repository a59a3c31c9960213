title: Mistakes in pods, and what the server warns of
nodes:
  - {name: node-a}
files:
  security.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: a1}
    spec: {containers: [{name: main, image: app, securityContext: {privileged: true, allowPrivilegeEscalation: false}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a2}
    spec: {containers: [{name: main, image: app, securityContext: {runAsUser: -1, runAsGroup: -2}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a3}
    spec: {securityContext: {runAsUser: -1, fsGroup: -1, supplementalGroups: [-1]}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a4}
    spec: {securityContext: {seccompProfile: {type: Default}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a5}
    spec: {containers: [{name: main, image: app, securityContext: {seccompProfile: {type: Localhost}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a6}
    spec: {containers: [{name: main, image: app, securityContext: {allowPrivilegeEscalation: false, capabilities: {add: [CAP_SYS_ADMIN]}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a7}
    spec: {hostPID: true, shareProcessNamespace: true, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a8}
    spec: {hostNetwork: true, hostUsers: false, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a9}
    spec: {securityContext: {seccompProfile: {type: RuntimeDefault, localhostProfile: x}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a10}
    spec: {volumes: [{name: v, hostPath: {path: /a/../b, type: Folder}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a11}
    spec: {containers: [{name: main, image: app, securityContext: {procMount: Unmasked}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: a12}
    spec: {os: {name: windows}, hostPID: true, containers: [{name: main, image: app, securityContext: {runAsUser: 1}}]}
  resources.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: b1}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: -1}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b2}
    spec: {containers: [{name: main, image: app, resources: {limits: {gpu: 1}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b3}
    spec: {containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 0.5}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b4}
    spec: {containers: [{name: main, image: app, resources: {limits: {hugepages-2Mi: 4Mi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b5}
    spec: {containers: [{name: main, image: app, resources: {limits: {memory: 1Gi, hugepages-2Mi: 3Mi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b6}
    spec: {resources: {limits: {cpu: 1}}, containers: [{name: main, image: app, resources: {limits: {cpu: 2}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b7}
    spec: {resources: {limits: {ephemeral-storage: 1Gi}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b8}
    spec: {containers: [{name: main, image: app, resources: {requests: {CPU: 1, storage: 1Gi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b9}
    spec: {containers: [{name: main, image: app, resources: {requests: {cpu: 0.0001, memory: 0.1Gi}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b10}
    spec: {containers: [{name: main, image: app, resources: {requests: {memory: 512MB}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b11}
    spec: {overhead: {cpu: 1}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: b12}
    spec: {volumes: [{name: v, emptyDir: {sizeLimit: -1}}], containers: [{name: main, image: app}]}
  containers.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: c1}
    spec: {containers: [{name: main, image: app, restartPolicy: Always}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c2}
    spec: {initContainers: [{name: i, image: a, restartPolicy: Never}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c3}
    spec: {initContainers: [{name: i, image: a, readinessProbe: {tcpSocket: {port: 80}}, lifecycle: {preStop: {exec: {command: [x]}}}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c4}
    spec: {containers: [{name: main, image: app, lifecycle: {preStop: {}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c5}
    spec: {containers: [{name: main, image: app, env: [{name: "a=b"}, {name: X, valueFrom: {}}, {name: Z, valueFrom: {fieldRef: {fieldPath: spec.node}}}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c6}
    spec: {containers: [{name: main, image: app, livenessProbe: {exec: {}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c7}
    spec: {containers: [{name: main, image: app, ports: [{containerPort: 80}, {containerPort: 80}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c8}
    spec: {dnsPolicy: None, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c9}
    spec: {volumes: [{name: v}], containers: [{name: main, image: app, volumeMounts: [{name: v, mountPath: /a, subPath: /b}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c10}
    spec: {terminationGracePeriodSeconds: -1, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c11}
    spec: {containers: [{name: main, image: app, envFrom: [{}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c13}
    spec: {volumes: [{name: v, nfs: {path: data}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c14}
    spec: {containers: [{name: main, image: app, env: [{name: X, valueFrom: {secretKeyRef: {name: a}}}, {name: W, valueFrom: {configMapKeyRef: {key: a}}}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c15}
    spec: {serviceAccount: default, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c16}
    spec: {containers: [{name: main, image: app, ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81, hostPort: 80}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: c17}
    spec: {containers: [{name: main, image: app, livenessProbe: {httpGet: {port: "80", scheme: http}}}]}
  placement.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: d1}
    spec: {schedulingGates: [{name: a}, {name: a}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d2}
    spec: {schedulerName: My_Scheduler, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d3}
    spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Gt, values: [x]}]}]}}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d4, labels: {app: a}}
    spec: {affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {matchLabels: {app: a}}, matchLabelKeys: [app]}]}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d5, labels: {app: a}}
    spec: {topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: a}}, matchLabelKeys: [app]}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d6}
    spec: {affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {}, matchLabelKeys: [a], mismatchLabelKeys: [a]}]}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d7}
    spec: {topologySpreadConstraints: [{topologyKey: z}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d8}
    spec: {nodeName: Node_1, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d9, annotations: {controller.kubernetes.io/pod-deletion-cost: high}}
    spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d10, annotations: {scheduler.alpha.kubernetes.io/critical-pod: "", seccomp.security.alpha.kubernetes.io/pod: runtime/default}}
    spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d11}
    spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}]}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d12}
    spec: {tolerations: [{key: node-role.kubernetes.io/master, effect: NoSchedule}], nodeSelector: {node-role.kubernetes.io/master: ""}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d13, finalizers: [keep]}
    spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: d14}
    spec: {affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchFields: [{key: metadata.name, operator: In, values: [A_B]}]}]}}}, containers: [{name: main, image: app}]}
  others.yaml: |
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q1}
    spec: {hard: {gpu: 1, request.cpu: 1}}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q2}
    spec: {hard: {cpu: 1}, scopes: [BestEffort]}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q3}
    spec: {hard: {pods: 1}, scopes: [BestEffort, NotBestEffort]}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q4}
    spec: {hard: {pods: 1}, scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In}, {scopeName: Terminating, operator: In, values: [a]}]}}
    ---
    apiVersion: v1
    kind: ResourceQuota
    metadata: {name: q5}
    spec: {hard: {requests.cpu: 2, limits.cpu: 1}}
    ---
    apiVersion: v1
    kind: LimitRange
    metadata: {name: l1}
    spec: {limits: [{type: Container, max: {cpu: 1}, default: {cpu: 2}}, {type: Container}]}
    ---
    apiVersion: v1
    kind: LimitRange
    metadata: {name: l2}
    spec: {limits: [{type: PersistentVolumeClaim}, {type: Pod, maxLimitRequestRatio: {cpu: 0.5}, max: {gpu: 1}}]}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: v1}
    spec: {accessModes: [ReadWriteOncePod, ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: v2}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: Fast_Disk}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: v3}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: files, path: /data}, hostPath: {path: /a}}
    ---
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: s1}
    provisioner: a b
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j1}
    spec:
      backoffLimitPerIndex: 1
      template:
        metadata: {labels: {app: j1}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app}]}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j2}
    spec:
      podFailurePolicy: {rules: [{action: Ignore}]}
      template:
        metadata: {labels: {app: j2}}
        spec: {restartPolicy: OnFailure, containers: [{name: main, image: app}]}
    ---
    apiVersion: batch/v1
    kind: Job
    metadata: {name: j3}
    spec:
      completionMode: Indexed
      parallelism: 2
      template:
        metadata: {labels: {app: j3}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app}]}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: s2}
    spec:
      updateStrategy: {type: OnDelete, rollingUpdate: {partition: 1}}
      serviceName: A_B
      selector: {matchLabels: {app: s2}}
      template:
        metadata: {labels: {app: s2}}
        spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: s3}
    spec:
      revisionHistoryLimit: -1
      selector: {matchLabels: {app: s3}}
      template:
        metadata: {labels: {app: s3}}
        spec: {containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: svc}
    spec: {clusterIP: None, type: NodePort, ports: [{name: a, port: 80}, {name: a, port: 81}]}
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: p1}
    spec: {minAvailable: "1"}
steps:
  - kubectl create -f security.yaml --dry-run=server
  - kubectl create -f resources.yaml --dry-run=server
  - kubectl create -f containers.yaml --dry-run=server
  - kubectl create -f placement.yaml --dry-run=server
  - kubectl create -f others.yaml --dry-run=server
