"""The formats of `-o`, other than the tables of `kubectl get`."""

from collections.abc import Callable
from functools import partial

from scheduling.engine.api.go_format import go_json, go_source, go_text
from scheduling.engine.api.jsonpath import JsonPath
from scheduling.engine.api.jsonpath_syntax import JsonPathError
from scheduling.engine.api.managed.owners import without_owners
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.tables.cells import NONE, UNKNOWN, joined
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.files import read_file
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.printers.go_template import GoTemplate
from scheduling.terminal.kubectl.printers.layout import table

# Takes the objects, and whether they are shown as one List.
Printer = Callable[[list[Obj], bool], str]

GO_TEMPLATES = ("go-template", "go-template-file", "template", "templatefile")
FORMATS = ("json", "jsonpath", "jsonpath-as-json", "jsonpath-file", "name", "yaml", *GO_TEMPLATES)
FORMATS_OF_GET = (*FORMATS, "custom-columns", "custom-columns-file", "wide")


def print_objects(call: Call, objects: list[Obj], single: bool = True) -> None:
    """Print as `call["output"]` asks: each object by itself, or else all in one List."""
    if text := object_printer(call)(objects, not single):
        call.out(text, end="")


def output_format(call: Call) -> str:
    """The format that -o asks for. --template alone means a Go template."""
    return call["output"] or ("go-template" if call["template"] else "")


def object_printer(call: Call) -> Printer:
    """The printer for -o. It raises KubectlError for a wrong one, so a verb calls it before changing anything."""
    output = output_format(call)
    name, _, argument = output.partition("=")
    argument = call["template"] or argument
    allowed = FORMATS_OF_GET if call.verb.name == "get" else FORMATS
    plain = {"yaml": _yaml, "json": _json, "name": _names}
    if output.lower() in plain:
        return lambda objects, listed: plain[output.lower()]([as_shown(call, obj) for obj in objects], listed)
    if name not in allowed or name in (*plain, "wide"):
        raise KubectlError(
            f"unable to match a printer suitable for the output format {quoted(output)}, "
            f"allowed formats are: {','.join(sorted(allowed))}"
        )
    if name.startswith("custom-columns"):
        return partial(_custom_columns, call, _column_paths(call, name, argument))
    if not argument:
        raise KubectlError("template format specified but no template given")
    template = _file(call, argument, "error reading --template") if name.endswith("file") else argument
    if name in GO_TEMPLATES:
        render = GoTemplate(call.cluster, template).render
        return lambda objects, listed: "".join(map(render, _documents(objects, listed)))
    try:
        path = JsonPath(template, call.cluster.spend, allow_missing=call.given.get("allow-missing-template-keys", True))
    except JsonPathError as error:
        raise KubectlError(f"error parsing jsonpath {template}, {error}") from None
    return partial(_jsonpath, path, template, name == "jsonpath-as-json")


def as_shown(call: Call, obj: Obj) -> Obj:
    return obj if call["show-managed-fields"] else without_owners(obj)


def qualified_kind(obj: Obj) -> str:
    """An object's kind with its group: `pod` or `deployment.apps`."""
    group = obj["apiVersion"].rpartition("/")[0]
    return obj["kind"].lower() + (f".{group}" if group else "")


def as_list(objects: list[Obj]) -> Obj:
    return {"apiVersion": "v1", "items": objects, "kind": "List", "metadata": {"resourceVersion": ""}}


def _documents(objects: list[Obj], listed: bool) -> list[Obj]:
    return [as_list(objects)] if listed else objects


def _yaml(objects: list[Obj], listed: bool) -> str:
    return "---\n".join(map(dump_yaml, _documents(objects, listed)))


def _json(objects: list[Obj], listed: bool) -> str:
    return "".join(go_json(document, indent=4) + "\n" for document in _documents(objects, listed))


def _names(objects: list[Obj], listed: bool) -> str:
    return "".join(f"{qualified_kind(obj)}/{dig(obj, 'metadata', 'name', default=UNKNOWN)}\n" for obj in objects)


def _jsonpath(path: JsonPath, template: str, as_json: bool, objects: list[Obj], listed: bool) -> str:
    text = ""
    for document in _documents(objects, listed):
        try:
            if as_json:
                indented = partial(go_json, indent=4)
                text += "".join(path.text(result, indented) + "\n" for result in path.results(document))
            else:
                text += path.render(document)
        except JsonPathError as error:
            raise KubectlError(
                f"error executing jsonpath {quoted(template)}: Error executing template: {error}. "
                f"Printing more information for debugging the template:\n\ttemplate was:\n\t\t{template}\n"
                f"\tobject given to jsonpath engine was:\n\t\t{go_source(document)}\n\n"
            ) from None
    return text


def _file(call: Call, name: str, doing: str) -> str:
    text = read_file(call.cluster, name)
    if text is None:
        raise KubectlError(f"{doing} {name}, open {name}: no such file or directory")
    return text


def _column_paths(call: Call, format_: str, spec: str) -> list[tuple[str, JsonPath]]:
    if not spec:
        raise KubectlError("custom-columns format specified but no custom columns given")
    if format_ == "custom-columns":
        columns = [part.split(":", 1) for part in spec.split(",")]
        if wrong := next((column for column in columns if len(column) != 2), None):
            raise KubectlError(f"unexpected custom-columns spec: {wrong[0]}, expected <header>:<json-path-expr>")
    else:
        headers, paths, *_ = [line.split() for line in (_file(call, spec, "error reading template") + "\n").split("\n")]
        if len(headers) != len(paths):
            raise KubectlError(
                f"number of headers ({len(headers)}) and field specifications ({len(paths)}) don't match"
            )
        columns = [list(column) for column in zip(headers, paths, strict=True)]
    try:
        return [(header, JsonPath.relaxed(path, call.cluster.spend)) for header, path in columns]
    except JsonPathError as error:
        raise KubectlError(str(error)) from None


def _custom_columns(call: Call, columns: list[tuple[str, JsonPath]], objects: list[Obj], listed: bool) -> str:
    rows = [] if call["no-headers"] else [[header for header, _ in columns]]
    try:
        rows += [[_cell(path, obj) for _, path in columns] for obj in objects]
    except JsonPathError as error:
        raise KubectlError(str(error)) from None
    call.cluster.spend(len(rows) * len(columns))
    return table(rows) + "\n" if rows else ""


def _cell(path: JsonPath, obj: Obj) -> str:
    values = path.values(obj)
    return joined((path.text(value, go_text) for value in values), empty="" if values else NONE)
