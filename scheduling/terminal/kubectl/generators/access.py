"""kubectl create serviceaccount, and the generators that are not simulated."""

from scheduling.engine.api.objects import Obj
from scheduling.engine.message import Message
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.generators.base import generator, new_object
from scheduling.terminal.kubectl.unavailable import NO_USERS, unavailable

FROM_A_FILE = Message("This kind does not affect where pods go. kubectl apply -f keeps such an object, inert.")


def _service_account(call: Call, name: str) -> Obj:
    return new_object("v1", "ServiceAccount", {"name": name})


VERBS = (
    generator(
        "serviceaccount",
        "Create a ServiceAccount.",
        _service_account,
        example="kubectl create serviceaccount robot",
        failed="failed to create serviceaccount: ",
        aliases=("sa",),
    ),
    *unavailable(FROM_A_FILE, "clusterrole", "clusterrolebinding", "ingress", "role", "rolebinding"),
    *unavailable(NO_USERS, "token"),
)
