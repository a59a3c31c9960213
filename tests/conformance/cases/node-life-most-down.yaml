title: The node that tips a small cluster into an outage
nodes:
  - {name: node-a}
  - {name: node-b}
  - {name: node-c}
  - {name: node-d}
steps:
  - sim node stop node-a
  - sim node stop node-b
  - sleep 40
  - sim node stop node-c
  - sleep 75
