"""What settling did, in cause-and-effect order. Narration, animation and Events all read this one list."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple, TypeVar

from scheduling.engine import happening_data as forms
from scheduling.engine.api.objects import Key


class What(StrEnum):
    """The kinds of happening. `DATA` gives the form of each one's data."""

    # Any object
    CREATED = "created"
    DELETED = "deleted"

    # Pods
    BOUND = "bound"
    UNSCHEDULABLE = "unschedulable"  # only when the message is new
    NOMINATED = "nominated"
    STARTED = "started"
    REJECTED = "rejected"  # by the kubelet
    RESTARTED = "restarted"  # a container that had exited has started again
    FINISHED = "finished"
    EVICTED = "evicted"
    REPLACED = "replaced"  # the subject is the new pod
    TIMER_SET = "timer-set"
    TIMER_CANCELLED = "timer-cancelled"

    # Workloads
    SCALED = "scaled"  # the subject is the Deployment
    RESCALED = "rescaled"  # the subject is the workload that a HorizontalPodAutoscaler has scaled
    LOAD_CHANGED = "load-changed"
    CREATE_REFUSED = "create-refused"
    BACKED_OFF = "backed-off"  # its pods keep failing

    # Nodes
    TAINTED = "tainted"
    UNTAINTED = "untainted"
    LABELLED = "labelled"
    CORDONED = "cordoned"
    UNCORDONED = "uncordoned"
    NODE_STOPPED = "node-stopped"
    NODE_STARTED = "node-started"
    NODE_CONDITION = "node-condition"
    AUTOSCALED = "autoscaled"  # a step in the cluster autoscaler's adding or removing it

    # Anything else that a real cluster reports as an Event
    EVENT = "event"


class Cause(StrEnum):
    """Why a pod had to go."""

    TAINT = "taint"
    PREEMPTION = "preemption"
    EVICTION_API = "eviction-api"  # as `kubectl drain` uses
    PRESSURE = "pressure"  # the pod stays, as Failed
    NODE_GONE = "node-gone"
    OUT_OF_SERVICE = "out-of-service"
    DAEMON_UNFIT = "daemon-unfit"

    USER = "user"
    SCALE_DOWN = "scale-down"
    ROLLOUT = "rollout"
    OWNER_GONE = "owner-gone"
    CLEAN_UP = "clean-up"  # a controller clears a pod that has finished, or whose Job is over

    @property
    def is_eviction(self) -> bool:
        return self not in (Cause.USER, Cause.SCALE_DOWN, Cause.ROLLOUT, Cause.OWNER_GONE, Cause.CLEAN_UP)


DATA: dict[What, type] = {
    What.CREATED: forms.Creation,
    What.DELETED: forms.Removal,
    What.BOUND: forms.OnNode,
    What.UNSCHEDULABLE: forms.Failure,
    What.NOMINATED: forms.Nomination,
    What.STARTED: forms.Start,
    What.REJECTED: forms.KubeletRejection,
    What.RESTARTED: forms.Restart,
    What.FINISHED: forms.Finish,
    What.EVICTED: forms.Removal,
    What.REPLACED: forms.Replacement,
    What.TIMER_SET: forms.CountdownStart,
    What.TIMER_CANCELLED: forms.OnNode,
    What.SCALED: forms.Scaling,
    What.RESCALED: forms.Rescaling,
    What.LOAD_CHANGED: forms.LoadLevel,
    What.CREATE_REFUSED: forms.Failure,
    What.BACKED_OFF: forms.Delay,
    What.TAINTED: forms.TaintChange,
    What.UNTAINTED: forms.TaintChange,
    What.LABELLED: forms.LabelChange,
    What.CORDONED: forms.NoData,
    What.UNCORDONED: forms.NoData,
    What.NODE_STOPPED: forms.NoData,
    What.NODE_STARTED: forms.NoData,
    What.NODE_CONDITION: forms.ConditionChange,
    What.AUTOSCALED: forms.PoolChange,
    What.EVENT: forms.EventData,
}
Data = TypeVar("Data", bound=Mapping[str, object])


class Happening(NamedTuple):
    what: What
    at: int
    subject: Key
    uid: str
    data: Mapping[str, object]

    def read(self, form: type[Data]) -> Data:
        """Its data, as the type that `DATA` declares for it."""
        assert DATA[self.what] is form, f"{self.what} has no {form.__name__}"
        return self.data  # type: ignore[return-value]

    def to_json(self) -> list[object]:
        return [self.what.value, self.at, list(self.subject), self.uid, self.data]

    @classmethod
    def from_json(cls, stored: list[object]) -> "Happening":
        what, at, subject, uid, data = stored
        return cls(What(what), at, Key(*subject), uid, data)  # type: ignore[arg-type, misc]
