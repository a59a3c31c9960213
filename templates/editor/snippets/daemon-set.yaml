apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: everywhere
spec:
  selector:
    matchLabels:
      app: everywhere
  template:
    metadata:
      labels:
        app: everywhere
    spec:
      tolerations:
      - operator: Exists
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
