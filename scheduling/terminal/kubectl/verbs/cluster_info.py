"""kubectl cluster-info"""

from scheduling.engine.message import Message
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.context import SERVER
from scheduling.terminal.kubectl.unavailable import NO_NETWORK, unavailable


def run(call: Call) -> None:
    call.out(f"Kubernetes control plane is running at {SERVER}\n")
    call.out("To further debug and diagnose cluster problems, use 'kubectl cluster-info dump'.")
    call.hint(Hint(NO_NETWORK))


VERB = Verb(
    "cluster-info",
    "Say where the control plane runs.",
    run,
    subverbs=unavailable(Message("Use kubectl get nodes,pods -A -o yaml to see the cluster's state."), "dump"),
)
