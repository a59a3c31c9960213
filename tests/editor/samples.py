DEPLOYMENT = """\
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels:
    app: web
spec:
  replicas: 2
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: main
        image: nginx:1.27
        args: ["-g", "daemon off;"]
        ports:
        - containerPort: 80
        resources:
          requests:
            cpu: 100m
            memory: 64Mi
      - name: helper
        image: busybox
      restartPolicy: Always
      tolerations:
      - key: "dedicated"
        operator: Equal
        value: "true"
        effect: NoSchedule
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: kubernetes.io/os
                operator: In
                values:
                - linux
                - windows
"""

TEMPLATE = """
  selector: {matchLabels: {app: NAME}}
  template:
    metadata: {labels: {app: NAME}}
    spec:
      priorityClassName: high
      serviceAccountName: robot
      containers: [{name: main, image: nginx, env: [{name: PASSWORD, value: hunter2}]}]
"""
WORKLOADS = "---\n".join(
    [
        "{apiVersion: v1, kind: Namespace, metadata: {name: shop}}\n",
        "{apiVersion: v1, kind: ServiceAccount, metadata: {name: robot, namespace: shop}}\n",
        "{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}\n",
        *(
            f"apiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: {name}, namespace: shop}}\nspec:"
            + TEMPLATE.replace("NAME", name)
            for kind, name in (("Deployment", "web"), ("DaemonSet", "agent"), ("StatefulSet", "db"))
        ),
        "apiVersion: batch/v1\nkind: Job\nmetadata: {name: sum}\n"
        "spec: {template: {spec: {restartPolicy: Never, containers: [{name: main, image: perl}]}}}\n",
    ]
)
