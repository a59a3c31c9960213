import pytest

from tests.support import cluster_of, create, pod, run
from tests.wire.support import Client


@pytest.fixture(scope="package")
def prepared():
    cluster = cluster_of("a", "b")
    run(cluster, "kubectl create deployment web --image=nginx --replicas=2")
    create(cluster, pod("db", labels={"tier": "db"}), pod("waits", schedulerName="mine"))
    return cluster


@pytest.fixture
def client(prepared):
    return Client(prepared.copy())
