"""The panel beside the board: a lab's tasks, or an example's story."""

import shlex
from dataclasses import dataclass, replace
from typing import Any, NamedTuple
from urllib.parse import quote

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from scheduling.labs import predictions
from scheduling.labs.catalogue import course, examples
from scheduling.labs.lab import Goal, Lab, Passage, Prediction, Task
from scheduling.labs.marking import meets
from scheduling.labs.practice.problems import problem_at
from scheduling.labs.progress import Mark, hint, tripped_guard
from scheduling.labs.spoilers import quotes_solution
from scheduling.storage.attempts import attempt_of, mark_of
from scheduling.storage.labs import lab_in, slug_in
from scheduling.terminal.files import read_file
from scheduling.views.labs.sources import EXAMPLE_ORIGIN
from scheduling.views.labs.task_start import position_in_task
from scheduling.views.stage import Stage


class ShownFile(NamedTuple):
    name: str
    text: str
    edit: str
    apply: str

    @property
    def download(self) -> str:
        """The address of a program, which is run on one's own computer. Empty for any other file."""
        return f"data:text/plain;charset=utf-8,{quote(self.text)}%0A" if self.name.endswith(".py") else ""


@dataclass(frozen=True)
class DoneTask:
    task: Task
    mark: Mark | None
    files: list[ShownFile]

    @property
    def places(self) -> str:
        return ", ".join(map(answer_label, self.mark.outcome.places)) if self.mark else ""

    @property
    def is_as_expected(self) -> bool:
        """Whether the outcome is the one that the lab explains. The learner's own changes may have led to another."""
        return self.mark is None or not isinstance(self.task, Prediction) or self.task.is_expected(self.mark.outcome)


def render_panel(stage: Stage) -> str:
    """Draw the panel of a lab or an example. A stage's source may bring its own, and any other has none."""
    if own := stage.extras.get("panel"):
        return own(stage)
    common = {"stage": stage, "can_edit": stage.can_edit}
    if (slug := slug_in(stage.origin)) and (lab := lab_in(stage.origin)):
        return render_to_string("labs/panel.html", common | lab_context(stage, slug, lab))
    if stage.origin.startswith(EXAMPLE_ORIGIN) and (
        example := examples().get(stage.origin.removeprefix(EXAMPLE_ORIGIN))
    ):
        if stage.on_show and not stage.is_owner:  # the story tells what comes next
            return ""
        story = [(passage, _files(stage, passage)) for passage in example.story]
        return render_to_string(
            "labs/story.html",
            common | {"example": example, "story": story, "slug": stage.origin.removeprefix(EXAMPLE_ORIGIN)},
        )
    return ""


def answer_label(answer: str) -> str:
    """An answer in words. A node's name stands for itself."""
    labels = {
        predictions.PENDING: _("Pending"),
        predictions.EVICTED: _("Evicted"),
        predictions.REFUSED: _("Refused (no pod)"),
        predictions.FAILED: _("Failed on its node"),
    }
    return labels.get(answer, answer)


def lab_context(stage: Stage, slug: str, lab: Lab) -> dict[str, Any]:
    attempt = attempt_of(stage.scenario)
    index = attempt.tasks_done if attempt else 0
    records = {record.index: record for record in attempt.tasks.all()} if attempt else {}
    marks = {number: mark_of(record) for number, record in records.items()}
    context: dict[str, Any] = {
        "lab": lab,
        "slug": slug,
        "index": index,
        "run": attempt.restarts if attempt else 0,
        "done": [
            DoneTask(task, marks.get(number), _files(stage, task)) for number, task in enumerate(lab.tasks[:index])
        ],
        **_place_in_course(slug),
        "problem": problem_at(slug),
    }
    if index >= len(lab.tasks):
        return context
    task = lab.tasks[index]
    place = position_in_task(stage, attempt.script) if attempt and stage.is_owner else "at"
    context |= {"task": task, "files": _files(stage, task), "whereabouts": place}
    if isinstance(task, Goal):
        if stage.extras.get("solutions_withheld"):
            hints = tuple(note for note in task.hints if not quotes_solution(note.text, task))
        else:
            hints = task.hints
        shortcut = None if place == "before" else tripped_guard(lab, task, stage.cluster)
        return context | {
            # A stage that does not know whether a class withholds the solutions offers none.
            "offers_solution": stage.can_edit and not stage.extras.get("solutions_withheld", True),
            "shortcut": shortcut,
            "is_nearly_done": shortcut and meets(lab, task, stage.cluster),  # only a later task is in the way
            "hint": hint(lab, replace(task, hints=hints), stage.cluster),
            "solution_shown": index in records
            and records[index].solution_shown
            and not records[index].solution_put_away,
        }
    # Whether a changed cluster still asks the question is judged with the answer: it means playing the rest of the lab.
    return context | {"choices": predictions.choices(stage.cluster)}


def _place_in_course(slug: str) -> dict[str, Any]:
    slugs = list(course())
    if slug not in slugs:
        return {}
    number = slugs.index(slug) + 1
    following = slugs[number] if number < len(slugs) else ""
    return {"number": number, "total": len(slugs), "next_slug": following, "next_lab": course().get(following)}


def _files(stage: Stage, passage: Passage) -> list[ShownFile]:
    """The files that a passage shows, as they are now, with the learner's edits."""
    return [
        ShownFile(name, text.rstrip(), shlex.join(["vim", name]), shlex.join(["kubectl", "apply", "-f", name]))
        for name in passage.show
        if (text := read_file(stage.cluster, name)) is not None
    ]
