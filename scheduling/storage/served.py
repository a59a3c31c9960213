"""The scenario of `clustersim serve --kubeconfig`. No browser owns it: whoever has its link acts as its owner."""

import secrets
from typing import NamedTuple

from scheduling.models import Owner, Scenario
from scheduling.models.scenarios import TITLE_LENGTH
from scheduling.storage import api_keys, client_writes, writes
from scheduling.storage.digests import digest
from scheduling.storage.history import History
from scheduling.storage.places import Place

LINK = "own/{slug}/{secret}/"


class Served(NamedTuple):
    board: str  # the path of its link
    key: str


def create(title: str, history: History) -> Served:
    place, secret = Place.at(history, history.last), secrets.token_hex(16)
    draft = writes.draft_scenario(place, title[:TITLE_LENGTH])
    draft.owner, draft.made_by = Owner.objects.create(), digest(secret)
    writes.create(draft, place, client_writes.connect(draft, place), writes.Author())
    return Served(LINK.format(slug=draft.slug, secret=secret), api_keys.make(draft.owner, draft))


def find(slug: str, secret: str) -> Scenario | None:
    return Scenario.objects.filter(slug=slug, made_by=digest(secret)).first()
