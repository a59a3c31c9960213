"""`clustersim check`: will the cluster in some files survive? It needs no server and no database."""

import gc
import json
import re
import sys
from contextlib import suppress
from pathlib import Path

from clustersim.headless import YOUNG_OBJECTS, UnreadableFile, read_text, refuse, warn_of_failure
from scheduling.engine.api.objects import ZONE_LABEL, is_active, is_ready, key_of
from scheduling.engine.cluster import Cluster
from scheduling.engine.limits import LimitExceeded, Limits
from scheduling.engine.scheduler.decision import stored_decision
from scheduling.engine.survival.report import check
from scheduling.manifests.contents import YAML_LIST, check_size, is_scenario, lone_value
from scheduling.manifests.fields import FieldError
from scheduling.terminal.importing.sources import Source, joined
from scheduling.terminal.paste import heredoc
from scheduling.terminal.scenario import load_scenario, new_cluster
from scheduling.terminal.session import Result, run_step
from scheduling.terminal.survival_text import report_json, report_text

UNBOUNDED = 10**15
WORK = 30_000_000
LONGEST_START = 1800
ASSUMED_ZONES = "abc"
ASSUMED = "The files have no nodes, so three were assumed: 4 CPU and 16Gi each, in zones a, b and c."
# The words of kubectl's errors that name a stream or a flag which this command does not have.
KUBECTLS_OWN = re.compile(r'error (?:validating|when creating) "STDIN": | from "STDIN"|; if you choose to ignore .*')


class BadInput(Exception):
    """Its text names the file and the cause."""


def check_files(paths: list[Path], as_json: bool, everything: bool) -> int:
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        cluster, is_assumed = _load(paths)
    except BadInput as error:
        return refuse(str(error))
    if everything:
        cluster.limits = Limits(operations=UNBOUNDED)
    report = check(cluster, UNBOUNDED if everything else WORK)
    if as_json:
        print(json.dumps(report_json(report) | {"nodes_assumed": is_assumed}))
    else:
        print(f"{ASSUMED}\n\n" * is_assumed + report_text(report))
    if not everything and (report.zones_left_out or report.nodes_left_out or report.workloads_left_out):
        print("hint: --all leaves nothing out, however long that takes.", file=sys.stderr)
    return 0 if report.survives else 1


def _load(paths: list[Path]) -> tuple[Cluster, bool]:
    """The cluster that a scenario ends with, with the other files imported, and whether its nodes are made up."""
    sources = list(map(_source, paths))
    scenarios = [source for source in sources if _is_scenario(source)]
    if len(scenarios) > 1:
        raise BadInput(f"{scenarios[1].name}: Only one of the files can be a scenario.")
    cluster = _played(scenarios[0]) if scenarios else Cluster.empty()
    others = [source for source in sources if source not in scenarios]
    if not others:
        return cluster, False
    imported = _imported(cluster.copy(), others)
    if scenarios or imported.store.of_kind("Node"):
        return imported, False
    for zone in ASSUMED_ZONES:
        run_step(cluster, f"sim node add node-{zone} --cpu=4 --memory=16Gi --label={ZONE_LABEL}={zone}")
    run_step(cluster, "sim provisioner add")
    return _imported(cluster, others), True


def _source(path: Path) -> Source:
    try:
        return Source(str(path), read_text(path))
    except UnreadableFile as error:
        raise BadInput(f"{path}: {error}") from None


def _is_scenario(source: Source) -> bool:
    try:
        check_size(source.text, Limits())
    except LimitExceeded as error:
        raise BadInput(f"{source.name}: {error}") from None
    if YAML_LIST.search(source.text):  # parsing a large dump takes seconds
        return False
    value = lone_value(source.text)
    return is_scenario(value) or (value is None and "kind" not in source.text)


def _played(source: Source) -> Cluster:
    try:
        scenario = load_scenario(source.text)
        cluster = new_cluster(scenario)
    except FieldError as error:
        raise BadInput(f"{source.name}: {error}") from None
    for number, step in enumerate(scenario.steps, 1):
        warn_of_failure(number, run_step(cluster, step))
    return cluster


def _imported(cluster: Cluster, sources: list[Source]) -> Cluster:
    result = run_step(cluster, heredoc("sim import -", joined(sources)))
    if result.exit:
        raise BadInput(f"{', '.join(source.name for source in sources)}: {_complaint(result)}")
    return _started(cluster)


def _started(cluster: Cluster) -> Cluster:
    """The cluster once the pods that were placed here are ready, so far as waiting helps.

    Until then a StatefulSet lacks its later pods, and every budget is short.
    """

    def readiness(state: Cluster) -> list[bool]:
        placed = (pod for pod in state.store.all("Pod") if is_active(pod) and pod["spec"].get("nodeName"))
        return [is_ready(pod) for pod in placed if stored_decision(state, key_of(pod))]

    later, end = cluster.copy(), cluster.now + LONGEST_START
    with suppress(LimitExceeded):
        while not all(readiness(later)) and (due := later.next_deadline()) is not None and due <= end:
            later.advance(max(due - later.now, 1))
            if sum(readiness(later)) > sum(readiness(cluster)):
                cluster = later.copy()
    return cluster


def _complaint(result: Result) -> str:
    errors = result.stderr.strip().removeprefix("error: ").removeprefix("clustersim: ").partition("; --as-is")[0]
    errors = KUBECTLS_OWN.sub("", errors)
    hints = (str(hint.message) for hint in result.hints)
    return "\n".join([errors, *(f"hint: {hint}" for hint in hints if hint not in errors)])
