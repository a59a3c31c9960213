"""`clustersim run` and `clustersim why`: a scenario file played with no server and no database."""

import gc
import json
import sys
from collections.abc import Callable
from pathlib import Path

from scheduling.engine.limits import Limits
from scheduling.manifests.fields import FieldError
from scheduling.manifests.yaml_text import decoded
from scheduling.terminal.scenario import ScenarioFile, load_scenario, new_cluster, play
from scheduling.terminal.session import Result, run_step

INVALID = 2
YOUNG_OBJECTS = 200_000  # a cluster is many small objects, which the default of 700 would scan again and again


class UnreadableFile(Exception):
    """Says why a file cannot be read as text."""


def read_scenario(path: Path) -> ScenarioFile:
    """Raises UnreadableFile or FieldError."""
    return load_scenario(read_text(path))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(Limits.input_bytes + 1)
        if len(data) > Limits.input_bytes:
            raise UnreadableFile(f"A file can have at most {Limits.input_bytes // 2**20} MB.")
        return decoded(data)
    except OSError as error:
        raise UnreadableFile(error.strerror) from None
    except ValueError:
        raise UnreadableFile("This file is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def with_scenario(path: Path, action: Callable[[ScenarioFile], int]) -> int:
    gc.set_threshold(YOUNG_OBJECTS)
    try:
        return action(read_scenario(path))
    except (UnreadableFile, FieldError) as error:
        return refuse(f"{path}: {error}")


def print_steps(scenario: ScenarioFile) -> int:
    for _, result in play(scenario):
        print(f"$ {result.command.rstrip()}")
        shown = "".join(chunk.text for chunk in result.output)
        if shown:
            print(shown.removesuffix("\n"))
        for hint in result.hints:
            _advise(f"{hint.message} ({hint.action}: {hint.command})" if hint.command else str(hint.message))
        if result.edit:
            _advise("The editor opens only in the browser.")
    return 0


def print_json(scenario: ScenarioFile) -> int:
    steps = [
        {
            "command": result.command,
            "exit": result.exit,
            "stdout": result.stdout,
            "stderr": result.stderr,
            "hints": [str(hint.message) for hint in result.hints],
            "pods": cluster.store.all("Pod"),
            "nodes": cluster.store.all("Node"),
            "decisions": [table.to_json() for table in result.scored],
        }
        for cluster, result in play(scenario)
    ]
    print(json.dumps({"steps": steps}))
    return 0


def print_why(scenario: ScenarioFile, pod: str, language: str) -> int:
    from clustersim.bootstrap import setup_django

    setup_django()
    from django.utils import translation

    from scheduling.explain.text import why_text

    cluster = new_cluster(scenario)
    for step in scenario.steps:
        run_step(cluster, step)
    try:
        with translation.override(language):
            print(why_text(cluster, pod).rstrip("\n"))
    except LookupError as error:
        return refuse(str(error), 1)
    return 0


def _advise(text: str) -> None:
    """Print a hint on stderr, so that stdout is exactly what a terminal would show."""
    sys.stdout.flush()
    print(f"hint: {text}", file=sys.stderr)


def warn_of_failure(number: int, result: Result) -> None:
    """Say on stderr if a scenario's step failed, where its output is not shown."""
    if result.exit and (complaint := result.stderr.strip()):
        print(f"warning: step {number} failed: {complaint.splitlines()[0]}", file=sys.stderr)


def refuse(text: str, status: int = INVALID) -> int:
    print(f"clustersim: {text}", file=sys.stderr)
    return status
