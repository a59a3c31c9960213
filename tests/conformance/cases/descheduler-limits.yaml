title: Eviction limits and a budget hold the descheduler back, and PodLifeTime evicts by age
nodes:
  - {name: node-a}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 6
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: 'nginx:1.27'}]
  node.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    maxNoOfPodsToEvictPerNode: 2
    evictionFailureEventNotification: true
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  namespace.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    maxNoOfPodsToEvictPerNamespace: 1
    evictionFailureEventNotification: true
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  total.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    maxNoOfPodsToEvictTotal: 0
    evictionFailureEventNotification: true
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  all.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    evictionFailureEventNotification: true
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  selected.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    nodeSelector: kubernetes.io/hostname=node-a
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeTaints
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeTaints]}}
  old.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    maxNoOfPodsToEvictTotal: 1
    profiles:
    - name: main
      pluginConfig:
      - name: PodLifeTime
        args: {maxPodLifeTimeSeconds: 1}
      plugins: {deschedule: {enabled: [PodLifeTime]}}
  waiting.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: PodLifeTime
        args: {maxPodLifeTimeSeconds: 1, states: [Pending]}
      plugins: {deschedule: {enabled: [PodLifeTime]}}
steps:
  - kubectl apply -f web.yaml
  - sim node add node-b --taint=old=yes:NoSchedule; kubectl taint node node-a old=yes:NoSchedule
  - sim descheduler run selected.yaml; sim descheduler run total.yaml
  - sim descheduler run node.yaml
  - sim descheduler run namespace.yaml
  - kubectl create pdb web --selector=app=web --min-available=2
  - sim descheduler run all.yaml
  - kubectl get events --field-selector reason=EvictionFailed -o custom-columns=TYPE:.type,REASON:.reason,FROM:.reportingComponent,MESSAGE:.message --no-headers | sort -u
  - kubectl delete pdb web; sleep 3
  - sim descheduler run waiting.yaml
  - sim descheduler run old.yaml
