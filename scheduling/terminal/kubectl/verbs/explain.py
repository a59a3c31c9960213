"""kubectl explain"""

from collections.abc import Iterator
from textwrap import TextWrapper

from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.schema import fields_of, resolve, schema_of, type_of
from scheduling.engine.api.taints import EFFECTS
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.printers.common import no_type_given
from scheduling.terminal.kubectl.selection import kind_named
from scheduling.terminal.kubectl.suggestions import did_you_mean

WRAPPER = TextWrapper(76, expand_tabs=False, replace_whitespace=False, break_long_words=False, break_on_hyphens=False)
PREEMPTION_POLICIES = ("Never", "PreemptLowerPriority")
# The published schema leaves out the allowed values, so those of the fields that bear on scheduling are kept here.
ENUMS = {
    "DaemonSetUpdateStrategy.type": ("OnDelete", "RollingUpdate"),
    "DeploymentStrategy.type": ("Recreate", "RollingUpdate"),
    "NodeSelectorRequirement.operator": ("DoesNotExist", "Exists", "Gt", "In", "Lt", "NotIn"),
    "PodSpec.preemptionPolicy": PREEMPTION_POLICIES,
    "PodSpec.restartPolicy": ("Always", "Never", "OnFailure"),
    "PriorityClass.preemptionPolicy": PREEMPTION_POLICIES,
    "StorageClass.volumeBindingMode": ("Immediate", "WaitForFirstConsumer"),
    "Taint.effect": tuple(sorted(EFFECTS)),
    "Toleration.effect": tuple(sorted(EFFECTS)),
    "Toleration.operator": ("Equal", "Exists"),
    "TopologySpreadConstraint.nodeAffinityPolicy": ("Honor", "Ignore"),
    "TopologySpreadConstraint.nodeTaintsPolicy": ("Honor", "Ignore"),
    "TopologySpreadConstraint.whenUnsatisfiable": ("DoNotSchedule", "ScheduleAnyway"),
}


def run(call: Call) -> None:
    if not call.args:
        raise KubectlError(no_type_given("explain"))
    if call.args[1:]:
        raise KubectlError("We accept only this format: explain RESOURCE")
    word, *path = call.args[0].rstrip(".").split(".")
    try:
        kind = kind_named(call, word)
    except KubectlError as error:
        raise KubectlError(error.message, *error.hints, alone=error.message) from None
    api_version = call["api-version"] or kind.api_version
    schema = _schema(call, kind, api_version)
    call.out(f"GROUP:      {kind.group}\n" if kind.group else "", end="")
    call.out(f"KIND:       {kind.kind}\nVERSION:    {api_version.rpartition('/')[2]}\n")
    allowed: tuple[str, ...] = ()
    for name in path:
        fields = fields_of(schema)
        if name not in fields:
            raise KubectlError(f"field {quoted(name)} does not exist", did_you_mean(name, fields))
        schema, allowed = fields[name], _allowed(schema, name)
    if path:
        call.out(f"FIELD: {path[-1]} <{_type_name(schema)}>")
        call.out("".join(["ENUM:\n", *(f"    {value}\n" for value in allowed)]) if allowed else "\n")
    call.out("\n".join(_explanation(schema, call["recursive"])))


def _schema(call: Call, kind: Kind, api_version: str) -> Obj:
    schema = schema_of(api_version, kind.kind)
    if kind.custom:
        raise KubectlError(f"explain is not simulated for custom types such as {kind.resource}")
    if schema is None or not kind.serves(api_version):
        raise KubectlError(f'couldn\'t find resource for "{api_version}, Resource={kind.plural}"')
    return schema


def _element(schema: Obj) -> Obj | None:
    """What an array or a map holds."""
    found = schema.get("items") or schema.get("additionalProperties")
    return found if isinstance(found, dict) else None


def _definition(schema: Obj) -> Obj:
    return resolve(_element(schema) or schema)


def _allowed(parent: Obj, name: str) -> tuple[str, ...]:
    return ENUMS.get(f"{_definition(parent).get('name')}.{name}", ())


def _type_name(schema: Obj) -> str:
    if element := _element(schema):
        return ("[]" if "items" in schema else "map[string]") + _type_name(element)
    if type_of(schema) in ("object", "") or resolve(schema).get("name") in ("IntOrString", "Quantity"):
        return resolve(schema).get("name", "Object")
    return type_of(schema)


def _explanation(schema: Obj, recursive: bool) -> Iterator[str]:
    described = [schema] if _definition(schema) is schema else [schema, _definition(schema)]
    texts = [found["description"] for found in described if found.get("description")]
    yield "DESCRIPTION:"
    yield from _wrapped("\n".join(texts) or "<empty>")
    yield "    "
    if fields_of(schema):
        yield "FIELDS:"
        yield from _field_lines(schema, recursive, above=[])
    yield ""


def _field_lines(schema: Obj, recursive: bool, above: list[str]) -> Iterator[str]:
    definition = _definition(schema)
    if definition.get("name") in above:
        return
    indent = "  " * (len(above) + 1)
    for name, field in sorted(fields_of(schema).items()):
        required = " -required-" if name in definition.get("required", ()) else ""
        yield f"{indent}{name}\t<{_type_name(field)}>{required}"
        if allowed := _allowed(schema, name):
            yield f"{indent}enum: {', '.join(allowed[:4])}" + (", ...." if allowed[4:] else "")
        if recursive:
            yield from _field_lines(field, recursive, [*above, definition.get("name", "")])
        else:
            yield from _wrapped(dig(field, "description", default="<no description>"))
            yield ""


def _wrapped(text: str) -> Iterator[str]:
    for paragraph in text.split("\n"):
        yield from (f"    {line}" for line in WRAPPER.wrap(paragraph) or [""])


VERB = Verb(
    "explain",
    "Show the documentation of a type, or of one of its fields.",
    run,
    usage="TYPE[.FIELD...]",
    flags=(
        Flag("recursive", "bool", "List the fields of fields too, without their descriptions."),
        Flag("api-version", "string", "The version to explain, such as autoscaling/v1."),
        *not_simulated("output/o"),
    ),
    examples=("kubectl explain pod.spec.tolerations", "kubectl explain pod.spec.affinity --recursive"),
)
