"""What keeps kube-scheduler 1.34 from starting, in a configuration that the simulator could still follow."""

from collections.abc import Hashable, Iterable, Iterator

from scheduling.engine.api.durations import parse_duration
from scheduling.engine.api.matching import INTEGER, PREFERRED, REQUIRED
from scheduling.engine.api.names import check_label_key, check_label_value
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.validation.containers import is_extended
from scheduling.engine.scheduler.config_checks import HEADER, INT32, checked_config
from scheduling.engine.scheduler.config_forms import checked
from scheduling.engine.scheduler.config_points import EXTENDED_BY, RETIRED_PLUGINS, running_at, score_weights
from scheduling.engine.scheduler.profile import PREEMPTION

Problems = Iterator[str]

POSITIVE = range(1, 2**31)
TLS = {"insecure": bool} | dict.fromkeys(
    ("serverName", "certFile", "keyFile", "caFile", "certData", "keyData", "caData"), str
)
EXTENDER = {
    **dict.fromkeys(("urlPrefix", "filterVerb", "preemptVerb", "prioritizeVerb", "bindVerb", "httpTimeout"), str),
    **dict.fromkeys(("enableHTTPS", "nodeCacheCapable", "ignorable"), bool),
    "weight": int,
    "tlsConfig": TLS,
    "managedResources": [{"name": str, "ignoredByScheduler": bool}],
}
LEASE_TIMES = {"leaseDuration": 15, "renewDeadline": 10, "retryPeriod": 2}
PROCESS = {
    **dict.fromkeys(("enableProfiling", "enableContentionProfiling", "delayCacheUntilActive"), bool),
    **dict.fromkeys(("parallelism", "podInitialBackoffSeconds", "podMaxBackoffSeconds"), POSITIVE),
    "clientConnection": {
        **dict.fromkeys(("kubeconfig", "acceptContentTypes", "contentType"), str),
        "qps": float,
        "burst": range(INT32.stop),
    },
    "leaderElection": {
        **dict.fromkeys((*LEASE_TIMES, "resourceLock", "resourceName", "resourceNamespace"), str),
        "leaderElect": bool,
    },
    "extenders": [EXTENDER],
}


def check_startup(fields: Obj) -> None:
    """Refuse a configuration with which kube-scheduler would exit. Raises ValueError, naming the field."""
    profiles = checked_config(fields)[0].get("profiles", [])
    process = checked({field: fields.get(field) for field in PROCESS}, PROCESS, "scheduler")
    for problem in [*_process_problems(process), *_profiles_problems(profiles)]:
        raise ValueError(f"scheduler.{problem}")


def _process_problems(config: Obj) -> Problems:
    if config.get("podMaxBackoffSeconds", 10) < config.get("podInitialBackoffSeconds", 1):
        yield "podMaxBackoffSeconds: must be at least podInitialBackoffSeconds"
    election = config.get("leaderElection", {})
    times = {
        field: _seconds(election.get(field, "0"), f"leaderElection.{field}") or default
        for field, default in LEASE_TIMES.items()
    }
    if election.get("leaderElect", True):
        yield from (f"leaderElection.{field}: must be greater than zero" for field in times if times[field] < 0)
        if times["leaseDuration"] <= times["renewDeadline"]:
            yield "leaderElection.leaseDuration: must be greater than renewDeadline"
        if election.get("resourceLock", "") not in ("", "leases"):
            yield 'leaderElection.resourceLock: must be "leases"'
    yield from _extender_problems(config.get("extenders", []))


def _extender_problems(extenders: list[Obj]) -> Problems:
    resources = []
    for index, extender in enumerate(extenders):
        _seconds(extender.get("httpTimeout", "0"), f"extenders[{index}].httpTimeout")
        if extender.get("prioritizeVerb") and extender.get("weight", 0) <= 0:
            yield f"extenders[{index}].weight: must be greater than zero, as there is a prioritizeVerb"
        for name in (resource.get("name", "") for resource in extender.get("managedResources", ())):
            resources.append(name)
            if not is_extended(name) or check_label_key(f"requests.{name}"):
                yield f'extenders[{index}].managedResources: "{name}" is no extended resource name'
    yield from _repeats(resources, "extenders: the managed resource")
    if sum(bool(extender.get("bindVerb")) for extender in extenders) > 1:
        yield "extenders: only one extender can implement bind"


def _profiles_problems(profiles: list[Obj]) -> Problems:
    def queue_sort(profile: Obj) -> list[list[Obj]]:
        return [dig(profile, "plugins", "queueSort", side, default=[]) for side in ("enabled", "disabled")]

    for index, profile in enumerate(profiles):
        path = f"profiles[{index}]"
        if not profile.get("schedulerName", len(profiles) == 1):
            yield f"{path}.schedulerName: is required; only a lone profile may leave it out"
        if queue_sort(profile) != queue_sort(profiles[0]):
            yield f"{path}.plugins.queueSort: must be the same for all profiles"
        yield from _plugin_problems(profile.get("plugins", {}), f"{path}.plugins")
        entries = profile.get("pluginConfig", [])
        yield from _repeats((entry["name"] for entry in entries), f"{path}.pluginConfig:")
        for number, entry in enumerate(entries):
            if entry["name"] in RETIRED_PLUGINS:
                yield f'{path}.pluginConfig[{number}]: "{entry["name"]}" was removed'
            yield from _args_problems(entry["name"], entry["args"], f"{path}.pluginConfig[{number}].args")


def _plugin_problems(plugins: Obj, path: str) -> Problems:
    for point, able in EXTENDED_BY.items():
        running = running_at(plugins, point)
        yield from (
            f'{path}.{point}.enabled: plugin "{name}" does not extend {point} plugin'
            for name in running
            if name not in able
        )
        yield from _repeats(running, f"{path}: at {point}, the plugin")
        if point in ("queueSort", "bind") and not running:
            yield f"{path}: a {point} plugin is needed, so enable {able[0]}"
    # Its check for overflow itself overflows once the sum so far is below zero.
    total = 0
    for name, weight in list(score_weights(plugins).items())[:-1]:
        if (total := total + weight) < 0:
            yield f'{path}: the weight of "{name}" takes the sum of the score weights below zero'


def _args_problems(plugin: str, args: Obj, path: str) -> Problems:
    for field, wanted in (("apiVersion", HEADER["apiVersion"]), ("kind", f"{plugin}Args")):
        if args.get(field, "") not in ("", wanted):
            yield f'{path}.{field}: must be "{wanted}"'
    for name in args.get("ignoredResources", ()):
        yield from _key_problems(name, f"{path}.ignoredResources")
    for name in args.get("ignoredResourceGroups", ()):
        yield from _key_problems(name, f"{path}.ignoredResourceGroups")
        if "/" in name:
            yield f'{path}.ignoredResourceGroups: "{name}" must not contain "/"'
    if (ratio := dig(args, "scoringStrategy", "requestedToCapacityRatio")) is not None:
        used = [point.get("utilization", 0) for point in ratio.get("shape", ())]
        if not used or used != sorted(set(used)):
            yield f"{path}.scoringStrategy.requestedToCapacityRatio.shape: needs points in increasing order"
    balanced = args.get("resources", [])
    yield from (
        f"{path}.resources[{n}].weight: must be 1" for n, each in enumerate(balanced) if each.get("weight", 1) > 1
    )
    yield from _repeats((each["name"] for each in balanced), f"{path}.resources:")
    constraints = args.get("defaultConstraints", [])
    for index, constraint in enumerate(constraints):
        yield from _key_problems(constraint["topologyKey"], f"{path}.defaultConstraints[{index}].topologyKey")
    pairs = (f"{each['topologyKey']}, {each['whenUnsatisfiable']}" for each in constraints)
    yield from _repeats(pairs, f"{path}.defaultConstraints:")
    yield from _affinity_problems(args.get("addedAffinity", {}), f"{path}.addedAffinity")
    for field in ("minCandidateNodesAbsolute", "bindTimeoutSeconds"):
        if args.get(field, 0) < 0:
            yield f"{path}.{field}: must not be negative"
    if plugin == PREEMPTION and args.get("minCandidateNodesPercentage") == args.get("minCandidateNodesAbsolute") == 0:
        yield f"{path}: minCandidateNodesPercentage and minCandidateNodesAbsolute cannot both be zero"
    if "shape" in args:
        yield f"{path}.shape: needs the feature gate StorageCapacityScoring, which is off"
    if _seconds(args.get("filterTimeout", "0"), f"{path}.filterTimeout") < 0:
        yield f"{path}.filterTimeout: must not be negative"


def _affinity_problems(affinity: Obj, path: str) -> Problems:
    required = dig(affinity, REQUIRED, "nodeSelectorTerms", default=[])
    terms = {f"{path}.{REQUIRED}.nodeSelectorTerms[{n}]": term for n, term in enumerate(required)}
    for n, weighted in enumerate(affinity.get(PREFERRED, ())):
        if weighted["weight"]:
            terms[f"{path}.{PREFERRED}[{n}].preference"] = weighted.get("preference", {})
    for place, term in terms.items():
        for n, expression in enumerate(term.get("matchExpressions", ())):
            yield from _expression_problems(expression, f"{place}.matchExpressions[{n}]")
        for n, expression in enumerate(term.get("matchFields", ())):
            if expression["operator"] not in ("In", "NotIn") or len(expression.get("values", ())) != 1:
                yield f"{place}.matchFields[{n}]: needs the operator In or NotIn, and exactly one value"


def _expression_problems(expression: Obj, path: str) -> Problems:
    operator, values = expression["operator"], expression.get("values", [])
    yield from _key_problems(expression["key"], f"{path}.key")
    if operator in ("In", "NotIn") and not values:
        yield f"{path}.values: must not be empty for {operator}"
    if operator in ("Exists", "DoesNotExist") and values:
        yield f"{path}.values: must be empty for {operator}"
    if operator in ("Gt", "Lt") and not (len(values) == 1 and INTEGER.match(values[0])):
        yield f"{path}.values: must be exactly one whole number for {operator}"
    yield from (f'{path}.values: "{value}": {problem}' for value in values for problem in check_label_value(value))


def _key_problems(key: str, path: str) -> Problems:
    return (f'{path}: "{key}": {problem}' for problem in check_label_key(key))


def _repeats(names: Iterable[Hashable], prefix: str) -> Problems:
    seen = set()
    for name in names:
        if name in seen:
            yield f'{prefix} "{name}" is given twice'
        seen.add(name)


def _seconds(duration: str, path: str) -> float:
    try:
        return parse_duration(duration)
    except ValueError:
        raise ValueError(f'scheduler.{path}: "{duration}" is not a duration, such as 15s') from None
