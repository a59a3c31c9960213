"""The description that a chat program shows under a link."""

import html

from django.utils.html import strip_tags
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scheduling.engine.api.objects import Key, is_active
from scheduling.explain.narration import narrate
from scheduling.explain.pod import explain
from scheduling.storage.places import Place

LENGTH = 300


def describe(place: Place, pod: Key | None) -> str:
    """The cluster's size, then why the selected pod is where it is, or else what the step did."""
    sentences = [_size(place)]
    if pod and (found := explain(place.cluster, pod)):
        sentences.append(_("Pod %(name)s: %(why)s") % {"name": pod.name, "why": found.headline})
    elif place.position:
        sentences.append(html.unescape(strip_tags(narrate(place.cluster, place.state.step.result.happenings))))
    else:
        sentences.append(_("See why each pod is where it is, and change anything."))
    return Truncator(" ".join(sentences)).chars(LENGTH)


def _size(place: Place) -> str:
    store = place.cluster.store
    nodes, pods = len(store.of_kind("Node")), list(filter(is_active, store.all("Pod")))
    values = {
        "nodes": ngettext("%(count)s node", "%(count)s nodes", nodes) % {"count": nodes},
        "pods": ngettext("%(count)s pod", "%(count)s pods", len(pods)) % {"count": len(pods)},
        "pending": sum(not pod["spec"].get("nodeName") for pod in pods),
    }
    if values["pending"]:
        return _("A simulated Kubernetes cluster with %(nodes)s and %(pods)s, %(pending)s of them Pending.") % values
    return _("A simulated Kubernetes cluster with %(nodes)s and %(pods)s.") % values
