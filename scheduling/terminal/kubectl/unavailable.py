"""Real commands that cannot work in a simulator, and why."""

from scheduling.engine.message import Message
from scheduling.terminal.kubectl.call import Verb

NO_CONTAINERS = Message(
    "Pods are only placed here: no container runs. kubectl describe pod shows a pod's state and events."
)
NO_NETWORK = Message("The simulated cluster has no network and no address, so there is nothing to connect to.")
NO_USERS = Message("There are no users or permissions here: you may do everything.")
NO_METRICS = Message(
    "No container runs, so nothing uses CPU or memory. The scheduler goes by requests: see kubectl describe node."
)
NO_TOOLS = Message("This needs programs on your own computer. Run it there, and paste the YAML that it prints.")


def unavailable(reason: Message, *names: str) -> tuple[Verb, ...]:
    return tuple(Verb(name, "Not simulated.", unavailable=reason) for name in names)


UNAVAILABLE = (
    *unavailable(NO_CONTAINERS, "attach", "cp", "debug", "exec", "logs"),
    *unavailable(NO_NETWORK, "port-forward", "proxy"),
    *unavailable(NO_USERS, "auth", "certificate"),
    *unavailable(NO_METRICS, "autoscale", "top"),
    *unavailable(NO_TOOLS, "kustomize", "plugin"),
    *unavailable(Message("Use kubectl apply --dry-run=server -o yaml to see what a file would make."), "diff"),
    *unavailable(Message("Tab completes commands here already."), "completion"),
)
