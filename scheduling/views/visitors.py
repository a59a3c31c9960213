"""Who is asking. A visitor is a random secret, and becomes an Owner row with their first change.

The secret travels in a cookie. A framed page has no cookies, so it carries its own in a signed page token.
"""

import ipaddress
import json
import re
import secrets
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.utils.translation import gettext as _

from scheduling.models import Browser, Owner
from scheduling.network import parse_address
from scheduling.storage.digests import digest
from scheduling.storage.errors import Refusal

COOKIE = "clustersim_owner"
COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow; each full page renews it
TOKEN_HEADER = "Clustersim-Token"
TOKEN_AGE = 7 * 24 * 3600
SECRET = re.compile(r"[\w-]{43}", re.ASCII)


@dataclass
class Visitor:
    secret: str
    address: str
    embedded: bool = False
    wants_cookie: bool = False

    @property
    def digest(self) -> str:
        return digest(self.secret)

    @cached_property
    def owner(self) -> Owner | None:
        return Owner.objects.filter(browsers__digest=self.digest).first()


def identify(request: HttpRequest) -> None:
    """Set the request's visitor from its token or its cookie, or else make a new one."""
    token = request.headers.get(TOKEN_HEADER)
    if token is None:
        secret = request.COOKIES.get(COOKIE, "")
        _set_visitor(request, secret if SECRET.fullmatch(secret) else _new_secret())
        return
    if request.method not in ("GET", "HEAD"):
        require_own_origin(request)
    try:
        _set_visitor(request, signing.loads(token, salt=TOKEN_HEADER, max_age=TOKEN_AGE), embedded=True)
    except signing.BadSignature:
        raise Refusal(_("This page has expired. Reload it and try again."), 403) from None
    request.csrf_processing_done = True  # type: ignore[attr-defined]  # the token and the origin did its job


def require_own_origin(request: HttpRequest) -> None:
    own_origins = {f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS}
    if request.headers.get("Origin") not in own_origins:
        raise Refusal(_("This change came from another site, so it was refused."), 403)


def embed(request: HttpRequest) -> None:
    """Make this page one that other sites may frame. It acts as a new visitor, never as the cookie's owner."""
    if not visitor_of(request).embedded:
        _set_visitor(request, _new_secret(), embedded=True)


def visitor_of(request: HttpRequest) -> Visitor:
    return request.visitor  # type: ignore[attr-defined]


def owner_of(request: HttpRequest) -> Owner | None:
    return visitor_of(request).owner


def ensure_owner(request: HttpRequest) -> Owner:
    """The visitor's Owner, made if they have none. For POST requests only."""
    visitor = visitor_of(request)
    if visitor.owner is None:
        visitor.wants_cookie = True
        try:
            with transaction.atomic():
                visitor.owner = Browser.objects.create(digest=visitor.digest, owner=Owner.objects.create()).owner
        except IntegrityError:  # the same browser's other request was quicker
            visitor.owner = Browser.objects.get(digest=visitor.digest).owner
    return visitor.owner


def sign_in_as(request: HttpRequest, owner: Owner) -> None:
    """Make this browser one of `owner`'s, under a new secret."""
    _set_visitor(request, _new_secret())
    visitor = visitor_of(request)
    visitor.wants_cookie = True
    Browser.objects.create(digest=visitor.digest, owner=owner)


def set_cookie(request: HttpRequest, response: HttpResponseBase) -> None:
    """Set the visitor's cookie, if the request called for one."""
    visitor = visitor_of(request)
    # Another site's POST arrives without the cookie. Its refusal must not replace the one that the browser has.
    if visitor.wants_cookie and not visitor.embedded and response.status_code < 400:
        response.set_cookie(COOKIE, visitor.secret, COOKIE_AGE, secure=settings.HTTPS, httponly=True, samesite="Lax")


def page_context(request: HttpRequest) -> dict[str, object]:
    """Give templates `request_headers`, the JSON of the headers that a page's own requests must carry."""

    def request_headers() -> str:
        visitor = visitor_of(request)
        if visitor.embedded:
            return json.dumps({TOKEN_HEADER: signing.dumps(visitor.secret, salt=TOKEN_HEADER)})
        # Given now, so that two first changes sent at once come from the same visitor.
        visitor.wants_cookie = True
        return json.dumps({"X-CSRFToken": get_token(request)})

    # A request for an unknown host is refused before it has a visitor.
    return {"request_headers": request_headers if hasattr(request, "visitor") else "{}"}


def _new_secret() -> str:
    return secrets.token_urlsafe(32)


def _set_visitor(request: HttpRequest, secret: str, embedded: bool = False) -> None:
    request.visitor = Visitor(secret, address_of(request), embedded)  # type: ignore[attr-defined]


def address_of(request: HttpRequest) -> str:
    """The address that limits count: for IPv6 its /64, as whoever has one address has them all."""
    host = request.META.get("REMOTE_ADDR", "unknown")
    address = parse_address(host)
    if isinstance(address, ipaddress.IPv6Address) and not address.ipv4_mapped:
        return str(ipaddress.ip_network((int(address), 64), strict=False))
    return host
