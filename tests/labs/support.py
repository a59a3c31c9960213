"""A small lab to vary, and a learner who plays labs over HTTP."""

import re
from pathlib import Path

from scheduling.labs.lab import Goal
from scheduling.labs.loader import load_lab
from scheduling.manifests.yaml_text import dump_yaml, load_one

MANUAL = (Path(__file__).parents[2] / "docs" / "labs.md").read_text(encoding="utf-8")
WORKED_EXAMPLE = re.search(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[1]
TOLERATE = load_one(WORKED_EXAMPLE)["tasks"][1]["solution"]
UNTAINT = "kubectl taint node gpu-1 gpu-"


def varied(**goal_fields):
    """The worked example, with some fields of its goal replaced."""
    fields = load_one(WORKED_EXAMPLE)
    fields["tasks"][1] |= goal_fields
    return load_lab(dump_yaml(fields))


def solve(tab, lab):
    for index, task in enumerate(lab.tasks):
        if isinstance(task, Goal):
            answer = [tab.run(command) for command in task.solution][-1]
        else:
            answer = tab.post("lab/answer", task=index, answer=task.expect)
    return answer
