"""kubectl set"""

from scheduling.engine.api.objects import Obj, dig, with_fields
from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl import common_flags as flags
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.generators.base import present
from scheduling.terminal.kubectl.pod_edit import containers_matching, edit_pods
from scheduling.terminal.kubectl.refusals import attempt
from scheduling.terminal.kubectl.selection import NO_RESOURCES, select
from scheduling.terminal.kubectl.unavailable import NO_USERS, unavailable
from scheduling.terminal.kubectl.values import additions_and_removals, parse_labels, parse_resources, split_changes
from scheduling.terminal.kubectl.writer import Writer

FLAGS = (flags.ALL, flags.SELECTOR, *flags.FILES, flags.RECORD, *flags.WRITING, *not_simulated("local"))
CONTAINERS = Flag("containers", "string", "The containers to change; * matches any text.", short="c", default="*")


def _image(call: Call) -> None:
    targets, changes = split_changes(call.args, "image")
    images, removed = additions_and_removals(changes)
    if removed:
        raise KubectlError(f"invalid image format: {removed[0]}-")
    if not targets and not call["filename"]:
        raise KubectlError(NO_RESOURCES)
    if not images:
        raise KubectlError("at least one image update is required")

    def edit(obj: Obj, spec: Obj) -> None:
        for name, image in images.items():
            containers = containers_matching(spec, name)
            if not containers:
                call.fail(KubectlError(f"unable to find container named {quoted(name)}", _containers_hint(spec)))
            for container in containers:
                container["image"] = image

    edit_pods(Writer(call), targets, edit, "image updated", "failed to patch image update to pod template: ")


def _resources(call: Call) -> None:
    amounts = present(limits=parse_resources(call["limits"]), requests=parse_resources(call["requests"]))
    if not amounts:
        raise KubectlError("you must specify an update to requests or limits (in the form of --requests/--limits)")

    def edit(obj: Obj, spec: Obj) -> None:
        containers = containers_matching(spec, call["containers"])
        if not containers:
            raise KubectlError(f"unable to find container named {call['containers']}", _containers_hint(spec))
        for container in containers:
            for field, resources in amounts.items():
                container.setdefault("resources", {}).setdefault(field, {}).update(resources)

    failed = "failed to patch resources update to pod template "
    edit_pods(Writer(call), call.args, edit, "resource requirements updated", failed)


def _env(call: Call) -> None:
    targets, changes = split_changes(call.args, "environment")
    added, removed = additions_and_removals(call["env"] + changes)

    def edit(obj: Obj, spec: Obj) -> None:
        kind, name = obj["kind"], obj["metadata"]["name"]
        containers = containers_matching(spec, call["containers"])
        if not containers:
            call.err(f"Warning: {kind}/{name} does not have any containers matching {quoted(call['containers'])}")
        for container in containers:
            variables = {each["name"]: each for each in container.get("env", ()) if each["name"] not in removed}
            variables |= {key: present(name=key, value=value) for key, value in added.items()}
            if call["list"]:
                call.out(
                    "\n".join([f"# {kind} {name}, container {container['name']}", *map(_listed, variables.values())])
                )
            elif variables or "env" in container:
                container["env"] = list(variables.values())

    edit_pods(Writer(call), targets, edit, "env updated", "failed to patch env update to pod template: ")


def _listed(variable: Obj) -> str:
    name = variable["name"]
    for field, source in (("configMapKeyRef", "configmap"), ("secretKeyRef", "secret")):
        if found := dig(variable, "valueFrom", field):
            return f"# {name} from {source} {found.get('name', '')}, key {found.get('key', '')}"
    if path := dig(variable, "valueFrom", "fieldRef", "fieldPath"):
        return f"# {name} from field path {path}"
    if resource := dig(variable, "valueFrom", "resourceFieldRef", "resource"):
        return f"# {name} from resource field {resource}"
    return f"{name}={variable.get('value', '')}"


def _service_account(call: Call) -> None:
    if not call.args:
        raise KubectlError("serviceaccount is required")
    *targets, account = call.args

    def edit(obj: Obj, spec: Obj) -> None:
        spec["serviceAccountName"] = spec["serviceAccount"] = account

    edit_pods(Writer(call), targets, edit, "serviceaccount updated", "failed to patch ServiceAccountName ")


def _selector(call: Call) -> None:
    if not call.args:
        raise KubectlError("one selector is required")
    writer, selector = Writer(call), parse_labels(call.args[-1])
    for obj in select(call, call.args[:-1]).objects:
        with attempt(call, obj):
            if obj["kind"] != "Service":
                raise KubectlError("setting a selector is only supported for Services")
            writer.done(writer.update(with_fields(obj, "spec", selector=selector)), "selector updated")


def _containers_hint(spec: Obj) -> Hint:
    names = ", ".join(container["name"] for container in containers_matching(spec, "*"))
    return Hint(Message("The containers are named: %(names)s.", names=names))


VERB = Verb(
    "set",
    "Change one thing about a pod or a workload's pods.",
    subverbs=(
        Verb(
            "image",
            "Change containers' images, which starts a rollout.",
            _image,
            usage="TYPE/NAME CONTAINER=IMAGE...",
            flags=FLAGS,
            examples=("kubectl set image deployment/web nginx=nginx:1.28",),
        ),
        Verb(
            "resources",
            "Change requests and limits. The scheduler goes by the requests.",
            _resources,
            usage="TYPE NAME",
            flags=(
                Flag("requests", "string", "What each container asks for: cpu=500m,memory=256Mi."),
                Flag("limits", "string", "The most that each container may use."),
                *(CONTAINERS, *FLAGS),
            ),
            examples=("kubectl set resources deployment web --requests=cpu=500m",),
        ),
        Verb(
            "env",
            "Set, remove or list environment variables.",
            _env,
            usage="TYPE/NAME KEY=VALUE... KEY-...",
            flags=(
                Flag("env", "array", "A variable, as KEY=VALUE.", short="e"),
                Flag("list", "bool", "Print the variables and change nothing."),
                *(CONTAINERS, *FLAGS, *not_simulated("from", "keys", "overwrite", "prefix", "resolve")),
            ),
            examples=("kubectl set env deployment/web COLOUR=blue",),
        ),
        Verb(
            "serviceaccount",
            "Change the pods' ServiceAccount.",
            _service_account,
            usage="TYPE NAME ACCOUNT",
            flags=FLAGS,
            aliases=("sa",),
        ),
        Verb("selector", "Change a Service's selector.", _selector, usage="service NAME KEY=VALUE", flags=FLAGS),
        *unavailable(NO_USERS, "subject"),
    ),
)
