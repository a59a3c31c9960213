"""`sim descheduler`. What reads or runs a policy is loaded on use, as most scenarios have none."""

from collections.abc import Callable

from scheduling.engine.api.durations import duration_text
from scheduling.engine.controllers import descheduler
from scheduling.terminal.descheduler.ready import READY, ready_policy
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.sim.command import Command, Operand, Request, SimError

FILE = (Operand("FILE", optional=True),)
DEFAULT_INTERVAL = 300  # the Helm chart's


def _verb(name: str) -> Callable[[Request], None]:
    def run(request: Request) -> None:
        from scheduling.terminal.descheduler import verbs

        getattr(verbs, name)(request)

    return run


def policy(request: Request) -> None:
    request.call.out(ready_policy(request.args[0]), end="")


def show(request: Request) -> None:
    schedule = descheduler.schedule_of(request.cluster)
    if schedule is None:
        raise SimError("the descheduler is not running")
    wait = descheduler.next_cycle(schedule, request.cluster.now) - request.cluster.now
    request.call.out(f"# It runs every {duration_text(schedule['interval'])}, next in {duration_text(wait)}.")
    request.call.out(schedule["text"], end="")


def stop(request: Request) -> None:
    request.call.out("descheduler stopped" if descheduler.schedule_of(request.cluster) else "descheduler not running")
    descheduler.stop(request.cluster)


COMMANDS = (
    Command(
        ("descheduler", "policy"), "Print a ready DeschedulerPolicy", policy, (Operand("NAME", choices=tuple(READY)),)
    ),
    Command(("descheduler", "preview"), "Say what a DeschedulerPolicy would evict, and why", _verb("preview"), FILE),
    Command(("descheduler", "run"), "Run a DeschedulerPolicy once, from a file, or - for a pipe", _verb("run"), FILE),
    Command(
        ("descheduler", "start"),
        "Run a DeschedulerPolicy now and at an interval",
        _verb("start"),
        FILE,
        (Flag("interval", "duration", "The time between runs, such as 30s or 5m", default=DEFAULT_INTERVAL),),
    ),
    Command(("descheduler", "show"), "Print the policy that runs at an interval", show),
    Command(("descheduler", "stop"), "Stop running it at an interval", stop),
)
