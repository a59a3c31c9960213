"""Real commands that cannot work in a simulator, and why."""

from scheduling.engine.message import Message
from scheduling.terminal.kubectl.call import Verb
from scheduling.terminal.kubectl.common_flags import NO_KUSTOMIZE

NO_CONTAINERS = Message(
    "No real program runs in a container here. kubectl logs and kubectl describe pod show what is known of it."
)
NO_NETWORK = Message("The simulated cluster has no network and no address, so there is nothing to connect to.")
NO_USERS = Message("There are no users or permissions here: you may do everything.")


def unavailable(reason: Message, *names: str) -> tuple[Verb, ...]:
    return tuple(Verb(name, "Not simulated.", unavailable=reason) for name in names)


UNAVAILABLE = (
    *unavailable(NO_CONTAINERS, "attach", "cp", "debug"),
    *unavailable(NO_NETWORK, "port-forward", "proxy"),
    *unavailable(NO_USERS, "auth", "certificate"),
    *unavailable(NO_KUSTOMIZE, "kustomize"),
    *unavailable(Message("Plugins are programs on your own computer, which this terminal cannot reach."), "plugin"),
)
