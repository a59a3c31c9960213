"""A simulated day under a daily wave, with both autoscalers at work."""

from collections.abc import Iterator

from benchmarks.measure import EMPTY, Row, fresh_server, processor_ms
from tests.server.client import Tab

SETUP = [
    "sim pool add workers --cpu 4 --memory 16Gi --min 5 --max 20 --nodes 20",
    "kubectl create deployment web --image=nginx --replicas=0",
    "kubectl set resources deployment web --requests=cpu=500m,memory=512Mi",
    "kubectl scale deployment web --replicas=30",
    "kubectl autoscale deployment web --cpu=50% --min=2 --max=160",
    "sim load deployment/web --cpu 39 --shape wave",
]
