"""Finding a DeschedulerPolicy as people keep it: by itself, in a ConfigMap or in Helm's values."""

import re
from typing import Any

from scheduling.engine.api.objects import dig
from scheduling.engine.message import Message
from scheduling.manifests.fields import Field, FieldError
from scheduling.manifests.yaml_text import Document, YamlError, load_documents

KIND = "DeschedulerPolicy"
VERSION = "descheduler/v1alpha2"
HELM_KEY = "deschedulerPolicy"
MENTION = re.compile(rf"{KIND}|{HELM_KEY}|descheduler/v1")


def holds_policy(value: Any) -> bool:
    """Whether a parsed document has a policy, sound or not."""
    return dig(value, "kind") == KIND or bool(_embedded(value)) or _helm_path(value) is not None


def find_policy(text: str) -> tuple[Field, list[tuple[str, int]]]:
    """The text's one policy, whose lines count from the start of `text`, and its repeated keys. Raises FieldError."""
    documents = _documents(text)
    found = [each for document in documents for each in _policies_in(document)]
    if len(found) > 1:
        raise found[1].error(Message("A second policy starts here. The descheduler reads only one."))
    if not found:
        raise FieldError(Message("There is no DeschedulerPolicy here, by itself, in a ConfigMap or in Helm values."))
    return found[0], found[0].document.duplicates if found[0].document else []


def _documents(text: str) -> list[Document]:
    try:
        return load_documents(text)
    except YamlError as error:
        raise FieldError(error.notice or error.reason, error.line) from None


def _policies_in(document: Document) -> list[Field]:
    value = document.value
    if (path := _helm_path(value)) is not None:
        values = dig(value, *path)
        header = {"apiVersion": values.get("deschedulerPolicyAPIVersion", VERSION), "kind": KIND}
        return [Field(document, (*path, HELM_KEY), header | values[HELM_KEY])]
    if dig(value, "kind") == KIND or (isinstance(value, dict) and _is_unlabelled_policy(value)):
        return [Field(document, (), value)]
    # Blank lines put the text of a block where it stands in the file.
    texts = ("\n" * document.line_of(("data", name)) + value["data"][name] for name in _embedded(value))
    return [Field(inner, (), inner.value) for text in texts for inner in _documents(text)]


def _is_unlabelled_policy(value: dict[str, Any]) -> bool:
    if "apiVersion" in value:
        return str(value["apiVersion"]).startswith("descheduler")
    return "kind" not in value and ("profiles" in value or "strategies" in value)


def _embedded(value: Any) -> list[str]:
    """The keys of a ConfigMap that hold a policy."""
    data = dig(value, "data")
    return (
        [name for name, text in data.items() if KIND in str(text) and type(text) is str] if type(data) is dict else []
    )


def _helm_path(value: Any) -> tuple[str, ...] | None:
    """Where the chart's values are: in a file of their own, under a parent chart's, or in a HelmRelease."""
    paths = ((), ("descheduler",), ("spec", "values"))
    return next((path for path in paths if isinstance(dig(value, *path, HELM_KEY), dict)), None)
