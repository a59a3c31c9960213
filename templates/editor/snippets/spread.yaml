apiVersion: apps/v1
kind: Deployment
metadata:
  name: even
spec:
  replicas: 6
  selector:
    matchLabels:
      app: even
  template:
    metadata:
      labels:
        app: even
    spec:
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels:
            app: even
      containers:
      - name: main
        image: nginx:1.27
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
