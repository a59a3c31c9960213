"""The forms of happenings' data, which is stored as plain JSON."""

from typing import Literal, NotRequired, TypedDict

from scheduling.engine.api.objects import Obj

OwnerRow = list[str] | None  # the controller's kind and name


class NoData(TypedDict):
    pass


class Creation(TypedDict):
    owner: OwnerRow


class Ground(TypedDict):
    """Why the descheduler evicted a pod: see `descheduler/grounds.py`."""

    plugin: str
    code: str
    values: dict[str, str | int]


class Evidence(TypedDict, total=False):
    """The details of a `Cause`."""

    # TAINT, and DAEMON_UNFIT
    taint: Obj | None  # None where a DaemonSet's labels stopped matching
    toleration: Obj | None  # None if untolerated
    deadline: int | None  # None if at once
    # PREEMPTION
    by: str  # namespace/name
    by_uid: str
    by_priority: int
    # PRESSURE
    resource: str
    limit: str  # where it was the pod that went over its own
    # PRESSURE, and PREEMPTION for a critical pod
    kubelet: bool
    # EVICTION_API and NODE_GONE
    autoscaler: bool  # the cluster autoscaler was removing its node
    # EVICTION_API
    descheduler: Ground


class Removal(Evidence):
    """A deletion or an eviction. Only a pod's has a node, a cause and evidence."""

    owner: OwnerRow
    node: NotRequired[str | None]
    cause: NotRequired[str]


class OnNode(TypedDict):
    node: str


class Start(OnNode):
    has_events: NotRequired[bool]  # its containers started one by one, and each has had its Events


class Failure(TypedDict):
    message: str
    object: NotRequired[str]  # what a StatefulSet could not create, such as "Pod db-0"


class Nomination(OnNode):
    victims: list[str]  # namespace/name


class KubeletRejection(OnNode):
    reason: str
    message: str


class Restart(OnNode):
    exit_code: int


class Finish(OnNode):
    phase: str


class Replacement(TypedDict):
    old: str
    old_uid: str
    owner: OwnerRow


class Deadline(TypedDict):
    due: int
    taint: Obj
    toleration: Obj


class CountdownStart(OnNode, Deadline):
    pass


class Scaling(TypedDict):
    replica_set: str
    before: int
    after: int


class Rescaling(TypedDict):
    before: int
    after: int
    resource: str | None  # whose use decided; None where it was the minimum or the maximum


class LoadLevel(TypedDict):
    amounts: dict[str, int]  # empty when the load is taken off


class Delay(TypedDict):
    due: int


class TaintChange(TypedDict):
    taint: Obj


class LabelChange(TypedDict):
    key: str
    value: str | None  # None when removed


class ConditionChange(TypedDict):
    type: str
    status: str


class PoolChange(TypedDict):
    """A step of a node. For "set" and "unset" the subject is the pool itself."""

    step: Literal["set", "unset", "ordered", "joined", "unneeded", "kept", "leaving", "failed", "removed"]
    pool: str
    min: NotRequired[int]
    max: NotRequired[int]
    pods: NotRequired[int]  # how many Pending pods the order is for


class EventData(TypedDict):
    type: str
    reason: str
    source: str
    message: str
