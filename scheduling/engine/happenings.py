"""What settling did, in cause-and-effect order. Narration, animation and Events all read this one list."""

from enum import StrEnum
from typing import NamedTuple

from scheduling.engine.api.objects import Key, Obj


class What(StrEnum):
    """Each is followed by the fields of its `data`, which is plain JSON."""

    # Any object
    CREATED = "created"  # owner: the controller's [kind, name], or None
    DELETED = "deleted"  # for a pod: node, owner, cause (a Cause that is no eviction)

    # Pods
    BOUND = "bound"  # node
    UNSCHEDULABLE = "unschedulable"  # message; only when the message is new
    NOMINATED = "nominated"  # node, victims: ["namespace/name"]
    STARTED = "started"  # node
    REJECTED = "rejected"  # node, reason, message; by the kubelet
    RESTARTED = "restarted"  # node, exit_code; its containers exited, and the pod stays
    FINISHED = "finished"  # node, phase
    EVICTED = "evicted"  # node, owner, cause, and that cause's evidence
    REPLACED = "replaced"  # old: the name, old_uid, owner; the subject is the new pod
    TIMER_SET = "timer-set"  # node, due, taint, toleration
    TIMER_CANCELLED = "timer-cancelled"  # node

    # Workloads
    SCALED = "scaled"  # replica_set, before, after; the subject is the Deployment
    CREATE_REFUSED = "create-refused"  # message
    BACKED_OFF = "backed-off"  # due; its pods keep failing

    # Nodes
    TAINTED = "tainted"  # taint
    UNTAINTED = "untainted"  # taint
    LABELLED = "labelled"  # key, value: None when removed
    CORDONED = "cordoned"
    UNCORDONED = "uncordoned"
    NODE_STOPPED = "node-stopped"
    NODE_STARTED = "node-started"
    NODE_CONDITION = "node-condition"  # type, status

    # Anything else that a real cluster reports as an Event
    EVENT = "event"  # type, reason, source, message


class Cause(StrEnum):
    """Why a pod had to go, each with its evidence."""

    TAINT = "taint"  # taint, toleration: None if untolerated, deadline: None if at once
    PREEMPTION = "preemption"  # by: "namespace/name", by_uid, by_priority; kubelet: True if for a critical pod
    EVICTION_API = "eviction-api"  # as `kubectl drain` uses
    PRESSURE = "pressure"  # resource, kubelet: True; the pod stays, as Failed
    NODE_GONE = "node-gone"
    OUT_OF_SERVICE = "out-of-service"
    DAEMON_UNFIT = "daemon-unfit"  # taint: None where the labels stopped matching

    USER = "user"
    SCALE_DOWN = "scale-down"
    ROLLOUT = "rollout"
    OWNER_GONE = "owner-gone"
    CLEAN_UP = "clean-up"  # a controller clears a pod that has finished, or whose Job is over

    @property
    def is_eviction(self) -> bool:
        return self not in (Cause.USER, Cause.SCALE_DOWN, Cause.ROLLOUT, Cause.OWNER_GONE, Cause.CLEAN_UP)


class Happening(NamedTuple):
    what: What
    at: int
    subject: Key
    uid: str
    data: Obj

    def to_json(self) -> list[object]:
        return [self.what.value, self.at, list(self.subject), self.uid, self.data]

    @classmethod
    def from_json(cls, stored: list[object]) -> "Happening":
        what, at, subject, uid, data = stored
        return cls(What(what), at, Key(*subject), uid, data)  # type: ignore[arg-type, misc]
