"""What the tests of the writing verbs share."""

import json

from scheduling.engine.api.objects import Key
from scheduling.terminal.files import write_file
from scheduling.terminal.session import run_step

POD = """\
apiVersion: v1
kind: Pod
metadata:
  name: web
spec:
  containers:
  - name: main
    image: nginx
"""


def apply(cluster, text, flags=""):
    write_file(cluster, "app.yaml", text)
    return run_step(cluster, f"kubectl apply -f app.yaml {flags}")


def config_map(name):
    return json.dumps({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}})


def hints(result):
    return [str(hint.message) for hint in result.hints]


def offer(result):
    """The command behind the one button that a result offers."""
    (command,) = [hint.command for hint in result.hints if hint.command]
    return command


def stored(cluster, kind, name, namespace="default"):
    return cluster.store.get(Key(kind, namespace, name))
