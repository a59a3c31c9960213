"""A Deployment to put load on, and its autoscaler."""

import json

from scheduling.engine.api.objects import Key
from tests.support import cluster_of, run

WEB = Key("Deployment", "default", "web")
AUTOSCALER = WEB._replace(kind="HorizontalPodAutoscaler")
AUTOSCALE = "kubectl autoscale deployment web --cpu=50% --max=8"


def web_commands(replicas=2, resources="--requests=cpu=100m,memory=64Mi", name="web"):
    return [
        f"kubectl create deployment {name} --image=nginx --replicas=0",
        f"kubectl set resources deployment {name} {resources}",
        f"kubectl scale deployment {name} --replicas={replicas}",
    ]


def with_web(*args, nodes=("a",), **options):
    cluster = cluster_of(**{name: {"cpu": "2", "memory": "1Gi"} for name in nodes})
    run(cluster, *web_commands(*args, **options))
    return cluster


def patch(what, **spec):
    return f"kubectl patch {what} web -p '{json.dumps({'spec': spec})}'"


def replicas(cluster):
    return cluster.store.get(WEB)["spec"]["replicas"]


def rows(cluster, command):
    return [line.split() for line in run(cluster, command).stdout.splitlines()]
