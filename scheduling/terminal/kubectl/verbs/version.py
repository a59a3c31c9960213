"""kubectl version"""

from scheduling.engine.controllers.kubelet.machine import KUBELET_VERSION as VERSION
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.printers import print_objects

KUSTOMIZE_VERSION = "v5.7.1"


def run(call: Call) -> None:
    if call.args:
        raise KubectlError(f"extra arguments: [{' '.join(call.args)}]")
    if call["output"] not in ("", "yaml", "json"):
        raise KubectlError("--output must be 'yaml' or 'json'")
    if call["output"]:
        major, minor, _ = VERSION.removeprefix("v").split(".")
        build = {"gitVersion": VERSION, "major": major, "minor": minor, "platform": "linux/amd64"}
        server = {} if call["client"] else {"serverVersion": build}
        print_objects(call, [{"clientVersion": build, "kustomizeVersion": KUSTOMIZE_VERSION, **server}])
        return
    call.out(f"Client Version: {VERSION}\nKustomize Version: {KUSTOMIZE_VERSION}")
    if not call["client"]:
        call.out(f"Server Version: {VERSION}")


VERB = Verb(
    "version",
    "Print the version of Kubernetes that is simulated.",
    run,
    flags=(
        Flag("client", "bool", "Leave out the server."),
        Flag("output", "string", "The format.", short="o", choices=("yaml", "json")),
    ),
)
