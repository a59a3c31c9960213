title: Services and controllers that shape default spreading, under two profiles
nodes:
  - {name: node-a, cpu: 4, labels: {topology.kubernetes.io/zone: east}}
  - {name: node-b, labels: {topology.kubernetes.io/zone: east}}
  - {name: node-c, resources: {nvidia.com/gpu: 2}, labels: {topology.kubernetes.io/zone: west}}
  - {name: node-d, resources: {nvidia.com/gpu: 4}}
scheduler:
  profiles:
    - schedulerName: default-scheduler
    - schedulerName: packer
      plugins: {score: {disabled: [{name: PodTopologySpread}], enabled: [{name: NodeResourcesFit, weight: 5}]}}
      pluginConfig:
        - {name: NodeResourcesFit, args: {scoringStrategy: {type: MostAllocated, resources: [{name: nvidia.com/gpu, weight: 3}, {name: cpu}]}}}
files:
  rc.yaml: |
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: legacy}
    spec:
      replicas: 3
      template:
        metadata: {labels: {app: legacy}}
        spec: {containers: [{name: main, image: app}]}
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata: {name: work}
    spec:
      parallelism: 3
      template:
        metadata: {labels: {app: work}}
        spec: {restartPolicy: Never, containers: [{name: main, image: app}]}
  packed.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: packed}
    spec:
      replicas: 4
      selector: {matchLabels: {app: packed}}
      template:
        metadata: {labels: {app: packed}}
        spec: {schedulerName: packer, containers: [{name: main, image: app, resources: {limits: {nvidia.com/gpu: 1, cpu: 200m}}}]}
  db.yaml: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      replicas: 3
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: main, image: app}]}
  soft.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: soft}
    spec:
      replicas: 4
      selector: {matchLabels: {app: soft}}
      template:
        metadata: {labels: {app: soft}}
        spec: {topologySpreadConstraints: [{maxSkew: 2, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway, nodeTaintsPolicy: Honor, labelSelector: {matchLabels: {app: soft}}}, {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: {}}], containers: [{name: main, image: app}]}
  pl.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: whole}
    spec: {resources: {requests: {cpu: 1}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: mem}
    spec: {resources: {limits: {memory: 1Gi}}, containers: [{name: main, image: app, resources: {requests: {cpu: 100m}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: init}
    spec: {initContainers: [{name: i, image: app, resources: {requests: {memory: 1Gi}}}, {name: s, image: app, restartPolicy: Always}], containers: [{name: main, image: app}]}
steps:
  - kubectl apply -f rc.yaml
  - kubectl create service clusterip work --tcp=80; kubectl apply -f job.yaml
  - kubectl create service externalname db --external-name=example.com; kubectl apply -f db.yaml
  - kubectl apply -f packed.yaml
  - kubectl apply -f soft.yaml
  - kubectl apply -f pl.yaml
  - kubectl run last --image=app --labels=app=work
