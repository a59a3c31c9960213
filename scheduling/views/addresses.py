"""Addresses to hand to other people."""

from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest

from scheduling import network


def own_url(request: HttpRequest, path: str) -> str:
    """The full address of `path` for the visitor's own computer. Loopback stays, as it outlasts a change of network."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def public_url(request: HttpRequest, path: str) -> str:
    """The full address of `path`, with a host that others can reach if there is one."""
    if settings.SITE_URL:
        return settings.SITE_URL + path
    url = urlsplit(request.build_absolute_uri(path))
    host = url.hostname or ""
    is_private = network.is_loopback(host) or network.is_wildcard(host)
    if is_private and network.is_wildcard(settings.LISTEN_HOST) and (shared := network.lan_address()):
        url = url._replace(netloc=f"{shared}:{url.port}" if url.port else shared)
    return url.geturl()


def only_works_here(url: str) -> bool:
    return network.is_loopback(urlsplit(url).hostname or "")


def qr_code(url: str) -> str:
    """A QR code as an image's `src`, which CSS sizes. Black on white in either theme, as cameras need."""
    return segno.make_qr(url, error="m").svg_data_uri(light="#fff", border=3, omitsize=True)
