import pytest

from scheduling.engine.controllers.job.indexes import indexes_text, parse_indexes
from scheduling.engine.happenings import What
from tests.controllers.support import event_lines, get, happened, names, placements, reason, workload
from tests.support import cluster_of, create, pod, run


def started(**fields):
    cluster = cluster_of("a", "b")
    create(cluster, workload("Job", **fields))
    return cluster


def times(cluster, what):
    return [happening.at for happening in happened(cluster, what)]


@pytest.mark.parametrize(
    ("fields", "ends"),
    [
        ({}, [60]),
        ({"command": "sleep 5", "completions": 3, "parallelism": 2}, [5, 5, 10]),
        ({"command": "sleep 5", "parallelism": 2}, [5, 5]),
        ({"command": "sleep 5", "annotations": {"clustersim/run-seconds": "7"}}, [7]),
    ],
)
def test_a_job_completes_on_the_clock(fields, ends):
    cluster = started(**fields)
    cluster.advance(600)
    job = get(cluster, "Job")
    assert times(cluster, What.FINISHED) == ends
    assert (job["status"]["succeeded"], reason(job, "Complete")) == (len(ends), "CompletionsReached")
    assert cluster.next_deadline() is None


def test_failures_are_retried_after_10_s_doubling_up_to_the_backoff_limit():
    cluster = started(command="sleep 1; exit 1", backoffLimit=3)
    cluster.advance(600)
    assert times(cluster, What.STARTED) == [0, 11, 32, 73]
    assert reason(get(cluster, "Job"), "Failed") == "BackoffLimitExceeded"


def test_on_failure_restarts_in_place_and_the_restarts_count_against_the_limit():
    cluster = started(command="sleep 5; exit 1", backoffLimit=2, template={"restartPolicy": "OnFailure"})
    cluster.advance(600)
    assert times(cluster, What.RESTARTED) == [5, 23]  # at once, then after a back-off
    assert (reason(get(cluster, "Job"), "Failed"), names(cluster)) == ("BackoffLimitExceeded", [])


def test_a_failure_policy_can_excuse_an_eviction_and_fail_on_an_exit_code():
    rules = [
        {"action": "Ignore", "onPodConditions": [{"type": "DisruptionTarget", "status": "True"}]},
        {"action": "FailJob", "onExitCodes": {"operator": "In", "values": [42]}},
    ]
    cluster = started(podFailurePolicy={"rules": rules})
    run(cluster, "kubectl taint node a x:NoExecute", "sleep 10")
    assert (placements(cluster), get(cluster, "Job")["status"].get("failed")) == (["Running b"], None)
    run(cluster, f"sim pod fail {names(cluster)[0]} --exit-code 42")
    assert reason(get(cluster, "Job"), "Failed") == "PodFailurePolicy"


def test_an_indexed_job_retries_the_index_that_failed():
    cluster = started(completionMode="Indexed", completions=3, parallelism=2)
    first, second = names(cluster)
    run(cluster, f"sim pod finish {second}", f"sim pod fail {first}", "sleep 10")
    assert [name[:5] for name in names(cluster)] == ["web-0", "web-0", "web-1", "web-2"]
    assert get(cluster, "Job")["status"]["completedIndexes"] == "1"


@pytest.mark.parametrize(("indexes", "text"), [(set(), ""), ({0, 1}, "0,1"), ({1, 3, 4, 5, 7}, "1,3-5,7")])
def test_completed_indexes_are_written_as_ranges(indexes, text):
    assert (indexes_text(indexes), parse_indexes(text)) == (text, indexes)


def test_a_finished_job_and_its_pods_go_when_their_time_to_live_is_up():
    cluster = started(ttlSecondsAfterFinished=30)
    cluster.advance(89)
    assert placements(cluster) == ["Succeeded a"]
    cluster.advance(1)
    assert names(cluster) + names(cluster, "Job") == []


@pytest.mark.parametrize(("cascade", "left"), [("background", 0), ("foreground", 0), ("orphan", 1)])
def test_no_pod_keeps_the_tracking_finalizer_of_a_deleted_job(cascade, left):
    cluster = started()
    run(cluster, f"kubectl delete job web --cascade={cascade}")
    assert [found["metadata"].get("finalizers") for found in cluster.store.all("Pod")] == [None] * left


def test_a_run_time_that_is_no_number_is_reported():
    cluster = started(annotations={"clustersim/run-seconds": "soon"})
    warning = "InvalidAnnotation x1: clustersim/run-seconds is ignored: it is not a number"
    assert warning in event_lines(cluster, names(cluster)[0])


@pytest.mark.parametrize(("annotations", "phase"), [({"helm.sh/hook": "test"}, "Succeeded"), ({}, "Running")])
def test_a_pod_that_helm_waits_for_ends(annotations, phase):
    cluster, hook = cluster_of("a"), pod("web", restartPolicy="Never")
    hook["metadata"]["annotations"] = annotations
    create(cluster, hook)
    cluster.advance(1)
    assert get(cluster, "Pod")["status"]["phase"] == phase
