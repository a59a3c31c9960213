"""The real kubectl, against this server and against a real API server with the same pods."""

import json
import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from benchmarks.measure import Row, cluster, fresh_server
from scheduling.wire import kubeconfig
from tests.conformance.controlplane import control_plane
from tests.server.client import key_address

PODS = "api/v1/namespaces/default/pods"


def get_pods(quick: bool) -> Iterator[Row]:
    work, target = "`kubectl get pods` at 200 pods", "at most twice the real API server's time"
    if missing := [name for name in ("kubectl", "kube-apiserver", "etcd") if not shutil.which(name)]:
        yield Row(work, target, f"not measured: {', '.join(missing)} not on PATH", False)
        return
    with fresh_server() as server, control_plane() as plane:
        tab, ours = cluster(server, 20), plane.home / "clustersim"
        address = key_address(tab)
        ours.write_text(kubeconfig.as_file(address))
        plane.call("POST", "api/v1/namespaces/default/serviceaccounts", {"metadata": {"name": "default"}})
        for pod in json.loads(tab.request("GET", f"{urlsplit(address).path}/{PODS}").text)["items"]:
            del pod["metadata"]["resourceVersion"]
            plane.call("POST", PODS, pod)
            plane.call("PATCH", f"{PODS}/{pod['metadata']['name']}/status", {"status": pod["status"]})
        rounds = [[_timed(config) for config in (ours, plane.kubeconfig)] for _ in range(6 if quick else 31)]
    mine, real = map(statistics.median, zip(*rounds[1:], strict=True))  # the first fills kubectl's cache
    yield Row(work, target, f"{mine:.0f} ms against {real:.0f} ms", mine <= 2 * real)


def _timed(config: Path) -> float:
    environment = {"PATH": os.environ["PATH"], "HOME": str(config.parent)}
    started = time.perf_counter()
    listed = subprocess.check_output(["kubectl", f"--kubeconfig={config}", "get", "pods"], env=environment)
    assert listed.count(b"Running") == 200
    return 1000 * (time.perf_counter() - started)
