"""Dropping Secret values and a dump's env values before anything is stored, because scenarios get shared."""

import json
import re
from collections.abc import Iterator
from typing import Any

from scheduling.engine.api.objects import Key, Obj, clone, dig
from scheduling.engine.api.strategies import LAST_APPLIED
from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.manifests import secret_lines
from scheduling.manifests.located import load_located

# In the API server's words, so that a step shows it once.
SECRET_NOTICE = Message("Secret values are not stored, because scenarios get shared. Only the keys were kept.")
ENV_NOTICE = Message("The dump's env values were dropped, because they can hold passwords and scenarios get shared.")
BOUNDARY = re.compile(r"(\A\ufeff|^---(?=\s|\Z))", re.MULTILINE)
SAYS_SECRET = re.compile(r"""kind["'”]?\s{0,9}[:：]\s{0,9}["'“]?[Ss]ecret(?:List)?\b""")
SECRET_PATCH = re.compile(r"""\A[\s{"']*+stringData["']?:""")  # no other kind has this field
SAYS_DUMP = re.compile(r"""\b(?:uid|resourceVersion)["'”]?[:：]""")


def scrub(text: str, cluster: Cluster | None = None, *, kind: str = "") -> tuple[str, list[Message]]:
    """`text` without those values, and otherwise byte for byte, with notices of what was dropped.

    What `cluster` itself printed is no dump. `kind` is for text that does not name its own, such as a patch.
    """
    notices: dict[Message, None] = {}
    pieces = BOUNDARY.split(text)
    for index, piece in enumerate(pieces):
        implied = "Secret" if SECRET_PATCH.match(piece) else kind
        is_secret = implied == "Secret" or ("ecret" in piece and bool(SAYS_SECRET.search(piece)))
        is_dump = "env" in piece and bool(SAYS_DUMP.search(piece))
        if is_secret or is_dump:
            if cluster:
                cluster.spend(100 + len(piece) // 2)
            pieces[index] = _scrub_document(piece, _Finder(cluster, notices), implied, is_secret, is_dump)
    text = "".join(pieces)
    if (without := secret_lines.without_flag_values(text)) != text:
        notices[SECRET_NOTICE] = None
    return without, list(notices)


def scrub_object(obj: Obj) -> Obj:
    """For a Secret that was put together where `scrub` could not see it."""
    if obj.get("kind") != "Secret":
        return obj
    obj = clone(obj)
    for holder, key, replacement in list(_Finder(None, {}).values(obj)):
        holder[key] = replacement
    return obj


class _Finder:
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
            if isinstance(value, list):
                waiting += [(item, kind, in_dump) for item in value]
                continue
            if kind != "values" and value.get("kind") in ("Secret", "secret", "SecretList"):
                kind = "S" + value["kind"][1:]
            in_dump = in_dump or ("metadata" in value and self._is_dumped(value))
            for key, item in value.items():
                role = _role(kind, key, in_dump)
                if isinstance(item, dict | list):
                    waiting.append((item, role, in_dump))
                elif item and role in ("values", "env value"):
                    self.notices[SECRET_NOTICE if role == "values" else ENV_NOTICE] = None
                    yield value, key, ""
                elif key == LAST_APPLIED and (cleaned := self._last_applied(str(item), in_dump)) != item:
                    yield value, key, cleaned

    def _is_dumped(self, obj: Obj) -> bool:
        uid, version, namespace, name = (
            dig(obj, "metadata", key) for key in ("uid", "resourceVersion", "namespace", "name")
        )
        if not (uid or version):
            return False
        names = [text if isinstance(text, str) else "" for text in (obj.get("kind"), namespace, name)]
        live = self.cluster.store.get(Key(*names)) if self.cluster else None
        return not uid or dig(live, "metadata", "uid") != uid

    def _last_applied(self, text: str, in_dump: bool) -> str:
        try:
            applied = json.loads(text)
            found = list(_Finder(self.cluster, self.notices).values(applied, in_dump=in_dump))
            for holder, key, replacement in found:
                holder[key] = replacement
            return json.dumps(applied, separators=(",", ":")) + "\n" if found else text
        except (ValueError, RecursionError):
            return ""


def _role(kind: str, key: str, in_dump: bool) -> str:
    """What lies under `key`, in a mapping that is a `kind`."""
    if kind == "values" or (kind == "Secret" and key not in secret_lines.SECRET_FIELDS):
        return "values"  # data, stringData, or a value that has lost its indentation
    if kind == "SecretList" and key == "items":
        return "Secret"
    if kind == "env" and key == "value":
        return "env value"
    return "env" if in_dump and key == "env" else ""


def _scrub_document(text: str, finder: _Finder, kind: str, is_secret: bool, is_dump: bool) -> str:
    try:
        documents = load_located(text)
    except ValueError:
        documents = []
    if not documents or not all(map(_is_sound, documents)):
        return _scrub_broken(text, finder.notices, is_secret, is_dump)
    edits = {holder[key].start: (holder[key], new) for holder, key, new in finder.values(documents, kind)}
    pieces, copied = [], 0
    for start, (old, new) in sorted(edits.items()):
        pieces += [text[copied:start], f"&{old.anchor} " if old.anchor else "", _quoted(new, text[start])]
        copied = start + len(text[start : old.end].rstrip())  # a block scalar's span takes in its line break
    return "".join([*pieces, text[copied:]])


def _is_sound(document: Any) -> bool:
    """Copied line numbers and full-width colons can leave YAML that parses, but as something else."""
    return isinstance(document, list) or (isinstance(document, dict) and all(map(str.isidentifier, document)))


def _quoted(value: str, old_style: str) -> str:
    return "''" if not value and old_style == "'" else json.dumps(value)


def _scrub_broken(text: str, notices: dict[Message, None], is_secret: bool, is_dump: bool) -> str:
    """Text that will not parse is stored too, so that it can be repaired."""
    for wanted, without, notice in (
        (is_secret, secret_lines.without_secret_values, SECRET_NOTICE),
        (is_dump, secret_lines.without_env_values, ENV_NOTICE),
    ):
        if wanted and (cleaned := without(text)) != text:
            text, notices[notice] = cleaned, None
    return text
