"""`sim scheduler`: the KubeSchedulerConfiguration, whole or one setting at a time."""

from scheduling.engine.api.objects import Obj, clone
from scheduling.engine.scheduler.config import get_config, set_config
from scheduling.engine.scheduler.plugins import WEIGHTS
from scheduling.engine.scheduler.plugins.node_resources_fit import STRATEGIES
from scheduling.engine.scheduler.shape import DEFAULT_SCHEDULER
from scheduling.manifests.yaml_text import YamlError, dump_yaml, load_one
from scheduling.terminal.invocation import Hint
from scheduling.terminal.kubectl.flags import Flag, parse_int
from scheduling.terminal.sim.command import Command, Operand, Request, SimError, pairs, text_of

HEADER = {"apiVersion": "kubescheduler.config.k8s.io/v1", "kind": "KubeSchedulerConfiguration"}
PROFILE = Flag("profile", "string", "The schedulerName of the profile to change or add", default=DEFAULT_SCHEDULER)
RATIO = "RequestedToCapacityRatio"


def show(request: Request) -> None:
    request.call.out(dump_yaml(HEADER | {"profiles": _profiles(request)}), end="")


def load(request: Request) -> None:
    name = request.args[0]
    try:
        fields = load_one(text_of(request))
    except YamlError as error:
        raise SimError(f"error parsing {name}: {error}") from None
    if not isinstance(fields, dict) or fields.get("kind", HEADER["kind"]) != HEADER["kind"]:
        raise SimError(f"{name} holds no {HEADER['kind']}")
    _store(request, fields)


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


def _profiles(request: Request) -> list[Obj]:
    stored = clone(get_config(request.cluster).get("profiles") or [{}])
    return [{"schedulerName": DEFAULT_SCHEDULER, **profile} for profile in stored]


def _entry(entries: list[Obj], field: str, name: str) -> Obj:
    """The entry of that name, added if there is none."""
    if all(entry[field] != name for entry in entries):
        entries.append({field: name})
    return next(entry for entry in entries if entry[field] == name)


def _store(request: Request, fields: Obj) -> None:
    try:
        request.call.hints += map(Hint, set_config(request.cluster, fields))
    except ValueError as error:
        raise SimError(str(error)) from None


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
        ("scheduler", "load"), "Use a KubeSchedulerConfiguration from a file, or - for a pipe", load, (Operand("FILE"),)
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
    Command(("scheduler", "reset"), "Go back to the default scheduler", reset),
)
