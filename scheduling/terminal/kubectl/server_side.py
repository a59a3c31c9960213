"""kubectl's part in `--server-side`: sending the file, and taking over what client-side apply owned."""

from scheduling.engine.api.errors import ApiError
from scheduling.engine.api.managed.apply import KUBECTL, LAST_APPLIED_PATH, FieldConflict
from scheduling.engine.api.managed.owners import Manager, Share, owners_of, with_owners
from scheduling.engine.api.objects import Obj, annotations_of, key_of
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.api.strategies import LAST_APPLIED
from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.manifest import Manifest
from scheduling.terminal.kubectl.writer import Writer

FLAGS = (
    Flag("server-side", "bool", "Let the server merge the file, and record which fields its manager owns."),
    Flag("force-conflicts", "bool", "With --server-side, take fields from the managers that own them."),
)
WAYS_OUT = """
Please review the fields above--they currently have other managers. Here
are the ways you can resolve this warning:
* If you intend to manage all of these fields, please re-run the apply
  command with the `--force-conflicts` flag.
* If you do not intend to manage all of the fields, please edit your
  manifest to remove references to the fields that should keep their
  current managers.
* You may co-own fields by updating your manifest to match the existing
  value; in this case, you'll become the manager if the other manager(s)
  stop managing the field (remove it from their configuration).
See https://kubernetes.io/docs/reference/using-api/server-side-apply/#conflicts"""
UNRECORDED = Message(
    "This object was made before anyone applied it on the server, and its writers were not recorded. "
    "before-first-apply stands for them all."
)


def check_flags(call: Call) -> None:
    if call["force-conflicts"] and not call["server-side"]:
        raise KubectlError("--force-conflicts only works with --server-side")


def request_for(call: Call, manifest: Manifest) -> ApiRequest:
    manager, force = call["field-manager"] or KUBECTL, call["force-conflicts"]
    return ApiRequest("patch", manifest.key, manifest.obj, patch_type="apply", field_manager=manager, force=force)


def apply_on_server(writer: Writer, manifest: Manifest) -> Obj:
    request = request_for(writer.call, manifest)._replace(body=writer.recorded(manifest.obj))
    try:
        obj = writer.send(request)
    except FieldConflict as error:
        hint = Hint(UNRECORDED) if "before-first-apply" in error.message else None
        raise KubectlError(error.message + WAYS_OUT, manifest.origin.pointer(writer.call, error.path), hint) from None
    except ApiError as error:
        if error.reason == "Conflict":
            raise KubectlError(error.message + WAYS_OUT) from None
        raise
    if not writer.is_server_dry_run and _take_over(writer, obj, Manager(request.field_manager, "Apply")):
        obj = writer.send(request)  # this drops what only client-side apply had set
    return writer.written(obj)


def _take_over(writer: Writer, obj: Obj, heir: Manager) -> bool:
    """Give `heir` the fields of whoever applied `obj` on the client's side. False if nobody did."""
    holders = [owner for owner, share in owners_of(obj).items() if LAST_APPLIED_PATH in share.paths]
    key, earlier = key_of(obj), [owner for owner in holders if owner.operation == "Update"]
    if heir.name == KUBECTL and LAST_APPLIED in annotations_of(obj) and holders == earlier:
        meta = {"name": key.name, "annotations": {LAST_APPLIED: annotations_of(obj)[LAST_APPLIED]}}
        body = {"apiVersion": obj["apiVersion"], "kind": obj["kind"], "metadata": meta}
        obj = writer.send(ApiRequest("patch", key, body, patch_type="apply", field_manager="kubectl-last-applied"))
    if not earlier:
        return False
    owners = owners_of(obj)
    own = owners.get(heir, Share(set()))
    owners[heir] = Share(own.paths.union(*(owners.pop(owner).paths for owner in earlier)), own.time)
    entries = with_owners(obj, owners)["metadata"]["managedFields"]
    writer.send(ApiRequest("patch", key, {"metadata": {"managedFields": entries}}, patch_type="merge"))
    return True
