"""A step together with the cluster that it left, and how one follows from another."""

from collections.abc import Iterable
from dataclasses import dataclass

from scheduling.engine.api.objects import Key, Obj
from scheduling.engine.cluster import Cluster
from scheduling.models.fields import pack, unpack
from scheduling.models.steps import Step, outcome_of
from scheduling.storage.pacing import paced
from scheduling.terminal.api_titles import title_of
from scheduling.terminal.downloads import split_downloads
from scheduling.terminal.session import Result

SUMMARY_LENGTH = 200
SHORTEST_BACKLOG = 500
BACKLOG_PER_RECORD = 4  # a snapshot makes its click slow, so it must be rare


@dataclass(frozen=True)
class State:
    """A step and the cluster after it. It is shared between requests: copy the cluster before changing it."""

    step: Step
    cluster: Cluster

    @classmethod
    def first(cls, cluster: Cluster, setup: Obj) -> "State":
        records = pack_records(cluster.store.items())
        outcome = outcome_of(Result(""))
        return cls(Step(number=0, now=cluster.now, records=records, backlog=0, setup=setup, outcome=outcome), cluster)

    def followed_by(self, cluster: Cluster, result: Result, waited: int = 0) -> "State":
        changes = cluster.store.changes_since(self.cluster.store)
        backlog = self.step.backlog + max(len(changes), 1)
        # A snapshot is due once the changes outweigh it, so history grows with what changed and loads in bounded time.
        is_snapshot = backlog > max(BACKLOG_PER_RECORD * count_records(cluster), SHORTEST_BACKLOG)
        step = Step(
            parent_id=self.step.id,
            number=self.step.number + 1,
            summary=_summary(result.command)[:SUMMARY_LENGTH],
            now=cluster.now,
            waited=waited,
            records=pack_records(cluster.store.items() if is_snapshot else changes.items()),
            backlog=0 if is_snapshot else backlog,
            outcome=outcome_of(result),
        )
        return State(step, cluster)


def _summary(command: str) -> str:
    return title_of(command) or split_downloads(command)[1].strip().partition("\n")[0]


def count_records(cluster: Cluster) -> int:
    return sum(len(cluster.store.of_kind(kind)) for kind in cluster.store.kinds())


def pack_records(records: Iterable[tuple[Key, Obj | None]]) -> bytes:
    return pack([[*key, obj] for key, obj in records])


def contents_after(steps: Iterable[Step]) -> dict[Key, Obj]:
    """What a snapshot and the steps that follow it leave in the store."""
    contents = {Key(*key): obj for step in paced(steps, every=1) for *key, obj in unpack(bytes(step.records))}
    return {key: obj for key, obj in contents.items() if obj is not None}


def commands_of(step: Step) -> tuple[str, ...]:
    """The commands that do a step again, with the wait before it."""
    return (sleep_command(step.waited), step.result.command) if step.waited else (step.result.command,)


def sleep_command(seconds: int) -> str:
    return f"sleep {seconds}"
