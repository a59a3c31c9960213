"""kubectl describe"""

from collections import defaultdict

from scheduling.engine.api.objects import Key, Obj, key_of
from scheduling.engine.events import events
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.common_flags import ALL_NAMESPACES, FILES, SELECTOR
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.listing import list_objects
from scheduling.terminal.kubectl.printers.common import no_type_given, nothing_found
from scheduling.terminal.kubectl.printers.events import subject_key
from scheduling.terminal.kubectl.selection import select


def run(call: Call) -> None:
    from scheduling.terminal.kubectl.describers import describe  # many modules, for one verb
    from scheduling.terminal.kubectl.describers.parts import event_lines

    if not call.args and not call["filename"]:
        raise KubectlError(no_type_given("describe"))
    objects = _objects(call)
    if not objects:
        if not call.errors:
            call.err(nothing_found("resources", call.scope))
        return
    about: defaultdict[Key, list[Obj]] = defaultdict(list)
    for event in events(call.cluster):
        about[subject_key(event)].append(event)
    texts = []
    for obj in objects:
        own = [event for event in about[key_of(obj)] if _concerns(event, obj)]
        texts.append(describe(call.cluster, obj, event_lines(own, call.cluster.now) if call["show-events"] else ()))
    call.out("\n\n\n".join(texts))


def _objects(call: Call) -> list[Obj]:
    """`TYPE NAME` falls back on the objects whose names start with NAME."""
    found = select(call, list_all=True)
    if found.objects or not found.single or len(call.args) != 2:
        return found.objects
    prefixed = [obj for obj in list_objects(call, found.kinds[0]) if obj["metadata"]["name"].startswith(call.args[1])]
    if prefixed:
        call.errors.clear()
    return prefixed


def _concerns(event: Obj, obj: Obj) -> bool:
    """Not an earlier object of the same name. Kubelets give a node's name as its uid."""
    meta = obj["metadata"]
    return event["involvedObject"].get("uid") in (None, meta.get("uid"), meta["name"])


VERB = Verb(
    "describe",
    "Show objects in detail, with their recent Events.",
    run,
    usage="TYPE [NAME or its beginning] | TYPE/NAME",
    flags=(
        ALL_NAMESPACES,
        SELECTOR,
        Flag("show-events", "bool", "End each description with its Events.", default=True),
        *FILES,
        *not_simulated("chunk-size"),
    ),
    examples=("kubectl describe node node-1", "kubectl describe pod web", "kubectl describe nodes | grep Taints"),
)
