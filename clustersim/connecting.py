"""`clustersim serve --kubeconfig`: a scenario, and a kubeconfig that opens it."""

import os
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from clustersim.headless import UnreadableFile, read_scenario, warn_of_failure
from scheduling.engine.limits import LimitExceeded
from scheduling.manifests.fields import FieldError
from scheduling.manifests.yaml_text import load_one
from scheduling.storage import api_keys, served
from scheduling.storage.errors import Refusal
from scheduling.storage.history import History
from scheduling.storage.starter import starter
from scheduling.wire import kubeconfig

MOST_BYTES = 2_000  # of a kubeconfig of ours


def connect(site: str, path: Path, scenario: Path | None) -> str:
    """Make the scenario and write its kubeconfig. Returns the link of its board, or raises ImproperlyConfigured."""
    try:
        earlier = _key_in(path)
        title, history = _played(scenario) if scenario else ("My first cluster", starter())
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}")  # with mode 600
        try:
            with open(handle, "w", encoding="utf-8") as file:
                made = served.create(title, history)
                file.write(kubeconfig.as_file(site + kubeconfig.PREFIX + made.key))
            os.replace(draft, path)  # so that nobody reads half of it
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{path}: {error.strerror}") from None
    # A client that read the file just before must not go on with the last start's scenario.
    if key := api_keys.find(earlier):
        key.delete()
    return f"{site}/{made.board}"


def _key_in(path: Path) -> str:
    """The key in the file that is to be replaced, if any. Raises ImproperlyConfigured if it holds something else."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):  # `mktemp` makes an empty one
        return ""
    text = path.read_text("utf-8", errors="replace") if path.is_file() and path.stat().st_size < MOST_BYTES else ""
    if not kubeconfig.is_ours(text):
        raise ImproperlyConfigured(f"{path} is not a kubeconfig of clustersim's, so it was left alone. Name another.")
    return str(load_one(text)["clusters"][0]["cluster"]["server"]).rpartition("/")[2]


def _played(path: Path) -> tuple[str, History]:
    try:
        file = read_scenario(path)
        history = History.of_file(file)
    except (FieldError, Refusal, UnreadableFile, LimitExceeded) as error:
        raise ImproperlyConfigured(f"{path}: {error}") from None
    for step in history.steps(1, history.last):
        warn_of_failure(step.number, step.result)
    return file.title or path.stem, history
