"""`sim scheduler`: the KubeSchedulerConfiguration, whole or one setting at a time, and stopping the scheduler."""

from scheduling.engine import control_plane
from scheduling.engine.api.objects import Obj, clone
from scheduling.engine.controllers.cluster_autoscaler.state import request_scan
from scheduling.engine.message import Message
from scheduling.engine.scheduler.config import get_config, set_config
from scheduling.engine.scheduler.config_checks import HEADER
from scheduling.engine.scheduler.config_startup import check_startup
from scheduling.engine.scheduler.config_versions import converted, is_current, version_error
from scheduling.engine.scheduler.plugins import WEIGHTS
from scheduling.engine.scheduler.plugins.node_resources_fit import STRATEGIES
from scheduling.engine.scheduler.shape import DEFAULT_SCHEDULER
from scheduling.manifests.yaml_text import YamlError, dump_yaml, load_documents
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.flags import Flag, parse_int
from scheduling.terminal.scheduler_offer import load_offer
from scheduling.terminal.sim.command import Command, Operand, Request, SimError, pairs, text_of

PROFILE = Flag("profile", "string", "The schedulerName of the profile to change or add", default=DEFAULT_SCHEDULER)
RATIO = "RequestedToCapacityRatio"


def show(request: Request) -> None:
    request.call.out(dump_yaml(HEADER | {"profiles": _profiles(request)}), end="")
    _warn_if_unstartable(request)


def load(request: Request) -> None:
    name = request.args[0]
    fields = _configuration_in(name, text_of(request))
    if request.flags["convert"]:
        fields, left_out = converted(fields)
        if left_out:
            gone = Message("These no longer exist, and were left out: %(names)s.", names=", ".join(left_out))
            request.call.hints.append(Hint(gone))
    elif not is_current(fields):
        raise SimError(version_error(fields), load_offer(fields, None if name == "-" else name))
    _store(request, fields, must_start=True)


def _configuration_in(name: str, text: str) -> Obj:
    try:
        documents = load_documents(text)
    except YamlError as error:
        raise SimError(f"error parsing {name}: {error}") from None
    for document in documents:
        if isinstance(document.value, dict) and document.value.get("kind", HEADER["kind"]) == HEADER["kind"]:
            for key, line in document.duplicates:
                raise SimError(f'error parsing {name}: line {line}: key "{key}" already set in map')
            return document.value
    raise SimError(f"{name} holds no {HEADER['kind']}")


def strategy(request: Request) -> None:
    scoring: Obj = {"type": request.args[0]}
    if weights := _numbers(request.flags["resource"], "NAME=WEIGHT"):
        scoring["resources"] = [{"name": name, "weight": weight} for name, weight in weights.items()]
    if scoring["type"] == RATIO:
        points = _numbers(request.flags["shape"] or ["0=0", "100=10"], "UTILIZATION=SCORE")
        shape = [{"utilization": _number(utilization), "score": score} for utilization, score in points.items()]
        scoring["requestedToCapacityRatio"] = {"shape": shape}
    elif request.flags["shape"]:
        raise SimError(f"--shape is only for {RATIO}")
    profiles = _profiles(request)
    settings = _entry(profiles, "schedulerName", request.flags["profile"]).setdefault("pluginConfig", [])
    _entry(settings, "name", "NodeResourcesFit").setdefault("args", {})["scoringStrategy"] = scoring
    _store(request, {"profiles": profiles})


def weight(request: Request) -> None:
    profiles = _profiles(request)
    profile = _entry(profiles, "schedulerName", request.flags["profile"])
    score = profile.setdefault("plugins", {}).setdefault("score", {})
    scorers = [plugin.name for plugin in WEIGHTS]
    for name, value in _numbers(request.args, "PLUGIN=WEIGHT").items():
        if name not in scorers:
            raise SimError(f'"{name}" is not one of {", ".join(scorers)}')
        for side in ("enabled", "disabled"):
            score[side] = [entry for entry in score.get(side, ()) if entry["name"] != name]
        # In a configuration, a weight of 0 means 1.
        score["enabled" if value else "disabled"].append({"name": name, "weight": value or None})
    profile["plugins"]["score"] = {side: entries for side, entries in score.items() if entries}
    _store(request, {"profiles": profiles})


def reset(request: Request) -> None:
    _store(request, {})


def stop(request: Request) -> None:
    control_plane.stop(request.cluster)


def start(request: Request) -> None:
    control_plane.start(request.cluster)


def _profiles(request: Request) -> list[Obj]:
    stored = clone(get_config(request.cluster).get("profiles") or [{}])
    return [{"schedulerName": DEFAULT_SCHEDULER, **profile} for profile in stored]


def _entry(entries: list[Obj], field: str, name: str) -> Obj:
    """The entry of that name, added if there is none."""
    if all(entry[field] != name for entry in entries):
        entries.append({field: name})
    return next(entry for entry in entries if entry[field] == name)


def _store(request: Request, fields: Obj, must_start: bool = False) -> None:
    """One setting may be changed even in a saved configuration that the real scheduler would refuse."""
    try:
        request.call.hints += map(Hint, set_config(request.cluster, fields, must_start=must_start))
        request_scan(request.cluster)  # the cluster autoscaler runs the same filters
    except ValueError as error:
        raise SimError(str(error)) from None
    _warn_if_unstartable(request)


def _warn_if_unstartable(request: Request) -> None:
    try:
        check_startup({"profiles": _profiles(request)})
    except ValueError as error:
        warning = Message("A real kube-scheduler would not start with this: %(problem)s", problem=str(error))
        request.call.hints.append(Hint(warning))


def _numbers(texts: list[str], form: str) -> dict[str, int]:
    return {name: _number(text) for name, text in pairs(texts, form).items()}


def _number(text: str) -> int:
    try:
        return parse_int(text)
    except ValueError:
        raise SimError(f'"{text}" is not a whole number') from None


COMMANDS = (
    Command(("scheduler", "show"), "Print the scheduler's configuration", show),
    Command(
        ("scheduler", "load"),
        "Use a KubeSchedulerConfiguration from a file, or - for a pipe",
        load,
        (Operand("FILE"),),
        (Flag("convert", "bool", "Convert an older apiVersion to v1 first"),),
    ),
    Command(
        ("scheduler", "strategy"),
        "Choose how NodeResourcesFit scores: spread pods out, or pack them",
        strategy,
        (Operand("STRATEGY", choices=tuple(STRATEGIES)),),
        (
            Flag("resource", "list", "The resources to score, with weights, such as cpu=2,memory=1"),
            Flag("shape", "list", f"For {RATIO}: UTILIZATION=SCORE points; 0=0,100=10 if not given"),
            PROFILE,
        ),
    ),
    Command(
        ("scheduler", "weight"),
        "Set the weights of score plugins; 0 turns one off",
        weight,
        (Operand("PLUGIN=WEIGHT", repeats=True),),
        (PROFILE,),
    ),
    Command(("scheduler", "stop"), "Stop the scheduler: new pods stay Pending, unless they are bound by hand", stop),
    Command(("scheduler", "start"), "Start the scheduler again", start),
    Command(("scheduler", "reset"), "Go back to the default scheduler", reset),
)
