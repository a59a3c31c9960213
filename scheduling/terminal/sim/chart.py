"""`sim chart`: show or hide the board's chart, or print its numbers."""

from scheduling.engine import trends
from scheduling.engine.api.durations import duration_text
from scheduling.terminal.kubectl.printers.layout import table
from scheduling.terminal.sim.command import Command, Operand, Request


def run(request: Request) -> None:
    cluster = request.cluster
    if request.args:
        trends.ask_for_chart(cluster, request.args[0] == "on")
    elif found := {name: dict(samples) for name, samples in trends.trends(cluster).items()}:
        rows: list[list[object]] = [["TIME", *map(str.upper, found)]]
        counts: dict[str, int] = {}
        for at in sorted({at for samples in found.values() for at in samples}):
            counts |= {name: samples[at] for name, samples in found.items() if at in samples}
            rows.append([duration_text(at), *(counts.get(name, "") for name in found)])
        request.call.out(table(rows))
    else:
        request.call.err("Nothing is charted. Start with: sim chart on")


COMMANDS = (
    Command(
        ("chart",),
        "Print replicas, nodes and Pending pods over time, or turn their chart on or off",
        run,
        (Operand("STATE", choices=("on", "off"), optional=True),),
    ),
)
