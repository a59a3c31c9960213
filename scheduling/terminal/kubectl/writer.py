"""What the writing verbs share: --dry-run, --validate, --record, -o, and the line that says what was done."""

from datetime import timedelta

from scheduling.engine.api.objects import EPOCH, Key, Obj, dig, key_of, with_annotations, with_fields
from scheduling.engine.api.patch import apply_patch
from scheduling.engine.api.protocol import ApiRequest, FieldValidation
from scheduling.terminal.kubectl.advice import advise_on_write
from scheduling.terminal.kubectl.annotations import CHANGE_CAUSE, with_last_applied
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import BOOLEANS
from scheduling.terminal.kubectl.printers import object_printer
from scheduling.terminal.kubectl.printers.formats import qualified_kind

DRY_RUN_SUFFIXES = {"none": "", "client": " (dry run)", "server": " (server dry run)"}
MANAGERS = {"apply": "kubectl-client-side-apply"} | dict.fromkeys(("cordon", "drain", "scale", "uncordon"), "kubectl")
VALIDATIONS = {"strict": "strict", "true": "strict", "warn": "warn", "ignore": "ignore", "false": "ignore"}
FIELD_VALIDATIONS: dict[str, FieldValidation] = {"strict": "Strict", "warn": "Warn", "ignore": "Ignore"}


class Writer:
    """Sends a verb's writes and reports them. It is `offline` for --dry-run=client, and then writes nothing."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.dry_run = _dry_run(call)
        self.suffix = DRY_RUN_SUFFIXES[self.dry_run]
        self.offline = self.dry_run == "client"
        self.is_server_dry_run = self.dry_run == "server"
        self.field_validation = FIELD_VALIDATIONS[_validation(call)]
        self.printed = False
        self.printer = object_printer(call) if call["output"] else None
        if "record" in call.given:
            call.err("Flag --record has been deprecated, --record will be removed in the future")

    def create(self, obj: Obj) -> Obj:
        obj = self._annotated(with_fields(obj, "metadata", resourceVersion=None))
        if self.offline:
            return obj
        return self.written(self.send(ApiRequest("create", _address(obj), obj)))

    def update(self, obj: Obj) -> Obj:
        obj = self._annotated(obj)
        if self.offline:
            return obj
        return self.written(self.send(ApiRequest("update", _address(obj), obj)))

    def patch(self, obj: Obj, patch: object, type_: str = "strategic", subresource: str = "") -> Obj:
        """Patch `obj`, and return what the server does: for the subresource "scale", a Scale."""
        key = key_of(obj)
        if self.offline:
            return patched_locally(self.call.client.get(key, subresource) if subresource else obj, patch, type_)
        patched = self.send(ApiRequest("patch", key, patch, subresource, patch_type=type_))
        self.written(obj if subresource == "scale" else patched)
        if self.call["record"] and not self.is_server_dry_run:
            self.send(ApiRequest("patch", key, self.recorded({}), patch_type="merge"))
            return self.call.client.get(key, subresource)
        return patched

    def send(self, request: ApiRequest) -> Obj:
        """Send a write with the options that --dry-run=server and --validate ask for, in the verb's name.

        A creation names its manager only if --field-manager does, so that most objects store no managedFields.
        """
        manager = self.call["field-manager"] or ("" if request.verb == "create" else _manager(self.call))
        request = request._replace(field_manager=request.field_manager or manager)
        request = request._replace(dry_run=self.is_server_dry_run, field_validation=self.field_validation)
        return self.call.client.send(request)

    def report(self, obj: Obj, operation: str) -> None:
        """Print `pod/web created`, or the object where -o asks for it."""
        if not self.printer:
            self.call.out(f"{reference(obj)} {operation}")
            return
        if self.call["output"] == "yaml" and self.printed:
            self.call.out("---")
        self.call.out(self.printer([obj], False), end="")
        self.printed = True

    def done(self, obj: Obj, operation: str) -> None:
        self.report(obj, operation + self.suffix)

    def recorded(self, obj: Obj) -> Obj:
        return with_annotations(obj, {CHANGE_CAUSE: _command_line(self.call)}) if self.call["record"] else obj

    def _annotated(self, obj: Obj) -> Obj:
        return self.recorded(with_last_applied(obj) if self.call["save-config"] else obj)

    def written(self, obj: Obj) -> Obj:
        self.call.relay()
        if not self.is_server_dry_run:
            advise_on_write(self.call, obj)
        return obj


def patched_locally(obj: Obj, patch: object, type_: str) -> Obj:
    """Patch without the server. Nothing checks the result, so it keeps its type, and metadata that is a mapping."""
    patched = apply_patch(obj, patch, type_)
    meta = patched["metadata"] if isinstance(patched.get("metadata"), dict) else obj["metadata"]
    return {**patched, "apiVersion": obj["apiVersion"], "kind": obj["kind"], "metadata": meta}


def group_kind(obj: Obj) -> str:
    """An object's kind with its group, in capitals: `Pod` or `ReplicaSet.apps`."""
    return obj["kind"] + qualified_kind(obj).removeprefix(obj["kind"].lower())


def reference(obj: Obj) -> str:
    return f"{qualified_kind(obj)}/{dig(obj, 'metadata', 'name', default='<unknown>')}"


def _address(obj: Obj) -> Key:
    """Where to send an object that nothing has checked yet. The server refuses a name that is not text."""
    namespace, name = (dig(obj, "metadata", field) for field in ("namespace", "name"))
    return Key(obj["kind"], namespace if isinstance(namespace, str) else "", name if isinstance(name, str) else "")


def _manager(call: Call) -> str:
    verb = call.command.split()[1]
    return MANAGERS.get(verb, f"kubectl-{verb}")


def _command_line(call: Call) -> str:
    values = {name: value if isinstance(value, list) else [value] for name, value in sorted(call.given.items())}
    flags = [
        f"--{name}={str(item).lower() if isinstance(item, bool) else item}" for name in values for item in values[name]
    ]
    return " ".join([call.command, *call.args, *flags])


def _dry_run(call: Call) -> str:
    text = call["dry-run"] if "dry-run" in call.given else "none"
    if text in DRY_RUN_SUFFIXES:
        return text
    if text == "unchanged":
        _log_warning(call, "helpers.go:731] --dry-run is deprecated and can be replaced with --dry-run=client.")
        return "client"
    if text not in BOOLEANS:
        raise KubectlError(f'Invalid dry-run value ({text}). Must be "none", "server", or "client".')
    mode = "client" if BOOLEANS[text] else "none"
    deprecated = f"--dry-run={text} is deprecated (boolean value) and can be replaced with --dry-run={mode}."
    _log_warning(call, f"helpers.go:745] {deprecated}")
    return mode


def _log_warning(call: Call, text: str) -> None:
    call.err(f"W{EPOCH + timedelta(seconds=call.cluster.now):%m%d %H:%M:%S.%f}       1 {text}")


def _validation(call: Call) -> str:
    """What --validate asks for. A verb without the flag gets the server's default, which is to warn."""
    text = "warn" if call["validate"] is None else call["validate"]
    if text not in VALIDATIONS:
        raise KubectlError(
            f"invalid - validate option {quoted(text)}; must be one of: strict (or true), warn, ignore (or false)"
        )
    return VALIDATIONS[text]
