"""Finding a lab by its slug, and keeping the ones that visitors write."""

from contextlib import suppress
from functools import lru_cache

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from scheduling.labs.catalogue import course, course_sources
from scheduling.labs.lab import Lab
from scheduling.labs.loader import load_lab
from scheduling.labs.practice.problems import problem_at
from scheduling.labs.practice.shelf import problem_lab, problem_source
from scheduling.labs.proof import can_be_solved, playable
from scheduling.labs.variants import variant
from scheduling.manifests.fields import FieldError
from scheduling.models import LabFile, Owner, Scenario
from scheduling.storage.errors import Refusal
from scheduling.storage.lab_keys import SEPARATOR, slug_of

ORIGIN = "lab:"  # a learner's scenario has the origin lab:SLUG, or lab:SLUG:SEED for a variant


@lru_cache(maxsize=32)
def _parsed(text: str) -> Lab:
    return playable(load_lab(text))


@lru_cache(maxsize=512)
def _variant(text: str, seed: int) -> Lab:
    """A seed's variant. Not every seed was proved, so one that cannot be solved gets the default values."""
    default = _parsed(text)
    with suppress(FieldError):
        if default.values and can_be_solved(lab := variant(text, default, seed)):
            return lab
    return default


def lab_source(slug: str) -> str | None:
    """The YAML of a built-in, a generated or a stored lab."""
    if problem := problem_at(slug):
        return problem_source(problem)
    if text := course_sources().get(slug):
        return text
    return LabFile.objects.filter(slug=slug).values_list("text", flat=True).first()


def find_lab(slug: str, seed: int | None = None) -> Lab | None:
    """A lab as the variant of `seed`, or with its default values. `slug` may be a key with a suffix."""
    slug = slug_of(slug)
    lab = problem_lab(problem) if (problem := problem_at(slug)) else course().get(slug)
    if lab and (seed is None or not lab.values):
        return lab
    text = lab_source(slug)
    if not text:
        return None
    return _parsed(text) if seed is None else _variant(text, seed)


def lab_in(origin: str) -> Lab | None:
    """The lab that a scenario's origin names, as the variant that the scenario began from."""
    slug, seed = _parts_of(origin)
    return find_lab(slug, seed) if slug else None


def lab_origin(slug: str, seed: int | None = None) -> str:
    return ORIGIN + slug if seed is None else f"{ORIGIN}{slug}:{seed}"


def seed_in(origin: str) -> int | None:
    return _parts_of(origin)[1]


def slug_in(origin: str) -> str:
    """The slug of the lab that a scenario's origin names. Empty for a scenario that is no lab's."""
    return _parts_of(origin)[0]


def _parts_of(origin: str) -> tuple[str, int | None]:
    if not origin.startswith(ORIGIN):
        return "", None
    slug, _colon, seed = origin.removeprefix(ORIGIN).partition(":")
    return slug, int(seed) if seed else None


def title_of(scenario: Scenario) -> str:
    """A scenario's title. That of a lab or the starter follows the reader's language, unless it was renamed."""
    if scenario.title == "My first cluster":
        return _("My first cluster")
    lab = lab_in(scenario.origin)
    if lab and scenario.title.split() in [title.split() for title in lab.title.versions.values()]:
        return " ".join(lab.title.in_language(get_language() or "en").split())
    return scenario.title


def keep_lab(owner: Owner, title: str, text: str) -> LabFile:
    """Store a lab that has been proved. Sending the same file again gives the same link."""
    if known := owner.lab_files.filter(text=text).first():
        return known
    if owner.lab_files.count() >= settings.LIMITS.scenarios:
        refusal = _("You have reached the limit of %(limit)d labs. Delete one to add another.")
        raise Refusal(refusal % {"limit": settings.LIMITS.scenarios}, 409)
    return owner.lab_files.create(title=title, text=text)


@transaction.atomic
def delete_lab(file: LabFile) -> None:
    """Delete a lab's file.

    Learners keep their clusters, as ordinary scenarios, and their records stay for a class's results.
    """
    origin = lab_origin(file.slug)
    variants = Q(origin__startswith=f"{origin}:") | Q(origin__startswith=origin + SEPARATOR)
    Scenario.objects.filter(Q(origin=origin) | variants).update(origin="")
    file.delete()
