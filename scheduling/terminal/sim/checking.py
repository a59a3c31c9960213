"""`sim check`: print how many more replicas fit, and what losing each node or zone would do."""

import json

from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.sim.command import Command, Request


def run_check(request: Request) -> None:
    from scheduling.engine.survival.report import WORK_WHILE_SOMEONE_WAITS, check
    from scheduling.terminal.survival_text import report_json, report_text

    request.cluster.settle()
    report = check(request.cluster, WORK_WHILE_SOMEONE_WAITS)
    request.cluster.spend(report.spent)
    request.call.out(json.dumps(report_json(report), indent=2) if request.flags["json"] else report_text(report))


COMMANDS = (
    Command(
        ("check",),
        "Say how many more replicas fit, and what losing each node or zone would do",
        run_check,
        flags=(Flag("json", "bool", "Print JSON"),),
    ),
)
