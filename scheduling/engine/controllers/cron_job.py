"""CronJobs start a Job at each time of their schedule, and delete the oldest finished ones."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from scheduling.engine.api.errors import ApiError, quote
from scheduling.engine.api.objects import EPOCH, Key, Obj, dig, is_terminating, key_of, seconds_at, timestamp
from scheduling.engine.api.schedules import Schedule, schedule_of
from scheduling.engine.controllers.base import Controller
from scheduling.engine.controllers.job.tracking import ending
from scheduling.engine.controllers.ownership import controlled_by, created_at, reference_to, report, wake_at
from scheduling.engine.controllers.watches import differs, its_controller, itself_unless_status
from scheduling.engine.records import Records, row
from scheduling.engine.store import Change

if TYPE_CHECKING:
    from scheduling.engine.cluster import Cluster

NAME = "cronjob"
SOURCE = "cronjob-controller"
SCHEDULED_AT = "batch.kubernetes.io/cronjob-scheduled-timestamp"
HISTORY_LIMITS = {"Complete": "successfulJobsHistoryLimit", "Failed": "failedJobsHistoryLimit"}
MANY_MISSED = 100
MISSES_KEPT = 2
Obstacle = Literal["active", "late", "refused"]


class Runs(TypedDict):
    """What a CronJob's status does not tell."""

    uid: str
    since: int  # when this cluster first saw it: an imported one owes nothing for the time before
    missed: list[tuple[int, Obstacle]]  # the latest times that have no Job, and why
    refusal: NotRequired[str]


RUNS = Records("sim.CronRuns", Runs)


def runs_key(key: Key) -> Key:
    return Key(RUNS.kind, key.namespace, key.name)


def unseen(cluster: "Cluster") -> list[Key]:
    """The CronJobs of a scenario that was stored before they ran."""
    return sorted(key for key in cluster.store.of_kind("CronJob") if not RUNS.get(cluster.store, runs_key(key)))


def counts_from(cron_job: Obj, runs: Runs) -> int:
    """The time after which runs are still owed."""
    last = dig(cron_job, "status", "lastScheduleTime")
    return max(seconds_at(last) if last else created_at(cron_job), runs["since"])


def startable_time(cron_job: Obj, runs: Runs, now: int) -> int | None:
    """The latest time that has no Job, unless its starting deadline has passed. Earlier ones are never made up for."""
    start, deadline = counts_from(cron_job, runs), cron_job["spec"].get("startingDeadlineSeconds")
    return schedule_of(cron_job).latest(start if deadline is None else max(start, now - deadline), now)


def next_time(cron_job: Obj, runs: Runs, now: int) -> int | None:
    schedule, start = schedule_of(cron_job), counts_from(cron_job, runs)
    return next(schedule.after(schedule.latest(start, now) or start), None)


class Sync:
    """One sync of one CronJob. `status` and `runs` gather what is to be stored."""

    def __init__(self, cluster: "Cluster", cron_job: Obj, runs: Runs) -> None:
        self.cluster, self.cron_job, self.runs = cluster, cron_job, runs
        self.spec, self.status = cron_job["spec"], dict(cron_job.get("status", {}))
        self.jobs = {key_of(job).name: job for job in controlled_by(cluster, cron_job, "Job")}
        self.active = [reference.get("name", "") for reference in self.status.get("active", ())]

    def trim_history(self) -> None:
        for outcome, limit in HISTORY_LIMITS.items():
            ended = [job for job in self.jobs.values() if dig(ending(job), "type") == outcome]
            ended.sort(key=lambda job: (dig(job, "status", "startTime", default="~"), key_of(job)))
            for job in ended[: max(0, len(ended) - self.spec[limit])]:
                self._delete(job)

    def follow_jobs(self) -> None:
        for name, job in self.jobs.items():
            if (ended := ending(job)) and name in self.active:
                self.active.remove(name)
                self.report("SawCompletedJob", f"Saw completed job: {name}, condition: {ended['type']}")
            elif not ended and name not in self.active:
                self.report("UnexpectedJob", f"Saw a job that the controller did not create or forgot: {name}", True)
            if (done := dig(job, "status", "completionTime", default="")) > self.status.get("lastSuccessfulTime", ""):
                self.status["lastSuccessfulTime"] = done
        for name in [name for name in self.active if name not in self.jobs]:
            self.active.remove(name)
            self.report("MissingJob", f"Active job went missing: {name}")

    def start_if_due(self, schedule: Schedule) -> None:
        now, start = self.cluster.now, counts_from(self.cron_job, self.runs)
        if (latest := schedule.latest(start, now)) is None:
            return
        if (due := startable_time(self.cron_job, self.runs, now)) is None:
            self._note(latest, dict(self.runs["missed"]).get(latest, "late"))
            return
        first, *others = islice(schedule.after(max(start, now - self.spec.get("startingDeadlineSeconds", now))), 2)
        if others and (now - first) // (others[0] - first) >= MANY_MISSED:
            advice = "Set or decrease .spec.startingDeadlineSeconds or check clock skew"
            self.report("TooManyMissedTimes", f"too many missed start times. {advice}", True)
        job = _job_for(self.cron_job, schedule, due)
        if key_of(job).name in self.jobs:  # names go by the minute
            return
        if self.active and self.spec["concurrencyPolicy"] == "Forbid":
            why = "prior execution is running and concurrency policy is Forbid"
            self.report("JobAlreadyActive", f"Not starting job because {why}")
            self._note(due, "active")
            return
        for name in list(self.active) if self.spec["concurrencyPolicy"] == "Replace" else ():
            self._delete(self.jobs[name])
        self._start(job, due)

    def with_status(self) -> Obj:
        fields = ("name", "namespace", "resourceVersion", "uid")
        listed = {reference.get("name"): reference for reference in self.status.pop("active", ())}
        for name in self.active:
            meta = self.jobs[name]["metadata"]
            if dig(listed, name, "uid") != meta["uid"]:
                listed[name] = {"apiVersion": "batch/v1", "kind": "Job"} | {field: meta[field] for field in fields}
        active = {"active": [listed[name] for name in self.active]} if self.active else {}
        return {**self.cron_job, "status": self.status | active}

    def report(self, reason: str, message: str, is_warning: bool = False) -> None:
        report(self.cluster, self.cron_job, SOURCE, reason, message, "Warning" if is_warning else "Normal")

    def _start(self, job: Obj, due: int) -> None:
        name = key_of(job).name
        try:
            self.jobs[name] = self.cluster.api.create(job, trusted=True)
        except ApiError as error:
            self.report("FailedCreate", f"Error creating job: {error.message}", True)
            self._note(due, "refused")
            self.runs["refusal"] = error.message
            return
        self.report("SuccessfulCreate", f"Created job {name}")
        self.active.append(name)
        self.status["lastScheduleTime"] = timestamp(due)
        self._note(due, None)

    def _delete(self, job: Obj) -> None:
        name = key_of(job).name
        if not is_terminating(job):
            self.cluster.api.delete(key_of(job))
            self.report("SuccessfulDelete", f"Deleted job {name}")
        self.active = [other for other in self.active if other != name]

    def _note(self, due: int, obstacle: Obstacle | None) -> None:
        missed = [each for each in self.runs["missed"] if each[0] != due] + ([row((due, obstacle))] if obstacle else [])
        self.runs = {**self.runs, "missed": missed[-MISSES_KEPT:]}


def _job_for(cron_job: Obj, schedule: Schedule, due: int) -> Obj:
    template, key = cron_job["spec"]["jobTemplate"], key_of(cron_job)
    stamp = schedule.local(due).isoformat().replace("+00:00", "Z")
    meta = {
        "name": f"{key.name}-{(int(EPOCH.timestamp()) + due) // 60}",
        "namespace": key.namespace,
        "labels": dig(template, "metadata", "labels"),
        "annotations": dig(template, "metadata", "annotations", default={}) | {SCHEDULED_AT: stamp},
        "ownerReferences": [reference_to(cron_job)],
    }
    return {"apiVersion": "batch/v1", "kind": "Job", "metadata": meta, "spec": template["spec"]}


def _sync(cluster: "Cluster", key: Key) -> None:
    cron_job, runs = cluster.store.get(key), RUNS.get(cluster.store, runs_key(key))
    if cron_job is None:
        cluster.store.remove(runs_key(key))
        cluster.cancel_timer(NAME, key)
        return
    if runs is None or runs["uid"] != cron_job["metadata"]["uid"]:
        runs = {"uid": cron_job["metadata"]["uid"], "since": cluster.now, "missed": []}
    sync = Sync(cluster, cron_job, runs)
    sync.follow_jobs()
    sync.trim_history()
    is_running = not cron_job["spec"]["suspend"] and not is_terminating(cron_job)
    try:
        schedule = schedule_of(cron_job)
    except ValueError as error:
        sync.report("UnparseableSchedule", f"unparseable schedule: {quote(sync.spec['schedule'])} : {error}", True)
        is_running = False
    if is_running:
        sync.start_if_due(schedule)
    if sync.runs != RUNS.get(cluster.store, runs_key(key)):
        RUNS.put(cluster.store, runs_key(key), sync.runs)
    cron_job = cluster.api.write(sync.with_status())
    wake_at(cluster, NAME, key, background=next_time(cron_job, runs, cluster.now) if is_running else None)


def _job_changed(cluster: "Cluster", change: Change) -> Iterable[Key]:
    matters = differs(change, "metadata", "ownerReferences") or differs(change, "status", "conditions")
    return its_controller("CronJob")(cluster, change) if matters else ()


CONTROLLER = Controller(NAME, {"CronJob": itself_unless_status, "Job": _job_changed}, _sync)
