"""What `sim descheduler` does with a policy."""

from scheduling.engine.api.durations import duration_text
from scheduling.engine.controllers import descheduler
from scheduling.engine.descheduler.forecast import forecast
from scheduling.engine.descheduler.plugins import run_cycle
from scheduling.engine.message import Message
from scheduling.manifests.fields import FieldError
from scheduling.terminal.descheduler.offer import command_for
from scheduling.terminal.descheduler.reading import Reading, read_policy
from scheduling.terminal.invocation import Hint
from scheduling.terminal.sim.command import Request, SimError, text_of
from scheduling.terminal.untidy import repair_hints

PODS_NAMED = 5
LONGEST_INTERVAL = 365 * 86400


def preview(request: Request) -> None:
    reading, out = _read(request), request.call.out
    found = forecast(request.cluster, reading.policy)
    for plugin, finding in found.findings:
        out(f"{plugin}: {finding}" if plugin else str(finding))
    out("Would evict:" if found.moves else "Would evict nothing.")
    for move in found.moves:
        out(f"  {move.pod} ({move.plugin})\n    {move.why} {move.then}")
    if found.staying:
        out("Would leave:")
    for reason, pods in found.staying.items():
        more = f" and {len(pods) - PODS_NAMED} more" * (len(pods) > PODS_NAMED)
        out(f"  {', '.join(map(str, pods[:PODS_NAMED]))}{more}\n    {reason}")
    if found.moves:
        command = command_for("run", _file(request), reading.text)
        request.call.hints.append(Hint(Message("This was a preview: nothing changed."), Message("Run it"), command))


def run(request: Request) -> None:
    _cycle(request, _read(request))


def start(request: Request) -> None:
    interval = request.flags["interval"]
    if not 1 <= interval <= LONGEST_INTERVAL:
        raise SimError(f"--interval must be from 1s to {LONGEST_INTERVAL // 3600}h")
    reading = _read(request)
    descheduler.start(request.cluster, reading.text, reading.policy, round(interval))
    request.call.out(f"descheduler started: it runs now, and every {duration_text(round(interval))}")
    _cycle(request, reading)


def _cycle(request: Request, reading: Reading) -> None:
    cycle = run_cycle(request.cluster, reading.policy)
    for key, (pod, ground) in sorted(cycle.evicted.items()):
        request.call.out(f"{key} evicted from {pod['spec']['nodeName']} by {ground['plugin']}")
    if not cycle.evicted:
        command = command_for("preview", _file(request), reading.text)
        request.call.hints.append(Hint(Message("The descheduler evicted nothing."), Message("Show why"), command))


def _file(request: Request) -> str | None:
    return request.args[0] if request.args and request.args[0] != "-" else None


def _read(request: Request) -> Reading:
    """The policy of the operand or, without one, the policy that is running."""
    if not request.args:
        if schedule := descheduler.schedule_of(request.cluster):
            return Reading(schedule["policy"], schedule["text"], [], [])
        advice = Message("Name a policy's file, or pipe in a ready policy.")
        command = "sim descheduler policy balance | sim descheduler preview -"
        raise SimError("the descheduler is not running", Hint(advice, Message("Preview a ready policy"), command))
    text, name, hints = text_of(request), _file(request) or "STDIN", request.call.hints
    try:
        reading = read_policy(request.cluster, text)
    except FieldError as error:
        hints += repair_hints(request.cluster, text, _file(request))
        raise SimError(
            f"{name}: {error}", Hint(error.message) if isinstance(error.message, Message) else None
        ) from None
    for fault in reading.ignored:
        request.call.err(f"Warning: ignored in {name}: {fault}")
    for fault in reading.skipped:
        request.call.err(f"Warning: a whole profile of {name} is skipped: {fault}")
    return reading
