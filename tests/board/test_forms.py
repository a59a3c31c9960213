"""Each form, filled in from its own markup, on the starter cluster."""

import pytest

from scheduling.engine.api.objects import Key, dig
from scheduling.models import Step
from scheduling.views.board.forms import FORMS
from tests.board.support import answers, get, part, stored_cluster, submit, words
from tests.views.support import row_counts

WEB = "Deployment/default/web"
# What is typed beyond the form's own suggestions, and the start of what the terminal then shows.
EXAMPLES = {
    "node": ("", {"zone": "d", "taints": "gpu:NoSchedule"}, "sim node add node-6 --cpu=2 --memory=4Gi --label=topo"),
    "taint": ("Node//node-1", {}, "kubectl taint node node-1 maintenance=true:NoExecute node/node-1 tainted"),
    "drain": ("Node//node-2", {"force": "on"}, "kubectl drain node-2 --ignore-daemonsets --force node/node-2 cordoned"),
    "drain-zone": ("", {"zone": "b"}, "kubectl drain -l topology.kubernetes.io/zone=b --ignore-daemonsets node/node-3"),
    "clone": ("Node//node-1", {"count": "2"}, "sim node clone node-1 --count=2 node/node-6 created node/node-7"),
    "pool": ("", {"boot": "90"}, "sim pool add workers --min=0 --max=10 --boot=90s --cpu=2 --memory=4Gi pool/workers"),
    "pool-like": ("Node//node-1", {}, "sim pool add workers --min=1 --max=10 --join=node-1 pool/workers created"),
    "label": ("Node//node-1", {"label_key": "disk", "value": "hdd"}, "kubectl label node/node-1 disk=hdd --overwrite"),
    "toleration": ("Pod/default/cache", {}, '"value":{"key":"team","operator":"Equal","value":"blue","effect":"NoSc'),
    "scale": (WEB, {"replicas": "2"}, "kubectl scale deployment/web --replicas=2 deployment.apps/web scaled"),
    "autoscale": (WEB, {"most": "8"}, "kubectl autoscale deployment/web --cpu=50% --min=1 --max=8"),
    "image": (WEB, {"image": "nginx:2"}, "kubectl set image deployment/web web=nginx:2"),
    "load": (WEB, {"pattern": "wave"}, "sim load deployment/web --cpu=1 --shape=wave"),
    "workload": ("", {}, "deployment.apps/app created"),
    "priority-class": ("", {"never_preempts": "on"}, "priorityclass high --value=1000 --preemption-policy=Never"),
    "budget": ("", {"selector": "app=web"}, "kubectl create pdb budget --selector=app=web --min-available=1"),
    "namespace": ("", {"level": "restricted"}, "namespace/team created namespace/team labeled"),
    "pod-security": ("", {}, "kubectl label namespace default pod-security.kubernetes.io/enforce=baseline"),
    "quota": ("", {"pods": "3"}, "kubectl create quota quota --hard=requests.cpu=4,pods=3"),
    "limit-range": ("", {}, "limitrange/limits created"),
    "provisioner": ("", {"reach": "zonal"}, "sim provisioner add zonal --name=standard"),
    "scheduler": ("", {"strategy": "MostAllocated", "NodeAffinity": "9"}, "MostAllocated && sim scheduler weight Node"),
    "descheduler": ("", {"policy": "duplicates", "when": "start"}, "descheduler started: it runs now, and every 5m0s"),
}


def made(kind="Deployment"):
    return stored_cluster().store.get(Key(kind, "default", "app"))


@pytest.mark.parametrize("form", sorted(FORMS.keys() - {"pool-size"}))  # which needs a pool: see test_pools.py
def test_a_form_runs_the_command_that_it_shows(tab, form):
    target, changes, echoed = EXAMPLES[form]
    drafted = words(get(tab, f"forms/{form}/draft", **answers(tab, form, target, **changes)).text)
    assert row_counts() == {}

    answer = submit(tab, form, target, **changes)

    assert echoed in part(answer, "transcript")
    assert " ".join(Step.objects.get(number=1).outcome["command"].split()) in drafted
    assert tab.step == "1"


@pytest.mark.parametrize(
    ("kind", "pods"), [("Pod", 1), ("Deployment", 3), ("StatefulSet", 3), ("Job", 3), ("DaemonSet", 4)]
)
def test_each_kind_of_workload_gets_its_pods(tab, kind, pods):
    answer = submit(tab, "workload", kind=kind)
    assert made(kind)
    assert answer.text.count('data-pod="default/app') == pods


def test_every_field_of_the_workload_form_reaches_the_pods(tab):
    tab.run("kubectl create priorityclass high --value=5")
    submit(
        tab,
        "workload",
        replicas="1",
        tolerate="team=blue:NoSchedule",
        toleration_key="repair",
        operator="Exists",
        effect="NoExecute",
        seconds="30",
        node_selector="topology.kubernetes.io/zone=c",
        node_affinity="disk notin (hdd)",
        pod_affinity="podAntiAffinity",
        spread="kubernetes.io/hostname",
        cpu_limit="1",
        init_cpu="2",
        sidecar_cpu="100m",
        priority_class="high",
        host_port="8080",
        security="restricted",
    )
    (pod,) = [each for each in stored_cluster().store.pods_on("node-5") if each["metadata"]["name"].startswith("app")]
    spec, main = pod["spec"], pod["spec"]["containers"][0]
    assert spec["tolerations"][:2] == [
        {"key": "team", "operator": "Equal", "value": "blue", "effect": "NoSchedule"},
        {"key": "repair", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 30},
    ]
    assert main["resources"] == {"requests": {"cpu": "250m", "memory": "256Mi"}, "limits": {"cpu": "1"}}
    assert [(each["name"], each.get("restartPolicy")) for each in spec["initContainers"]] == [
        ("init", None),
        ("sidecar", "Always"),
    ]
    assert sorted(spec["affinity"]) == ["nodeAffinity", "podAntiAffinity"]
    assert (spec["priority"], main["ports"][0]["hostPort"]) == (5, 8080)
    assert spec["topologySpreadConstraints"][0]["maxSkew"] == 1
    assert dig(main, "securityContext", "runAsNonRoot")


@pytest.mark.parametrize("value", ["true", "no", "1e3", "010"])
def test_a_value_that_yaml_would_misread_stays_text(tab, value):
    submit(tab, "workload", kind="Pod", node_selector=f"edge={value}")
    assert made("Pod")["spec"]["nodeSelector"] == {"edge": value}


@pytest.mark.parametrize(
    ("form", "target", "changes", "problem"),
    [
        ("workload", "", {"memory": "1 GB"}, "Memory request: Write it as 1Gi."),
        ("workload", "", {"cpu": "500M"}, "CPU request: Write cores, such as 2 or 0.5"),
        ("workload", "", {"cpu_limit": "0.1"}, "CPU limit: It cannot be less than the request, 250m."),
        ("workload", "", {"name": "My App"}, "Name: Use only lower-case letters, digits and hyphens, as in my-app."),
        ("workload", "", {"name": "web"}, "Name: There is already a Deployment named web."),
        ("node", "", {"name": "n" * 64}, "Name: Use at most 63 characters."),
        ("node", "", {"memory": "4"}, "Memory: Write an amount with its unit"),
        ("node", "", {"memory": "-4Gi"}, "Memory: Write an amount with its unit"),
        ("quota", "", {"memory": "512m"}, "Memory requests: Write it as 512Mi."),
        ("label", "Node//node-1", {"label_key": "a b"}, "Key: “a b” will not do."),
        ("toleration", WEB, {"seconds": "5"}, "tolerationSeconds: It goes only with the effect NoExecute"),
        ("workload", "", {"node_selector": "ssd"}, "Node selector: Write key=value"),
        ("scale", WEB, {"replicas": "-1"}, "Replicas: Ensure this value is greater than or equal to 0."),
        ("taint", "Node//node-1", {"taint_key": "--all"}, "Key: It cannot start or end with a hyphen."),
    ],
)
def test_a_wrong_field_is_named_and_nothing_is_stored(tab, form, target, changes, problem):
    answer = tab.attempt(f"forms/{form}", **answers(tab, form, target, **changes))
    assert (answer.status, row_counts()) == (422, {})
    assert problem in answer.text


@pytest.mark.parametrize(
    ("form", "target", "changes", "command"),
    [
        ("taint", "Node//node-1", {"taint_key": "ｇｐｕ", "value": " ａ１\u3000"}, "node-1 gpu=a1:NoExecute"),
        ("taint", "Node//node-1", {"taint_key": "gpu = a1：NoSchedule"}, "node-1 gpu=a1:NoSchedule"),
        ("taint", "Node//node-1", {"taint_key": "gpu:NoSchedule"}, "node-1 gpu:NoSchedule"),
        ("label", "Node//node-2", {"label_key": "disk: ssd"}, "node/node-2 disk=ssd"),
        ("node", "", {"cpu": "０。５", "memory": "8 Gi"}, "--cpu=0.5 --memory=8Gi"),
        ("node", "", {"labels": "a = b，c: d", "taints": "e=f: NoSchedule"}, "a=b --label=c=d --taint=e=f:NoSchedule"),
        ("toleration", WEB, {"operator": "Exists"}, '{"key":"team","operator":"Exists","effect":"NoSchedule"}'),
    ],
)
def test_untidy_answers_make_the_tidy_command(tab, form, target, changes, command):
    assert command in words(get(tab, f"forms/{form}/draft", **answers(tab, form, target, **changes)).text)


def test_what_is_typed_stays_one_argument(tab):
    answer = submit(tab, "image", WEB, image="a;kubectl${IFS}delete${IFS}nodes${IFS}--all")
    assert "'web=a;kubectl${IFS}delete${IFS}nodes${IFS}--all'" in part(answer, "transcript")
    assert answer.text.count("data-node=") == 6


def test_a_form_for_an_object_that_has_gone_says_so(tab):
    answer = get(tab, "forms/taint", target="Node//nowhere")
    assert (answer.status, answer.text.strip()) == (404, "That object no longer exists.")


def test_a_drain_that_would_fail_says_why_before_it_is_run(tab):
    draft = get(tab, "forms/drain/draft", **answers(tab, "drain", "Node//node-1"))
    assert "A drain needs --force here, because nothing would recreate batch." in draft.text


def test_a_new_cluster_with_a_bad_name_is_refused_with_the_cause(tab):
    answer = tab.attempt("new", name="My Node", cpu="2", memory="4Gi", zone="")
    assert (answer.status, row_counts()) == (422, {})
    assert "My Node" in answer.text
    assert "as in my-node." in answer.text
