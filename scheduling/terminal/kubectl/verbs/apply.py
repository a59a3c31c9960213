"""kubectl apply"""

from scheduling.engine.api.autoscalers import as_version
from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.go_format import go_json
from scheduling.engine.api.objects import Obj, annotations_of, is_terminating
from scheduling.engine.api.patch import three_way_patch
from scheduling.engine.api.strategies import LAST_APPLIED, last_applied
from scheduling.engine.message import Message
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl import common_flags as flags
from scheduling.terminal.kubectl import server_side
from scheduling.terminal.kubectl.annotations import with_last_applied
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.manifest import Manifest
from scheduling.terminal.kubectl.printers import print_objects
from scheduling.terminal.kubectl.refusals import attempt
from scheduling.terminal.kubectl.removal import REMOVAL, Removal
from scheduling.terminal.kubectl.selection import manifests_to, select
from scheduling.terminal.kubectl.writer import Writer

BOUND_ALL_THE_SAME = Message(
    "The Binding was accepted, but apply cannot read the reply. Use kubectl create for a Binding."
)


def run(call: Call) -> None:
    writer = Writer(call)
    server_side.check_flags(call)
    if call["server-side"] and writer.offline:
        raise KubectlError("--dry-run=client doesn't work with --server-side (did you mean --dry-run=server instead?)")
    if call["server-side"] and call["force"]:
        raise KubectlError("--force cannot be used with --server-side")
    if call["force"] and writer.is_server_dry_run:
        raise KubectlError("--dry-run=server cannot be used with --force")
    together = call["output"] not in ("", "name")
    applied = []
    for manifest in manifests_to(call, "apply"):
        if outcome := apply_one(writer, manifest):
            applied.append(outcome[0])
            if not together:
                writer.done(*outcome)
        call.cluster.settle()
    if together and applied:
        print_objects(call, applied, single=len(applied) == 1)


def apply_one(writer: Writer, manifest: Manifest) -> tuple[Obj, str] | None:
    call = writer.call
    if not manifest.key.name:
        call.fail(_nameless(call, manifest))
        return None
    if call["server-side"]:
        with attempt(call, manifest.obj, manifest.origin):
            return server_side.apply_on_server(writer, manifest), "serverside-applied"
        return None
    wanted = with_last_applied(writer.recorded(manifest.obj))
    if live := call.client.find(manifest.key):
        return _reconfigure(writer, manifest, wanted, live)
    with attempt(call, manifest.obj, manifest.origin, doing=manifest.origin.doing("creating")):
        created = writer.create(wanted)
        if created["kind"] == "Status":
            call.cluster.settle()
            raise KubectlError("object does not implement the Object interfaces", Hint(BOUND_ALL_THE_SAME))
        return created, "created"
    return None


def _reconfigure(writer: Writer, manifest: Manifest, wanted: Obj, live: Obj) -> tuple[Obj, str] | None:
    call, name = writer.call, manifest.key.name
    if is_terminating(live):
        call.err(f"Warning: Detected changes to resource {name} which is currently being deleted.")
    if LAST_APPLIED not in annotations_of(live) and not writer.offline:
        call.err(
            f"Warning: resource {manifest.kind.plural}/{name} is missing the {LAST_APPLIED} annotation which is "
            "required by kubectl apply. kubectl apply should only be used on resources created declaratively by either "
            "kubectl create --save-config or kubectl apply. The missing annotation will be patched automatically."
        )
    if writer.offline:
        return live, "configured"
    patch = None
    with attempt(call, manifest.obj, manifest.origin):
        patch = three_way_patch(last_applied(live), wanted, as_version(live, wanted["apiVersion"]))
    if not patch:
        return None if patch is None else (live, "unchanged")
    doing = (
        f"error when applying patch:\n{go_json(patch)}\nto:\n{manifest.description()}\n"
        f"for: {quoted(manifest.origin.source)}: {manifest.origin.doing('patching')}"
    )
    with attempt(call, manifest.obj, manifest.origin, doing=doing):
        try:
            return writer.patch(live, patch), "configured"
        except ApiError as error:
            if not call["force"] or error.reason not in ("Invalid", "Conflict"):
                raise
        return _recreate(writer, wanted, live)
    return None


def _recreate(writer: Writer, wanted: Obj, live: Obj) -> tuple[Obj, str] | None:
    removal = Removal(writer, writer.call["grace-period"])
    removal.remove(live)
    if not removal.wait():
        return None
    try:
        return writer.create(wanted), "configured"
    except ApiError:
        writer.create(live)
        raise


def _nameless(call: Call, manifest: Manifest) -> KubectlError:
    pointer = manifest.origin.pointer(call, "metadata")
    if prefix := manifest.obj["metadata"].get("generateName"):
        return KubectlError(f"from {prefix}: cannot use generate name with apply", pointer)
    return KubectlError(
        f"error when retrieving current configuration of:\n{manifest.description()}\n"
        f"from server for: {quoted(manifest.origin.source)}: resource name may not be empty",
        pointer,
    )


def view_last_applied(call: Call) -> None:
    for obj in select(call).objects:
        if not (applied := last_applied(obj)):
            raise KubectlError(f"no last-applied-configuration annotation found on resource: {obj['metadata']['name']}")
        call.out(go_json(applied, indent=2) + "\n" if call["output"] == "json" else dump_yaml(applied), end="")


VERB = Verb(
    "apply",
    "Create the objects in a file, or bring them in line with it.",
    run,
    usage="-f FILE",
    flags=(
        *(*flags.FILES, flags.SELECTOR, flags.VALIDATE, flags.RECORD, *flags.WRITING, *REMOVAL),
        Flag("force", "bool", "Where an object cannot be changed, delete it and create it again."),
        *not_simulated("all", "openapi-patch", "overwrite", "prune", "prune-allowlist"),
        *not_simulated("subresource"),
        *server_side.FLAGS,
    ),
    examples=("kubectl apply -f web.yaml", "sed 's/web/api/' web.yaml | kubectl apply -f -"),
    subverbs=(
        Verb(
            "view-last-applied",
            "Print an object as it was last applied.",
            view_last_applied,
            usage="TYPE NAME",
            flags=(
                flags.ALL,
                flags.SELECTOR,
                *flags.FILES,
                Flag("output", "string", "The format.", short="o", choices=("yaml", "json")),
            ),
        ),
    ),
)
