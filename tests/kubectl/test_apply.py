import pytest

from scheduling.terminal.files import write_file
from scheduling.terminal.session import run_step
from tests.kubectl.builders import POD, apply, config_map, hints, stored
from tests.support import cluster_of, node_of, run

BIG_POD = POD + "    resources: {requests: {cpu: 1500m}}\n"


@pytest.mark.parametrize(
    ("flags", "created"),
    [("-f app", "ab"), ("-f app/", "ab"), ("-R -f app", "abc"), ("-f .", "d"), ("-f d.yml,app", "dab")],
)
def test_a_directory_gives_its_manifests_in_name_order(flags, created):
    cluster = cluster_of()
    for name, path in {
        "b": "app/b.json",
        "a": "app/a.yaml",
        "c": "app/more/c.yaml",
        "d": "d.yml",
        "e": "app/e.txt",
    }.items():
        write_file(cluster, path, config_map(name))
    assert run(cluster, f"kubectl apply {flags}").stdout == "".join(f"configmap/{name} created\n" for name in created)


def test_each_object_settles_before_the_next():
    cluster = cluster_of("a")
    apply(cluster, "---\n".join(BIG_POD.replace("web", name) for name in ("zebra", "ant")))
    assert (node_of(cluster, "zebra"), node_of(cluster, "ant")) == ("a", None)


def test_documents_before_a_syntax_error_are_applied_and_the_hint_counts_lines_from_the_top():
    result = apply(cluster_of("a"), POD + "---\na: b\n c: d\n")
    assert (result.exit, result.stdout) == (1, "pod/web created\n")
    assert result.stderr == (
        "error: error parsing app.yaml: error converting YAML to JSON: "
        "yaml: line 2: mapping values are not allowed in this context\n"
    )
    assert hints(result)[0].startswith("Line 11 ")


def test_the_items_of_a_typed_list_need_no_kind():
    result = apply(cluster_of(), "{apiVersion: v1, kind: NamespaceList, items: [{metadata: {name: lab}}]}")
    assert result.stdout == "namespace/lab created\n"


def test_apply_removes_only_what_it_once_set():
    cluster = cluster_of("a")
    apply(cluster, POD.replace("web\n", "web\n  labels: {kept: a, dropped: b}\n"))
    run(cluster, "kubectl label pod web foreign=c")
    assert apply(cluster, POD.replace("web\n", "web\n  labels: {kept: a}\n")).stdout == "pod/web configured\n"
    assert stored(cluster, "Pod", "web")["metadata"]["labels"] == {"kept": "a", "foreign": "c"}


def test_force_recreates_what_cannot_be_changed():
    cluster = cluster_of("a", "b")
    apply(cluster, POD)
    assert apply(cluster, POD + "  nodeName: b\n", "--force").stdout == "pod/web configured\n"
    assert node_of(cluster, "web") == "b"


def test_force_puts_the_old_object_back_when_the_new_one_is_invalid():
    cluster = cluster_of("a")
    apply(cluster, POD)
    assert apply(cluster, POD + "  restartPolicy: Sometimes\n", "--force").exit == 1
    assert stored(cluster, "Pod", "web")["spec"]["restartPolicy"] == "Always"


@pytest.mark.parametrize("mode", ["client", "server"])
@pytest.mark.parametrize(
    "command",
    [
        "apply -f app.yaml",
        "create deployment api --image=nginx",
        "run other --image=nginx",
        "delete deployment web",
        "label node a disk=ssd",
        "taint node a team=red:NoExecute",
        "cordon a",
        "drain a",
        "scale deployment web --replicas=3",
        "set image deployment/web nginx=nginx:2",
        "expose deployment web --port=80",
        """patch deployment web -p '{"spec":{"replicas":2}}'""",
    ],
)
def test_a_dry_run_changes_nothing(command, mode):
    cluster = cluster_of("a")
    write_file(cluster, "app.yaml", POD)
    run(cluster, "kubectl create deployment web --image=nginx")
    assert not run(cluster, f"kubectl {command} --dry-run={mode}").changed


def test_a_wrong_output_format_is_refused_before_anything_is_written():
    result = apply(cluster_of("a"), POD, "-o wide")
    assert (result.exit, result.changed) == (1, False)


def test_the_text_of_an_edit_can_be_saved_after_the_object_has_moved_on():
    cluster = cluster_of("a")
    request = run(cluster, "kubectl create deployment web --image=nginx", "kubectl edit deployment web").edit
    assert request.live
    write_file(cluster, "edited.yaml", request.text.replace("replicas: 1", "replicas: 3"))
    run(cluster, "kubectl delete pods --all", "kubectl replace -f edited.yaml")
    assert len(cluster.store.all("Pod")) == 3


def test_a_status_patch_advertises_an_extended_resource():
    cluster = cluster_of("a")
    apply(cluster, POD + "    resources: {limits: {example.com/dongle: 1}}\n")
    assert node_of(cluster, "web") is None
    patch = '[{"op":"add","path":"/status/capacity/example.com~1dongle","value":"4"}]'
    assert (
        run_step(cluster, f"kubectl patch node a --subresource=status --type=json -p '{patch}'").stdout
        == "node/a patched\n"
    )
    assert node_of(cluster, "web") == "a"
