"""What one request shows: a visitor's own scenario, or something that becomes theirs with their first change."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from scheduling.engine.cluster import Cluster
from scheduling.engine.happenings import Happening
from scheduling.models import Branch, Entry, Scenario
from scheduling.storage import transcript
from scheduling.storage.bursts import is_merged
from scheduling.storage.clock import Clock, read_clock
from scheduling.storage.errors import Refusal
from scheduling.storage.history import History
from scheduling.storage.labs import title_of
from scheduling.storage.places import Place
from scheduling.terminal.session import Result


class Role(StrEnum):
    OWNER = "owner"
    GUEST = "guest"  # the first change makes their own copy
    VIEWER = "viewer"  # may only look, or ask for a copy


@dataclass(frozen=True)
class Stage:
    title: str
    place: Place
    role: Role
    origin: str = ""  # passed on to the visitor's copy
    sticky: bool = False  # the copy stays at this address with these extras; the source finds it by its origin
    extras: dict[str, Any] = field(default_factory=dict)  # whatever the source wants its templates to have
    template: str = "board/page.html"  # of the whole page; another one extends this

    # Set by `mounting`
    base: str = ""  # ends in a slash; the stage's routes are under it
    embedded: bool = False

    # What an update adds
    news: list[Entry] = field(default_factory=list)
    result: Result | None = None  # of this request's command
    advanced: bool = False  # a step was just taken, so its happenings are worth animating
    only_news: bool = False  # nothing but `news` has happened to the terminal since the tab's version

    on_show: bool = False  # a room sees it, so it tells nothing of later steps or other branches

    @classmethod
    def of_scenario(cls, scenario: Scenario, role: Role = Role.OWNER, **fields: Any) -> "Stage":
        """The stage at a scenario's head. The caller has checked that the visitor may have `role`."""
        return cls(title_of(scenario), Place.head_of(scenario), role, scenario.origin, **fields)

    @classmethod
    def unstored(cls, title: str, history: History, role: Role = Role.GUEST, **fields: Any) -> "Stage":
        """A stage at the end of `history`, which may be a played file or stored steps."""
        return cls(title, Place.at(history, history.last), role, **fields)

    def moved_to(self, place: Place) -> "Stage":
        """This stage after a write by its visitor."""
        scenario = place.scenario
        if scenario is None:
            return replace(self, place=place)
        stage = replace(self, title=title_of(scenario), place=place, role=Role.OWNER, origin=scenario.origin)
        if self.sticky or self.is_owner:
            return stage
        return replace(stage, base=scenario.get_absolute_url(), extras={})

    def since(self, version: int) -> "Stage":
        """This stage as an update for a tab that shows `version`."""
        news = transcript.read(self.scenario, version) if self.scenario else []
        advanced = bool(news) and news[-1].version == self.version and news[-1].result.changed
        return replace(self, news=news, advanced=advanced, only_news=len(news) == self.version - version)

    def require_edit(self) -> None:
        if not self.can_edit:
            raise Refusal(_("You are only watching. Make your own copy to change anything."), 403)

    def url(self, name: str, *args: object) -> str:
        """The address of one of the routes in `stage_urls`."""
        return self.base + reverse(name, "scheduling.views.stage_urls", args).removeprefix("/")

    @property
    def scenario(self) -> Scenario | None:
        return self.place.scenario

    @property
    def version(self) -> int:
        return self.scenario.version if self.scenario else 0

    @property
    def is_owner(self) -> bool:
        return self.role is Role.OWNER

    @property
    def can_edit(self) -> bool:
        return self.role is not Role.VIEWER

    @property
    def in_exam(self) -> bool:
        """Whether it shows only a terminal, and explains nothing."""
        return "sitting" in self.extras

    @property
    def live(self) -> bool:
        """Whether the page listens for updates.

        An embed's copy is known to one page alone, so it has nothing to hear.
        """
        return self.scenario is not None and not self.embedded

    @property
    def cluster(self) -> Cluster:
        """The cluster shown. It is shared between requests: copy it before changing it."""
        return self.place.cluster

    def previous(self) -> Cluster:
        """The cluster before the step shown."""
        return self.history.state(max(self.position - 1, 0)).cluster

    @cached_property
    def clock(self) -> Clock:
        return read_clock(self.scenario, self.cluster, self.place.following)

    @property
    def history(self) -> History:
        return self.place.history

    @property
    def position(self) -> int:
        return self.place.position

    @property
    def start(self) -> int:
        """The position that reset returns to."""
        return self.scenario.start if self.scenario else self.history.last

    @property
    def can_undo(self) -> bool:
        return self.position > 0

    @property
    def can_redo(self) -> bool:
        return self.position < self.history.last

    @cached_property
    def branches(self) -> list[Branch]:
        """The owner's other branches, the one left last first."""
        return list(self.scenario.branches.all()) if self.scenario and self.is_owner else []

    @property
    def command(self) -> str:
        return self.place.state.step.result.command

    @property
    def happenings(self) -> list[Happening]:
        return self.place.state.step.result.happenings

    @property
    def latest_happenings(self) -> list[Happening]:
        """The happenings to animate: of ticks or writes that were merged, the last one's."""
        step = self.place.state.step
        return [one for one in self.happenings if not is_merged(step) or one.at >= step.now - 1]

    @property
    def redraws_terminal(self) -> bool:
        """Whether an update replaces all that the terminal shows, as the board may have gone back."""
        return self.on_show and not self.only_news

    @cached_property
    def transcript(self) -> list[Entry]:
        if self.scenario and self.on_show:
            return transcript.up_to(self.scenario, self.history, self.position)
        return transcript.read(self.scenario) if self.scenario else transcript.inherited(self.history, self.position)
