"""The cluster of the first page."""

from functools import cache
from importlib.resources import files

from scheduling.storage.history import History
from scheduling.terminal.scenario import load_scenario


@cache
def starter() -> History:
    file = load_scenario(files("scheduling").joinpath("starter.yaml").read_text("utf-8"))
    return History.of_file(file, flatten=True)
