"""kube-scheduler: filter, score, preempt and bind."""
