# The guards that any lab may name by one word.
taints:
  when: {changed: taints}
  text:
    en: |
      The nodes' taints have changed (cordoning adds one too). Other people rely on them, and this task can be solved
      without touching them. Undo that change.
    zh: 节点的污点变了（cordon 也会添加污点）。别人还依赖这些污点，而本任务不改动它们也能完成。请撤销这次修改。
labels:
  when: {changed: labels}
  text:
    en: |
      The nodes' labels have changed. A label describes what a node really is, so rewriting it only hides the problem.
      Undo that change.
    zh: 节点的标签变了。标签描述的是节点的真实情况，改写标签只会掩盖问题。请撤销这次修改。
nodes:
  when: {changed: nodes}
  text:
    en: |
      A node was added, deleted or resized. Machines cost money, and this task can be solved with the ones you were
      given. Undo that change.
    zh: 有节点被添加、删除或改了规格。机器是要花钱的，用现有的节点就能完成本任务。请撤销这次修改。
nodeName:
  when: {pods: "*", namespace: "*", pinned: true, count: {atLeast: 1}}
  text:
    en: |
      A pod was placed with `nodeName`, which skips the scheduler altogether. Give it a rule that the scheduler can
      follow instead.
    zh: 有 Pod 是用 `nodeName` 直接放上去的，这完全绕过了调度器。请改用调度器能够遵循的规则。
