"""Notices a loop that never ends while time passes, and names it long before it has used up a command's work."""

from itertools import chain, islice, takewhile
from typing import TYPE_CHECKING, NamedTuple

from scheduling.engine.api.objects import Obj, controller_of
from scheduling.engine.api.schedules import schedule_of
from scheduling.engine.happening_data import EventData, Replacement
from scheduling.engine.happenings import Happening, What
from scheduling.engine.limits import LimitExceeded
from scheduling.engine.message import Message

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

ROUNDS = 8  # by then every back-off has reached its longest delay
ROUNDS_MEASURED = 2
ROUNDS_SUGGESTED = 5
MOST_RUNS = 300
MOST_RUNS_IN_A_FILE = 3000
OPERATIONS_WHILE_SOMEONE_WAITS = 3_000_000  # a saved scenario may use its whole limit, so that it always opens


class Round(NamedTuple):
    at: int
    spent: int


class LoopGuard:
    """Follows each pod and its replacements through one stretch of time, which lasts until `end`."""

    def __init__(self, cluster: "Cluster", end: int) -> None:
        self.cluster, self.end = cluster, end
        self._seen = len(cluster.happenings)
        self.start = cluster.now
        self._runs: dict[str, list[int]] = {}  # the times of each CronJob that has begun to run
        self._rounds: dict[str, list[Round]] = {}

    def check(self) -> None:
        """Raise LimitExceeded if a loop, going on at its pace, would pass the limit before the time is up."""
        cluster = self.cluster
        fresh, self._seen = cluster.happenings[self._seen :], len(cluster.happenings)
        for happening in fresh:
            if happening.what is What.EVENT and happening.subject.kind == "CronJob":
                self._check_runs(happening)
            if happening.what not in (What.REPLACED, What.REJECTED):
                continue
            pod = cluster.store.get(happening.subject)
            if pod and len(rounds := self._count(happening, pod)) == ROUNDS:
                first, last = rounds[-1 - ROUNDS_MEASURED], rounds[-1]
                to_come = (last.spent - first.spent) * (self.end - last.at) // (last.at - first.at)
                if to_come > min(cluster.limits.operations - cluster.spent, cluster.loop_operations):
                    raise LimitExceeded(_refusal(happening, pod, (last.at - first.at) // ROUNDS_MEASURED))

    def _check_runs(self, happening: Happening) -> None:
        """Refuse a wait that holds too many of a CronJob's runs. They are dear, and every one is kept in the step."""
        cluster, cron_job = self.cluster, self.cluster.store.get(happening.subject)
        if cron_job is None or happening.read(EventData)["reason"] != "SuccessfulCreate":
            return
        if happening.uid in self._runs:
            return
        most = MOST_RUNS if cluster.loop_operations < cluster.limits.operations else MOST_RUNS_IN_A_FILE
        times = takewhile(lambda time: time <= self.end, schedule_of(cron_job).after(happening.at))
        self._runs[happening.uid] = [happening.at, *islice(times, most)]
        if len(runs := sorted(chain(*self._runs.values()))) > most:
            raise LimitExceeded(
                Message(
                    "CronJobs such as %(name)s would be due more than %(most)s times in that wait. That is too much to "
                    "follow at once, so nothing was changed. Suspend them, or try: sleep %(seconds)s",
                    name=max(cluster.store.all("CronJob"), key=self._runs_of)["metadata"]["name"],
                    most=most,
                    seconds=max(runs[most // 2] - self.start, 1),
                )
            )

    def _runs_of(self, cron_job: Obj) -> int:
        return len(self._runs.get(cron_job["metadata"]["uid"], ()))

    def _count(self, happening: Happening, pod: Obj) -> list[Round]:
        """The latest rounds of the loop that `happening` belongs to."""
        owner = controller_of(pod) or {"kind": "", "uid": happening.uid}
        if owner["kind"] == "Job":  # it gives up in the end
            return []
        before = after = owner["uid"] if happening.what is What.REJECTED else happening.uid
        if happening.what is What.REPLACED:
            before = happening.read(Replacement)["old_uid"]
        rounds = [each for each in self._rounds.pop(before, []) if each.at < happening.at]
        self._rounds[after] = [*rounds, Round(happening.at, self.cluster.spent)][-ROUNDS:]
        return self._rounds[after]


def _refusal(happening: Happening, pod: Obj, period: int) -> Message:
    owner = controller_of(pod) or {"kind": "Pod", "name": pod["metadata"]["name"]}
    values = {"kind": owner["kind"], "name": owner["name"], "period": period, "seconds": period * ROUNDS_SUGGESTED}
    if happening.what is What.REPLACED:
        return Message(
            "The pods of %(kind)s %(name)s are evicted and replaced every %(period)s s, without end. That is too much "
            "to follow for so long, so nothing was changed. To watch it, try: sleep %(seconds)s",
            **values,
        )
    return Message(
        "A pod of %(kind)s %(name)s fails and is tried again every %(period)s s, without end. That is too much "
        "to follow for so long, so nothing was changed. To watch it, try: sleep %(seconds)s",
        **values,
    )
