"""The load on a workload: how much CPU and memory its pods must share, at each moment."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypedDict

from scheduling.engine.api.objects import Key, Obj
from scheduling.engine.records import KeyRow, Records
from scheduling.engine.store import Store

Shape = Literal["steady", "spike", "wave"]
SHAPES: tuple[Shape, ...] = ("steady", "spike", "wave")
RESOURCES = ("cpu", "memory")
WAVE_STEPS = 96  # a daily wave moves every 15 minutes


class Load(TypedDict):
    """Amounts are in millicores and bytes. A resource that `peak` does not name is not loaded."""

    workload: KeyRow
    selector: Obj | None  # as it was then, for pods that outlive their workload; None for a single pod
    shape: Shape
    peak: dict[str, int]
    base: dict[str, int]  # after a spike, and at the bottom of a wave
    since: int
    seconds: int  # the length of a spike, or the period of a wave
    serial: int  # where two loads select one pod, the later counts
    container: NotRequired[str]  # the one that does the work, if it is not the first


LOADS = Records("sim.Load", Load)


def load_key(workload: Key) -> Key:
    return Key(LOADS.kind, workload.namespace, f"{workload.kind}/{workload.name}")


def load_of(store: Store, workload: Key) -> Load | None:
    return LOADS.get(store, load_key(workload))


def loads(store: Store) -> list[Load]:
    """Every load, the latest first."""
    return sorted(LOADS.all(store).values(), key=lambda load: -load["serial"])


def level(load: Load, now: int) -> Mapping[str, int]:
    """What the load comes to at a time. A spike starts at its peak, and a wave at its base."""
    if load["shape"] == "steady":
        return load["peak"]
    if load["shape"] == "spike":
        return load["peak"] if now < load["since"] + load["seconds"] else load["base"]
    half, step = WAVE_STEPS // 2, _step(load, now) % WAVE_STEPS
    climbed = min(step, WAVE_STEPS - step)
    height = climbed**2 * (3 * half - 2 * climbed)  # out of half**3: an S-curve, which needs no floats
    return {name: base + (load["peak"][name] - base) * height // half**3 for name, base in load["base"].items()}


def next_change(load: Load, now: int) -> int | None:
    """When `level` may next differ. None if it never will."""
    if load["shape"] == "steady" or load["peak"] == load["base"]:
        return None
    if load["shape"] == "spike":
        return end if (end := load["since"] + load["seconds"]) > now else None
    return load["since"] - (-(_step(load, now) + 1) * load["seconds"] // WAVE_STEPS)


def _step(load: Load, now: int) -> int:
    return (now - load["since"]) * WAVE_STEPS // load["seconds"]
