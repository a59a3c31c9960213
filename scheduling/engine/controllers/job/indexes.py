"""The completion indexes of an Indexed Job."""

from itertools import groupby

from scheduling.engine.api.objects import Obj, with_annotations, with_fields
from scheduling.engine.controllers.ownership import number_in

INDEX = "batch.kubernetes.io/job-completion-index"
INDEX_VARIABLE = {
    "name": "JOB_COMPLETION_INDEX",
    "valueFrom": {"fieldRef": {"apiVersion": "v1", "fieldPath": f"metadata.labels['{INDEX}']"}},
}
MOST_INDEXES = 100_000


def index_of(pod: Obj) -> int | None:
    return number_in(pod, INDEX)


def with_index(pod: Obj, job: str, index: int) -> Obj:
    labels = {**pod["metadata"].get("labels", {}), INDEX: str(index)}
    pod = with_fields(
        with_annotations(pod, {INDEX: str(index)}), "metadata", labels=labels, generateName=f"{job}-{index}-"
    )
    containers = {
        field: [{**container, "env": [*container.get("env", ()), INDEX_VARIABLE]} for container in pod["spec"][field]]
        for field in ("containers", "initContainers")
        if field in pod["spec"]
    }
    return with_fields(pod, "spec", hostname=f"{job}-{index}", **containers)


def parse_indexes(text: str) -> set[int]:
    """Reads `1,3-5`. Like upstream, it skips what it cannot read."""
    found: set[int] = set()
    for first, _, last in (part.partition("-") for part in text.split(",")):
        if first.isdecimal() and (last or first).isdecimal() and len(first + last) < 20 and len(found) < MOST_INDEXES:
            found.update(range(int(first), int(last or first) + 1)[:MOST_INDEXES])
    return found


def indexes_text(indexes: set[int]) -> str:
    parts = []
    for _, members in groupby(enumerate(sorted(indexes)), key=lambda pair: pair[1] - pair[0]):
        run = [str(index) for _, index in members]
        parts += run if len(run) < 3 else [f"{run[0]}-{run[-1]}"]
    return ",".join(parts)
