import pytest

from scheduling.labs.check_reader import CheckReader
from scheduling.manifests.fields import Field
from scheduling.manifests.yaml_text import load_one
from tests.support import cluster_of, create, pod, run


@pytest.fixture(scope="module")
def start():
    cluster = cluster_of(a={"labels": {"disk": "ssd"}}, b={"taints": ["team=red:NoSchedule"]})
    run(cluster, "kubectl create deployment web --image=nginx --replicas=2", "kubectl create namespace other")
    create(
        cluster,
        pod("big", cpu="9", memory="1Gi", nodeSelector={"disk": "ssd"}),
        pod("pinned", nodeName="b", tolerations=[{"key": "team", "operator": "Exists"}]),
        pod("away", namespace="other"),
    )
    return cluster


def holds(text, cluster, start):
    return CheckReader().read(Field(None, (), load_one(text))).holds(cluster, start)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{pods: web, state: Running, node: a, ready: true, count: 2}", True),
        ("{pods: web, count: {atLeast: 3}}", False),
        ("{pods: missing}", False),
        ("{pods: missing, count: 0}", True),
        ("{pods: '*', state: Running}", False),
        ("{pods: '*', state: Running, count: 3}", True),
        ("{pods: '*', namespace: '*', state: Running, count: 4}", True),
        ("{pods: '*', selector: app=web, count: 2}", True),
        ("{pods: away}", False),
        ("{pods: away, namespace: other}", True),
        ("{pods: pinned, pinned: true, tolerates: 'team=blue:NoExecute'}", True),
        ("{pods: web, pinned: false}", True),
        ("{pods: big, pinned: true}", False),
        ("{pods: web, tolerates: 'team=red:NoSchedule'}", False),
        ("{pods: big, selects: a}", True),
        ("{pods: web, selects: a}", False),
        ("{pods: big, requests: {cpu: 9000m, memory: {atLeast: 1G, atMost: 2G}}}", True),
        ("{pods: big, limits: {cpu: {atLeast: 1m}}}", False),
        ("{nodes: b, taint: 'team=red:NoSchedule', cordoned: false, ready: true}", True),
        ("{nodes: b, taint: 'team:NoSchedule'}", True),
        ("{nodes: b, taint: 'team=red:NoExecute'}", False),
        ("{object: deploy/web, has: {spec: {replicas: {atMost: 2}, paused: null}}}", True),
        ("{object: deploy/web, has: {spec: {template: {spec: {containers: [{image: redis}]}}}}}", False),
        ("{object: deployments, count: 1}", True),
        ("[{pods: web}, {not: {pods: missing}}]", True),
        ("{any: [{pods: missing}, {pods: web}]}", True),
        ("{after: kubectl delete pod big, then: {pods: big, count: 0}}", True),
    ],
)
def test_a_check_reads_the_cluster_and_leaves_it_alone(start, text, expected):
    before = dict(start.store.items())
    assert holds(text, start, start) is expected
    assert dict(start.store.items()) == before


@pytest.mark.parametrize(
    ("command", "changed"),
    [
        ("kubectl taint node b team-", ["taints"]),
        ("kubectl cordon a", ["taints"]),
        ("kubectl label node a disk-", ["labels"]),
        ("sim node add c", ["nodes"]),
        ("kubectl taint node b team- && kubectl taint node b team=red:NoSchedule", []),
    ],
)
def test_changed_compares_one_aspect_of_the_nodes_with_the_start(start, command, changed):
    cluster = start.copy()
    run(cluster, command)
    assert [each for each in ("taints", "labels", "nodes") if holds(f"changed: {each}", cluster, start)] == changed
