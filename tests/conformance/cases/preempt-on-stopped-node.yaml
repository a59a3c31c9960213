title: A preemptor waits for a victim that does not go, and its room is kept from others
nodes:
  - {name: node-a}
files:
  pod.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: NAME}
    spec:
      #high priorityClassName: high
      containers: [{name: main, image: app, resources: {requests: {cpu: SIZE}}}]
steps:
  - kubectl create priorityclass high --value=1000
  - sed 's/NAME/resident/; s/SIZE/1/' pod.yaml | kubectl apply -f -
  - sim node stop node-a
  - sed 's/NAME/urgent/; s/SIZE/1500m/; s/#high //' pod.yaml | kubectl apply -f -
  - sed 's/NAME/small/; s/SIZE/600m/' pod.yaml | kubectl apply -f -
  - kubectl get pod urgent -o jsonpath='{.status.nominatedNodeName}'
  - sim node start node-a
