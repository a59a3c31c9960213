"""CronJobs on the simulated clock, which starts on Thursday, 1 January 2026."""

import json
from itertools import islice

import pytest
from django.utils.html import strip_tags

from scheduling.engine.api.objects import Key, seconds_at, with_fields
from scheduling.engine.api.schedules import parse_schedule
from scheduling.engine.controllers.cron_job import NAME, SCHEDULED_AT, runs_key
from scheduling.engine.events import events
from scheduling.explain.narration import narrate
from scheduling.explain.workloads import notes
from scheduling.terminal.paste import heredoc
from scheduling.terminal.session import run_step
from tests.support import cluster_of, reloaded, run

KEY = Key("CronJob", "default", "r")


def started(schedule="* * * * *", command="sleep 5", **spec):
    cluster = cluster_of("n")
    run(cluster, f"kubectl create cronjob r --image=busybox --schedule='{schedule}' --restart=Never -- {command}")
    change(cluster, **spec)
    return cluster


def change(cluster, **spec):
    run(cluster, f"kubectl patch cronjob r -p '{json.dumps({'spec': spec})}'")


def minutes(cluster):
    """The minute of the clock for which each Job was started."""
    return [seconds_at(job["metadata"]["annotations"][SCHEDULED_AT]) // 60 for job in cluster.store.all("Job")]


def said(cluster):
    return " ".join(notes(cluster, cluster.store.get(KEY)))


@pytest.mark.parametrize(
    ("text", "zone", "start", "times"),
    [
        ("@weekly", "UTC", "01-01", ["01-04 00:00", "01-11 00:00"]),
        ("@every 90m", "UTC", "01-01", ["01-01 01:30", "01-01 03:00"]),
        ("0 0 3 * fri", "UTC", "01-01", ["01-02 00:00", "01-03 00:00"]),
        ("0 0 */10 * fri", "UTC", "01-01", ["01-02 00:00", "01-09 00:00", "01-11 00:00"]),  # not Debian's rule
        ("0 0 ? * fri", "UTC", "01-01", ["01-02 00:00", "01-09 00:00"]),
        ("0 0 * * 1/6", "UTC", "01-01", ["01-05 00:00", "01-12 00:00"]),  # there is no day 7
        ("TZ=Asia/Tokyo 0 10 * * *", "UTC", "01-01", ["01-01 10:00", "01-02 10:00"]),
        ("30 2 * * *", "America/New_York", "03-07", ["03-07 02:30", "03-09 02:30"]),
        ("30 1 * * *", "America/New_York", "11-01", ["11-01 01:30", "11-01 01:30", "11-02 01:30"]),
    ],
)
def test_the_times_of_a_schedule(text, zone, start, times):
    schedule, since = parse_schedule(text, zone), seconds_at(f"2026-{start}T00:00:00Z")
    found = list(islice(schedule.after(since), len(times)))
    assert [f"{schedule.local(time):%m-%d %H:%M}" for time in found] == times
    assert [schedule.latest(since, found[-1] - by) for by in (0, 1)] == [found[-1], found[-2]]


def test_a_job_is_named_and_annotated_for_its_time_and_no_countdown_starts():
    cluster = started("0 9 * * *", timeZone="Asia/Shanghai")
    assert cluster.countdowns() == {}
    assert said(cluster) == "Its next run is due at 1:00:00 (2026-01-01 09:00 Asia/Shanghai)."
    told = strip_tags(narrate(cluster, run_step(cluster, "sleep 1h").happenings))
    assert told.startswith("r started Job r-29453820")
    assert cluster.store.all("Job")[0]["metadata"]["annotations"] == {SCHEDULED_AT: "2026-01-01T09:00:00+08:00"}


@pytest.mark.parametrize(("command", "kept"), [("sleep 5", [4, 5, 6]), ("false", [6])])
def test_only_the_latest_finished_jobs_are_kept(command, kept):
    cluster = started(command=command, jobTemplate={"spec": {"backoffLimit": 0}})
    told = strip_tags(narrate(cluster, run_step(cluster, "sleep 380").happenings))
    assert minutes(cluster) == kept
    assert told.startswith("r started 6 Jobs; r deleted earlier Jobs: 6 pods")
    assert ("lastSuccessfulTime" in cluster.store.get(KEY)["status"]) == (command != "false")


def test_forbid_holds_a_run_back_and_starts_only_the_latest_late():
    cluster = started(command="sleep 150", concurrencyPolicy="Forbid")
    run(cluster, "sleep 190")
    assert "03:00 (2026-01-01 00:03 UTC) waits for r-29453761 to finish" in said(cluster)
    assert "02:00 (2026-01-01 00:02 UTC) was skipped" in said(cluster)
    run(cluster, "sleep 30")
    assert minutes(cluster) == [1, 3]
    assert "waits" not in said(cluster)


@pytest.mark.parametrize(("deadline", "jobs"), [(None, [120]), (60, [120]), (10, [])])
def test_resuming_starts_the_latest_missed_run_within_its_deadline(deadline, jobs):
    cluster = started(suspend=True, startingDeadlineSeconds=deadline)
    run(cluster, "sleep 7220")
    assert (cluster.next_deadline(), "starts at once" in said(cluster)) == (None, bool(jobs))
    change(cluster, suspend=False)
    assert minutes(cluster) == jobs
    assert ("startingDeadlineSeconds" in said(cluster)) == (not jobs)
    assert any(event["reason"] == "TooManyMissedTimes" for event in events(cluster)) == (deadline is None)


def test_a_refused_job_is_explained():
    cluster = started()
    run(cluster, "kubectl create quota q --hard=count/jobs.batch=0", "sleep 70")
    assert "refused the Job that was due at 01:00" in said(cluster)
    assert "exceeded quota" in said(cluster)


def test_a_date_that_never_comes_sets_no_timer():
    cluster = started("0 0 30 2 *")
    assert (cluster.next_deadline(), said(cluster)) == (None, "It never runs, because no date matches its schedule.")


def test_a_day_of_runs_is_refused_before_the_work_is_done():
    cluster = started()
    result = run_step(cluster, "sleep 1d", may_pause=True)
    assert "CronJobs such as r would be due more than 300 times" in result.stderr
    assert cluster.now < 60


@pytest.mark.parametrize(("schedule", "jobs"), [("* * * * *", [61]), ("61 * * * *", [])])
def test_one_that_an_earlier_release_stored_owes_no_runs(schedule, jobs):
    cluster = started(suspend=True)
    run(cluster, "sleep 1h")
    cluster.store.put(KEY, with_fields(cluster.store.get(KEY), "spec", suspend=False, schedule=schedule))
    cluster.store.remove(runs_key(KEY))
    cluster = reloaded(cluster)
    run(cluster, "sleep 60")
    assert minutes(cluster) == jobs
    assert ("cannot be read" in said(cluster)) == (not jobs)


def test_an_imported_one_owes_no_runs_and_keeps_its_active_job():
    source = started(command="sleep 9999", concurrencyPolicy="Forbid")
    run(source, "sleep 600", "kubectl create configmap latest")
    dump = run_step(source, "kubectl get nodes,cronjobs,jobs,pods,configmaps -o yaml").stdout
    cluster = cluster_of()
    run(cluster, heredoc("sim import -", dump.replace("schedule: '* ", "schedule: 'TZ=UTC * ")))
    assert [each["name"] for each in cluster.store.get(KEY)["status"]["active"]] == ["r-29453761"]
    assert (minutes(cluster), cluster.timer(NAME, KEY)) == ([1], 60)
    assert cluster.store.get(KEY)["spec"]["schedule"] == "TZ=UTC * * * * *"


@pytest.mark.parametrize("schedule", [", * * * *", "0 , * * *", "0 0 , * *", "0 0 * , *", "0 0 * * ,", "0 0 , * ,"])
def test_a_field_of_only_commas_matches_no_time(schedule):
    assert next(parse_schedule(schedule).after(0), None) is None


@pytest.mark.parametrize("schedule", ["0 0 , * mon", "0 0 5 * ,"])
def test_a_day_field_of_only_commas_leaves_the_choice_to_the_other(schedule):
    assert next(parse_schedule(schedule).after(0)) == seconds_at("2026-01-05T00:00:00Z")
