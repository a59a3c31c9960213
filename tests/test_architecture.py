"""The import direction that docs/architecture.md describes."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["engine", "manifests", "terminal", "labs", "explain", "models", "live", "storage", "views"]
HEADLESS = LAYERS[:3]
OUTSIDE_WORLD = {"django", "http", "random", "secrets", "shutil", "socket", "subprocess", "tempfile", "time", "urllib"}


def imports_in(layer):
    """Each import as (file, dotted name), including those inside functions."""
    for path in sorted((ROOT / "scheduling" / layer).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((str(path.relative_to(ROOT)), prefix + alias.name) for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_none_above_it(layer):
    above = tuple(f"scheduling.{name}." for name in LAYERS[LAYERS.index(layer) + 1 :])
    found = list(imports_in(layer))
    assert found
    assert [(path, name) for path, name in found if f"{name}.".startswith(above)] == []


@pytest.mark.parametrize("layer", HEADLESS)
def test_the_simulation_reaches_no_django_network_process_clock_or_randomness(layer):
    assert [(path, name) for path, name in imports_in(layer) if name.split(".")[0] in OUTSIDE_WORLD] == []


def test_the_manual_lists_the_layers_in_order():
    manual = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `scheduling/(\w+)/`", manual, re.MULTILINE) == LAYERS
