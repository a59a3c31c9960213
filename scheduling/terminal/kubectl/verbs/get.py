"""kubectl get"""

from scheduling.engine.api.jsonpath_syntax import JsonPathError
from scheduling.engine.api.objects import Obj, key_of
from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl import component_statuses
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.common_flags import (
    ALL_NAMESPACES,
    FIELD_SELECTOR,
    FILES,
    IGNORE_NOT_FOUND,
    SELECTOR,
    SHOW_MANAGED_FIELDS,
)
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.printers import object_printer
from scheduling.terminal.kubectl.printers.common import NO_HEADERS, WATCH, no_type_given, nothing_found
from scheduling.terminal.kubectl.printers.formats import output_format
from scheduling.terminal.kubectl.printers.sorting import sorted_by
from scheduling.terminal.kubectl.printers.tables import rows_text
from scheduling.terminal.kubectl.selection import Selection, select
from scheduling.terminal.kubectl.watching import watch

# A real cluster fills these in by itself.
NOT_MADE_HERE = ("Lease", "ClusterRole", "ClusterRoleBinding")


def run(call: Call) -> None:
    as_table = output_format(call) in ("", "wide")
    if call["show-labels"] and not as_table:
        raise KubectlError(f"--show-labels option cannot be used with {call['output']} printer")
    if as_table and len(call.args) == 1 and call.args[0] in component_statuses.TYPE_NAMES:
        component_statuses.print_component_statuses(call)
        return
    printer = None if as_table else object_printer(call)
    if not call.args and not call["filename"]:
        call.err(no_type_given("get") + "\n")
        raise call.usage_error(
            "Required resource not specified.\n"
            'Use "kubectl explain <resource>" for a detailed description of that resource (e.g. kubectl explain pods).'
        )
    found = select(call, list_all=True, as_table=as_table)
    objects = _sorted(call, found.objects, as_table) if call["sort-by"] else found.objects
    if call["watch"] and not call.errors:
        watch(call, found, objects, printer)
    elif printer and (objects or not call["ignore-not-found"]):
        call.out(printer(objects, not found.single), end="")
    elif objects:
        mixed = len({obj["kind"] for obj in objects} if found.named else found.kinds) > 1
        rows = {key_of(row.obj): row for row in found.rows}
        call.out(rows_text(call, [rows[key_of(obj)] for obj in objects], with_kind=call["show-kind"] or mixed))
    elif not call.errors and not call["ignore-not-found"]:
        _report_nothing(call, found)


def _sorted(call: Call, objects: list[Obj], as_table: bool) -> list[Obj]:
    field = call["sort-by"]
    try:
        in_order = sorted_by(objects, field, call.cluster.spend)
    except JsonPathError as error:
        raise KubectlError(str(error)) from None
    if in_order is None:
        call.hint(Hint(Message("No object has the field %(field)s to sort by.", field=field)))
        if not as_table:
            raise KubectlError(f"couldn't find any field with path {quoted('{' + field + '}')} in the list of objects")
    return in_order or []


def _report_nothing(call: Call, found: Selection) -> None:
    call.err(nothing_found("resources", call.scope if all(kind.namespaced for kind in found.kinds) else None))
    for kind in found.kinds:
        if kind.kind in NOT_MADE_HERE:
            call.hint(Hint(Message("A real cluster makes its own %(type)s. This one does not.", type=kind.plural)))


VERB = Verb(
    "get",
    "List objects, or print them in full.",
    run,
    usage="TYPE[,TYPE] [NAME...] | TYPE/NAME...",
    flags=(
        Flag(
            "output",
            "string",
            "The format.",
            short="o",
            choices=("wide", "yaml", "json", "name", "jsonpath=", "custom-columns=", "go-template="),
        ),
        ALL_NAMESPACES,
        SELECTOR,
        FIELD_SELECTOR,
        Flag("label-columns", "list", "Add a column for each of these labels.", short="L"),
        Flag("show-labels", "bool", "Add a column with all labels."),
        Flag("show-kind", "bool", "Put the type before each name."),
        Flag("sort-by", "string", "Sort by a JSONPath, such as .spec.nodeName."),
        Flag("template", "string", "The template for -o go-template or -o jsonpath."),
        NO_HEADERS,
        IGNORE_NOT_FOUND,
        WATCH,
        Flag("allow-missing-template-keys", "bool", "Let a JSONPath name fields that are missing.", default=True),
        Flag("chunk-size", "int", "Makes no difference here: a list comes whole.", default=500),
        *FILES,
        SHOW_MANAGED_FIELDS,
        *not_simulated("output-watch-events", "raw", "server-print", "subresource"),
        *not_simulated("watch-only"),
    ),
    examples=(
        "kubectl get pods -o wide",
        "kubectl get nodes --show-labels",
        "kubectl get pods --field-selector status.phase=Pending",
        "kubectl get nodes -o custom-columns=NAME:.metadata.name,TAINTS:.spec.taints",
    ),
)
