"""kubectl annotate"""

from scheduling.engine.api.objects import annotations_of
from scheduling.terminal.kubectl import metadata_edit
from scheduling.terminal.kubectl.annotations import CHANGE_CAUSE
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.refusals import attempt
from scheduling.terminal.kubectl.selection import select
from scheduling.terminal.kubectl.suggestions import overwrite_hint
from scheduling.terminal.kubectl.values import additions_and_removals
from scheduling.terminal.kubectl.writer import Writer


def run(call: Call) -> None:
    writer = Writer(call)
    targets, changes = metadata_edit.targets_and_changes(call, "annotation")
    added, removed = additions_and_removals(changes)
    if both := ", ".join(key for key in removed if key in added):
        raise KubectlError(f"can not both modify and remove the following annotation(s) in the same command: {both}")
    for obj in select(call, targets).objects:
        protected = {key: value for key, value in annotations_of(obj).items() if key != CHANGE_CAUSE}
        with attempt(call, obj):
            if conflicts := "; ".join(metadata_edit.conflicts(call, protected, added)):
                refusal = f"--overwrite is false but found the following declared annotation(s): {conflicts}"
                raise KubectlError(refusal, overwrite_hint(call))
            changed = writer.patch(obj, metadata_edit.metadata_patch("annotations", added, removed), "merge")
            if call["list"]:
                metadata_edit.print_pairs(call, changed, "annotations")
            else:
                writer.done(changed, "annotated")


VERB = Verb(
    "annotate",
    "Add, change or remove annotations.",
    run,
    usage="TYPE NAME KEY=VALUE... KEY-...",
    flags=metadata_edit.FLAGS,
    examples=("kubectl annotate pod web owner=ops",),
)
