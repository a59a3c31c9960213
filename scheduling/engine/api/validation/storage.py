"""Claims, volumes and storage classes."""

from scheduling.engine.api.errors import Errors, invalid, required, unsupported
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.pods import stated
from scheduling.engine.api.quantity import parse_quantity
from scheduling.engine.api.validation import fields

ACCESS_MODES = ("ReadOnlyMany", "ReadWriteMany", "ReadWriteOnce", "ReadWriteOncePod")
NOT_SOURCES = {
    "accessModes", "capacity", "claimRef", "mountOptions", "nodeAffinity", "persistentVolumeReclaimPolicy",
    "storageClassName", "volumeAttributesClassName", "volumeMode",
}  # fmt: skip


def _modes(spec: Obj, path: str) -> Errors:
    for mode in spec.get("accessModes", ()):
        if mode not in ACCESS_MODES:
            yield unsupported(f"{path}.accessModes", mode, ACCESS_MODES)
    yield from fields.one_of(spec, path, "volumeMode", ("Block", "Filesystem"))


def _positive(size: str, path: str) -> Errors:
    if parse_quantity(size) <= 0:
        yield invalid(path, size, "must be greater than zero")


def check_claim(claim: Obj, path: str = "spec") -> Errors:
    spec = claim["spec"]
    if "accessModes" not in spec:
        yield required(f"{path}.accessModes", "at least 1 access mode is required")
    yield from fields.label_selector(spec.get("selector"), f"{path}.selector")
    yield from _modes(spec, path)
    size, where = stated(spec, "requests").get("storage"), f"{path}.resources[storage]"
    yield from _positive(size, where) if size else [required(where)]


def check_volume(volume: Obj) -> Errors:
    spec = volume["spec"]
    yield from fields.present(spec, "spec", "accessModes")
    yield from _modes(spec, "spec")
    yield from fields.present(spec, "spec", "capacity")
    if (capacity := spec.get("capacity", {})).keys() != {"storage"}:
        yield unsupported("spec.capacity", capacity or None, ("storage",))
    yield from _positive(capacity.get("storage", "1"), "spec.capacity[storage]")
    yield from fields.one_of(spec, "spec", "persistentVolumeReclaimPolicy", ("Delete", "Recycle", "Retain"))
    if "required" in spec.get("nodeAffinity", {}):
        yield from fields.node_selector(spec["nodeAffinity"]["required"], "spec.nodeAffinity.required")
    elif "nodeAffinity" in spec:
        yield required("spec.nodeAffinity.required", "must specify required node constraints")
    elif "local" in spec:
        yield required("spec.nodeAffinity", "Local volume requires node affinity")
    if spec.keys() <= NOT_SOURCES:
        yield required("spec", "must specify a volume type")


def check_class(storage_class: Obj) -> Errors:
    yield from fields.present(storage_class, "", "provisioner")
    yield from fields.one_of(storage_class, "", "reclaimPolicy", ("Delete", "Retain"))
    yield from fields.one_of(storage_class, "", "volumeBindingMode", ("Immediate", "WaitForFirstConsumer"))
