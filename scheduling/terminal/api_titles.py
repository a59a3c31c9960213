"""A few words for a script of `sim api` commands, such as "create deployment web", to show in place of its JSON."""

import re
from typing import Any

from scheduling.engine.api import paths
from scheduling.engine.api.kinds import BUILT_IN
from scheduling.engine.api.objects import dig
from scheduling.terminal.api_scripts import body_of, writes_in

SINGULAR = {kind.plural: kind.singular for kind in BUILT_IN.values()}
VERBS = {"POST": "create", "PUT": "replace", "PATCH": "patch", "DELETE": "delete"}
PART_VERBS = {"binding": "bind", "eviction": "evict", "resize": "resize", "scale": "scale"}
# kubectl names its verb as the field manager, which says more than "patch".
MANAGER_VERBS = {f"kubectl-{verb}": verb for verb in ("taint", "label", "annotate", "edit")}
MANAGER_VERBS["kubectl-client-side-apply"] = "apply"
MOST_NAMED = 3
# A scheduler's Events and helm's own Secrets come with what a person meant to do, and are named after it.
INCIDENTAL = re.compile(r"\w+ (?:event |lease |secret sh\.helm\.)")


def title_of(script: str) -> str:
    """Empty unless `script` is nothing but writes as a real client's are kept, and the waits between them."""
    titles = sorted(dict.fromkeys(map(_title, writes_in(script))), key=lambda title: bool(INCIDENTAL.match(title)))
    more = [f"+{len(titles) - MOST_NAMED}"] if titles[MOST_NAMED:] else []
    return "" if "" in titles else ", ".join(titles[:MOST_NAMED] + more)


def _title(write: re.Match[str]) -> str:
    path, _, query = write["url"].strip("'").partition("?")
    if not paths.PATH.fullmatch(path := paths.unescaped(path)):
        return ""
    address = paths.address_of(path)
    try:
        body = body_of(write)
    except ValueError:
        return ""
    kind, part = SINGULAR.get(address.plural, address.plural), address.subresource
    if kind == "binding":
        kind, part = "pod", "binding"
    verb = PART_VERBS.get(part) or _verb(write, kind, paths.options_in(query).get("fieldManager", ""), body)
    name = address.name or dig(body, "metadata", "name") or dig(body, "metadata", "generateName")
    if verb == "delete" and not address.name:
        kind, name = address.plural, paths.options_in(query).get("labelSelector")
    words = [verb, kind, name, "status" * (part == "status")]
    if part in ("binding", "scale"):
        goal = dig(body, "target", "name") if part == "binding" else dig(body, "spec", "replicas")
        words += [] if goal is None else ["to", str(goal)]
    if address.namespace not in ("", "default"):
        words += ["-n", address.namespace]
    return " ".join(word for word in words if word and isinstance(word, str))


def _verb(write: re.Match[str], kind: str, manager: str, body: Any) -> str:
    if write["method"] != "PATCH":
        return VERBS[write["method"]]
    if kind == "node" and body in [{"spec": {"unschedulable": value}} for value in (True, False, None)]:
        return "cordon" if body["spec"]["unschedulable"] else "uncordon"
    return "apply" if write["type"] == "apply" else MANAGER_VERBS.get(manager, "patch")
