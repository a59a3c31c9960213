"""kubectl create configmap and secret"""

import base64
import json
import posixpath
from collections.abc import Iterator

from scheduling.engine.api.objects import Obj
from scheduling.terminal.files import files_under, read_file
from scheduling.terminal.kubectl.call import Call, Verb
from scheduling.terminal.kubectl.errors import KubectlError, quoted
from scheduling.terminal.kubectl.flags import Flag, not_simulated
from scheduling.terminal.kubectl.generators.base import generator, new_object, present

SOURCES = (
    Flag("from-literal", "array", "A key and its value: key=value."),
    Flag("from-file", "list", "A file, as key=file or under its own name; or each file of a directory."),
    Flag("from-env-file", "list", "A file of key=value lines."),
    *not_simulated("append-hash"),
)
SECRET_FAILED = "failed to create secret "


def _config_map(call: Call, name: str) -> Obj:
    return new_object(
        "v1", "ConfigMap", {"name": name}, **present(data=_data(call, f" in Data for ConfigMap {quoted(name)}"))
    )


def _generic_secret(call: Call, name: str) -> Obj:
    return _secret(name, call["type"], _data(call))


def _registry_secret(call: Call, name: str) -> Obj:
    username, password = call["docker-username"], call["docker-password"]
    if not (username and password and call["docker-server"]):
        raise KubectlError(
            "either --from-file or the combination of "
            "--docker-username, --docker-password and --docker-server is required"
        )
    login = present(
        username=username, password=password, email=call["docker-email"], auth=_encoded(f"{username}:{password}")
    )
    config = json.dumps({"auths": {call["docker-server"]: login}}, separators=(",", ":"))
    return _secret(name, "kubernetes.io/dockerconfigjson", {".dockerconfigjson": config})


def _tls_secret(call: Call, name: str) -> Obj:
    if not call["cert"] or not call["key"]:
        raise KubectlError("key and cert must be specified")
    return _secret(
        name, "kubernetes.io/tls", {"tls.crt": _read(call, call["cert"]), "tls.key": _read(call, call["key"])}
    )


def _secret(name: str, type_: str, data: dict[str, str]) -> Obj:
    encoded = {key: _encoded(value) for key, value in data.items()}
    return new_object("v1", "Secret", {"name": name}, **present(data=encoded, type=type_))


def _encoded(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


def _data(call: Call, holder: str = "") -> dict[str, str]:
    if call["from-env-file"] and (call["from-file"] or call["from-literal"]):
        raise KubectlError("from-env-file cannot be combined with from-file or from-literal")
    data: dict[str, str] = {}
    for key, value in _entries(call):
        if key in data:
            raise KubectlError(f"cannot add key {quoted(key)}, another key by that name already exists{holder}")
        data[key] = value
    return data


def _entries(call: Call) -> Iterator[tuple[str, str]]:
    for source in call["from-file"]:
        key, _, path = source.rpartition("=")
        for name in files_under(call.cluster, path) or [path]:
            yield key or posixpath.basename(name), _read(call, name)
    for literal in call["from-literal"]:
        key, equals, value = literal.partition("=")
        if not key or not equals:
            raise KubectlError(f"invalid literal source {literal}, expected key=value")
        yield key, value
    for path in call["from-env-file"]:
        for line in map(str.lstrip, _read(call, path).splitlines()):
            if line and not line.startswith("#"):
                key, _, value = line.partition("=")
                yield key, value


def _read(call: Call, path: str) -> str:
    text = read_file(call.cluster, path)
    if text is None:
        raise KubectlError(f"error reading {path}: no such file or directory")
    return text


VERBS = (
    generator(
        "configmap",
        "Create a ConfigMap.",
        _config_map,
        *SOURCES,
        example="kubectl create configmap settings --from-literal=colour=blue",
        failed="failed to create configmap: ",
        aliases=("cm",),
    ),
    Verb(
        "secret",
        "Create a Secret. Its values are dropped, because scenarios get shared.",
        subverbs=(
            generator(
                "generic",
                "Create a Secret from literals or files.",
                _generic_secret,
                *SOURCES,
                Flag("type", "string", "The Secret's type."),
                example="kubectl create secret generic login --from-literal=user=demo",
                failed=SECRET_FAILED,
            ),
            generator(
                "docker-registry",
                "Create a Secret for pulling images.",
                _registry_secret,
                Flag("docker-server", "string", "The registry.", default="https://index.docker.io/v1/"),
                Flag("docker-username", "string", "The user's name."),
                Flag("docker-password", "string", "The password."),
                Flag("docker-email", "string", "The user's email address."),
                *not_simulated("append-hash", "from-file"),
                example="kubectl create secret docker-registry pull --docker-username=demo --docker-password=demo",
                failed=SECRET_FAILED,
            ),
            generator(
                "tls",
                "Create a Secret from a certificate and its key.",
                _tls_secret,
                Flag("cert", "string", "The certificate's file."),
                Flag("key", "string", "The key's file."),
                *not_simulated("append-hash"),
                example="kubectl create secret tls site --cert=site.crt --key=site.key",
                failed=SECRET_FAILED,
            ),
        ),
    ),
)
