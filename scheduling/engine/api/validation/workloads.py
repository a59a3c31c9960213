"""The kinds that make pods."""

from scheduling.engine.api.errors import Errors, FieldError, forbidden, invalid, required, unsupported
from scheduling.engine.api.matching import selects
from scheduling.engine.api.names import check_dns_label
from scheduling.engine.api.objects import Obj, labels_of
from scheduling.engine.api.validation import fields, storage
from scheduling.engine.api.validation.pods import check_template

MISMATCH = "`selector` does not match template `labels`"
ZERO = (0, "0%")


def _selected_template(spec: Obj, selector: Obj | None, provided: frozenset[str] = frozenset()) -> Errors:
    problems = list(fields.label_selector(selector, "spec.selector"))
    yield from [required("spec.selector")] if selector is None else problems
    if not problems and not selects(selector, spec["template"]):
        yield invalid("spec.template.metadata.labels", labels_of(spec["template"]) or None, MISMATCH)
    yield from check_template(spec["template"], "spec.template", provided)


def _long_running(obj: Obj, selector: Obj | None, provided: frozenset[str] = frozenset()) -> Errors:
    spec, kind = obj["spec"], obj["kind"]
    yield from fields.not_negative(spec, "spec", "replicas")
    if selector == {}:
        yield invalid(
            "spec.selector", {}, f"empty selector is invalid for {kind.lower().replace('replicaset', 'deployment')}"
        )
    yield from _selected_template(spec, selector, provided)
    yield from fields.one_of(spec["template"]["spec"], "spec.template.spec", "restartPolicy", ("Always",))
    if "activeDeadlineSeconds" in spec["template"]["spec"]:
        owner = "ReplicaSet" if kind == "Deployment" else kind
        yield forbidden(
            "spec.template.spec.activeDeadlineSeconds", f"activeDeadlineSeconds in {owner} is not Supported"
        )
    yield from fields.not_negative(spec, "spec", "minReadySeconds")
    if kind != "StatefulSet":
        yield from fields.not_negative(spec, "spec", "revisionHistoryLimit")


def check_replica_set(replica_set: Obj) -> Errors:
    return _long_running(replica_set, replica_set["spec"].get("selector"))


def check_replication_controller(controller: Obj) -> Errors:
    spec = controller["spec"]
    missing = list(fields.present(spec, "spec", "selector", "template"))
    yield from missing or _long_running(controller, {"matchLabels": spec["selector"]})


def _rolling_update(rolling: Obj, path: str, surge_capped: bool) -> Errors:
    yield from fields.count_or_percent(rolling, path, "maxUnavailable")
    yield from fields.count_or_percent(rolling, path, "maxSurge", surge_capped)


def check_deployment(deployment: Obj) -> Errors:
    spec, path = deployment["spec"], "spec.strategy.rollingUpdate"
    yield from check_replica_set(deployment)
    type_, rolling = spec["strategy"]["type"], spec["strategy"].get("rollingUpdate")
    if type_ == "RollingUpdate":
        yield from _rolling_update(rolling, path, surge_capped=False)
        if rolling["maxUnavailable"] in ZERO and rolling["maxSurge"] in ZERO:
            yield invalid(f"{path}.maxUnavailable", rolling["maxUnavailable"], "may not be 0 when `maxSurge` is 0")
    elif type_ != "Recreate":
        yield unsupported("spec.strategy", {"Type": type_, "RollingUpdate": rolling}, ("Recreate", "RollingUpdate"))
    elif rolling is not None:
        yield forbidden(path, "may not be specified when strategy `type` is 'Recreate'")
    if (deadline := spec["progressDeadlineSeconds"]) <= spec.get("minReadySeconds", 0):
        yield invalid("spec.progressDeadlineSeconds", deadline, "must be greater than minReadySeconds")


def check_daemon_set(daemon_set: Obj) -> Errors:
    strategy, path = daemon_set["spec"]["updateStrategy"], "spec.updateStrategy.rollingUpdate"
    yield from (error for error in check_replica_set(daemon_set) if error != required("spec.selector"))
    type_, rolling = strategy["type"], strategy.get("rollingUpdate")
    if type_ == "RollingUpdate":
        yield from _rolling_update(rolling, path, surge_capped=True)
        if rolling["maxUnavailable"] in ZERO and rolling["maxSurge"] in ZERO:
            yield required(f"{path}.maxUnavailable", "cannot be 0 when maxSurge is 0")
        elif rolling["maxUnavailable"] not in ZERO and rolling["maxSurge"] not in ZERO:
            yield invalid(f"{path}.maxSurge", rolling["maxSurge"], "may not be set when maxUnavailable is non-zero")
    elif type_ != "OnDelete":
        yield unsupported(
            "spec.updateStrategy", {"Type": type_, "RollingUpdate": rolling}, ("RollingUpdate", "OnDelete")
        )


def check_stateful_set(stateful_set: Obj) -> Errors:
    spec = stateful_set["spec"]
    if spec["podManagementPolicy"] not in ("OrderedReady", "Parallel"):
        yield invalid("spec.podManagementPolicy", spec["podManagementPolicy"], "must be 'OrderedReady' or 'Parallel'")
    type_, rolling = spec["updateStrategy"]["type"], spec["updateStrategy"].get("rollingUpdate")
    if type_ not in ("RollingUpdate", "OnDelete"):
        shown = {"Type": type_, "RollingUpdate": rolling}
        yield invalid("spec.updateStrategy", shown, "must be 'RollingUpdate' or 'OnDelete'")
    elif type_ == "OnDelete" and rolling is not None:
        shown = {"Partition": rolling.get("partition", 0), "MaxUnavailable": None}
        yield invalid("spec.updateStrategy.rollingUpdate", shown, "only allowed for updateStrategy 'RollingUpdate'")
    yield from fields.not_negative(rolling or {}, "spec.updateStrategy.rollingUpdate", "partition")
    retention = "persistentVolumeClaimRetentionPolicy"
    for moment in ("whenDeleted", "whenScaled"):
        yield from fields.one_of(spec[retention], f"spec.{retention}", moment, ("Retain", "Delete"))
    claims = fields.items(spec, "spec", "volumeClaimTemplates")
    for claim, path in claims:
        yield from fields.present(claim["metadata"], f"{path}.metadata", "name")
        yield from storage.check_claim(claim, f"{path}.spec")
    yield from fields.not_negative(spec.get("ordinals", {}), "spec.ordinals", "start")
    if service := spec["serviceName"]:
        yield from fields.each_invalid("spec.serviceName", service, check_dns_label(service))
    provided = frozenset(claim["metadata"].get("name", "") for claim, _ in claims)
    yield from _long_running(stateful_set, spec.get("selector"), provided)


def check_job_spec(spec: Obj, path: str) -> Errors:
    counts = ("parallelism", "completions", "activeDeadlineSeconds", "backoffLimit", "ttlSecondsAfterFinished")
    yield from fields.not_negative(spec, path, *counts, "backoffLimitPerIndex", "maxFailedIndexes")
    yield from fields.one_of(spec, path, "completionMode", ("NonIndexed", "Indexed"))
    if spec.get("completionMode") == "Indexed" and "completions" not in spec and "parallelism" in spec:
        yield required(f"{path}.completions", "when completion mode is Indexed")
    if spec.get("completionMode") != "Indexed" and (limit := spec.get("backoffLimitPerIndex")) is not None:
        yield invalid(f"{path}.backoffLimitPerIndex", limit, "requires indexed completion mode")
    for rule, where in fields.items(spec.get("podFailurePolicy", {}), f"{path}.podFailurePolicy", "rules"):
        yield from fields.one_of(rule, where, "action", ("Count", "FailIndex", "FailJob", "Ignore"))
        if "onExitCodes" not in rule and not rule.get("onPodConditions"):
            yield FieldError(where, "Invalid value: specifying one of OnExitCodes and OnPodConditions is required")
    yield from fields.one_of(spec, path, "podReplacementPolicy", ("Failed", "TerminatingOrFailed"))
    yield from check_template(spec["template"], f"{path}.template")
    if spec["template"]["spec"]["restartPolicy"] == "Always":
        yield required(f"{path}.template.spec.restartPolicy", 'valid values: "OnFailure", "Never"')
    elif "podFailurePolicy" in spec and (policy := spec["template"]["spec"]["restartPolicy"]) != "Never":
        problem = 'only "Never" is supported when podFailurePolicy is specified'
        yield invalid(f"{path}.template.spec.restartPolicy", policy, problem)


def check_job(job: Obj) -> Errors:
    yield from check_job_spec(job["spec"], "spec")
    yield from _selected_template(job["spec"], job["spec"].get("selector"))
