"""`sim import`"""

from dataclasses import replace

from scheduling.engine.api.kinds import kind_of
from scheduling.engine.api.objects import Key, dig
from scheduling.manifests.contents import check_size, is_scenario
from scheduling.manifests.yaml_text import YamlError, load_documents
from scheduling.terminal import kubectl
from scheduling.terminal.importing.reading import Dump, read_dump
from scheduling.terminal.importing.report import Outcome, Report
from scheduling.terminal.importing.restoring import restore
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.inputs import syntax_error
from scheduling.terminal.kubectl.manifest import STDIN
from scheduling.terminal.sim.command import Request, SimError, text_of
from scheduling.terminal.sim.whole_cluster import reset
from scheduling.terminal.untidy import SCENARIO, repair_hints


def import_file(request: Request) -> None:
    dump, report = _read(request), Report()
    if request.flags["replace"] and any(item.kind == "Node" for item in dump.items):
        reset(request)
    if dump.is_manifests:
        failed = _apply(request, dump, report)
    else:
        restore(request.cluster, dump, report)
        failed = bool(report.errors)
    report.show(request.call)
    if failed:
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
    return read_dump(file or STDIN, documents)


def _apply(request: Request, dump: Dump, report: Report) -> bool:
    """Plain manifests go through kubectl, for its very answers. Says whether any was refused."""
    cluster = request.cluster
    status = kubectl.main(replace(request.call, args=["apply", "-f", request.args[0]]))
    for item in dump.items:
        kind = kind_of(cluster.store, item.value)
        namespace = dig(item.value, "metadata", "namespace") or kubectl.current_namespace(cluster)
        name = dig(item.value, "metadata", "name")
        if kind and cluster.store.get(Key(kind.kind, str(namespace) if kind.namespaced else "", str(name))):
            report.count(item.kind, Outcome.SIMULATED if kind.simulated else Outcome.INERT)
        else:
            report.count(item.kind, Outcome.REFUSED)
    return status != 0
