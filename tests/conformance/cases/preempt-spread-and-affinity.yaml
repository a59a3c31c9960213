title: Preemption resolves spread and another pod's anti-affinity, but never affinity
nodes:
  - {name: node-a, labels: {zone: one}}
  - {name: node-b, labels: {zone: two}, taints: ["closed=yes:NoSchedule"]}
files:
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: NAME, labels: {app: APP}}
    spec:
      containers: [{name: main, image: app}]
      #high priorityClassName: high
      #spread topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}]
      #averse affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: api}}}]}}
      #needy affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: zone, labelSelector: {matchLabels: {app: cache}}}]}}
steps:
  - kubectl create priorityclass high --value=1000
  - sed 's/NAME/web-1/; s/APP/web/' pod.yaml | kubectl apply -f -
  - sed 's/NAME/web-2/; s/APP/web/' pod.yaml | kubectl apply -f -
  - sed 's/NAME/hermit/; s/APP/hermit/; s/#averse //' pod.yaml | kubectl apply -f -
  - sed 's/NAME/web-3/; s/APP/web/; s/#high //; s/#spread //' pod.yaml | kubectl apply -f -
  - sed 's/NAME/api/; s/APP/api/; s/#high //' pod.yaml | kubectl apply -f -
  - sed 's/NAME/needy/; s/APP/needy/; s/#high //; s/#needy //' pod.yaml | kubectl apply -f -
