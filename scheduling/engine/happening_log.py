"""The part of a cluster that collects happenings, with a signature for each so that mypy checks its data."""

from abc import ABC, abstractmethod
from typing import Any, Literal, Unpack, overload

from scheduling.engine import happening_data as forms
from scheduling.engine.api.objects import Obj, key_of
from scheduling.engine.happenings import Happening, What


class HappeningLog(ABC):
    happenings: list[Happening]

    @property
    @abstractmethod
    def now(self) -> int: ...

    @overload
    def emit(self, what: Literal[What.CREATED], subject: Obj, /, **data: Unpack[forms.Creation]) -> None: ...
    @overload
    def emit(
        self, what: Literal[What.DELETED, What.EVICTED], subject: Obj, /, **data: Unpack[forms.Removal]
    ) -> None: ...
    @overload
    def emit(
        self,
        what: Literal[What.BOUND, What.TIMER_CANCELLED],
        subject: Obj,
        /,
        **data: Unpack[forms.OnNode],
    ) -> None: ...
    @overload
    def emit(
        self, what: Literal[What.UNSCHEDULABLE, What.CREATE_REFUSED], subject: Obj, /, **data: Unpack[forms.Failure]
    ) -> None: ...
    @overload
    def emit(self, what: Literal[What.STARTED], subject: Obj, /, **data: Unpack[forms.Start]) -> None: ...
    @overload
    def emit(self, what: Literal[What.NOMINATED], subject: Obj, /, **data: Unpack[forms.Nomination]) -> None: ...
    @overload
    def emit(self, what: Literal[What.REJECTED], subject: Obj, /, **data: Unpack[forms.KubeletRejection]) -> None: ...
    @overload
    def emit(self, what: Literal[What.RESTARTED], subject: Obj, /, **data: Unpack[forms.Restart]) -> None: ...
    @overload
    def emit(self, what: Literal[What.FINISHED], subject: Obj, /, **data: Unpack[forms.Finish]) -> None: ...
    @overload
    def emit(self, what: Literal[What.REPLACED], subject: Obj, /, **data: Unpack[forms.Replacement]) -> None: ...
    @overload
    def emit(self, what: Literal[What.TIMER_SET], subject: Obj, /, **data: Unpack[forms.CountdownStart]) -> None: ...
    @overload
    def emit(self, what: Literal[What.SCALED], subject: Obj, /, **data: Unpack[forms.Scaling]) -> None: ...
    @overload
    def emit(self, what: Literal[What.RESCALED], subject: Obj, /, **data: Unpack[forms.Rescaling]) -> None: ...
    @overload
    def emit(self, what: Literal[What.LOAD_CHANGED], subject: Obj, /, **data: Unpack[forms.LoadLevel]) -> None: ...
    @overload
    def emit(self, what: Literal[What.BACKED_OFF], subject: Obj, /, **data: Unpack[forms.Delay]) -> None: ...
    @overload
    def emit(
        self, what: Literal[What.TAINTED, What.UNTAINTED], subject: Obj, /, **data: Unpack[forms.TaintChange]
    ) -> None: ...
    @overload
    def emit(self, what: Literal[What.LABELLED], subject: Obj, /, **data: Unpack[forms.LabelChange]) -> None: ...
    @overload
    def emit(
        self, what: Literal[What.CORDONED, What.UNCORDONED, What.NODE_STOPPED, What.NODE_STARTED], subject: Obj, /
    ) -> None: ...
    @overload
    def emit(
        self, what: Literal[What.NODE_CONDITION], subject: Obj, /, **data: Unpack[forms.ConditionChange]
    ) -> None: ...
    @overload
    def emit(self, what: Literal[What.AUTOSCALED], subject: Obj, /, **data: Unpack[forms.PoolChange]) -> None: ...
    @overload
    def emit(self, what: Literal[What.EVENT], subject: Obj, /, **data: Unpack[forms.EventData]) -> None: ...
    def emit(self, what: What, subject: Obj, /, **data: Any) -> None:
        self._add(Happening(what, self.now, key_of(subject), subject["metadata"]["uid"], data))

    def _add(self, happening: Happening) -> None:
        self.happenings.append(happening)
