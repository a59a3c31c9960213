"""An autoscaler's metrics as text, for `kubectl get` and `kubectl describe`."""

from typing import NamedTuple

from scheduling.engine.api.autoscalers import as_stored, source_of
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.tables.cells import UNKNOWN


class Reading(NamedTuple):
    type: str
    source: Obj
    current: str
    target: str
    average: str  # beside a percentage


def readings(autoscaler: Obj) -> list[Reading]:
    """Each metric with the status that stands in the same place."""
    autoscaler = as_stored(autoscaler)
    statuses = dig(autoscaler, "status", "currentMetrics", default=[])
    found = []
    for index, metric in enumerate(autoscaler["spec"]["metrics"]):
        source, status = source_of(metric), statuses[index] if index < len(statuses) else {}
        current = source_of(status).get("current", {}) if status.get("type") == metric["type"] else {}
        target = source.get("target", {})
        field = next((each for each in ("averageValue", "value") if each in target), "averageUtilization")
        unit = "%" * (field == "averageUtilization")
        now, wanted = (f"{side[field]}{unit}" if field in side else UNKNOWN for side in (current, target))
        found.append(Reading(metric["type"], source, now, wanted, current.get("averageValue", "") if unit else ""))
    return found


def targets_cell(autoscaler: Obj) -> str:
    cells = [_cell(reading) for reading in readings(autoscaler)]
    return ", ".join(cells[:2]) + (f" + {len(cells) - 2} more..." if cells[2:] else "")


def _cell(reading: Reading) -> str:
    name = f"{reading.source['name']}: " if "name" in reading.source else ""
    is_shared = reading.type in ("Object", "External") and "averageValue" in reading.source.get("target", {})
    return f"{name}{reading.current}/{reading.target}{' (avg)' * is_shared}"
