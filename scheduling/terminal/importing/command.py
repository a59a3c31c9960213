"""`sim import`"""

from itertools import islice

from scheduling.engine.message import Message
from scheduling.manifests.contents import check_size, is_scenario, pod_fragment
from scheduling.manifests.yaml_text import YamlError, load_documents
from scheduling.terminal.importing.applying import apply_all
from scheduling.terminal.importing.reading import Dump, read_dump
from scheduling.terminal.importing.report import MOST_NAMED, Report
from scheduling.terminal.importing.restoring import restore
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.inputs import repeated_keys, syntax_error
from scheduling.terminal.kubectl.manifest import STDIN
from scheduling.terminal.sim.command import Request, SimError, text_of
from scheduling.terminal.sim.whole_cluster import reset
from scheduling.terminal.untidy import SCENARIO, fragment_hint, repair_hints


def import_file(request: Request) -> None:
    dump, report = _read(request), Report()
    if request.flags["replace"] and any(item.kind == "Node" for item in dump.items + dump.manifests):
        reset(request)
    if dump.items or dump.scheduler:
        restore(request.cluster, dump, report)
        request.cluster.settle()
    status = apply_all(request.call, dump.manifests, report)
    report.show(request.call)
    if status or report.errors:
        raise SimError("not everything could be imported")


def _read(request: Request) -> Dump:
    cluster, text = request.cluster, text_of(request)
    file = None if request.args[0] == "-" else request.args[0]
    check_size(text, cluster.limits)
    if not request.flags["as-is"] and (hints := repair_hints(cluster, text, file)):
        request.call.hints += hints
        raise SimError("the text looks damaged, so nothing was imported; --as-is imports it anyway")
    cluster.spend(len(text))
    try:
        documents = load_documents(text)
    except YamlError as error:
        refusal = syntax_error(file or STDIN, error)
        raise SimError(refusal.message, *refusal.hints) from None
    if documents and is_scenario(documents[0].value):
        raise SimError("a scenario file cannot be added to a cluster", Hint(SCENARIO))
    if len(documents) == 1 and pod_fragment(documents[0].value):
        raise SimError("a piece of a pod cannot be imported by itself", fragment_hint(text, file))
    request.call.hints += islice((hint for document in documents for hint in repeated_keys(document)), MOST_NAMED)
    dump = read_dump(file or STDIN, documents)
    if not (dump.items or dump.manifests or dump.scheduler):
        raise SimError("no objects to import", Hint(Message("The text holds no Kubernetes objects.")))
    return dump
