"""Passing a script through `scrub`: its flags, and each heredoc and quoted string as a document of its own."""

import re
from contextlib import suppress

from scheduling.engine.api.paths import unescaped
from scheduling.engine.cluster import Cluster
from scheduling.engine.message import Message
from scheduling.manifests.safe_annotations import is_safe
from scheduling.manifests.secret_bodies import without_values
from scheduling.manifests.secret_lines import without_flag_values
from scheduling.manifests.secrets import ANNOTATION_NOTICE, SECRET_NOTICE, may_hold_secrets, scrub, scrub_data
from scheduling.terminal import api_scripts
from scheduling.terminal.shell.parser import spans_of
from scheduling.terminal.shell.syntax import Span

FROM_ELSEWHERE = re.compile(r"create secret [^\n;|&]{0,500}?(?:--from-(?:env-)?file|\$[\w{])")
COMMAND_END = re.compile(r"[;|&]|(?<!\\)\n")
SECRETS_PATH = re.compile(r"""["']?/api/v1/namespaces/[^/]+/secrets\b""")
VALUE_FLAGS = ("-l", "--selector", "--field-selector", "-n", "--namespace", "-o", "--output")
KEPT_NOTICE = Message(
    "The Secret keeps no values, but the file or variable that held them stays in this scenario and its history."
)


def scrub_script(script: str, cluster: Cluster) -> tuple[str, list[Message]]:
    if not may_hold_secrets(script):
        return script, []
    if writes := api_scripts.writes_in(script):
        with suppress(ValueError, RecursionError):
            return _scrub_writes(script, writes, cluster)
    script, notices = _without_annotations(script)
    spans = spans_of(script)
    unread = Span("heredoc", max((span.end for span in spans), default=0), len(script))  # after a syntax error
    pieces: list[str] = []
    copied, patches, patches_secret = 0, False, False
    calls_secret = "sim api" in script and bool(SECRETS_PATH.search(script))
    for span in sorted([*spans, unread], key=lambda span: (span.start, -span.end)):
        if span.kind == "word":
            word = script[span.start : span.end][:20]
            if word in ("kubectl", "k"):
                patches = patches_secret = False
            patches_secret = patches_secret or (patches and _names_secrets(word))
            patches = patches or word == "patch"
        elif span.kind in ("heredoc", "quoted") and span.start >= copied:
            text = script[span.start : span.end]
            is_body = calls_secret and text.lstrip().startswith(("{", "["))
            kind = "Secret" if is_body or (patches_secret and ":" in text and span.kind == "quoted") else ""
            is_quoted = span.kind == "quoted"
            cleaned, dropped = _scrub_string(text, cluster, kind) if is_quoted else scrub(text, cluster, kind=kind)
            pieces += [script[copied : span.start], cleaned]
            notices += dropped
            copied = span.end
    script = "".join([*pieces, script[copied:]])
    cleaned = without_flag_values(script)
    notices += [KEPT_NOTICE] if FROM_ELSEWHERE.search(script) else []
    return cleaned, notices + ([SECRET_NOTICE] if cleaned != script else [])


def _scrub_writes(script: str, writes: list[re.Match[str]], cluster: Cluster) -> tuple[str, list[Message]]:
    """The bodies of `sim api` are known to be JSON, so no guess has to be made about the text in them."""
    pieces: list[str] = []
    notices: list[Message] = []
    copied = 0
    for write in writes:
        body = api_scripts.body_of(write)
        if body is not None and write["method"] != "DELETE" and SECRETS_PATH.match(unescaped(write["url"])):
            cleaned, dropped = without_values(body), [SECRET_NOTICE]
        else:
            cleaned, dropped = scrub_data(body, cluster)
        if cleaned != body:
            pieces += [script[copied : write.start("body")], api_scripts.one_line(cleaned)]
            copied, notices = write.end("body"), notices + dropped
    return "".join([*pieces, script[copied:]]), notices


def _without_annotations(script: str) -> tuple[str, list[Message]]:
    """Empties the values that `kubectl annotate` gives to a Secret."""
    spans = spans_of(script) if "annotate" in script else []
    pieces: list[str] = []
    copied, end, before = 0, 0, ""
    wants_kind = annotates_secret = False
    for span in sorted(span for span in spans if span.kind == "word"):
        if span.start < end:  # inside a $(...)
            continue
        if COMMAND_END.search(script, end, span.start):
            wants_kind = annotates_secret = False
        word, end = script[span.start : span.end], span.end
        key, equals, value = word.strip("'\"").partition("=")
        is_pair = equals and not key.startswith("-") and before not in VALUE_FLAGS
        if annotates_secret and is_pair and not is_safe(key, value.strip("'\"")):
            pieces += [script[copied : span.start], key.strip("'\""), "="]
            copied = end
        if wants_kind and not word.startswith("-") and before not in VALUE_FLAGS:
            wants_kind, annotates_secret = False, _names_secrets(word)
        wants_kind, before = wants_kind or word == "annotate", word
    return "".join([*pieces, script[copied:]]), [ANNOTATION_NOTICE] if pieces else []


def _names_secrets(word: str) -> bool:
    return word.lower().partition("/")[0] in ("secret", "secrets")


def _scrub_string(text: str, cluster: Cluster, kind: str) -> tuple[str, list[Message]]:
    """Drop secret values from a quoted string.

    JSON between double quotes has its own quotes escaped, and YAML for printf its line breaks.
    """
    if "\\n" in text and "\n" not in text and not text.lstrip().startswith(("{", "[")):
        cleaned, notices = _scrub_string(text.replace("\\n", "\n"), cluster, kind)
        return cleaned.replace("\n", "\\n"), notices
    if '\\"' not in text or '"' in text.replace('\\"', ""):
        return scrub(text, cluster, kind=kind)
    cleaned, notices = scrub(text.replace('\\"', '"'), cluster, kind=kind)
    return cleaned.replace('"', '\\"'), notices
