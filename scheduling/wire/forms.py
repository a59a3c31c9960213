"""The forms in which a client may ask for objects: whole, as a Table or as metadata only, in JSON or YAML."""

from collections.abc import Mapping
from typing import NamedTuple

from scheduling.engine.api.errors import ApiError, invalid
from scheduling.engine.api.kinds import Kind
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.tables import table_of
from scheduling.engine.cluster import Cluster
from scheduling.wire.bodies import JSON, PROTOBUF, YAML

METADATA = "PartialObjectMetadata"
SHAPES = ("", "Table", METADATA, f"{METADATA}List")
# Go's clients read a reply by its Content-Type, so JSON will do for those that ask for protobuf.
MEDIA_TYPES = (JSON, YAML, PROTOBUF, "application/*", "*/*", "")


class Form(NamedTuple):
    shape: str = ""
    version: str = "meta.k8s.io/v1"
    in_rows: str = "Metadata"  # what a Table's row holds of its object
    is_yaml: bool = False


WHOLE = Form()


def accepted(accept: str, query: Mapping[str, str]) -> Form:
    """The first form in an Accept header that is served. Raises ApiError."""
    in_rows = query.get("includeObject") or "Metadata"
    if in_rows not in ("Metadata", "Object", "None"):
        problem = invalid("includeObject", in_rows, "must be 'Metadata', 'Object', 'None', or empty")
        raise ApiError("BadRequest", f"Unable to convert to Table as requested: {problem}")
    for choice in accept.replace(" ", "").split(","):
        media_type, *parameters = choice.split(";")
        asked = dict(parameter.partition("=")[::2] for parameter in parameters)
        if media_type in MEDIA_TYPES and asked.get("as", "") in SHAPES:
            return Form(asked.get("as", ""), f"meta.k8s.io/{asked.get('v', 'v1')}", in_rows, media_type == YAML)
    raise ApiError("NotAcceptable", f"only the following media types are accepted: {JSON}, {YAML}")


def shaped(cluster: Cluster, kind: Kind, form: Form, body: Obj) -> Obj:
    """An object or a List of `kind`, in the shape that was asked for."""
    if not form.shape:
        return body
    is_list = body["kind"] != kind.kind
    if form.shape == "Table":
        meta = body["metadata"] if is_list else {"resourceVersion": body["metadata"].get("resourceVersion", "")}
        return _table(cluster, kind, form, body["items"] if is_list else [body]) | {"metadata": meta}
    if not is_list:
        return _metadata(form, body)
    return _metadata(form, body) | {"kind": f"{METADATA}List", "items": [_metadata(form, obj) for obj in body["items"]]}


def _table(cluster: Cluster, kind: Kind, form: Form, objects: list[Obj]) -> Obj:
    table = table_of(cluster, kind, objects)
    for column in table["columnDefinitions"]:
        column.update(name=column["name"].title(), description="")
    if form.in_rows != "Object":
        for row in table["rows"]:
            row["object"] = _metadata(form, row["object"]) if form.in_rows == "Metadata" else None
    return table | {"apiVersion": form.version}


def _metadata(form: Form, obj: Obj) -> Obj:
    return {"apiVersion": form.version, "kind": METADATA, "metadata": obj["metadata"]}
