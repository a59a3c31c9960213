"""kubectl cordon"""

from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.cordoning import FLAGS, chosen_nodes, set_cordon
from scheduling.terminal.kubectl.writer import Writer


def run(call: Call) -> None:
    set_cordon(Writer(call), chosen_nodes(call), True)


VERB = Verb(
    "cordon",
    "Keep new pods off a node. Those already there stay.",
    run,
    usage="NODE...",
    flags=FLAGS,
    examples=("kubectl cordon node-1",),
)
