"""The import direction that docs/architecture.md describes."""

import ast
import inspect
import re
from graphlib import TopologicalSorter
from pathlib import Path
from pkgutil import resolve_name

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = [
    "engine",
    "manifests",
    "terminal",
    "wire",
    "labs",
    "game",
    "explain",
    "models",
    "live",
    "storage",
    "lti",
    "views",
]
HEADLESS = [*LAYERS[:4], "game"]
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


def test_the_app_imports_nothing_from_the_project():
    assert [(path, name) for path, name in imports_in("") if name.split(".")[0] == "clustersim"] == []


def test_receivers_are_connected_in_apps_py_and_not_by_an_import():
    assert [path for path, name in imports_in("") if name == "django.dispatch.receiver"] == []


def test_live_updates_have_no_circle_of_imports():
    needs = {f"scheduling.live.{path.stem}": set() for path in (ROOT / "scheduling/live").glob("*.py")}
    for path, name in imports_in("live"):
        needs[f"scheduling.live.{Path(path).stem}"] |= {name, name.rpartition(".")[0]}
    order = list(TopologicalSorter(needs).static_order())  # raises on a circle
    assert order.index("scheduling.live.hub") < order.index("scheduling.live.relay")


def test_kubectl_touches_neither_the_store_nor_the_api_servers_methods():
    touches = [
        f"{path.name}:{node.lineno}"
        for path in (ROOT / "scheduling/terminal/kubectl").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("store", "api")
        if path.name != "context.py"  # the kubeconfig, which is kubectl's own file
    ]
    assert touches == []


def test_kubectl_hands_the_cluster_to_the_engine_only_for_requests_and_for_what_no_api_tells():
    imported = {name for _, name in imports_in("terminal/kubectl") if name.startswith("scheduling.engine.")}
    found = [resolve_name(name) for name in imported]
    found += [member for module in filter(inspect.ismodule, found) for member in vars(module).values()]
    functions = filter(inspect.isfunction, found)
    readers = {each.__name__ for each in functions if {"cluster", "store"} & set(inspect.signature(each).parameters)}
    simulators_own = {"is_stopped", "is_scheduler_stopped", "lasting_refusals", "refusal", "stored_decision"}
    assert readers == {"discover", "handle", "is_booting"} | simulators_own


def test_the_manual_lists_the_layers_in_order():
    manual = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `scheduling/(\w+)/`", manual, re.MULTILINE) == LAYERS


def test_the_manual_traces_a_click_through_functions_that_exist():
    manual = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    traced = re.findall(r"^\| `([\w.]+:[\w.]+)`", manual, re.MULTILINE)
    assert len(traced) > 10 and all(callable(resolve_name(f"scheduling.{name}")) for name in traced)
