"""Seeded random scenarios for property tests: every scheduling rule, workloads, and trouble with nodes."""

import json
import random

import generate

from scheduling.terminal.scenario import parse_scenario

KINDS = ["Pod", "Pod", "Pod", "Deployment", "Deployment", "StatefulSet", "DaemonSet", "Job"]


def random_scenario(seed, steps=24):
    rng = random.Random(seed)
    nodes = [generate.node(rng, number) for number in range(1, rng.randint(4, 6))]
    lines = [f"kubectl create priorityclass {name} --value={value}" for name, value in generate.PRIORITIES.items()]
    files = {}
    for number in range(steps):
        if number < 4 or rng.random() < 0.5:
            files[f"{number}.yaml"] = json.dumps(workload(rng, f"w{number}"))
            lines.append(f"kubectl apply -f {number}.yaml")
        else:
            lines.append(disturbance(rng, rng.choice(nodes)["name"]))
    return parse_scenario({"title": f"Seed {seed}", "nodes": nodes, "files": files, "steps": lines})


def workload(rng, name):
    pod, kind = generate.pod(rng, name), rng.choice(KINDS)
    if rng.random() < 0.3:
        timed = {"key": "spot", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": rng.randint(0, 90)}
        pod["spec"]["tolerations"].append(timed)
    if kind == "Pod":
        return pod
    labels = pod["metadata"]["labels"] | {"workload": name}
    spec = {"template": {"metadata": {"labels": labels}, "spec": pod["spec"]}}
    if kind == "Job":
        pod["spec"]["restartPolicy"] = "Never"
    else:
        spec["selector"] = {"matchLabels": labels}
    if kind in ("Deployment", "StatefulSet"):
        spec["replicas"] = rng.randint(1, 4)
    group = "batch/v1" if kind == "Job" else "apps/v1"
    return {"apiVersion": group, "kind": kind, "metadata": {"name": name}, "spec": spec}


def disturbance(rng, node):
    app = rng.choice(generate.APPS)
    return rng.choice(
        [
            f"kubectl taint node {node} spot=yes:{rng.choice(generate.EFFECTS)} --overwrite",
            f"kubectl taint node {node} spot=yes:NoExecute --overwrite",
            f"kubectl taint node {node} spot-",
            f"kubectl label node {node} disk={rng.choice(['ssd', 'hdd'])} --overwrite",
            f"kubectl {rng.choice(['cordon', 'uncordon'])} {node}",
            f"kubectl drain {node} --ignore-daemonsets --force --timeout=10s",
            f"kubectl create pdb {app} --selector=app={app} --min-available=1",
            f"kubectl delete pod -l app={app} --wait=false",
            "kubectl rollout restart deployment",
            f"kubectl scale deployment --all --replicas={rng.randint(0, 4)}",
            f"sim node {rng.choice(['stop', 'start', 'break'])} {node}",
            f"sim node pressure {node} memory",
            f"sim node add extra-{rng.randint(1, 2)}",
            f"kubectl delete node {node}",
            f"sleep {rng.choice([5, 60, 400])}",
        ]
    )
