"""Finding secret values in text that is not sound YAML: broken manifests, and kubectl's flags."""

import re
from collections.abc import Callable

SECRET_FIELDS = ("apiVersion", "kind", "metadata", "type", "immutable")
# An optional copied line number, the indentation, and the key if there is one.
LINE = re.compile(r"""(?P<indent>[0-9]{0,5}+[\s>]*+(?P<dash>-\s+)?)(?:["'“]?(?P<key>[\w./-]++)["'”]?[:：](?!//))?""")
SECRET_BLOCK = re.compile(r"""(?:\b(?i:data|stringData)|last-applied-configuration)["'”]?[:：]""")
ENV_BLOCK = re.compile(r"""(?:\benv|last-applied-configuration)["'”]?[:：]""")
WORD = (
    r"""(?:'[^']*+'|"(?:[^"\\]|\\.)*+"|“[^”\n]{0,999}+”|‘[^’\n]{0,999}+’|\$\([^()]*+\)|\\.|[^\s;&|'"`)]|['"](?=\w))++"""
)
OPTIONS = r"(?:\s++(?:\\|-\S++(?:\s++\w\S*+)??)){0,6}?"  # between a verb and its kind
FLAG = re.compile(
    rf"""(?P<configmap>\bcreate{OPTIONS}\s++(?:configmaps?|cm)\s++\w[\w.-]*+)
    | (?P<secret>\bcreate{OPTIONS}\s++secret|(?<!\S)(?:generic|docker-registry)(?=\s))
    | (?<=['"])--(?P<quoted>from-literal=[^=\s]{{0,253}}=|docker-password=)(?:[^'"]|'"'"')*+
    | (?P<flag>from-lit\w{{0,9}}+|docker-password)(?P<gap>[=＝]|(?:\s|\\\n)++)(?P<word>{WORD})""",
    re.VERBOSE,
)
NO_PASSWORD = "dropped"  # kubectl refuses an empty one


def without_secret_values(text: str) -> str:
    return _without(text, SECRET_BLOCK, lambda line, depth: line["key"] in SECRET_FIELDS and _depth(line) <= depth)


def without_env_values(text: str) -> str:
    def ends(line: re.Match[str], depth: int) -> bool:
        return line["key"] not in (None, "name", "value") and _depth(line) <= depth

    return _without(text, ENV_BLOCK, ends, lambda key: key == "value")


def _without(
    text: str,
    opener: re.Pattern[str],
    ends: Callable[[re.Match[str], int], bool],
    is_dropped: Callable[[str], bool] = bool,
) -> str:
    """Blank the values from each `opener` until a line `ends` its block. The lines keep their numbers."""
    lines = text.split("\n")
    depth = None
    for index, whole in enumerate(lines):
        line = LINE.match(whole)
        assert line
        if depth is not None and ends(line, depth):
            depth = None
        if depth is None and (opened := opener.search(whole)):
            depth = _depth(line)
            if whole[opened.end() :].strip(" \t\r{}[]|,"):
                lines[index] = whole[: opened.end()]
        elif depth is not None and whole[line.end() :].strip(' \t\r{}[],"'):
            if not line["key"]:
                lines[index] = ""
            elif is_dropped(line["key"]):
                lines[index] = line[0] + ' ""'
    return "\n".join(lines)


def _depth(line: re.Match[str]) -> int:
    return len(line["indent"].lstrip("0123456789"))


def without_flag_values(text: str) -> str:
    """A ConfigMap is made with `--from-literal` too, and keeps its values."""
    if "from-lit" not in text and "docker-password" not in text:
        return text
    in_secret = False

    def replacement(found: re.Match[str]) -> str:
        nonlocal in_secret
        if found["secret"] or found["configmap"]:
            in_secret = bool(found["secret"])
            return found[0]
        if not in_secret:
            return found[0]
        if quoted := found["quoted"]:
            return f"--{quoted}{NO_PASSWORD if quoted.startswith('docker') else ''}"
        if found["flag"] == "docker-password":
            return found["flag"] + found["gap"] + NO_PASSWORD
        key, equals, _ = found["word"].replace("＝", "=").partition("=")
        return found["flag"] + found["gap"] + (key.strip("'\"“‘") + "=" if equals else found["word"])

    return FLAG.sub(replacement, text)
