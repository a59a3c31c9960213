title: Each check of the baseline and restricted levels, pinned versions, and warnings
nodes:
  - {name: node-a}
files:
  pods.yaml: |
    apiVersion: v1
    kind: Pod
    metadata: {name: caps}
    spec: {containers: [{name: main, image: app, securityContext: {capabilities: {add: [NET_ADMIN, CHOWN, SYS_TIME]}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: host}
    spec: {hostNetwork: true, hostIPC: true, containers: [{name: main, image: app, ports: [{containerPort: 80}, {containerPort: 443}]}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: paths}
    spec: {volumes: [{name: a, hostPath: {path: /}}, {name: b, hostPath: {path: /b}}, {name: c, nfs: {server: s, path: /}}], containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: probe}
    spec: {containers: [{name: main, image: app, livenessProbe: {httpGet: {host: example.com, port: 80}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: linux}
    spec: {securityContext: {sysctls: [{name: kernel.msgmax, value: "1"}], seLinuxOptions: {type: spc_t, user: u}, seccompProfile: {type: Unconfined}, appArmorProfile: {type: Unconfined}}, containers: [{name: main, image: app}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: root}
    spec: {securityContext: {runAsNonRoot: true, runAsUser: 0, seccompProfile: {type: RuntimeDefault}}, initContainers: [{name: setup, image: app, securityContext: {runAsNonRoot: false, privileged: true, runAsUser: 0}}], containers: [{name: main, image: app, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: good}
    spec: {securityContext: {runAsNonRoot: true, runAsUser: 1000, seccompProfile: {type: RuntimeDefault}}, containers: [{name: main, image: app, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: image-user}
    spec: {securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, containers: [{name: main, image: app, securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: windows}
    spec: {os: {name: windows}, nodeSelector: {kubernetes.io/os: windows}, containers: [{name: main, image: app}]}
  agent.yaml: |
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {name: agent}
    spec:
      selector: {matchLabels: {app: agent}}
      template:
        metadata: {labels: {app: agent}}
        spec: {hostPID: true, containers: [{name: main, image: app}]}
steps:
  - kubectl create ns a; kubectl create ns b; kubectl create ns c; kubectl create ns d
  - kubectl label ns a pod-security.kubernetes.io/enforce=baseline; kubectl label ns b pod-security.kubernetes.io/enforce=restricted; kubectl label ns c pod-security.kubernetes.io/enforce=restricted pod-security.kubernetes.io/enforce-version=v1.21; kubectl label ns d pod-security.kubernetes.io/enforce=baseline pod-security.kubernetes.io/warn=restricted
  - kubectl create -f pods.yaml -n a --dry-run=server
  - kubectl create -f pods.yaml -n b --dry-run=server
  - kubectl create -f pods.yaml -n c --dry-run=server
  - kubectl create -f pods.yaml -n d --dry-run=server
  - kubectl label ns a pod-security.kubernetes.io/enforce=strict --overwrite; kubectl label ns a pod-security.kubernetes.io/enforced=baseline; kubectl label ns a pod-security.kubernetes.io/warn-version=1.30
  - kubectl run one --image=app --privileged; kubectl run two --image=app; kubectl run three --image=app; kubectl apply -f agent.yaml
  - kubectl label ns default pod-security.kubernetes.io/enforce=restricted --dry-run=server
  - kubectl label ns --all pod-security.kubernetes.io/enforce=baseline --overwrite
  - kubectl label pod one a=b; kubectl annotate pod one a=b; kubectl set image pod/one one=app:2
  - kubectl label ds agent a=b; kubectl rollout restart ds/agent
  - kubectl get ds
  - kubectl run safe --image=app --overrides='{"spec":{"securityContext":{"runAsNonRoot":true}}}'
  - kubectl get pod safe
