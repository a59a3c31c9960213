title: A DaemonSet's update stops at a pod that cannot start, and can be undone, surged or left to deletion
nodes:
  - {name: node-a}
files:
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec:
          containers: [{name: main, image: "agent:1"}]
steps:
  - kubectl apply -f agent.yaml
  - sim node add node-b
  - kubectl set image daemonset/agent main=agent:2
  - kubectl rollout status daemonset/agent; kubectl rollout history daemonset/agent
  - kubectl rollout undo daemonset/agent
  - kubectl rollout history daemonset/agent; kubectl get pods -o jsonpath='{.items[*].spec.containers[0].image}'
  - kubectl patch daemonset agent -p '{"spec":{"updateStrategy":{"rollingUpdate":{"maxSurge":2,"maxUnavailable":0}}}}'; kubectl set resources daemonset/agent --requests=cpu=3
  - kubectl get daemonset agent
  - kubectl set resources daemonset/agent --requests=cpu=1
  - kubectl patch daemonset agent -p '{"spec":{"updateStrategy":{"type":"OnDelete","rollingUpdate":null}}}'; kubectl set image daemonset/agent main=agent:3
  - kubectl delete pod --field-selector spec.nodeName=node-b
  - kubectl get daemonset agent
  - kubectl patch daemonset agent -p '{"spec":{"updateStrategy":{"type":"RollingUpdate"}}}'
  - kubectl set resources daemonset/agent --requests=cpu=3; sleep 2; kubectl get daemonset agent; kubectl delete daemonset agent
