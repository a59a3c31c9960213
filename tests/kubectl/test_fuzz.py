"""Whatever is typed, kubectl ends with a status and never with an exception."""

import json
import os
import random

import pytest

from scheduling.engine.api.objects import clone
from scheduling.engine.limits import LimitExceeded
from scheduling.terminal.files import write_file
from scheduling.terminal.invocation import Invocation
from scheduling.terminal.kubectl import main
from tests.kubectl.builders import POD, stored
from tests.kubectl.test_dispatch import every_verb
from tests.support import cluster_of, run

TARGETS = [
    *(
        "",
        "web",
        "a",
        "pod web",
        "pod/web",
        "pods",
        "node a",
        "nodes",
        "deployment/web",
        "deploy web",
        "svc/web",
        "all",
    ),
    *("ns default", "rs", "cronjob/web", "job/web", "cm web", "po,deploy web", "events", "pod/", "/", ",", "a/b/c"),
]
WORDS = [
    *(
        "",
        " ",
        "-",
        "--",
        "=",
        "a=",
        "=b",
        "a=b",
        "a=b=c",
        "a-",
        "a=b:NoExecute",
        "a:NoSchedule-",
        ":",
        "*=x",
        "[",
        "节点",
    ),
    *(
        "0",
        "1",
        "-1",
        "80",
        "80:http",
        "50%",
        "9" * 30,
        "1s",
        "0.1s",
        "-1s",
        "cpu=1",
        "cpu=x",
        "app=web",
        "a in (",
        "!a",
    ),
    *("{}", "[]", "null", "{", '{"metadata":1}', '{"spec":null}', '{"kind":[]}', '[{"op":"remove","path":"/spec"}]'),
    *(
        "app.yaml",
        ".",
        "nginx",
        "web",
        "a",
        "cronjob/web",
        "condition=Ready",
        "jsonpath={.a[}=1",
        "jsonpath={.spec}",
        "%s",
    ),
]
JUNK = [None, 0, -1, 1.5, True, "", "x", [], [None], [{}], {}, {"a": None}, {"items": [1]}]
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "500"))


@pytest.fixture(scope="module")
def busy_cluster():
    cluster = cluster_of("a", "b")
    write_file(cluster, "app.yaml", POD)
    run(cluster, "kubectl apply -f app.yaml", "kubectl create deployment web --image=nginx --port=80 --save-config")
    run(
        cluster,
        "kubectl expose deployment web",
        "kubectl set image deployment/web nginx=nginx:2",
        "kubectl create cm web",
    )
    run(cluster, "kubectl create cronjob web --image=a --schedule=@daily", "kubectl create job web --image=a")
    return cluster


def assert_ends_well(cluster, args, stdin=None):
    invocation = Invocation(cluster.copy(), args, stdin)
    try:
        status = main(invocation)
        invocation.cluster.settle()
    except LimitExceeded:
        return
    except Exception as error:
        raise AssertionError(f"{args} {stdin}") from error
    assert status == 0 or any(chunk.stream == "stderr" for chunk in invocation.output), args
    assert all(str(hint.message) for hint in invocation.hints)


def random_flag(pick, flag):
    typed = {"bool": ["true"], "int": ["0", "1", "-1", "80"], "duration": ["0", "1s", "-1s"]}.get(flag.type)
    return f"--{flag.name}={pick.choice((pick.random() < 0.8 and (flag.choices or typed)) or WORDS)}"


def test_random_command_lines(busy_cluster):
    pick = random.Random(1)
    verbs = [(command.split()[1:], verb) for command, verb in every_verb() if verb.run]
    for _ in range(3 * ROUNDS):
        words, verb = pick.choice(verbs)
        simulated = [flag for flag in verb.all_flags if flag.simulated and flag.name not in ("help", "context")]
        flags = [flag for flag in simulated if flag.required] + pick.choices(simulated, k=pick.randrange(3))
        target = ["x"] if verb.usage.startswith("NAME") else pick.choice(TARGETS).split()
        extra = pick.choices(WORDS, k=pick.choice((0, 0, 1, 2)))
        assert_ends_well(busy_cluster, [*words, *target, *(random_flag(pick, flag) for flag in flags), *extra])


def damaged(pick, obj):
    holder = obj = clone(obj)
    while True:
        key = pick.choice(sorted(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list) and pick.random() < 0.75):
            holder[key] = pick.choice(JUNK)
            return obj
        holder = holder[key]


def test_damaged_manifests(busy_cluster):
    pick = random.Random(2)
    objects = [stored(busy_cluster, kind, "web") for kind in ("Pod", "Deployment", "Service", "Job")]
    verbs = ["apply", "apply --force", "apply --validate=false", "apply --dry-run=client -o name", "create", "replace"]
    verbs += ["replace --force", "delete", "get", "create --save-config --record --dry-run=client"]
    for _ in range(ROUNDS):
        obj = pick.choice(objects)
        text = json.dumps(damaged(pick, obj))
        if pick.random() < 0.2:
            flags = pick.choice(["--type=merge", "--record", "--dry-run=client", "--subresource=scale"])
            assert_ends_well(busy_cluster, ["patch", obj["kind"], "web", flags, "-p", text])
        else:
            assert_ends_well(busy_cluster, [*pick.choice(verbs).split(), "-f", "-"], text)
