title: Pod affinity across namespaces, mismatchLabelKeys, and node names that conflict
nodes:
  - {name: node-a}
  - {name: node-b}
  - {name: node-c}
files:
  follower.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: NAME}
    spec:
      affinity:
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {run: db}}, SCOPE}
      containers: [{name: main, image: app}]
  tenant.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: NAME, labels: {tenant: TENANT}}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            mismatchLabelKeys: [tenant]
            labelSelector: {matchExpressions: [{key: tenant, operator: Exists}]}
      containers: [{name: main, image: app}]
  torn.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: torn}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchFields:
              - {key: metadata.name, operator: In, values: [node-a]}
              - {key: metadata.name, operator: In, values: [node-b]}
      containers: [{name: main, image: app}]
steps:
  - kubectl create namespace data
  - kubectl run db --image=db -n data --overrides='{"spec":{"nodeSelector":{"kubernetes.io/hostname":"node-c"}}}'
  - "sed 's/NAME/own/; s/SCOPE//' follower.yaml | kubectl apply -f -"
  - "sed 's/NAME/listed/; s/SCOPE/namespaces: [data]/' follower.yaml | kubectl apply -f -"
  - "sed 's/NAME/anywhere/; s/SCOPE/namespaceSelector: {}/' follower.yaml | kubectl apply -f -"
  - "sed 's/NAME/selected/; s/SCOPE/namespaceSelector: {matchLabels: {tier: data}}/' follower.yaml | kubectl apply -f -"
  - kubectl label namespace data tier=data && kubectl label node node-a touched=yes
  - sed 's/NAME/red-1/; s/TENANT/red/' tenant.yaml | kubectl apply -f -
  - sed 's/NAME/blue-1/; s/TENANT/blue/' tenant.yaml | kubectl apply -f -
  - sed 's/NAME/red-2/; s/TENANT/red/' tenant.yaml | kubectl apply -f -
  - kubectl apply -f torn.yaml
