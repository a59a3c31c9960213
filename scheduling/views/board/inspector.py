"""The panel about the selected object. Each tab of a browser has its own selection."""

import json
from collections.abc import Mapping
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from scheduling.engine.api.autoscalers import HPA, target_key
from scheduling.engine.api.budgets import pods_under
from scheduling.engine.api.kinds import template_path
from scheduling.engine.api.managed.owners import without_owners
from scheduling.engine.api.objects import (
    Obj,
    dig,
    is_active,
    is_finished,
    is_terminating,
    key_of,
    labels_of,
    seconds_at,
)
from scheduling.engine.api.resize import held_spec
from scheduling.engine.api.resources import allocatable, pod_amounts
from scheduling.engine.api.tables.status import pod_status
from scheduling.engine.cluster import Cluster
from scheduling.engine.events import events
from scheduling.engine.machines import is_stopped
from scheduling.engine.store import is_record
from scheduling.explain import phrases
from scheduling.explain.budget_selection import BUDGET, budget_notes
from scheduling.explain.budgets import unready_notes
from scheduling.explain.health import Health, health_of, unready_state
from scheduling.explain.leaving import is_stranded, last_departure
from scheduling.explain.pool_shrinking import node_outlook
from scheduling.explain.shadowing import shadow_notes
from scheduling.explain.summary import Note, node_notes
from scheduling.explain.workloads import notes, pods_of
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.views.board import cards, volumes
from scheduling.views.board.actions import actions_for, scheduler_actions
from scheduling.views.board.breaking import break_controls
from scheduling.views.board.following import absence, follow, origin_note
from scheduling.views.board.forces import force_marks
from scheduling.views.board.objects import summary
from scheduling.views.board.owners import WORKLOAD_KINDS, Owners
from scheduling.views.board.pod_autoscalers import autoscaling
from scheduling.views.board.selection import selected_key, selector_for
from scheduling.views.board.tolerations import listed, tolerations_of
from scheduling.views.board.use_panel import use_context
from scheduling.views.stage import Stage
from scheduling.views.why import why_panel

PODS_LISTED = 110  # as many as a node usually holds, since this list is the sure way to a thin block
TONES = {
    "Running": "good", "Completed": "good", "Ready": "good",
    "Pending": "warn", "SchedulingGated": "warn", "Terminating": "warn", "Cordoned": "warn",
}  # fmt: skip


def render_inspector(stage: Stage, query: Mapping[str, Any]) -> SafeString:
    """Draw the inspector of the selected object.

    `query` has the selection (see `follow`), and may have a `tab` and a `node` to ask "why not here?" about.
    """
    key, cluster = selected_key(query), stage.cluster
    if key is None:
        return SafeString()
    key, origin = follow(stage, key, query)
    live = None if is_record(key.kind) else cluster.store.get(key)
    obj = live or dig(last_departure(cluster, key), "pod")
    context: dict[str, Any] = {"key": key, "selector": selector_for(key), "editable": stage.can_edit}
    if obj is None:
        text, maker = absence(stage, key)
        context["buttons"] = scheduler_actions(cluster, key) if stage.can_edit else []
        return render_to_string("board/inspector/frame.html", context | {"facts": [text], "workload": _link(maker)})
    owners = Owners(cluster)
    workload = owners.workload_of(obj) if key.kind == "Pod" else None
    actions = actions_for(cluster, obj, workload) if live and stage.can_edit else []
    status = _status(cluster, obj) if live else "Evicted"
    tabs = {"why": _("Why") if key.kind == "Pod" else _("Overview"), "yaml": "YAML", "events": _("Events")}
    tab = query["tab"] if query.get("tab") in tabs else "why"
    context |= {
        "status": cards.status_text(status),
        "tone": _tone(cluster, obj, status),
        "facts": _facts(cluster, obj),
        "workload": _link(workload),
        "is_live": live is not None,
        "origin": origin,
        "origin_note": origin and origin_note(stage, origin),
        "buttons": [action for action in actions if action.is_common],
        "menu": [action for action in actions if not action.is_common],
        "tabs": tabs,
        "tab": tab,
        "marks": json.dumps(_marks(cluster, obj, owners)),
    }
    if actions:
        context |= break_controls(cluster, obj)
    if live:
        context |= use_context(cluster, obj, stage.can_edit)
    if tab == "yaml":
        context["yaml"] = dump_yaml(without_owners(obj))
    elif tab == "events":
        context["events"] = _events(cluster, obj)
    elif key.kind == "Pod":
        context["why"] = why_panel(stage, key, query.get("node") or None, waits_for_fixes="fixes" in query)
    else:
        context |= _overview(cluster, obj, owners)
    if live and (is_active(obj) if key.kind == "Pod" else key.kind in WORKLOAD_KINDS):
        context["tolerations"] = listed(cluster, obj, workload, stage.can_edit)
    return render_to_string("board/inspector/frame.html", context)


def node_marks(by_node: dict[str, Note]) -> dict[str, tuple[str, str]]:
    return {node: ("good" if note.fits else "bad", note.text) for node, note in by_node.items()}


def _link(workload: Obj | None) -> Obj | None:
    return workload and {"selector": selector_for(key_of(workload)), "name": workload["metadata"]["name"]}


def _status(cluster: Cluster, obj: Obj) -> str:
    if obj["kind"] == "Node":
        return cards.node_status(obj, is_stopped(cluster, obj["metadata"]["name"]))
    if obj["kind"] == "Pod":
        return _pod_status(obj)
    return "Terminating" if is_terminating(obj) else ""


def _pod_status(pod: Obj) -> str:
    return unready_state(pod) if health_of(pod) else pod_status(pod)


def _tone(cluster: Cluster, obj: Obj, status: str) -> str:
    if obj["kind"] == "Pod" and is_stranded(cluster, obj):
        return "bad"
    if obj["kind"] == "Pod" and status != "Evicted" and (health := health_of(obj)):
        return "warn" if health in (Health.STARTING, Health.UNREADY) else "bad"
    return TONES.get(status, "bad")


def _facts(cluster: Cluster, obj: Obj) -> list[str]:
    """The line under the name."""
    namespace = obj["metadata"].get("namespace", "default")
    facts = [obj["kind"], namespace if namespace != "default" else ""]
    if obj["kind"] == "Node":
        facts += [phrases.quantity(name, allocatable(obj).get(name, 0)) for name in ("cpu", "memory")]
    elif obj["kind"] == "Pod":
        facts += [_requests(obj["spec"]), obj["status"].get("qosClass", "")]
        facts += _privileges(obj["spec"])
        facts.append(
            _("priority %(value)s") % {"value": obj["spec"]["priority"]} if obj["spec"].get("priority") else ""
        )
    else:
        facts.append(summary(cluster, obj))
    return list(filter(None, facts))


def _privileges(spec: Obj) -> list[str]:
    """The names of the privileges that a pod has on its node."""
    containers = [*spec.get("initContainers", ()), *spec["containers"]]
    held = {name: spec.get(name) for name in ("hostNetwork", "hostPID", "hostIPC")} | {
        "privileged": any(dig(container, "securityContext", "privileged") for container in containers),
        "hostPath": any("hostPath" in volume for volume in spec.get("volumes", ())),
    }
    return [name for name, is_held in held.items() if is_held]


def _requests(spec: Obj) -> str:
    amounts = [phrases.quantity(name, amount) for name, amount in sorted(pod_amounts(spec).items()) if amount]
    return _("requests %(amounts)s") % {"amounts": phrases.listing(amounts)} if amounts else _("requests nothing")


def _pods_of(cluster: Cluster, obj: Obj, owners: Owners) -> list[Obj]:
    if obj["kind"] == "Node":
        return cluster.store.pods_on(obj["metadata"]["name"])
    if obj["kind"] in (volumes.CLAIM, volumes.VOLUME):
        return volumes.pods_using(cluster, obj)
    if obj["kind"] == HPA and (target := cluster.store.get(target_key(obj))):
        obj = target
    if obj["kind"] == "CronJob":
        return pods_of(cluster, obj)
    if obj["kind"] == BUDGET:
        return pods_under(cluster.store, obj)
    return [pod for pod in cluster.store.all("Pod") if owners.workload_of(pod) is obj]


def _marks(cluster: Cluster, obj: Obj, owners: Owners) -> Obj:
    """What the board highlights: see marks.js."""
    key = key_of(obj)
    if key.kind == "Pod":
        marks = {"nodes": node_marks(node_notes(cluster, key)), "chosen": [f"pod-{obj['metadata']['uid']}"]}
        return marks | force_marks(cluster, obj)
    if key.kind == "Node":
        return {"chosen": [f"node-{key.name}"]}
    return {"chosen": [f"pod-{pod['metadata']['uid']}" for pod in _pods_of(cluster, obj, owners)]}


def _overview(cluster: Cluster, obj: Obj, owners: Owners) -> Obj:
    pods = _pods_of(cluster, obj, owners)
    overview: Obj = {
        "notes": notes(cluster, obj),
        "pods": [_pod_row(pod) for pod in pods[:PODS_LISTED]],
        "more_pods": len(pods[PODS_LISTED:]),
        "autoscaler": autoscaling(cluster, obj),
    }
    if obj["kind"] == "Node":
        return overview | {
            "outlook": node_outlook(cluster, obj),
            "taints": cards.taint_tags(obj),
            "labels": sorted(cards.label_tags(obj, set()), key=lambda tag: "kubernetes.io/" in tag.text),
        }
    if path := template_path(obj["kind"]):
        overview["notes"] += shadow_notes(tolerations_of(obj), [])
        return overview | {"settings": [*_template_settings(dig(obj, *path)), *_claim_settings(obj)]}
    if obj["kind"] in (volumes.CLAIM, volumes.VOLUME):
        return overview | volumes.volume_overview(cluster, obj)
    if obj["kind"] == BUDGET:
        overview["notes"] += [*budget_notes(cluster, obj), *unready_notes(cluster, obj)]
    if obj["kind"] == HPA:
        return overview
    rules = {field: value for field, value in obj.items() if field not in ("apiVersion", "kind", "metadata")}
    return overview | {"rules": dump_yaml(rules) if rules else ""}


def _pod_row(pod: Obj) -> Obj:
    asked = {} if is_finished(pod) else pod_amounts(held_spec(pod))
    return {
        "name": pod["metadata"]["name"],
        "selector": selector_for(key_of(pod)),
        "node": pod["spec"].get("nodeName", ""),
        "status": _pod_status(pod),
        "asked": [phrases.number(name, asked.get(name, 0)) for name in ("cpu", "memory")],
    }


def _template_settings(template: Obj) -> list[tuple[str, list[str]]]:
    spec = template["spec"]
    settings = [
        (_("Image"), [container.get("image", "") for container in spec["containers"]]),
        (_("Requests"), [phrases.quantity(name, amount) for name, amount in sorted(pod_amounts(spec).items())]),
        (_("Labels"), [f"{key}={value}" for key, value in sorted(labels_of({"metadata": {}} | template).items())]),
        (_("Node selector"), [f"{key}={value}" for key, value in sorted(spec.get("nodeSelector", {}).items())]),
        (_("Affinity"), sorted(spec.get("affinity", ()))),
        (_("Spread"), [constraint["topologyKey"] for constraint in spec.get("topologySpreadConstraints", ())]),
        (_("Priority class"), [spec["priorityClassName"]] if spec.get("priorityClassName") else []),
        (_("Scheduling gates"), [gate["name"] for gate in spec.get("schedulingGates", ())]),
    ]
    return [(name, values) for name, values in settings if values]


def _claim_settings(workload: Obj) -> list[tuple[str, list[str]]]:
    claims = dig(workload, "spec", "volumeClaimTemplates", default=[])
    sizes = [dig(claim, "spec", "resources", "requests", "storage", default="") for claim in claims]
    return [(_("A volume for each pod"), sizes)] if sizes else []


def _events(cluster: Cluster, obj: Obj) -> list[Obj]:
    own = [event for event in events(cluster) if event["involvedObject"].get("uid") == obj["metadata"]["uid"]]
    return [{**event, "time": phrases.clock_time(seconds_at(event["lastTimestamp"]))} for event in reversed(own)]
