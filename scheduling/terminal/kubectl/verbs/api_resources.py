"""kubectl api-resources"""

from scheduling.engine.api.go_format import go_text
from scheduling.engine.api.kinds import METRICS, Kind
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.printers.common import NO_HEADERS
from scheduling.terminal.kubectl.printers.layout import table

HEADERS = ("NAME", "SHORTNAMES", "APIVERSION", "NAMESPACED", "KIND", "VERBS", "CATEGORIES")
API_VERBS = ("create", "delete", "deletecollection", "get", "list", "patch", "update", "watch")


def run(call: Call) -> None:
    if call.args:
        raise call.usage_error(f"unexpected arguments: {go_text(call.args)}")
    if call["output"] not in ("", "wide", "name"):
        raise KubectlError(f"--output {quoted(call['output'])} is not simulated for api-resources; use wide or name")
    if call["sort-by"] not in ("", "name", "kind"):
        raise KubectlError("--sort-by accepts only name or kind")
    order = {"": "group", "name": "plural", "kind": "kind"}[call["sort-by"]]
    found = [kind for kind in call.client.kinds() if _is_wanted(call, kind)]
    found.sort(key=lambda kind: (getattr(kind, order), kind.plural))
    if call["output"] == "name":
        call.out("".join(f"{kind.resource}\n" for kind in found), end="")
    elif rows := [*([] if call["no-headers"] else [HEADERS]), *map(_row, found)]:
        call.out(table(row if call["output"] == "wide" else row[:5] for row in rows))


def _is_wanted(call: Call, kind: Kind) -> bool:
    return (
        call.given.get("api-group", kind.group) == kind.group
        and call.given.get("namespaced", kind.namespaced) == kind.namespaced
        and set(call["categories"]) <= set(kind.categories)
        and set(call["verbs"]) <= set(verbs_of(kind))
    )


def verbs_of(kind: Kind) -> list[str]:
    if kind in METRICS:
        return ["get", "list"]
    if kind.kind == "Binding":
        return ["create"]
    return [verb for verb in API_VERBS if (kind.kind, verb) != ("Namespace", "deletecollection")]


def _row(kind: Kind) -> tuple[str, ...]:
    short_names, verbs, categories = map(",".join, (kind.short_names, verbs_of(kind), kind.categories))
    return kind.plural, short_names, kind.api_version, go_text(kind.namespaced), kind.kind, verbs, categories


VERB = Verb(
    "api-resources",
    "List the types of object, with their short names.",
    run,
    flags=(
        Flag("api-group", "string", "Only the types of this API group."),
        Flag("namespaced", "bool", "Only types that live in namespaces, or with =false only the others."),
        Flag("categories", "list", "Only the types in these categories, such as all."),
        Flag("verbs", "list", "Only the types that support these verbs."),
        Flag("sort-by", "string", "The column to sort by.", choices=("name", "kind")),
        Flag("output", "string", "The format.", short="o", choices=("wide", "name")),
        NO_HEADERS,
        *not_simulated("cached"),
    ),
    examples=("kubectl api-resources --namespaced=false",),
)
