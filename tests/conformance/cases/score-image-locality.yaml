title: Nodes that list a pod's images score higher
nodes:
  - {name: node-a}
  - {name: node-b}
  - {name: node-c}
steps:
  - kubectl patch node node-b --subresource=status -p '{"status":{"images":[{"names":["big:latest"],"sizeBytes":900000000},{"names":["tool:1"],"sizeBytes":400000000}]}}'
  - kubectl patch node node-c --subresource=status -p '{"status":{"images":[{"names":["tool:1"],"sizeBytes":400000000},{"names":["docker.io/library/big:latest"],"sizeBytes":900000000}]}}'
  - kubectl run untagged --image=big
  - kubectl run shared --image=tool:1
  - kubectl run two --image=big --overrides='{"spec":{"initContainers":[{"name":"setup","image":"tool:1"}]}}'
