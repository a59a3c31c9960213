"""When a CronJob next runs, why a run has no Job, and what it did in a step."""

from collections.abc import Iterator
from itertools import groupby

from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Key, Obj, dig, is_terminating, key_of
from scheduling.engine.api.schedules import schedule_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cron_job import RUNS, SOURCE, Runs, next_time, runs_key, startable_time
from scheduling.engine.happening_data import EventData, Removal
from scheduling.engine.happenings import Happening, What
from scheduling.explain import phrases


def cron_notes(cluster: Cluster, cron_job: Obj) -> Iterator[str]:
    try:
        schedule_of(cron_job)
    except ValueError as error:
        yield _("It never runs, because its schedule cannot be read: %(error)s.") % {"error": error}
        return
    runs = RUNS.get(cluster.store, runs_key(key_of(cron_job))) or Runs(uid="", since=cluster.now, missed=[])
    owed = startable_time(cron_job, runs, cluster.now)
    if is_terminating(cron_job):
        return
    if cron_job["spec"]["suspend"]:
        yield _("It is suspended, and starts no Jobs.")
        if owed is not None:
            yield _("If it is resumed now, the run that was due at %(time)s starts at once.") % _time(cron_job, owed)
        return
    if (due := next_time(cron_job, runs, cluster.now)) is None:
        yield _("It never runs, because no date matches its schedule.")
    else:
        yield _("Its next run is due at %(time)s.") % _time(cron_job, due)
    for time, obstacle in reversed(runs["missed"]):
        values = _time(cron_job, time) | {
            "jobs": phrases.listing(each["name"] for each in dig(cron_job, "status", "active", default=[])),
            "message": runs.get("refusal", ""),
        }
        yield _miss(obstacle, is_waiting=time == owed) % values


def _miss(obstacle: str, is_waiting: bool) -> str:
    if obstacle == "refused":
        return _("The API server refused the Job that was due at %(time)s: %(message)s")
    if obstacle == "late":
        return _("The run due at %(time)s was skipped: it could not start within startingDeadlineSeconds.")
    if is_waiting:
        return _("The run due at %(time)s waits for %(jobs)s to finish, because concurrencyPolicy is Forbid.")
    return _("The run due at %(time)s was skipped: an earlier Job had not finished, and concurrencyPolicy was Forbid.")


def _time(cron_job: Obj, time: int) -> dict[str, str]:
    """A time on the board's clock, and on the calendar that the schedule goes by."""
    local = schedule_of(cron_job).local(time)
    date = f"{local:%Y-%m-%d %H:%M} {local.tzinfo}"
    return {"time": _("%(clock)s (%(date)s)") % {"clock": phrases.clock_time(time), "date": date}}


def cron_news(happenings: list[Happening]) -> tuple[list[tuple[str, str, dict[str, object]]], list[Happening]]:
    """What CronJobs did, each as a template, a name and values; and the happenings that this leaves untold."""
    events = [
        (one.subject, one.read(EventData)["reason"], one.read(EventData)["message"].rpartition(" ")[2])
        for one in happenings
        if one.what is What.EVENT and one.read(EventData)["source"] == SOURCE
    ]
    if not events:
        return [], happenings
    news = []
    for key, own in groupby(sorted(events, key=lambda event: event[0]), key=lambda event: event[0]):
        jobs: dict[str, list[str]] = {}
        for _key, reason, job in own:
            jobs.setdefault(reason, []).append(job)
        started = jobs.get("SuccessfulCreate", [])
        values: dict[str, object] = {"job": "".join(started[:1]), "count": len(started)}
        news += [(template, key.name, values) for template in _doings(jobs)]
    handled = {
        (What.CREATED if reason == "SuccessfulCreate" else What.DELETED, Key("Job", key.namespace, job))
        for key, reason, job in events
        if reason in ("SuccessfulCreate", "SuccessfulDelete")
    }
    return news, [one for one in happenings if (one.what, _job_of(one)) not in handled]


def _doings(jobs: dict[str, list[str]]) -> Iterator[str]:
    if started := len(jobs.get("SuccessfulCreate", ())):
        yield _("%(name)s started Job %(job)s") if started == 1 else _("%(name)s started %(count)s Jobs")
    if "JobAlreadyActive" in jobs:
        yield _("%(name)s held back a run while an earlier Job was unfinished")
    if "FailedCreate" in jobs:
        yield _("the API server refused a Job of %(name)s")
    if deleted := len(jobs.get("SuccessfulDelete", ())):
        yield _("%(name)s deleted an earlier Job") if deleted == 1 else _("%(name)s deleted earlier Jobs")


def _job_of(happening: Happening) -> Key:
    """The subject or, for a pod that is deleted, its owner."""
    key = happening.subject
    owner = happening.read(Removal)["owner"] if happening.what is What.DELETED and key.kind == "Pod" else None
    return Key(owner[0], key.namespace, owner[1]) if owner else key
