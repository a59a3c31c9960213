"""Plain manifests go through kubectl apply, for its very answers."""

from scheduling.terminal.importing.reading import Item
from scheduling.terminal.importing.report import Outcome, Report
from scheduling.terminal.invocation import Invocation
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.dispatch import exit_status
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Parsed
from scheduling.terminal.kubectl.manifest import check_header, decode
from scheduling.terminal.kubectl.verbs.apply import VERB, apply_one
from scheduling.terminal.kubectl.writer import Writer


def apply_all(invocation: Invocation, items: list[Item], report: Report) -> int:
    """Returns kubectl's exit status."""
    call = Call(invocation, "kubectl apply", VERB, Parsed({}, [], None))
    writer = Writer(call)

    def apply_each() -> None:
        for item in items:
            report.count(item.kind, _apply(writer, item))
            call.cluster.settle()

    return exit_status(call, apply_each)


def _apply(writer: Writer, item: Item) -> Outcome:
    try:
        check_header(writer.call, item.value, item.origin)
        manifest = decode(writer.call, item.value, item.origin)
    except KubectlError as error:
        writer.call.fail(error)
        return Outcome.REFUSED
    if not (applied := apply_one(writer, manifest)):
        return Outcome.REFUSED
    writer.done(*applied)
    return Outcome.SIMULATED if manifest.kind.simulated else Outcome.INERT
