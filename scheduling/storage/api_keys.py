"""Making, finding and withdrawing the keys with which real clients reach a scenario or a share."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scheduling.live.hub import Notice
from scheduling.live.relay import publish
from scheduling.models import ApiKey, Owner, Scenario, Share
from scheduling.storage.digests import digest
from scheduling.storage.errors import Refusal

MOST_KEYS = 20  # of one owner, to one scenario or share
USE_NOTED_EVERY = timedelta(minutes=1)


def make(owner: Owner, target: Scenario | Share) -> str:
    """Store a new key and return its text, which cannot be had again."""
    secret = secrets.token_hex(20)
    with transaction.atomic():
        Owner.objects.select_for_update().get(pk=owner.pk)
        if target.api_keys.filter(owner=owner).count() >= MOST_KEYS:
            text = _("You have reached the limit of %(limit)d keys. Withdraw one to make another.")
            raise Refusal(text % {"limit": MOST_KEYS}, 409)
        target.api_keys.create(owner=owner, digest=digest(secret), ending=secret[-4:])
    return secret


def find(secret: str) -> ApiKey | None:
    """The key, with its scenario or share as it is now. Finding it counts as using it."""
    key = next(iter(ApiKey.objects.select_related("scenario", "share").filter(digest=digest(secret))), None)
    if key and (key.used is None or key.used < timezone.now() - USE_NOTED_EVERY):
        ApiKey.objects.filter(pk=key.pk).update(used=timezone.now())
    return key


def end_watches(instance: ApiKey, **_: object) -> None:
    """Wake the watches of a key that is being deleted, alone or with what it opens, so that they end."""
    publish(Notice(instance.topic))
