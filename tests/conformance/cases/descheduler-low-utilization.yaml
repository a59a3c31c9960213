title: LowNodeUtilization evicts from a full node only while an empty one has room
nodes:
  - {name: node-a}
files:
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 8
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers: [{name: main, image: 'nginx:1.27', resources: {requests: {cpu: 200m}}}]
  low.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 20}, targetThresholds: {cpu: 50}}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
  patient.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 20}, targetThresholds: {cpu: 50}, numberOfNodes: 1}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
  one.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 20}, targetThresholds: {cpu: 50}, evictionLimits: {node: 1}}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
  excluded.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 20}, targetThresholds: {cpu: 50}, evictableNamespaces: {exclude: [default]}}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
  deviation.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 10}, targetThresholds: {cpu: 10}, useDeviationThresholds: true}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
steps:
  - kubectl apply -f web.yaml
  - sim descheduler run low.yaml
  - sim node add node-b --taint=soft=yes:PreferNoSchedule
  - sim descheduler run low.yaml
  - kubectl taint node node-b soft-; kubectl cordon node-b
  - sim descheduler run low.yaml
  - kubectl uncordon node-b
  - sim descheduler run patient.yaml
  - sim descheduler run excluded.yaml
  - sim descheduler run one.yaml
  - sim descheduler run low.yaml
  - sim descheduler run low.yaml
  - kubectl get events --field-selector reason=LowNodeUtilization -o custom-columns=TYPE:.type,REASON:.reason,FROM:.reportingComponent,MESSAGE:.message --no-headers | sort -u
  - sim node add node-c
  - sim descheduler run deviation.yaml
