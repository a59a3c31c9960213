"""Names, labels, annotations and owners."""

from scheduling.engine.api import names
from scheduling.engine.api.errors import Errors, FieldError, invalid, required
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.validation import fields

MOST_ANNOTATION_BYTES = 256 * 1024
STANDARD_FINALIZERS = ("foregroundDeletion", "kubernetes", "orphan")
NAME_RULES = {
    "Namespace": names.check_dns_label,
    "Service": names.check_dns_1035_label,
    "StatefulSet": names.check_dns_label,
    **dict.fromkeys(
        ("CertificateSigningRequest", "ClusterRole", "ClusterRoleBinding", "Event", "IPAddress", "Role", "RoleBinding"),
        names.check_path_segment,
    ),
}


def check_metadata(kind: Kind, meta: Obj) -> Errors:
    if meta["name"]:
        rule = NAME_RULES.get(kind.kind, names.check_dns_subdomain)
        yield from fields.each_invalid("metadata.name", meta["name"], rule(meta["name"]))
    else:
        yield required("metadata.name", "name or generateName is required")
    yield from check_labels_and_annotations(meta, "metadata")
    for owner in meta.get("ownerReferences", ()):
        for field in ("apiVersion", "kind", "name", "uid"):
            if not owner.get(field):
                yield invalid(f"metadata.ownerReferences.{field}", "", "must not be empty")
    for index, finalizer in enumerate(meta.get("finalizers", ())):
        yield from fields.label_key(finalizer, "metadata.finalizers")
        if "/" not in finalizer and finalizer not in STANDARD_FINALIZERS and not kind.custom:
            problem = "name is neither a standard finalizer name nor is it fully qualified"
            yield invalid(f"metadata.finalizers[{index}]", finalizer, problem)


def check_labels_and_annotations(meta: Obj, path: str) -> Errors:
    yield from fields.labels(meta.get("labels", {}), f"{path}.labels")
    annotations = meta.get("annotations", {})
    for key in sorted(annotations):
        yield from fields.each_invalid(f"{path}.annotations", key, names.check_label_key(key.lower()))
    if sum(len(key) + len(value) for key, value in annotations.items()) > MOST_ANNOTATION_BYTES:
        yield FieldError(f"{path}.annotations", f"Too long: may not be more than {MOST_ANNOTATION_BYTES} bytes")
