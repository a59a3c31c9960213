"""kubectl uncordon"""

from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.cordoning import FLAGS, chosen_nodes, set_cordon
from scheduling.terminal.kubectl.writer import Writer


def run(call: Call) -> None:
    set_cordon(Writer(call), chosen_nodes(call), False)


VERB = Verb(
    "uncordon",
    "Let new pods onto a node again. None moves back by itself.",
    run,
    usage="NODE...",
    flags=FLAGS,
    examples=("kubectl uncordon node-1",),
)
