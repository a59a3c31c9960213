title: A claim binds at once to the smallest volume that serves it, and its zone then places the pod
nodes:
  - {name: node-a, labels: {topology.kubernetes.io/zone: east}}
  - {name: node-b, labels: {topology.kubernetes.io/zone: west}}
files:
  volumes.yaml: |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: large, labels: {topology.kubernetes.io/zone: east}}
    spec: {capacity: {storage: 20Gi}, accessModes: [ReadWriteOnce], csi: {driver: disks.example.com, volumeHandle: large}}
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: small, labels: {topology.kubernetes.io/zone: west}}
    spec: {capacity: {storage: 5Gi}, accessModes: [ReadWriteOnce], csi: {driver: disks.example.com, volumeHandle: small}}
  claim.yaml: |
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
  app.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: app}
    spec:
      containers: [{name: main, image: app}]
      volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]
  scratch.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: scratch}
    spec:
      containers: [{name: main, image: app}]
      volumes:
      - name: work
        ephemeral:
          volumeClaimTemplate:
            spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
steps:
  - kubectl apply -f volumes.yaml
  - kubectl apply -f app.yaml
  - kubectl apply -f claim.yaml; sleep 2
  - kubectl apply -f scratch.yaml; sleep 3
  - kubectl get pvc; kubectl get pv
  - kubectl delete pvc data --wait=false; kubectl delete pv small --wait=false
  - kubectl get pvc; kubectl get pv
  - kubectl delete pod app scratch; sleep 2
  - kubectl get pvc; kubectl get pv
  - kubectl apply -f claim.yaml
  - kubectl apply -f app.yaml
