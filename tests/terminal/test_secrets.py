import json

import pytest

from scheduling.engine.api.strategies import LAST_APPLIED
from scheduling.manifests.secrets import ENV_NOTICE, SECRET_NOTICE, scrub, scrub_object
from scheduling.terminal.files import read_file
from scheduling.terminal.session import run_step
from tests.support import cluster_of, run
from tests.terminal.support import advice, typed

HEAD = "apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\n"
SECRET = HEAD + "stringData:\n  password: hunter2\n"
AS_JSON = json.dumps({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "db"}, "stringData": {"a": "hunter2"}})
DUMP = """\
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Pod
  metadata: {name: web, uid: 1f0c, resourceVersion: "7"}
  spec:
    containers:
    - env:
      - name: PASSWORD
        value: hunter2
      name: main
      image: nginx
    tolerations:
    - key: team
      value: red
"""


@pytest.mark.parametrize(
    "template",
    [
        HEAD + "data:\n  password: %s  # 密码\ntype: Opaque\n",
        "\ufeff# 机密 🔑\r\n" + HEAD.replace("\n", "\r\n") + "stringData: {a: %s}\r\n",
        "kind: ConfigMap\ndata: {a: kept}\n---\n" + HEAD + "data:\n  a: %s\n---\nkind: ConfigMap\ndata: {a: kept}",
        "kind: List\nitems:\n- {kind: ConfigMap, data: {a: kept}}\n- {data: {a: %s}, kind: Secret}\n",
        "kind: SecretList\nitems:\n- data: {a: %s}\n",
        '{"kind": "Secret",\n\t"data": {"a": %s}}',
        HEAD + "data:\n  a: &shared %s\n  b: *shared\n",
        HEAD + "data:\npassword: %s\n",
        HEAD + "data:\n\ta: %s\ntype: Opaque\n",
        HEAD + "data:\n  a: %s\n" + "kind: Secret\ndata: {}\n",
        "1 kind: Secret\n2 data:\n3   a: %s\n4 type: Opaque\n",
    ],
)
def test_a_secret_loses_its_values_and_no_other_byte(template):
    assert scrub(template % '"hunter2"') == (template % '""', [SECRET_NOTICE])
    assert scrub(template % '""') == (template % '""', [])


def test_a_block_of_lines_is_dropped_whole():
    assert scrub(HEAD + "data:\n  a: |\n    one\n    two\n  b: x\n")[0] == HEAD + 'data:\n  a: ""\n  b: ""\n'


def test_a_dump_loses_its_env_values_but_keeps_other_values():
    assert scrub(DUMP) == (DUMP.replace("hunter2", '""'), [ENV_NOTICE])


def test_a_broken_dump_loses_them_too():
    assert scrub(DUMP + "\t[")[0] == DUMP.replace("hunter2", '""') + "\t["


def test_a_manifest_that_someone_wrote_keeps_its_env_values():
    written = DUMP.replace(', uid: 1f0c, resourceVersion: "7"', "")
    assert scrub(written) == (written, [])


def test_what_the_simulator_printed_is_no_dump():
    cluster = cluster_of("a")
    run(cluster, "kubectl run web --image=nginx --env=MODE=fast", "kubectl get pod web -o yaml > web.yaml")
    assert "value: fast" in read_file(cluster, "web.yaml")


@pytest.mark.parametrize(
    "script",
    [
        SECRET,
        AS_JSON,
        DUMP,
        SECRET.replace("\n", " "),
        f"{HEAD}  annotations:\n    {LAST_APPLIED}: |\n      {AS_JSON}\n",
        DUMP.replace("uid:", f"""annotations: {{{LAST_APPLIED}: '{{"env":[{{"value":"hunter2"}}]}}'}}, uid:"""),
        f"cat > s.yaml <<EOF\n{SECRET}EOF\ncat s.yaml",
        f"cat > s.yaml <<EOF\n{SECRET}",
        f"$ cat s.yaml\n{SECRET}$ kubectl apply -f s.yaml",
        f"if true; then cat <<EOF\n{SECRET}EOF\nfi",
        f"echo '{AS_JSON}' | tee s.json | kubectl apply -f -",
        f"echo {json.dumps(AS_JSON)} > s.json",
        """kubectl patch secret db -p '{"stringData":{"a":"hunter2"}}'""",
        "kubectl create secret generic db --from-literal=a=hunter2 --from-literal b='x hunter2'",
        "kubectl create secret generic db \\\n '--from-literal=a=x hunter2' --from-literal=\"b=hunter2\"",
        "kubectl create secret generic db —from-literal=a=“x hunter2”",
        "kubectl create secret docker-registry r --docker-username=me --docker-password hunter2",
        "kubectl create secret generic my-cm -n cm --from-literal=a=hunter2",
        "kubectl create -n cm secret generic create --from-literal=a=hunter2",
        "kubectl create secert generic db --from-litteral=a=hunter2",
        "kubectl create secret db --from-literal=a=‘x hunter2’",
        "kubectl patch Secret db -p 'data: {a: hunter2}'",
        "echo 'stringData: {a: hunter2}' > patch.yaml",
        f"printf {json.dumps(SECRET)} | kubectl apply -f -",
        SECRET.replace("stringData", "StringData").replace("  ", "\t"),
    ],
)
def test_no_value_is_left_in_the_command_its_output_its_hints_or_the_store(script):
    cluster = cluster_of("a")
    result = run_step(cluster, script)
    assert "hunter2" not in repr((result, list(cluster.store.items())))
    assert {SECRET_NOTICE, ENV_NOTICE} & {hint.message for hint in result.hints} or script.startswith("$")


@pytest.mark.parametrize("words", ["cm c", "configmap my-secret", "cm generic", "-n default cm secret"])
def test_a_secret_keeps_its_keys_and_a_config_map_its_values(words):
    script = f"k create secret generic s --from-literal=a=%s && k create {words} --from-literal=a=kept"
    assert run(cluster_of(), script % "hunter2").command == script % ""


def test_a_secret_made_by_editing_a_file_is_dropped_when_it_is_saved():
    cluster = cluster_of()
    run(cluster, f"cat > s.yaml <<EOF\n{SECRET.replace('Secret', 'KIND')}EOF", "sed -i s/KIND/Secret/ s.yaml")
    assert read_file(cluster, "s.yaml") == SECRET.replace("hunter2", '""')


def test_an_object_is_scrubbed_as_a_copy():
    secret = json.loads(AS_JSON)
    assert scrub_object(secret) == {**secret, "stringData": {"a": ""}}
    assert secret == json.loads(AS_JSON)


@pytest.mark.parametrize(
    "script",
    [
        """kubectl patch -n default secret/a -p '{"stringData":{"p":"hunter2"}}'""",
        "apiVersion: v1\nkind: secret\nstringData:\n  p: hunter2",
        "vim s.yaml\napiVersion: v1\nkind: Secret\nstringData:\n  p: hunter2\nkubectl apply -f s.yaml",
        "# kubectl create secret generic a --from-literal=p=hunter2\nsecret/a created",
    ],
)
def test_no_spelling_of_a_secret_is_kept_or_offered_again(script):
    assert "hunter2" not in repr(typed(script))


def test_json_with_escaped_emoji_stays_json():
    text = '{"kind": "Secret", "metadata": {"annotations": {"a": "\\ud83d\\ude00"}}, "data": {"p": "hunter2"}}'
    assert scrub(text)[0] == text.replace("hunter2", "")


def test_a_secret_made_from_a_file_warns_that_the_file_stays():
    result = typed("echo x > pw; kubectl create secret generic a --from-file=pw")
    assert any("stays in this scenario" in text for text in advice(result))


def test_the_notice_is_given_once():
    assert advice(typed(SECRET)) == [str(SECRET_NOTICE)]
