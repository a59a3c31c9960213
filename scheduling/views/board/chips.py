"""A pod as the board draws it."""

from collections.abc import Hashable
from functools import lru_cache
from html import escape
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scheduling.engine.api.objects import Obj, is_finished, is_terminating, key_of
from scheduling.engine.api.pods import STATUS_LISTS
from scheduling.engine.api.resize import held_spec
from scheduling.engine.api.resources import pod_amounts
from scheduling.engine.api.tables.status import pod_containers, pod_status
from scheduling.engine.cluster import Cluster
from scheduling.engine.controllers.kubelet.admission import is_static
from scheduling.explain.ailments import stopping_until
from scheduling.explain.cluster_remedies import HIGHEST_USER_PRIORITY
from scheduling.explain.health import health_of, status_word
from scheduling.explain.phrases import pair_text, short_name
from scheduling.explain.tolerance import own_tolerations
from scheduling.terminal.kubectl.context import current_namespace
from scheduling.views.board.gauges import Gauges, Reading, block_html, figures, in_words
from scheduling.views.board.owners import Owners
from scheduling.views.board.sizes import Size, allows_vessels

PASSES_SHOWN = 3


class Pass(NamedTuple):
    """A toleration, which takes the colour of the lids with its effect."""

    text: str
    effect: str


class Chip(NamedTuple):
    uid: str
    namespace: str
    name: str
    state: str
    hue: str
    is_daemon: bool
    shows_namespace: bool
    badge: str
    priority: int
    due: int | None  # when a taint evicts it
    ends: int | None  # when it completes, or has stopped
    look: str = ""  # a Health, or "static"
    restarts: int = 0
    status: str = ""  # what the look stands for, in words
    size: Size | None = None  # only in a cluster that allows vessels
    passes: tuple[Pass, ...] = ()
    use: Reading = ()

    @property
    def label(self) -> str:
        return short_name(self.name)

    @property
    def rank(self) -> str:
        """The priority in few letters, as "↑1M". The system's own pods go without."""
        if not self.priority or self.priority > HIGHEST_USER_PRIORITY:
            return ""
        size = abs(self.priority)
        unit, name = next(pair for pair in ((10**9, "G"), (10**6, "M"), (1000, "k"), (1, "")) if size >= pair[0])
        return f"{'↑' if self.priority > 0 else '↓'}{size / unit:.4g}{name}"


@lru_cache(maxsize=20_000)
def _chip_html(chip: Chip, language: str) -> SafeString:
    """A chip's HTML.

    It uses no template: a click draws dozens of new chips, and through a template each took ten times as long.
    """
    namespace, name, state = escape(chip.namespace), escape(chip.name), escape(chip.state)
    prefix = f"<small>{namespace}/</small>" if chip.shows_namespace else ""
    parts = [f'<span class="pod-name">{prefix}{escape(chip.label)}</span>']
    if chip.rank:
        parts.append(f'<span class="pod-rank">{_spoken(_("Priority") + " ")}{chip.rank}</span>')
    if chip.badge:
        parts.append(f'<span class="pod-badge">{escape(chip.badge)}</span>')
    if chip.status:
        parts.append(f'<span class="pod-status">{escape(chip.status)}</span>')
    if chip.restarts:
        parts.append(f'<span class="pod-restarts">{_spoken(_("Restarts") + " ")}{chip.restarts:d}</span>')
    if chip.due is not None:
        parts.append(f'{_spoken(_("Time until eviction:"))}<span class="countdown" data-due="{chip.due:d}"></span>')
    elif chip.ends is not None:
        words = _("Time until it has stopped:") if chip.state == "terminating" else _("Time until it completes:")
        parts.append(f'{_spoken(words)}<span class="pod-badge" data-due="{chip.ends:d}"></span>')
    parts += (f'<i class="pass {escape(each.effect)}" title="{escape(each.text)}"></i>' for each in chip.passes)
    size = f' data-size="{chip.size.data}"' if chip.size else ""
    if chip.size and any(chip.size):
        cpu, memory = figures(chip.use) or (chip.size.cpu_text, chip.size.memory_text)
        parts.append(f'<i class="pod-size" data-cpu="{cpu}" data-memory="{memory}"></i>')
    classes = f"pod hue-{chip.hue} is-{state}{' is-daemon' if chip.is_daemon else ''}"
    classes += f" has-mark is-{chip.look}" if chip.look else ""
    title = f"{name}: {escape(chip.status)}" if chip.status else name
    if chip.use:
        parts.append(block_html(chip.use, language))
        classes += " is-measured" + " is-loaded" * any(not gauge.is_assumed for gauge in chip.use)
        title += f"&#10;{escape(in_words(chip.use))}"
    return mark_safe(
        f'<button type="button" id="pod-{escape(chip.uid)}" class="{classes}" data-pod="{namespace}/{name}"'
        f' data-state="{state}" title="{title}" data-initial="{escape(chip.name[:1])}"{size}>{"".join(parts)}</button>'
    )


def _spoken(text: str) -> str:
    return f'<span class="visually-hidden">{escape(text)}</span>'


def pod_state(pod: Obj) -> str:
    """The value of `data-state`."""
    if pod["status"].get("reason") == "Evicted":
        return "evicted"
    if is_terminating(pod) and not is_finished(pod):
        return "terminating"
    return pod["status"].get("phase", "Pending").lower()


def _restarts(pod: Obj) -> int:
    """The RESTARTS column, which is slow to work out for the many pods that have none."""
    status = pod["status"]
    has_any = any(each.get("restartCount") for field in STATUS_LISTS for each in status.get(field, ()))
    return pod_containers(pod).restarts if has_any else 0


def _passes(pod: Obj) -> tuple[Pass, ...]:
    passes = []
    for toleration in own_tolerations(pod["spec"].get("tolerations", []))[:PASSES_SHOWN]:
        key = pair_text(toleration).rpartition("kubernetes.io/")[2]
        text = _("tolerates %(taint)s") % {"taint": key} if key else _("tolerates any key")
        passes.append(Pass(text, toleration.get("effect") or "any-effect"))
    return tuple(passes)


@lru_cache(maxsize=200)
def _token(value: Hashable) -> object:
    """A token that stands for a value that is slow to compare."""
    return object()


class Chips:
    """Draws the pods of one cluster. Two with the same `setting` draw any one pod alike, but for its use."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster
        self.owners = Owners(cluster)
        self.gauges = Gauges(cluster)
        self.language = get_language()
        self._namespace = current_namespace(cluster)
        self._evictions, self._endings = cluster.timers("taint-eviction"), cluster.timers("pod-runtime")
        timers = frozenset(self._evictions.items()), frozenset(self._endings.items())
        self.has_sizes = allows_vessels(cluster)
        self.setting = _token((self.language, self._namespace, self.owners.likeness, timers, self.has_sizes))

    def of(self, pod: Obj, state: str | None = None) -> Chip:
        key, workload = key_of(pod), self.owners.workload_of(pod)
        state = state or pod_state(pod)
        is_mirror = workload is None and is_static(pod)
        health = health_of(pod) if state != "evicted" and "containerStatuses" in pod["status"] else None
        is_sized = self.has_sizes and state != "evicted"
        return Chip(
            uid=pod["metadata"]["uid"],
            namespace=key.namespace,
            name=key.name,
            state=state,
            hue="none" if is_mirror else self.owners.hue(workload),
            is_daemon=workload is not None and workload["kind"] == "DaemonSet",
            shows_namespace=key.namespace != self._namespace,  # so kubectl needs -n to see it
            badge=self._badge(pod, "running" if health else state),
            priority=pod["spec"].get("priority", 0),
            due=self._evictions.get(key) if state in ("running", "pending") else None,
            ends=self._ends(pod, state),
            look=health or ("static" if is_mirror else ""),
            restarts=_restarts(pod) if state in ("running", "pending") else 0,
            status=(status_word(pod) or _("not ready")) if health else "",
            size=Size.of({} if is_finished(pod) else pod_amounts(held_spec(pod))) if is_sized else None,
            passes=_passes(pod) if is_sized else (),
            use=self.gauges.of_pod(pod) if state != "evicted" else (),
        )

    def _ends(self, pod: Obj, state: str) -> int | None:
        if state == "terminating":
            return stopping_until(self.cluster, pod)
        return self._endings.get(key_of(pod)) if state == "running" else None

    def html(self, chip: Chip) -> SafeString:
        return _chip_html(chip, self.language)

    def _badge(self, pod: Obj, state: str) -> str:
        """Kubernetes' own word for a state that is not plain running."""
        if state == "evicted":
            return ""
        if state == "failed":
            return pod["status"].get("reason") or pod_status(pod).replace("Failed", "Error")
        if state == "succeeded":
            return "Completed"
        if state != "running" and (state != "pending" or "nodeName" in pod["spec"]):
            return state.capitalize()
        if state == "pending" and (nominated := pod["status"].get("nominatedNodeName")):
            return f"→ {nominated}"
        revision = self.owners.revision(pod)
        return f"v{revision}" if revision else ""
