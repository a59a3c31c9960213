"""What `kubectl rollout` reads from Deployments, DaemonSets and StatefulSets."""
