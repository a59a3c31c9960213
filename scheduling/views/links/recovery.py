"""The private link that makes another browser the same owner.

The key follows a `#`, so it reaches no log and no referrer, and opening the link changes nothing until it is confirmed.
"""

import re
import secrets

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from scheduling.models import Browser, Owner, RecoveryKey
from scheduling.models.scenarios import IN_LAB
from scheduling.storage.digests import digest
from scheduling.storage.errors import Refusal
from scheduling.views.addresses import only_works_here, public_url
from scheduling.views.visitors import ensure_owner, owner_of, sign_in_as, visitor_of

KEY = re.compile(r"(?:^|#|%23)([0-9a-f]{40})")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def private_link(request: HttpRequest) -> HttpResponse:
    _refuse_embeds(request)
    earlier = RecoveryKey.objects.filter(owner=owner_of(request)).first()
    stamp = digest(earlier.digest) if earlier else ""
    if request.method != "POST":
        context = {"earlier": stamp, "others": _other_browsers(request).count()}
        return render(request, "links/private_link.html", context)
    if request.POST.get("replaces", stamp) != stamp:
        return redirect("private-link")  # a reload sends the form again, and must not end the link that was just saved
    if request.POST.get("only_here"):
        _other_browsers(request).delete()
    key = secrets.token_hex(20)
    RecoveryKey.objects.update_or_create(owner=ensure_owner(request), defaults={"digest": digest(key)})
    url = f"{public_url(request, reverse('recover'))}#{key}"
    return render(request, "links/private_link.html", {"url": url, "is_local": only_works_here(url)})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def recover(request: HttpRequest) -> HttpResponse:
    _refuse_embeds(request)
    context = {"has_work": owner_of(request) is not None}
    if request.method != "POST":
        return render(request, "links/recover.html", context)
    key = KEY.search("".join(request.POST.get("link", "").split()))
    found = RecoveryKey.objects.filter(digest=digest(key[1])).first() if key else None
    if found is None:
        return render(request, "links/recover.html", context | {"is_unknown": True}, status=404)
    if found.owner != owner_of(request):
        sign_in_as(request, found.owner)
    return redirect("labs" if _only_learns(found.owner) else "my-scenarios")


def _only_learns(owner: Owner) -> bool:
    made = (owner.scenarios.exclude(IN_LAB), owner.classrooms, owner.lessons)
    return owner.attempts.exists() and not any(things.exists() for things in made)


def _other_browsers(request: HttpRequest) -> QuerySet[Browser]:
    return Browser.objects.filter(owner=owner_of(request)).exclude(digest=visitor_of(request).digest)


def _refuse_embeds(request: HttpRequest) -> None:
    if visitor_of(request).embedded:
        raise Refusal(_("You are not allowed to do that here."), 403)
