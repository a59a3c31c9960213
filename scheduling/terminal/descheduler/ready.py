"""Policies to start from."""

from scheduling.engine.api.matching import PREFERRED, REQUIRED
from scheduling.engine.api.objects import Obj
from scheduling.manifests.yaml_text import dump_yaml
from scheduling.terminal.descheduler.finding import KIND, VERSION

# Each one's plugins with their arguments, by extension point.
READY: dict[str, dict[str, dict[str, Obj]]] = {
    "balance": {
        "balance": {
            "LowNodeUtilization": {
                "thresholds": {"cpu": 20, "memory": 20, "pods": 20},
                "targetThresholds": {"cpu": 50, "memory": 50, "pods": 50},
            }
        }
    },
    "duplicates": {"balance": {"RemoveDuplicates": {}}},
    "rules": {
        "deschedule": {
            "RemovePodsViolatingNodeTaints": {},
            "RemovePodsViolatingNodeAffinity": {"nodeAffinityType": [REQUIRED, PREFERRED]},
            "RemovePodsViolatingInterPodAntiAffinity": {},
        },
        "balance": {
            "RemovePodsViolatingTopologySpreadConstraint": {"constraints": ["DoNotSchedule", "ScheduleAnyway"]}
        },
    },
    "pack": {"balance": {"HighNodeUtilization": {"thresholds": {"cpu": 20, "memory": 20}}}},
}


def ready_policy(name: str) -> str:
    plugins = {plugin: args for enabled in READY[name].values() for plugin, args in enabled.items()}
    profile = {
        "name": name,
        "pluginConfig": [{"name": plugin} | ({"args": args} if args else {}) for plugin, args in plugins.items()],
        "plugins": {point: {"enabled": list(enabled)} for point, enabled in READY[name].items()},
    }
    return dump_yaml({"apiVersion": VERSION, "kind": KIND, "profiles": [profile]}, as_given=True)
