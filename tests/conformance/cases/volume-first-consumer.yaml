title: "Claims that wait for a consumer: several at once, a bypassed scheduler and a missing provisioner"
nodes:
  - {name: node-a, labels: {topology.kubernetes.io/zone: east}}
  - {name: node-b, labels: {topology.kubernetes.io/zone: west}}
  - {name: node-c, labels: {topology.kubernetes.io/zone: west}}
files:
  storage.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: local}
    provisioner: kubernetes.io/no-provisioner
    volumeBindingMode: WaitForFirstConsumer
    ---
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: cloud}
    provisioner: disks.example.com
    volumeBindingMode: WaitForFirstConsumer
    allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [north]}]}]
    ---
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: slow}
    provisioner: disks.example.com
    volumeBindingMode: WaitForFirstConsumer
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: a1}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, local: {path: /data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-a]}]}]}}, storageClassName: local}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: b1}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, local: {path: /data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-b]}]}]}}, storageClassName: local}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: b2}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 5Gi}, local: {path: /data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-b]}]}]}}, storageClassName: local}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: c1}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 9Gi}, local: {path: /data}, nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-c]}]}]}}, storageClassName: local}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: both, labels: {topology.kubernetes.io/zone: north__west}}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: files, path: /data}, storageClassName: zones}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: x1}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: local}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: x2}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: local}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: x3}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: local}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: x4}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: local}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: cloud}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: cloud}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: slow}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: slow}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: zoned}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: zones}
  pair.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: pair}
    spec: {volumes: [{name: x1, persistentVolumeClaim: {claimName: x1}}, {name: x2, persistentVolumeClaim: {claimName: x2}}], containers: [{name: main, image: app}]}
  pinned.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: pinned}
    spec: {nodeName: node-a, volumes: [{name: x3, persistentVolumeClaim: {claimName: x3}}], containers: [{name: main, image: app}]}
  free.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: free}
    spec: {volumes: [{name: x4, persistentVolumeClaim: {claimName: x4}}], containers: [{name: main, image: app}]}
  cloud.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: cloud}
    spec: {volumes: [{name: cloud, persistentVolumeClaim: {claimName: cloud}}], containers: [{name: main, image: app}]}
  zoned.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: zoned}
    spec: {volumes: [{name: zoned, persistentVolumeClaim: {claimName: zoned}}], containers: [{name: main, image: app}]}
  torn.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: torn}
    spec: {volumes: [{name: x1, persistentVolumeClaim: {claimName: x1}}, {name: x4, persistentVolumeClaim: {claimName: x4}}, {name: cloud, persistentVolumeClaim: {claimName: cloud}}], containers: [{name: main, image: app}]}
  slow.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: slow}
    spec: {volumes: [{name: slow, persistentVolumeClaim: {claimName: slow}}], containers: [{name: main, image: app}]}
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}
      volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f storage.yaml
  - kubectl apply -f pair.yaml; sleep 3
  - kubectl apply -f free.yaml; sleep 3
  - kubectl apply -f cloud.yaml -f zoned.yaml -f torn.yaml
  - kubectl get pvc; kubectl get pv
  - kubectl apply -f db.yaml; sleep 3
  - kubectl scale sts db --replicas=0; sleep 3
  - kubectl get pvc; kubectl get pv
  - kubectl delete pod cloud torn free; kubectl cordon node-a node-c; kubectl apply -f free.yaml
  - kubectl delete pod free; kubectl apply -f slow.yaml; sleep 2
  - kubectl get pvc slow -o jsonpath='{.metadata.annotations.volume\.kubernetes\.io/selected-node} {.metadata.annotations.volume\.kubernetes\.io/storage-provisioner}'; kubectl get pod slow
  - kubectl apply -f pinned.yaml
