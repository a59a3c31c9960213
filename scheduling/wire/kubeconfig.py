"""A key's kubeconfig, as a file and as a line to paste."""

import json

from scheduling.engine.api.objects import Obj
from scheduling.manifests.yaml_text import dump_yaml, load_one

PREFIX = "/k8s/"
NAME = "clustersim"
HEADING = "# Written by clustersim. The address holds a key: keep it to yourself.\n"


def as_file(server: str) -> str:
    return HEADING + dump_yaml(_config(server))


def is_ours(text: str) -> bool:
    """Whether `text` is such a file and holds nothing more, though kubectl may have written it again."""
    try:
        config = load_one(text)
        names = {each["name"] for part in ("clusters", "users", "contexts") for each in config[part]}
        return names == {NAME} and PREFIX in config["clusters"][0]["cluster"]["server"]
    except (ValueError, LookupError, TypeError):
        return False


def for_bash(server: str) -> str:
    """Sets this shell alone to a temporary file. Never to nothing, which would mean the user's own kubeconfig."""
    return f"""export KUBECONFIG="$(mktemp || echo /dev/null)" && echo '{_one_line(server)}' >| "$KUBECONFIG\""""


def for_powershell(server: str) -> str:
    new_file = "$env:KUBECONFIG = [IO.Path]::GetTempFileName()"
    return f"{new_file}; Set-Content -LiteralPath $env:KUBECONFIG '{_one_line(server)}'"


def _one_line(server: str) -> str:
    return json.dumps(_config(server), separators=(",", ":"))


def _config(server: str) -> Obj:
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": NAME, "cluster": {"server": server}}],
        "users": [{"name": NAME, "user": {"token": "unused"}}],  # over HTTPS, kubectl asks for a name if it has none
        "contexts": [{"name": NAME, "context": {"cluster": NAME, "user": NAME}}],
        "current-context": NAME,
    }
