"""The annotations in which kubectl keeps its own notes."""

from scheduling.engine.api.go_format import go_json
from scheduling.engine.api.objects import Obj, annotations_of, with_annotations, with_fields
from scheduling.engine.api.strategies import LAST_APPLIED

CHANGE_CAUSE = "kubernetes.io/change-cause"


def with_last_applied(obj: Obj) -> Obj:
    others = {key: value for key, value in annotations_of(obj).items() if key != LAST_APPLIED}
    return with_annotations(obj, {LAST_APPLIED: go_json(with_fields(obj, "metadata", annotations=others)) + "\n"})
