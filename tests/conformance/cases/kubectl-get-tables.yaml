title: Tables of kubectl get for several kinds, with their flags and errors
nodes:
  - {name: node-2}
  - {name: node-10, labels: {kubernetes.io/role: edge}}
files:
  things.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db, labels: {example.com/tier: back}}
    spec:
      replicas: 2
      selector: {matchExpressions: [{key: app, operator: In, values: [db]}]}
      template: {metadata: {labels: {app: db}}, spec: {containers: [{name: main, image: postgres}, {name: backup, image: restic}]}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: gated}
    spec: {schedulingGates: [{name: wait}], containers: [{name: main, image: nginx}]}
    ---
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: yearly}
    spec: {schedule: "0 3 1 7 *", jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: perl}]}}}}}
    ---
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: db}
    spec: {maxUnavailable: 50%, selector: {matchLabels: {app: db}}}
    ---
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: local, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
    provisioner: kubernetes.io/no-provisioner
    volumeBindingMode: WaitForFirstConsumer
    ---
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: share}
    spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany, ReadOnlyMany], nfs: {server: nas, path: /x}}
    ---
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
steps:
  - kubectl apply -f things.yaml
  - kubectl get sts,cj,pdb -o wide; kubectl get sc,pv,pvc
  - kubectl get pods,sts -A -L example.com/tier; kubectl get pod/gated node/node-2 --no-headers
  - kubectl get nodes --sort-by=metadata.name; kubectl get pods --sort-by=.spec.nodeName -o name
  - kubectl get pods db-0 nope gated; kubectl get pods nope gone -o yaml; kubectl get pod nope --ignore-not-found
  - kubectl get all -n kube-public; kubectl get nodes -l a=b; kubectl get pods -n kube-public -o json
  - kubectl get; kubectl get pods -o table; kubectl get pods -o yaml --show-labels; kubectl get pod gated -A
  - kubectl get pods -o jsonpath='{range .items[?(@.status.phase!="Pending")]}{.metadata.name}={.spec.containers[-1:].image};{end}'
  - kubectl get sts db -o jsonpath="{.metadata['name','namespace']} {..image} {.spec.selector} {.nope}"
  - kubectl get pods -o jsonpath='{.items[0'; kubectl get pods -o custom-columns=NAME; kubectl get sts -o jsonpath-as-json='{..image}'
  - kubectl explain pod.spec.nodeName; kubectl explain deploy.spec.strategy --recursive; kubectl explain pod.spec.toleration
  - kubectl api-resources --api-group=apps -o wide; kubectl events -n kube-public
