title: Local volumes that wait for their first consumer place a StatefulSet's pods, and then hold them
nodes:
  - {name: node-a}
  - {name: node-b}
  - {name: node-c}
files:
  class.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: local}
    provisioner: kubernetes.io/no-provisioner
    volumeBindingMode: WaitForFirstConsumer
  disk.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk-NODE}
    spec:
      storageClassName: local
      capacity: {storage: 10Gi}
      accessModes: [ReadWriteOnce]
      local: {path: /mnt/disk}
      nodeAffinity:
        required:
          nodeSelectorTerms: [{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-NODE]}]}]
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 2
      persistentVolumeClaimRetentionPolicy: {whenScaled: Delete, whenDeleted: Retain}
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec:
          containers: [{name: main, image: db, volumeMounts: [{name: data, mountPath: /data}]}]
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: {storageClassName: local, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
steps:
  - kubectl apply -f class.yaml; sed s/NODE/c/ disk.yaml | kubectl apply -f -
  - kubectl apply -f db.yaml; sleep 3
  - kubectl get pvc
  - sed s/NODE/b/ disk.yaml | kubectl apply -f -; sleep 2; kubectl label node node-b disk=new; sleep 3
  - kubectl get pv
  - kubectl scale statefulset db --replicas=1; sleep 2
  - kubectl get pv; kubectl get pvc -o name
  - kubectl cordon node-c; kubectl delete pod db-0
  - kubectl delete statefulset db
  - kubectl get pvc -o name
