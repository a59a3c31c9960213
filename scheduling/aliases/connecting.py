"""Stand-ins for two released functions that the project no longer uses."""

from django.db.models import QuerySet

from scheduling.engine.api.objects import Obj, dig
from scheduling.models import Step
from scheduling.storage.cleanup import unreferenced


def delete_unreferenced_steps(steps: QuerySet[Step]) -> int:
    return unreferenced(steps.only("id")).delete()[1].get(Step._meta.label, 0)


def sets_only_gates(new: Obj, old: Obj) -> bool:
    gates = [gate.get("conditionType") for gate in old["spec"].get("readinessGates", ())]

    def rest(pod: Obj) -> Obj:
        others = [each for each in dig(pod, "status", "conditions", default=()) if each.get("type") not in gates]
        return {**pod.get("status", {}), "conditions": others}

    return bool(gates) and rest(new) == rest(old)
