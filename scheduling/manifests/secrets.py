"""Dropping Secret values and a dump's env values before anything is stored, because scenarios get shared."""

import html
import json
import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from scheduling.engine.api.objects import Key, Obj, clone, dig
from scheduling.engine.api.strategies import LAST_APPLIED
from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.manifests import secret_lines
from scheduling.manifests.located import load_located
from scheduling.manifests.provenance import is_simulated
from scheduling.manifests.repair.characters import INVISIBLE
from scheduling.manifests.safe_annotations import is_safe
from scheduling.manifests.secret_lines import COLON

# In the API server's words, so that a step shows it once.
SECRET_NOTICE = Message("Secret values are not stored, because scenarios get shared. Only the keys were kept.")
ENV_NOTICE = Message(
    "The dump's env values were dropped, because they can hold passwords and scenarios get shared. "
    "An object without a uid and a resourceVersion keeps its values."
)
ANNOTATION_NOTICE = Message("Some annotations were emptied, because tools copy passwords into them.")
NOTICES = {"values": SECRET_NOTICE, "env value": ENV_NOTICE, "annotation": ANNOTATION_NOTICE}
BOUNDARY = re.compile(r"(\A\ufeff|^---(?=\s|\Z))", re.MULTILINE)
# A separator behind a line number or a quotation mark, or within a line. An indented one may be inside a value.
BURIED_BOUNDARY = re.compile(r"(?<=[^\s-])[ \t]?---(?=[\s\d>.|]{0,20}+(?:apiVersion|kind)[:：])")
JSON_BOUNDARY = re.compile(r"(?<=\})(?=\r?\n\{)")  # jq prints one object after another
SAYS_SECRET = re.compile(
    r"(?i:kind)\W{0,4}:\W{0,12}(?:[Ss]ecret(?![A-KM-Z])|SECRET)|\btype\W{0,4}:\W{0,12}Opaque|stringData\W?:"
)
MAY_BE_SECRET = re.compile("ecret|SECRET|Opaque|stringData")
SECRET_PATCH = re.compile(r"""\A[\s{"']*+stringData["']?:""")  # no other kind has this field
SAYS_DUMP = re.compile(rf"(?:\buid|resourceVersion){COLON}")
STAMP = re.compile(rf"(\buid|resourceVersion|creationTimestamp){COLON}\W{{0,9}}([0-9a-f][0-9a-fTZ:-]*+)")
ENTITY = re.compile(r"&#?\w{1,8};")
SECRET_KINDS = {"secret": "Secret", "secrets": "Secret", "secretlist": "SecretList"}


def scrub(text: str, cluster: Cluster | None = None, *, kind: str = "") -> tuple[str, list[Message]]:
    """`text` without secret values, and otherwise byte for byte, with notices of what was dropped.

    Given a `cluster`, what the simulator printed is no dump. `kind` is for text that does not name its own: a patch.
    """
    notices: dict[Message, None] = {}
    pieces = BOUNDARY.split(text)
    for index, piece in enumerate(pieces):
        implied = "Secret" if SECRET_PATCH.match(piece) else kind
        may_be_dump = ("env" in piece or "annotations" in piece) and SAYS_DUMP.search(piece)
        if implied == "Secret" or may_be_dump or _says_secret(piece):
            if cluster:
                cluster.spend(100 + len(piece) // 2)
            pieces[index] = _scrub_document(piece, _SecretFinder(cluster, notices), implied)
    text = "".join(pieces)
    if (without := secret_lines.without_flag_values(text)) != text:
        notices[SECRET_NOTICE] = None
    return without, list(notices)


def may_hold_secrets(text: str) -> bool:
    """Whether `scrub` could have anything to do in any part of `text`, judged without parsing it."""
    words = ("env", "annotations", "from-lit", "docker-password")
    return any(word in text for word in words) or bool(MAY_BE_SECRET.search(_plain(text)))


def _plain(text: str) -> str:
    """`text` as it reads, whatever a web page or an input method has done to its characters."""
    text = ENTITY.sub(lambda found: html.unescape(found[0]), text)
    return text if text.isascii() else INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def _says_secret(text: str) -> bool:
    plain = _plain(text)
    return bool(MAY_BE_SECRET.search(plain) and SAYS_SECRET.search(plain))


def _secret_kind(mapping: Obj) -> str:
    """The kind of a mapping that holds secrets: Secret, SecretList or nothing.

    A reference to a Secret, or a label, has a kind too but nothing to hold values.
    """
    if "stringData" in mapping or (mapping.get("type") == "Opaque" and "data" in mapping):
        return "Secret"
    written = mapping.get("kind", mapping.get("Kind"))
    if not isinstance(written, str) or not any(key in ("items", "metadata") or _is_data(key) for key in mapping):
        return ""
    word = re.search("[a-z]+", _plain(written).lower())
    return SECRET_KINDS.get(word[0], "") if word else ""


def _is_data(key: str) -> bool:
    return bool(secret_lines.SECRET_BLOCK.search(f"{key}:"))


def scrub_object(obj: Obj) -> Obj:
    """The object without secret values, for a Secret that was put together where `scrub` could not see it."""
    if obj.get("kind") != "Secret":
        return obj
    obj = clone(obj)
    for holder, key, replacement in list(_SecretFinder(None, {}).values(obj)):
        holder[key] = replacement
    return obj


def scrub_data(data: Any, cluster: Cluster) -> tuple[Any, list[Message]]:
    """`scrub` for JSON that has been parsed. What its strings say is not looked at."""
    data, finder = clone(data), _SecretFinder(cluster, {})
    for holder, key, replacement in list(finder.values(data)):
        holder[key] = replacement
    return data, list(finder.notices)


class _SecretFinder:
    """Yields each value to drop as its holder, its key there, and what stands in for it."""

    def __init__(self, cluster: Cluster | None, notices: dict[Message, None]) -> None:
        self.cluster = cluster
        self.notices = notices
        self._seen: set[tuple[int, str, bool]] = set()  # aliases can lead to one value a billion times

    def values(self, root: Any, kind: str = "", in_dump: bool = False) -> Iterator[tuple[Any, Any, str]]:
        waiting = [(root, kind, in_dump)]
        while waiting:
            value, kind, in_dump = waiting.pop()
            if not isinstance(value, dict | list) or (id(value), kind, in_dump) in self._seen:
                continue
            self._seen.add((id(value), kind, in_dump))
            if isinstance(value, dict) and kind not in ("values", "annotations"):
                kind = kind if kind == "Secret metadata" else _secret_kind(value) or kind
                in_dump = in_dump or ("metadata" in value and self._is_dumped(value))
                in_dump &= value.get("kind") != "Node"  # it holds no values for a tool to copy
            for key, item in value.items() if isinstance(value, dict) else enumerate(value):
                role = _role(kind, key, in_dump) if isinstance(key, str) else kind
                if isinstance(item, dict | list):
                    waiting.append((item, "values" if role == "annotation" else role, in_dump))
                elif key == LAST_APPLIED and role != "values":
                    if (cleaned := self._last_applied(str(item), in_dump)) != item:
                        yield value, key, cleaned
                elif item and role in NOTICES and not (role == "annotation" and is_safe(str(key), str(item))):
                    self.notices[NOTICES[role]] = None
                    yield value, key, ""

    def _is_dumped(self, obj: Obj) -> bool:
        fields = ("uid", "resourceVersion", "creationTimestamp", "namespace", "name")
        found = [obj.get("kind"), *(dig(obj, "metadata", field) for field in fields)]
        kind, uid, version, created, namespace, name = (str(text) if isinstance(text, str) else "" for text in found)
        if not (uid or version) or not self.cluster:
            return bool(uid or version)
        if uid and uid == dig(self.cluster.store.get(Key(kind, namespace, name)), "metadata", "uid"):
            return False
        return not is_simulated(self.cluster, uid, version, created if created != "null" else "")

    def holds_dump(self, text: str) -> bool:
        """Whether text that will not parse holds an object that a real cluster printed."""
        stamps = STAMP.findall(text)
        uids = [value for field, value in stamps if field == "uid" and not value.isdecimal()]
        version = next((value for field, value in stamps if field == "resourceVersion"), "")
        created = max((value for field, value in stamps if field == "creationTimestamp"), default="")
        return any(
            self._is_dumped({"metadata": {"uid": uid, "resourceVersion": version, "creationTimestamp": created}})
            for uid in uids or [""]
        )

    def _last_applied(self, text: str, in_dump: bool) -> str:
        try:
            applied = json.loads(text)
            found = list(_SecretFinder(self.cluster, self.notices).values(applied, in_dump=in_dump))
            for holder, key, replacement in found:
                holder[key] = replacement
            return json.dumps(applied, separators=(",", ":")) + "\n" if found else text
        except (ValueError, RecursionError):
            return ""


def _role(kind: str, key: str, in_dump: bool) -> str:
    """What lies under `key`, in a mapping that is a `kind`."""
    if kind == "annotations":
        return "annotation"
    if kind in ("Secret", "Secret metadata") and key == "annotations":
        return "annotations"
    if kind == "Secret" and key == "metadata":
        return "Secret metadata"
    if kind == "values" or (kind == "Secret" and key not in (*secret_lines.SECRET_FIELDS, "Kind")):
        return "values"  # data, stringData, or a value that has lost its indentation
    if kind == "Secret metadata" and key not in secret_lines.METADATA_FIELDS + secret_lines.SECRET_FIELDS:
        return "values"
    if kind == "SecretList" and key == "items":
        return "Secret"
    if kind == "env" and key == "value":
        return "env value"
    return key if in_dump and key in ("env", "annotations") else ""


def _scrub_document(text: str, finder: _SecretFinder, kind: str) -> str:
    if text.lstrip().startswith("{") and len(stream := JSON_BOUNDARY.split(text)) > 1:
        return "".join(_scrub_document(each, finder, kind) for each in stream)
    try:
        documents = load_located(text)
    except ValueError:
        documents = []
    if not documents or not all(map(_parsed_as_meant, documents)):
        cuts = [0, *(found.start() for found in BURIED_BOUNDARY.finditer(text)), len(text)]
        return "".join(_scrub_broken(text[start:end], finder, kind) for start, end in pairwise(cuts))
    edits = {holder[key].start: (holder[key], new) for holder, key, new in finder.values(documents, kind)}
    pieces, copied = [], 0
    for start, (old, new) in sorted(edits.items()):
        pieces += [text[copied:start], f"&{old.anchor} " if old.anchor else "", _quoted(new, text[start])]
        copied = start + len(text[start : old.end].rstrip())  # a block scalar's span takes in its line break
    return "".join([*pieces, text[copied:]])


def _parsed_as_meant(document: Any) -> bool:
    """Whether a document parsed as it was meant to.

    Copied line numbers, full-width colons and lost indentation can leave YAML that parses, but as something else.
    """
    if not isinstance(document, dict):
        return isinstance(document, list)
    is_flat = isinstance(document.get("metadata"), str)
    return not is_flat and all(key.isascii() and key.isidentifier() for key in document)


def _quoted(value: str, old_style: str) -> str:
    return "''" if not value and old_style == "'" else json.dumps(value)


def _scrub_broken(text: str, finder: _SecretFinder, kind: str) -> str:
    """Drop secret values from text that will not parse. It is stored too, so that it can be repaired."""
    is_secret, is_dump = kind == "Secret" or _says_secret(text), finder.holds_dump(text)
    for wanted, without, notice in (
        (is_secret, secret_lines.without_secret_values, SECRET_NOTICE),
        (is_dump, secret_lines.without_env_values, ENV_NOTICE),
        (is_secret or is_dump, secret_lines.without_annotation_values, ANNOTATION_NOTICE),
    ):
        if wanted and (cleaned := without(text)) != text:
            text, finder.notices[notice] = cleaned, None
    return text
