"""Remembers evicted pods, which Kubernetes forgets, and pairs each lost pod with the one made in its place."""

from typing import TYPE_CHECKING

from scheduling.engine.api.matching import REQUIRED
from scheduling.engine.api.objects import Key, Obj, controller_of, dig, is_finished, key_of
from scheduling.engine.happenings import Cause, What

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

DEPARTURE = "sim.Departure"
VACANCY = "sim.Vacancy"
DEPARTURES_KEPT = 40


def pod_left(cluster: "Cluster", pod: Obj, cause: Cause, evidence: Obj) -> None:
    """Call once for a pod, when it is first told to go."""
    key, uid = key_of(pod), pod["metadata"]["uid"]
    facts = {"node": pod["spec"].get("nodeName"), "owner": owner_of(pod), "cause": cause.value, **evidence}
    cluster.emit(What.EVICTED if cause.is_eviction else What.DELETED, pod, **facts)
    if cause.is_eviction:
        record = {"pod": pod, "at": cluster.now, "order": cluster.next_serial(), "replacement": None, **facts}
        cluster.store.put(Key(DEPARTURE, "", uid), record)
    seat = _seat(pod)
    if seat and _leaves_vacancy(pod, cause):
        waiting = dig(cluster.store.get(seat), "pods", default=[])
        cluster.store.put(seat, {"pods": [*waiting, [key.name, uid]], "owner": controller_of(pod)})


def pod_created(cluster: "Cluster", pod: Obj) -> None:
    cluster.emit(What.CREATED, pod, owner=owner_of(pod))
    seat = _seat(pod)
    vacancy = seat and cluster.store.get(seat)
    if not seat or not vacancy:
        return
    (name, uid), *rest = vacancy["pods"]
    if rest:
        cluster.store.put(seat, {**vacancy, "pods": rest})
    else:
        cluster.store.remove(seat)
    cluster.emit(What.REPLACED, pod, old=name, old_uid=uid, owner=owner_of(pod))
    if departure := cluster.store.get(Key(DEPARTURE, "", uid)):
        cluster.store.put(Key(DEPARTURE, "", uid), {**departure, "replacement": pod["metadata"]["name"]})


def departures(cluster: "Cluster") -> list[Obj]:
    """The latest evictions, oldest first: `pod` as it last was, `at`, `replacement`, and an EVICTED's data."""
    return sorted(cluster.store.of_kind(DEPARTURE).values(), key=lambda record: record["order"])


def forget(cluster: "Cluster", records: list[Obj]) -> None:
    for record in records:
        cluster.store.remove(Key(DEPARTURE, "", record["pod"]["metadata"]["uid"]))


def forget_old(cluster: "Cluster") -> None:
    forget(cluster, departures(cluster)[:-DEPARTURES_KEPT])
    for seat, vacancy in list(cluster.store.of_kind(VACANCY).items()):
        reference = vacancy["owner"]
        owner = cluster.store.get(Key(reference["kind"], seat.namespace, reference["name"]))
        if dig(owner, "metadata", "uid") != reference["uid"] or dig(owner, "spec", "replicas") == 0:
            cluster.store.remove(seat)


def daemon_node(pod: Obj) -> str:
    """The node that a DaemonSet's pod is on or, while it is Pending, is pinned to."""
    terms = dig(pod, "spec", "affinity", "nodeAffinity", REQUIRED, "nodeSelectorTerms", default=())
    pinned = (name for term in terms for field in term.get("matchFields", ()) for name in field.get("values", ()))
    return pod["spec"].get("nodeName") or next(pinned, "")


def _leaves_vacancy(pod: Obj, cause: Cause) -> bool:
    if cause is Cause.ROLLOUT:  # a ReplicaSet that is rolled away from makes no replacement
        return dig(controller_of(pod), "kind") != "ReplicaSet"
    return cause not in (Cause.SCALE_DOWN, Cause.OWNER_GONE, Cause.CLEAN_UP) and not is_finished(pod)


def owner_of(pod: Obj) -> list[str] | None:
    reference = controller_of(pod)
    return [reference["kind"], reference["name"]] if reference else None


def _seat(pod: Obj) -> Key | None:
    """Pods with the same seat stand in for one another: a daemon only on its node, a stateful pod only by name."""
    reference = controller_of(pod)
    if reference is None:
        return None
    place = ""
    if reference["kind"] == "StatefulSet":
        place = pod["metadata"]["name"]
    elif reference["kind"] == "DaemonSet":
        place = daemon_node(pod)
    return Key(VACANCY, pod["metadata"]["namespace"], f"{reference['uid']}/{place}")
