"""One sentence about a step: what was changed, then what that did to the pods."""

import re
from collections.abc import Iterator

from django.utils.html import conditional_escape, escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.autoscalers import HPA
from scheduling.engine.api.objects import Key, controller_of, dig, is_ready
from scheduling.engine.api.taints import taint_text
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.cluster_autoscaler.status import STATUS
from scheduling.engine.controllers.deployment.replica_sets import runs_template
from scheduling.engine.controllers.descheduler import schedule_of
from scheduling.engine.controllers.pod_control import refusal
from scheduling.engine.controllers.pod_gc import OUT_OF_SERVICE
from scheduling.engine.happening_data import ConditionChange, Creation, LabelChange, Removal, Scaling, TaintChange
from scheduling.engine.happenings import Cause, Happening, What
from scheduling.engine.machines import is_stopped
from scheduling.explain import phrases
from scheduling.explain.budget_selection import BUDGET, selects_no_pod
from scheduling.explain.cron_jobs import cron_news
from scheduling.explain.descheduling import plugins_that_evicted
from scheduling.explain.fates import Fate, FateKind, fates
from scheduling.explain.health import Health
from scheduling.explain.health_changes import health_news
from scheduling.explain.load_news import load_news
from scheduling.explain.other_schedulers import comparison_news
from scheduling.explain.phrases import short_name
from scheduling.explain.pool_news import ANSWERS, pool_news, without_implied
from scheduling.explain.tolerance import BUILT_IN, OUTAGE_TAINTS

CHANGES_TOLD = 2
EFFECTS_TOLD = 4
BOOKKEEPING_KINDS = ("Pod", "ReplicaSet", "ControllerRevision", "ServiceAccount")
LEADING_KINDS = ("Node", "Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob", "ReplicationController")
PROVISIONED = re.compile(r"pvc-[0-9a-f-]{36}")  # a volume named after its claim's uid
ROOT_CERTIFICATE = ("ConfigMap", "kube-root-ca.crt")  # it comes and goes with each namespace
HELM_RECORD = "sh.helm.release."  # how the Secrets begin in which helm notes a release


def narrate(
    cluster: Cluster, happenings: list[Happening], is_whole_step: bool = True, before: Cluster | None = None
) -> SafeString:
    """One sentence about what the happenings changed, and what that did to the pods.

    `cluster` is as the happenings left it. With `before`, it also tells of pods that fell sick or got well.
    """
    runs, happenings = cron_news(without_implied(happenings))
    changes = [*_changes(cluster, happenings), *(_say(text, name=_bold(name), **more) for text, name, more in runs)]
    of_pools, answers = _pool_clauses(happenings)
    changes = of_pools + changes if of_pools and happenings[0].what is What.AUTOSCALED else changes + of_pools
    if plugins := plugins_that_evicted(happenings):
        changes.append(_say(_("the descheduler ran %(plugins)s"), plugins=_bold(plugins)))
    all_news = health_news(cluster, happenings, before)
    down = {key for news in all_news if news.kind is Health.CRASHING for key in news.pods}
    effects = [*_effects(fates(cluster, happenings)), *_restarts(happenings, down), *_troubles(cluster, happenings)]
    effects += [_say(text, **values) for text, values in comparison_news(cluster, happenings)]
    for news in all_news:
        name = _bold(short_name(news.pods[0].name))
        effects.append(_say(news.template, pod=name, count=len(news.pods), status=news.status))
    if effects:
        effects[EFFECTS_TOLD - 1 if answers else len(effects) :] = answers
    else:
        changes += answers
    if is_whole_step and not effects:
        effects = _why_nothing_moved(cluster, happenings)
    if len(changes) > CHANGES_TOLD + 1:
        more = len(changes) - CHANGES_TOLD
        rest = ngettext("%(count)s more thing changed", "%(count)s more things changed", more)
        changes[CHANGES_TOLD:] = [_say(rest, count=more)]
    if changes and effects and not _has_other_cause(happenings):
        return _say(_("%(changes)s: %(effects)s."), changes=_opening(changes), effects=_joined(effects[:EFFECTS_TOLD]))
    if changes or effects:
        return _say(_("%(clauses)s."), clauses=_opening([*changes, *effects[:EFFECTS_TOLD]]))
    return _say(_("No pod moved."))


def is_told(happening: Happening) -> bool:
    """Whether a narration names this change to something other than a pod."""
    if happening.what is What.AUTOSCALED or happening.subject == STATUS:
        return happening.what is What.AUTOSCALED
    return happening.subject.kind not in BOOKKEEPING_KINDS and _change(happening, is_by_hand=False) is not None


def _pool_clauses(happenings: list[Happening]) -> tuple[list[SafeString], list[SafeString]]:
    """What happened to pools, and apart from that the autoscaler's answers, which are told after their causes."""
    changes: list[SafeString] = []
    answers: list[SafeString] = []
    for text, names, values in pool_news(happenings):
        clause = _say(text, **values, name=_bold(phrases.listing(names)))
        (answers if values["step"] in ANSWERS else changes).append(clause)
    return changes, answers


def _has_other_cause(happenings: list[Happening]) -> bool:
    """Whether something befell a pod that the changes did not bring about: it was done by hand, or it came first."""
    if not happenings:
        return False
    first = happenings[0]
    is_added_on = plugins_that_evicted([first]) or any(one.what is What.AUTOSCALED for one in happenings)
    if first.subject.kind == "Pod" and not (first.what is What.EVICTED and is_added_on):  # add-ons evict, then report
        return True
    turns = [one.what for one in happenings if one.what in (What.LOAD_CHANGED, What.RESCALED)]
    if What.RESCALED in turns and turns[-1] is What.LOAD_CHANGED:  # the load, told last, moved on after the pods did
        return True
    if any(one.what is What.DELETED and one.subject.kind == "Namespace" for one in happenings):
        return False  # its pods are deleted as a user would delete them
    return any(
        (one.what is What.DELETED and one.read(Removal)["cause"] == Cause.USER)
        or (one.what is What.CREATED and not one.read(Creation)["owner"])
        for one in happenings
        if one.subject.kind == "Pod"
    )


def _say(template: str, **values: object) -> SafeString:
    return mark_safe(escape(template) % {name: conditional_escape(str(value)) for name, value in values.items()})


def _bold(name: object) -> SafeString:
    return format_html("<b>{}</b>", name)


def _joined(clauses: list[SafeString]) -> SafeString:
    return mark_safe(phrases.clauses(clauses))


def _opening(clauses: list[SafeString]) -> SafeString:
    text = _joined(clauses)  # a name is in a tag, and so keeps its case
    return mark_safe(text[:1].upper() + text[1:])


def _changes(cluster: Cluster, happenings: list[Happening]) -> Iterator[SafeString]:
    """What was done to nodes and workloads. A new object's own taints, labels and replicas go without saying."""
    new = {happening.uid for happening in happenings if happening.what is What.CREATED}
    sets_scaled: dict[str, set[str]] = {}
    for happening in happenings:
        if happening.what is What.SCALED:
            sets_scaled.setdefault(happening.uid, set()).add(happening.read(Scaling)["replica_set"])
    made = (one for one in happenings if one.what is What.CREATED and one.subject.kind == HPA)
    causes = made if any(one.what is What.RESCALED for one in happenings) else ()
    first = dict.fromkeys(filter(None, (_change(one, is_by_hand=False) for one in causes)))  # before what they did
    yield from first
    yield from (_say(template, name=_bold(key.name), **values) for template, key, values in load_news(happenings))
    autoscaled = {happening.uid for happening in happenings if happening.what is What.RESCALED}
    told = set(first)
    new_nodes = sum(one.what is What.CREATED and one.subject.kind == "Node" for one in happenings)
    for happening in _in_telling_order(happenings):
        if happening.subject.kind in BOOKKEEPING_KINDS or (happening.uid in new and happening.what is not What.CREATED):
            continue
        clause = _change(happening, _is_by_hand(cluster, happenings, happening))
        if new_nodes > 1 and happening.subject.kind == "Node" and happening.what is What.CREATED:
            clause = _say(_("%(count)s nodes were created"), count=new_nodes)
        if happening.what is What.SCALED:
            clause = _rollout(cluster, happening, len(sets_scaled[happening.uid])) or (
                None if happening.uid in autoscaled else clause
            )
        if clause and clause not in told:
            told.add(clause)
            yield clause


def _in_telling_order(happenings: list[Happening]) -> list[Happening]:
    """As they came, but with nodes and workloads first where there may be too many to name, and helm's record last."""
    is_crowded = len({one.subject for one in happenings if one.subject.kind not in BOOKKEEPING_KINDS}) > CHANGES_TOLD

    def rank(one: Happening) -> tuple[bool, bool]:
        return one.subject.name.startswith(HELM_RECORD), is_crowded and one.subject.kind not in LEADING_KINDS

    return sorted(happenings, key=rank)


def _rollout(cluster: Cluster, scaled: Happening, sets_scaled: int) -> SafeString | None:
    """The clause for a rollout, or None if this is plain scaling.

    A rollout scales ReplicaSets too, which is not the Deployment being scaled.
    """
    in_use = [each for each in cluster.store.owned_by(scaled.uid, "ReplicaSet") if each["spec"].get("replicas")]
    name, deployment = _bold(scaled.subject.name), cluster.store.get(scaled.subject)
    own = cluster.store.get(Key("ReplicaSet", scaled.subject.namespace, scaled.read(Scaling)["replica_set"]))
    is_old = bool(own and deployment and deployment["spec"]["replicas"] and not runs_template(own, deployment))
    is_old = is_old and not dig(own, "spec", "replicas")  # a paused Deployment scales its old ReplicaSet
    if len(in_use) > 1 or (is_old and not in_use):
        return _say(_("%(name)s is rolling out new pods"), name=name)
    if sets_scaled > 1:
        return _say(_("%(name)s rolled out new pods"), name=name)
    return _say(_("%(name)s is down to one version"), name=name) if is_old else None


def _is_by_hand(cluster: Cluster, happenings: list[Happening], happening: Happening) -> bool:
    """Whether it is one of the control plane's own taints, put on a healthy node and so taken off again."""
    key = happening.read(TaintChange)["taint"]["key"] if happening.what is What.TAINTED else ""
    if not key.startswith(BUILT_IN) or key == OUT_OF_SERVICE:
        return False
    causes = (What.NODE_CONDITION, What.CORDONED, What.CREATED, What.NODE_STARTED)
    has_cause = any(one.subject == happening.subject and one.what in causes for one in happenings)
    node = cluster.store.get(happening.subject)
    return node is not None and not has_cause and not _still_holds(cluster, happening) and is_ready(node)


def _still_holds(cluster: Cluster, happening: Happening) -> bool:
    """Whether a taint, a cordon or a stop is still in force. A step can do a thing and take it back."""
    node = cluster.store.get(happening.subject)
    match happening.what:
        case What.TAINTED:
            return taint_text(happening.read(TaintChange)["taint"]) in map(
                taint_text, dig(node, "spec", "taints", default=[])
            )
        case What.CORDONED:
            return bool(dig(node, "spec", "unschedulable"))
        case What.NODE_STOPPED:
            return is_stopped(cluster, happening.subject.name)
    return True


def _change(happening: Happening, is_by_hand: bool) -> SafeString | None:
    taint = happening.read(TaintChange)["taint"] if happening.what in (What.TAINTED, What.UNTAINTED) else {}
    if is_by_hand:
        template = _("%(name)s got the taint %(key)s, which Kubernetes manages and took off again")
        return _say(template, name=_bold(happening.subject.name), key=taint["key"])
    if taint and taint["key"].startswith(BUILT_IN) and taint["effect"] == "NoSchedule":
        return None  # it only mirrors a cordon or a condition, which is told
    if (happening.subject.kind, happening.subject.name) == ROOT_CERTIFICATE:
        return None
    if happening.subject.kind == "PersistentVolume" and PROVISIONED.fullmatch(happening.subject.name):
        return None
    match happening.what:
        case What.CREATED:
            template = _("%(kind)s %(name)s was created")
        case What.DELETED:
            template = _("%(kind)s %(name)s was deleted")
        case What.SCALED:
            template = _("%(name)s was scaled to %(after)s")
        case What.TAINTED if taint["key"] in OUTAGE_TAINTS:
            template = _("Kubernetes gave %(name)s a NoExecute taint for being NotReady")
        case What.TAINTED:
            template = _("%(name)s got a %(effect)s taint")
        case What.UNTAINTED:
            template = _("%(name)s lost a %(effect)s taint")
        case What.LABELLED if happening.read(LabelChange)["value"] is None:
            template = _("%(name)s lost the label %(key)s")
        case What.LABELLED:
            template = _("%(name)s got the label %(key)s=%(value)s")
        case What.CORDONED:
            template = _("%(name)s was cordoned")
        case What.UNCORDONED:
            template = _("%(name)s was uncordoned")
        case What.NODE_STOPPED:
            template = _("%(name)s stopped")
        case What.NODE_STARTED:
            template = _("%(name)s started again")
        case What.NODE_CONDITION if happening.read(ConditionChange)["type"] == "Ready":
            is_back = happening.read(ConditionChange)["status"] == "True"
            template = _("%(name)s is Ready again") if is_back else _("%(name)s became NotReady")
        case What.NODE_CONDITION if happening.read(ConditionChange)["status"] == "True":
            template = _("%(name)s reported %(type)s")
        case What.NODE_CONDITION if happening.read(ConditionChange)["status"] == "False":
            template = _("%(name)s no longer reports %(type)s")
        case _:
            return None
    subject = {"kind": happening.subject.kind, "name": _bold(happening.subject.name), "effect": taint.get("effect")}
    return _say(template, **{**happening.data, **subject})


def _effects(all_fates: list[Fate]) -> Iterator[SafeString]:
    for outcome in FateKind:
        group = [fate for fate in all_fates if fate.outcome is outcome]
        if len(group) == 1:
            fate = group[0]
            values = {**fate.data, "pod": _bold(short_name(fate.pod.name)), "node": fate.node}
            template = _about_one(outcome)
            if outcome is FateKind.MOVED and fate.node == fate.data["node"]:
                template = _("%(pod)s was evicted, and its replacement was let back onto %(node)s")
            if fate.data.get("was_bound"):
                template = _("%(pod)s started on %(node)s")
            if fate.data.get("is_back"):
                template = _("%(pod)s was deleted and made again")
            yield _say(template, **values | {"by": short_name(str(fate.data.get("by", "")).rpartition("/")[2])})
        elif group and all(fate.data.get("was_bound") for fate in group):
            yield _say(_("%(count)s pods started"), count=len(group))
        elif group and outcome is FateKind.MOVED and all(_is_back_in_vain(fate) for fate in group):
            yield _say(_("%(count)s pods were evicted, and their replacements came straight back"), count=len(group))
        elif group:
            yield _say(_about_many(outcome), count=len(group))


def _is_back_in_vain(fate: Fate) -> bool:
    return "descheduler" in fate.data and fate.node == fate.data["node"]


def _about_one(outcome: FateKind) -> str:
    return {
        FateKind.PREEMPTED: _("%(pod)s was preempted to make room for %(by)s"),
        FateKind.LOST: _("%(pod)s was evicted and nothing recreates it"),
        FateKind.MOVED: _("%(pod)s was evicted and replaced on %(node)s"),
        FateKind.DISPLACED: _("%(pod)s was evicted and its replacement is Pending"),
        FateKind.EVICTED: _("%(pod)s was evicted and not replaced"),
        FateKind.STOPPING: _("%(pod)s is stopping and still takes up room"),
        FateKind.NOMINATED: _("%(pod)s waits for room on %(node)s"),
        FateKind.STUCK: _("%(pod)s is stuck Terminating"),
        FateKind.RENEWED: _("%(pod)s was replaced by a new pod on %(node)s"),
        FateKind.DELETED: _("%(pod)s was deleted"),
        FateKind.COUNTDOWN: _("%(pod)s may stay for %(seconds)s s in all, until %(time)s"),
        FateKind.SPARED: _("%(pod)s may stay after all"),
        FateKind.SUCCEEDED: _("%(pod)s completed"),
        FateKind.FAILED: _("%(pod)s failed"),
        FateKind.REJECTED: _("%(pod)s was rejected by the kubelet of %(node)s (%(reason)s)"),
        FateKind.PLACED: _("%(pod)s was placed on %(node)s"),
        FateKind.PENDING: _("%(pod)s is Pending"),
    }[outcome]


def _about_many(outcome: FateKind) -> str:
    return {
        FateKind.PREEMPTED: _("%(count)s pods were preempted"),
        FateKind.LOST: _("%(count)s pods were evicted and nothing recreates them"),
        FateKind.MOVED: _("%(count)s pods were evicted and replaced"),
        FateKind.DISPLACED: _("%(count)s pods were evicted and their replacements are Pending"),
        FateKind.EVICTED: _("%(count)s pods were evicted and not replaced"),
        FateKind.STOPPING: _("%(count)s pods are stopping and still take up room"),
        FateKind.NOMINATED: _("%(count)s pods wait for the room that was made for them"),
        FateKind.STUCK: _("%(count)s pods are stuck Terminating"),
        FateKind.RENEWED: _("%(count)s pods were replaced by new ones"),
        FateKind.DELETED: _("%(count)s pods were deleted"),
        FateKind.COUNTDOWN: _("%(count)s pods may stay until their countdowns end"),
        FateKind.SPARED: _("%(count)s pods may stay after all"),
        FateKind.SUCCEEDED: _("%(count)s pods completed"),
        FateKind.FAILED: _("%(count)s pods failed"),
        FateKind.REJECTED: _("%(count)s pods were rejected by a kubelet"),
        FateKind.PLACED: _("%(count)s pods were placed"),
        FateKind.PENDING: _("%(count)s pods are Pending"),
    }[outcome]


def _restarts(happenings: list[Happening], down: set[Key]) -> list[SafeString]:
    """`down` are pods that have exited again since, which is told instead."""
    restarted = (one.subject for one in happenings if one.what is What.RESTARTED)
    pods = phrases.listing(short_name(key.name) for key in restarted if key not in down)
    return [_say(_("the containers of %(pods)s exited and were restarted"), pods=_bold(pods))] if pods else []


def _troubles(cluster: Cluster, happenings: list[Happening]) -> list[SafeString]:
    templates = {
        What.CREATE_REFUSED: _("the API server refused a pod of %(name)s"),
        What.BACKED_OFF: _("%(name)s waits before it tries another pod"),
    }
    # A refusal can pass within the step, as when a file makes a ServiceAccount after the workload that needs it.
    lasting = (
        one
        for one in happenings
        if one.what is What.BACKED_OFF or (one.what is What.CREATE_REFUSED and refusal(cluster, one.subject))
    )
    found = {(one.what, _workload_name(cluster, one.subject)): None for one in lasting}
    return [_say(templates[what], name=_bold(name)) for what, name in found]


def _workload_name(cluster: Cluster, maker: Key) -> str:
    """The name of a workload: for a ReplicaSet, its Deployment's."""
    obj = cluster.store.get(maker)
    owner = controller_of(obj) if obj and maker.kind == "ReplicaSet" else None
    return owner["name"] if owner else maker.name


def _why_nothing_moved(cluster: Cluster, happenings: list[Happening]) -> list[SafeString]:
    """Say why the pods stayed, after a change that beginners expect to move them."""
    for happening in (one for one in happenings if _still_holds(cluster, one)):
        effect = happening.read(TaintChange)["taint"]["effect"] if happening.what is What.TAINTED else None
        budget = cluster.store.get(happening.subject) if happening.subject.kind == BUDGET else None
        if budget and happening.what is What.CREATED and selects_no_pod(cluster, budget):
            return [_say(_("%(name)s selects no pod, so it protects nothing"), name=_bold(happening.subject.name))]
        if happening.what is What.CORDONED:
            return [_say(_("running pods stay, and new ones go elsewhere"))]
        if (
            happening.what is What.DELETED
            and happening.subject.kind == "Node"
            and cluster.store.pods_on(happening.subject.name)
        ):
            if sum(one.what is What.DELETED and one.subject.kind == "Node" for one in happenings) > 1:
                return [_say(_("their pods are removed once the control plane notices"))]
            return [_say(_("its pods are removed once the control plane notices"))]
        if happening.what is What.NODE_STOPPED:
            return [_say(_("its pods stay until the control plane gives up on it"))]
        if happening.what is What.TAINTED and happening.read(TaintChange)["taint"]["key"] in OUTAGE_TAINTS:
            return [_say(_("it takes no new pods, and its own are not evicted yet"))]
        if effect == "NoSchedule":
            return [_say(_("running pods stay, and new ones need a toleration"))]
        if effect == "PreferNoSchedule":
            return [_say(_("running pods stay, and new ones will prefer other nodes"))]
        if effect == "NoExecute":
            return [_say(_("no pod had to leave"))]
    if any(happening.what in (What.UNTAINTED, What.UNCORDONED, What.LABELLED) for happening in happenings):
        if schedule_of(cluster):
            return [_say(_("running pods stay, unless the descheduler evicts them"))]
        return [_say(_("running pods are never moved to a better node"))]
    return []
