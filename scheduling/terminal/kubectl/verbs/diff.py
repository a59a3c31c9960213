"""kubectl diff"""

from functools import partial

from scheduling.engine.api.managed.apply import CLIENT_SIDE
from scheduling.engine.api.objects import Obj, annotations_of, with_annotations
from scheduling.engine.api.patch import three_way_patch
from scheduling.engine.api.protocol import ApiRequest
from scheduling.engine.api.strategies import LAST_APPLIED, last_applied
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.kubectl import common_flags as flags
from scheduling.terminal.kubectl import server_side
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.flags import not_simulated
from scheduling.terminal.kubectl.manifest import Manifest
from scheduling.terminal.kubectl.printers.formats import as_shown
from scheduling.terminal.kubectl.refusals import attempt
from scheduling.terminal.kubectl.selection import manifests_to
from scheduling.terminal.tools.diff import unified

DIFFERS, FAILED = 1, 2


def run(call: Call) -> None:
    call.failure_status = FAILED
    server_side.check_flags(call)
    differences = {}
    for manifest in manifests_to(call, "diff"):
        live = call.client.find(manifest.key)
        with attempt(call, manifest.obj, manifest.origin):
            old, new = (dump_yaml(as_shown(call, obj)) if obj else "" for obj in (live, _merged(call, manifest, live)))
            if old != new:
                kind, key = manifest.kind, manifest.key
                name = f"{kind.api_version.replace('/', '.')}.{kind.kind}.{key.namespace}.{key.name}"
                paths = f"/tmp/LIVE/{name}", f"/tmp/MERGED/{name}"
                differences[name] = f"diff -u -N {' '.join(paths)}\n" + unified(
                    call.cluster, paths[0], old, paths[1], new
                )
    if differences and not call.errors:
        call.out("".join(differences[name] for name in sorted(differences)), end="")
        call.status = DIFFERS


def _merged(call: Call, manifest: Manifest, live: Obj | None) -> Obj:
    """What applying would make, except that the record of the last apply stays as it is."""
    if call["server-side"]:
        return call.client.send(server_side.request_for(call, manifest)._replace(dry_run=True))
    manager = call["field-manager"] or CLIENT_SIDE.name
    write = partial(ApiRequest, key=manifest.key, field_validation="Strict", dry_run=True, field_manager=manager)
    if live is None:
        return call.client.send(write("create", body=manifest.obj))
    recorded = {key: text for key, text in annotations_of(live).items() if key == LAST_APPLIED}
    patch = three_way_patch(last_applied(live), with_annotations(manifest.obj, recorded), live)
    return call.client.send(write("patch", body=patch)) if patch else live


VERB = Verb(
    "diff",
    "Show what applying a file would change.",
    run,
    usage="-f FILE",
    flags=(
        *flags.FILES,
        flags.SELECTOR,
        *server_side.FLAGS,
        flags.FIELD_MANAGER,
        flags.SHOW_MANAGED_FIELDS,
        *not_simulated("prune"),
    ),
    examples=("kubectl diff -f web.yaml",),
)
