title: Which policies the descheduler starts with
nodes:
  - {name: node-a}
  - {name: node-b}
files:
  old.yaml: |
    apiVersion: descheduler/v1alpha1
    kind: DeschedulerPolicy
    strategies: {RemoveDuplicates: {enabled: true}}
  unknown-plugin.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveEverything
      plugins: {deschedule: {enabled: [RemoveEverything]}}
  unknown-argument.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveDuplicates
        args: {nodeFit: true}
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  unknown-field.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    maxPods: 1
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  crossed.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 60}, targetThresholds: {cpu: 50}}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
  percent.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 20%}, targetThresholds: {cpu: 50}}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
  fraction.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: LowNodeUtilization
        args: {thresholds: {cpu: 20.5}, targetThresholds: {cpu: 50}}
      plugins: {balance: {enabled: [LowNodeUtilization]}}
  no-type.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemovePodsViolatingNodeAffinity
      plugins: {deschedule: {enabled: [RemovePodsViolatingNodeAffinity]}}
  both.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveDuplicates
        args: {namespaces: {include: [a], exclude: [b]}}
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  no-class.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {priorityThreshold: {name: missing}}
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  mixed.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {ignorePvcPods: true, podProtections: {extraEnabled: [PodsWithoutPDB]}}
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  negative.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    maxNoOfPodsToEvictTotal: -1
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  age.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: DefaultEvictor
        args: {minPodAge: 1d}
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  headless.yaml: |
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveDuplicates
      plugins: {balance: {enabled: [RemoveDuplicates]}}
  skipped.yaml: |
    apiVersion: descheduler/v1alpha2
    kind: DeschedulerPolicy
    profiles:
    - name: main
      pluginConfig:
      - name: RemoveDuplicates
      plugins: {deschedule: {enabled: [RemoveDuplicates]}}
steps:
  - sim descheduler run old.yaml 2>/dev/null
  - sim descheduler run unknown-plugin.yaml 2>/dev/null
  - sim descheduler run unknown-argument.yaml 2>/dev/null
  - sim descheduler run unknown-field.yaml 2>/dev/null
  - sim descheduler run crossed.yaml 2>/dev/null
  - sim descheduler run percent.yaml 2>/dev/null
  - sim descheduler run fraction.yaml 2>/dev/null
  - sim descheduler run no-type.yaml 2>/dev/null
  - sim descheduler run both.yaml 2>/dev/null
  - sim descheduler run no-class.yaml 2>/dev/null
  - sim descheduler run mixed.yaml 2>/dev/null
  - sim descheduler run negative.yaml 2>/dev/null
  - sim descheduler run age.yaml 2>/dev/null
  - sim descheduler run headless.yaml 2>/dev/null
  - sim descheduler run skipped.yaml 2>/dev/null
