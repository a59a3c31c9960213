"""The Connect dialog: a new key with its kubeconfig, and the keys that were made before."""

from urllib.parse import quote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scheduling.models import ApiKey, Scenario, Share
from scheduling.storage import api_keys, client_writes
from scheduling.storage.errors import Refusal
from scheduling.views import board, rates
from scheduling.views.acting import act
from scheduling.views.addresses import own_url
from scheduling.views.mounting import stage_view
from scheduling.views.params import whole_number
from scheduling.views.stage import Stage
from scheduling.views.visitors import ensure_owner, owner_of
from scheduling.wire import kubeconfig


@require_safe
@stage_view
def listing(request: HttpRequest, stage: Stage) -> HttpResponse:
    _require_allowed(stage)
    return HttpResponse(_dialog(request, stage))


@require_POST
@stage_view
def make(request: HttpRequest, stage: Stage) -> HttpResponse:
    _require_allowed(stage)
    update = ""
    if share := _share_shown(request, stage):
        rates.count_creation(request)
        secret = api_keys.make(ensure_owner(request), share)
    else:
        stage = act(request, stage, client_writes.connect)
        assert stage.scenario
        secret, update = api_keys.make(stage.scenario.owner, stage.scenario), board.render_update(stage)
    return HttpResponse(update + _dialog(request, stage, own_url(request, kubeconfig.PREFIX + secret)))


@require_POST
@stage_view
def withdraw(request: HttpRequest, stage: Stage) -> HttpResponse:
    _require_allowed(stage)
    for key in _keys(request, stage):
        if key.pk == whole_number(request.POST.get("number")):
            key.delete()
    return HttpResponse(_dialog(request, stage))


def _require_allowed(stage: Stage) -> None:
    stage.require_edit()
    if stage.embedded:
        raise Refusal(_("You are not allowed to do that here."), 403)


def _share_shown(request: HttpRequest, stage: Stage) -> Share | None:
    match = request.resolver_match
    is_share = match and match.namespace == "share" and stage.scenario is None
    return get_object_or_404(Share, slug=match.kwargs["slug"]) if match and is_share else None


def _keys(request: HttpRequest, stage: Stage) -> list[ApiKey]:
    if share := _share_shown(request, stage):
        return list(share.api_keys.filter(owner=owner_of(request)).order_by("-pk"))
    own: Scenario | None = stage.scenario if stage.is_owner else None
    return list(own.api_keys.order_by("-pk")) if own else []


def _dialog(request: HttpRequest, stage: Stage, server: str = "") -> str:
    context = {"keys": _keys(request, stage), "is_share": _share_shown(request, stage) is not None, "server": server}
    context["just_now"] = timezone.now() - api_keys.USE_NOTED_EVERY
    if server:
        context |= {
            "bash": kubeconfig.for_bash(server),
            "powershell": kubeconfig.for_powershell(server),
            "file": f"data:application/yaml,{quote(kubeconfig.as_file(server))}",
            "is_windows": "Windows" in request.headers.get("User-Agent", ""),
        }
    return render_to_string("connect/dialog.html", context)


urlpatterns = [
    path("connect", listing, name="connect"),
    path("connect/key", make, name="connect-key"),
    path("connect/withdraw", withdraw, name="connect-withdraw"),
]
