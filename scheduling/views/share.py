"""Making and opening frozen copies."""

from django.conf import settings
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from scheduling.models import Share
from scheduling.storage import shares
from scheduling.storage.history import History
from scheduling.views import rates
from scheduling.views.addresses import public_url
from scheduling.views.params import clean_title
from scheduling.views.stage import Stage
from scheduling.views.visitors import ensure_owner, visitor_of


def share_stage(request: HttpRequest, slug: str) -> Stage:
    share = get_object_or_404(Share, slug=slug)
    return Stage.unstored(share.title, History.ending_at(share.step_id), extras={"share": share})


def create_share(request: HttpRequest, stage: Stage) -> str:
    """The full address of a frozen copy of what `stage` shows."""
    stage.require_edit()
    rates.new_scenarios.take(visitor_of(request).address, settings.LIMITS.address_scenarios)
    share = shares.share(ensure_owner(request), stage.place, clean_title(stage.title))
    return public_url(request, share.get_absolute_url())
