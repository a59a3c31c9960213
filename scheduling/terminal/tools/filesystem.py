"""ls, cp, mv, rm, touch, tee and the editors."""

import posixpath

from scheduling.engine.message import Message
from scheduling.terminal.files import HOME, file_name, files_under, read_file, remove_file, write_file
from scheduling.terminal.invocation import EditRequest, Hint, Invocation
from scheduling.terminal.tools.options import Inputs, ToolError, parse_options, print_lines, whole_number

MISSING = "No such file or directory"
LOOKUP_COST = 500


def ls(call: Invocation) -> int:
    options = parse_options(call, "1Aahlrt")
    shown: list[str] = []
    status = 0
    for name in options.operands or ["."]:
        call.cluster.spend(LOOKUP_COST)
        folder = file_name(name).rstrip("/") + "/"
        if read_file(call.cluster, name) is not None:
            shown.append(_described(call, name, name, "l" in options))
        elif (inside := files_under(call.cluster, name)) or folder == "./":
            call.cluster.spend(20 * len(inside))
            entries = sorted({found.removeprefix(folder).split("/")[0] for found in inside})
            shown += [_described(call, folder + entry, entry, "l" in options) for entry in entries]
        else:
            call.err(f"ls: cannot access '{name}': {MISSING}")
            status = 2
    print_lines(call, shown[::-1] if "r" in options else shown)
    return status


def _described(call: Invocation, path: str, name: str, long: bool) -> str:
    if not long:
        return name
    text = read_file(call.cluster, path)
    call.cluster.spend(len(text or "") // 100)
    mode, size = ("drwxr-xr-x", 4096) if text is None else ("-rw-r--r--", len(text.encode()))
    return f"{mode} 1 root root {size:6} {name}"


def cp(call: Invocation) -> int:
    _copy(call, parse_options(call, "afpr").operands)
    return 0


def mv(call: Invocation) -> int:
    for source in _copy(call, parse_options(call, "f").operands):
        remove_file(call.cluster, source)
    return 0


def _copy(call: Invocation, operands: list[str]) -> list[str]:
    """Gives the names that were copied."""
    if len(operands) < 2:
        raise ToolError(
            f"missing destination file operand after '{operands[0]}'" if operands else "missing file operand"
        )
    *sources, target = operands
    is_folder = target.endswith("/") or file_name(target) == "." or bool(files_under(call.cluster, target))
    if len(sources) > 1 and not is_folder:
        raise ToolError(f"target '{target}' is not a directory")
    for source in sources:
        text = read_file(call.cluster, source)
        destination = posixpath.join(target, posixpath.basename(source)) if is_folder else target
        if text is None:
            raise ToolError(f"cannot stat '{source}': {MISSING}")
        if file_name(source) == file_name(destination):
            raise ToolError(f"'{source}' and '{destination}' are the same file")
        write_file(call.cluster, destination, text)
    return sources


def rm(call: Invocation) -> int:
    options = parse_options(call, "frR", force="f", recursive="r")
    if not options.operands and "f" not in options:
        raise ToolError("missing operand")
    status = 0
    for name in options.operands:
        call.cluster.spend(LOOKUP_COST)
        inside = files_under(call.cluster, name)
        if inside and ("r" in options or "R" in options):
            for found in inside:
                remove_file(call.cluster, found)
        elif read_file(call.cluster, name) is not None:
            remove_file(call.cluster, name)
        elif inside or "f" not in options:
            call.err(f"rm: cannot remove '{name}': {'Is a directory' if inside else MISSING}")
            status = 1
    return status


def touch(call: Invocation) -> int:
    names = parse_options(call, "").operands
    if not names:
        raise ToolError("missing file operand")
    for name in names:
        if read_file(call.cluster, name) is None:
            write_file(call.cluster, name, "")
    return 0


def tee(call: Invocation) -> int:
    options = parse_options(call, "a", append="a")
    for _, text in Inputs(call, [], "tee: {}"):
        for name in options.operands:
            if name != "/dev/null":
                kept = read_file(call.cluster, name) if "a" in options else ""
                call.hints += map(Hint, write_file(call.cluster, name, (kept or "") + text))
        call.out(text, end="")
    return 0


def edit(call: Invocation) -> int:
    operands = parse_options(call, "").operands
    lines = [whole_number(operand) for operand in operands if operand.startswith("+")]
    names = [operand for operand in operands if not operand.startswith("+")]
    if len(names) != 1:
        raise ToolError("name one file to edit, such as pod.yaml")
    file = None if names == ["-"] else file_name(names[0])
    text = read_file(call.cluster, file) if file else call.stdin
    call.edit = EditRequest(text or "", file=file, line=lines[0] if lines else None)
    return 0


def pwd(call: Invocation) -> int:
    call.out(HOME)
    return 0


def one_folder(call: Invocation) -> int:
    call.hints.append(Hint(Message("This terminal stays in one folder, so cd and mkdir do nothing.")))
    return 0
