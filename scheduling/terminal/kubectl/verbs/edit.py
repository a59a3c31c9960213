"""kubectl edit"""

from scheduling.engine.api.objects import Obj, with_fields
from scheduling.engine.message import Message
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.invocation import EditRequest
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.common_flags import FILES
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.selection import select


def run(call: Call) -> None:
    if call["output"] not in ("", "yaml"):
        raise KubectlError("the editor here shows YAML only")
    objects = select(call, list_all=True).objects
    if call.errors:
        return
    if not objects:
        raise KubectlError("edit cancelled, no objects found")
    call.invocation.edit = EditRequest("---\n".join(dump_yaml(editable(obj)) for obj in objects), live=True)


def editable(obj: Obj) -> Obj:
    """The object without what changes while the clock runs, so that its text stays that of one version."""
    unversioned = with_fields(obj, "metadata", resourceVersion=None, managedFields=None)
    return {field: value for field, value in unversioned.items() if field != "status"}


VERB = Verb(
    "edit",
    "Open an object in the editor.",
    run,
    usage="TYPE NAME",
    flags=(
        *FILES,
        Flag("output", "string", "The format to edit in.", short="o", choices=("yaml",)),
        *not_simulated("field-manager", "output-patch", "record", "save-config", "validate"),
        *not_simulated(
            "subresource", because=Message("Here a subresource is changed with kubectl patch --subresource.")
        ),
    ),
    examples=("kubectl edit deployment web",),
)
