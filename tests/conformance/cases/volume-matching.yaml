title: "Which volume a claim gets: classes, modes, selectors and reservations"
nodes:
  - {name: node-a}
  - {name: node-b}
files:
  volumes.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: many}
    spec: {accessModes: [ReadWriteOnce, ReadWriteMany], capacity: {storage: 1Gi}, nfs: {server: files, path: /data}}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: once}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 5Gi}, nfs: {server: files, path: /data}}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: gold, labels: {tier: gold}}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: files, path: /data}, storageClassName: gold}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: block}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: files, path: /data}, volumeMode: Block}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: kept}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 9Gi}, nfs: {server: files, path: /data}, claimRef: {namespace: default, name: vip}}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: solo}
    spec: {accessModes: [ReadWriteOncePod], capacity: {storage: 1Gi}, nfs: {server: files, path: /data}}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: doomed}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1Gi}, nfs: {server: files, path: /data}, persistentVolumeReclaimPolicy: Delete, storageClassName: doomed}
  claims.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: a}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: b}
    spec: {accessModes: [ReadOnlyMany], resources: {requests: {storage: 1Gi}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: c}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: gold, selector: {matchLabels: {tier: silver}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: d}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: block}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: vip}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: solo}
    spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: e}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, storageClassName: doomed}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: f}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: absent}
  pods.yaml: |
    apiVersion: scheduling.k8s.io/v1
    kind: PriorityClass
    metadata: {name: high}
    value: 100
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: first}
    spec: {volumes: [{name: solo, persistentVolumeClaim: {claimName: solo}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: second}
    spec: {volumes: [{name: solo, persistentVolumeClaim: {claimName: solo}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: unbound}
    spec: {volumes: [{name: b, persistentVolumeClaim: {claimName: b}}, {name: a, persistentVolumeClaim: {claimName: a}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: missing}
    spec: {volumes: [{name: b, persistentVolumeClaim: {claimName: b}}, {name: nothing, persistentVolumeClaim: {claimName: nothing}}], containers: [{name: main, image: app}]}
  urgent.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: urgent}
    spec: {priorityClassName: high, volumes: [{name: solo, persistentVolumeClaim: {claimName: solo}}], containers: [{name: main, image: app}]}
  shared.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec: {volumes: [{name: a, persistentVolumeClaim: {claimName: a}}], containers: [{name: main, image: app}]}
  class.yaml: |
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: standard, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
    provisioner: disks.example.com
steps:
  - kubectl apply -f volumes.yaml
  - kubectl apply -f claims.yaml; sleep 2
  - kubectl get pvc; kubectl get pv
  - kubectl apply -f pods.yaml
  - kubectl delete pod second
  - kubectl apply -f urgent.yaml
  - kubectl apply -f shared.yaml
  - kubectl delete pvc vip e; sleep 2; kubectl get pv
  - kubectl apply -f class.yaml; sleep 17; kubectl get sc; kubectl get pvc
  - kubectl patch pv kept -p '{"spec":{"claimRef":null}}'; sleep 2; kubectl get pv kept
  - kubectl patch pvc a -p '{"spec":{"resources":{"requests":{"storage":"8Gi"}}}}'
  - kubectl patch pv once -p '{"spec":{"nfs":{"path":"/other"}}}' 2>&1 | head -1
  - kubectl delete pvc a --wait=false; kubectl scale deploy web --replicas=3
  - kubectl get pvc a
