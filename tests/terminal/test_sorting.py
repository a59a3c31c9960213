"""What a paste's lines are taken for, and what becomes of the lines that cannot run."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scheduling.aliases.turns import prompted_turns, unprompted_turns
from scheduling.terminal.files import list_files, read_file
from scheduling.terminal.paste import read_paste
from scheduling.terminal.pasting.sorting import sort_lines
from scheduling.terminal.session import run_step
from tests.support import cluster_of, node_of, reloaded, run
from tests.terminal.support import POD, advice, typed, with_files


def test_each_line_is_prose_a_prompt_a_command_output_or_a_file():
    pasted = f"Let's begin.\n$ cat web.yaml\n{POD}\n创建：\n$ kubectl apply -f web.yaml\npod/web created\n"
    assert sort_lines(pasted) == [
        ("prose", "Let's begin."),
        ("prompt", "$ "),
        ("command", "cat web.yaml"),
        ("file", POD.rstrip()),
        ("prose", "创建："),
        ("prompt", "$ "),
        ("command", "kubectl apply -f web.yaml"),
        ("output", "pod/web created"),
    ]
    assert prompted_turns(pasted)[-1] == ("kubectl apply -f web.yaml", "pod/web created\n")
    assert unprompted_turns("echo a\necho b") == []


@pytest.mark.parametrize(
    "pasted",
    [
        "Let's start by closing a node.\n\n$ kubectl cordon a\nnode/a cordoned",
        "He said \"close it (now.\nkubectl cordon a\nThat's all.",
        "if it's busy, close it first:\nkubectl cordon a\nfor example, before an upgrade.\nDone.",
        "watch the node as it's closed\nkubectl cordon a\nnode/a cordoned",
        "kubectl cordon 命令用于封锁节点\nkubectl cordon a",
        "Example:\n\n    $ kubectl cordon a\n    node/a cordoned",
        "example:\n  kubectl cordon a",
        "[master ~]# kubectl cordon a",
        "k8s-master# kubectl cordon a",
        "1 2 3 [me@m1 ~]$ kubectl cordon a\nnode/a cordoned",
        "1\n2\n[me@m1 ~]$ kubectl cordon a\nnode/a cordoned",
        " 1 [me@m1 ~]$ kubectl cordon a\n 2 node/a cordoned",
        "  11  kubectl cordon a",
        " 1011  2024-05-01 10:00:00 kubectl cordon a\n",
        "1. kubectl cordon a\n2. Wait for it.",
        'kubectl cordon a\ndeployment "web" successfully rolled out',
        "kubectl cordon a\nevicting pod default/web\nerror: unable to drain\nnode-1 is done",
        "kubectl cordon a\nNAME    READY\nsleep   1/1\ntest    0/1",
        "kubectl cordon a\nREVISION  CHANGE-CAUSE\n1         kubectl delete node a",
        "$ kubectl cordon a\nAnnotations:  change-cause:\n                kubectl delete node a",
        "Mac:notes me$ kubectl cordon a",
        "(⎈|lab:default)$ kubectl cordon a",
        "（1）kubectl cordon a\n② 等待",
        "- Close it:  \n**kubectl cordon a**\n**kubectl is the tool**",
        "# 封锁节点[root@m ~]# kubectl cordon a\nnode/a cordoned",
        "封锁节点：kubectl cordon a",
        "Steps:\n- `kubectl cordon a`\n- kubectl drain is the next step",
        "2.1 kubectl drain\nbash\nkubectl cordon a",
        "<!--\nkubectl delete node a\n-->\nkubectl cordon a",
        "```\nkubectl cordon a\n```\nA closed node keeps its pods, and it stays closed until you\nset it free again",
    ],
)
def test_only_the_command_runs(pasted):
    result = run_step(cluster_of("a"), pasted)
    assert (result.command, result.stdout, result.stderr) == ("kubectl cordon a", "node/a cordoned\n", "")


@pytest.mark.parametrize("command", ["cat setup.sh", "echo kubectl delete node a", "kubectl delete --help"])
def test_a_command_that_another_one_prints_does_not_run(command):
    assert read_paste(f"$ {command}\nkubectl delete node a\n$ true").script == f"{command}\ntrue"


@pytest.mark.parametrize("script", ["# it's a note\necho a\n\nnonsense\n", "x=1\n  echo $x.\nkubeclt get pods"])
def test_a_plain_script_reaches_the_shell_as_it_is(script):
    result = typed(script)
    assert (result.command, result.exit) == (script, 127)


def test_an_alias_is_known_for_a_command():
    cluster = cluster_of("a")
    run(cluster, "alias kc='kubectl cordon'")
    assert run(cluster, "Close it:\nkc a\nnode/a cordoned").command == "kc a"


def test_prose_alone_runs_nothing_and_says_so():
    result = typed("Taints repel pods.\nThat's the idea.")
    assert (result.output, advice(result)) == ([], ["That text has no command and no whole manifest, so nothing ran."])


def test_a_quote_left_open_does_not_swallow_the_next_prompted_command():
    result = typed("$ echo it's\n$ echo b\n$ echo 'c'")
    assert result.stdout == "b\nc\n"
    assert "This is not a whole command, so it was left out: echo it's" in advice(result)


LINES = [
    *("Let's go.", "说明：", "", "$ ", "[root@m ~]# echo a", "kubectl get no", "# kubectl get no", "  7  echo b", "1"),
    *("cat a.yaml", "vim a.yaml", "kubectl apply -f a.yaml", POD.rstrip(), "NAME  AGE", "pod/a created", "```"),
    *("for i in 1; do echo $i; done", "while true; do", "done", "cat <<EOF\nText\nEOF", "x=(1 2)", "if so, wait"),
]


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(st.sampled_from(LINES), max_size=7).map("\n".join))
def test_what_is_stored_of_a_paste_does_the_same_again(pasted):
    first, second = cluster_of("a"), cluster_of("a")
    result = run_step(first, pasted)
    assert run_step(second, result.command).stdout == result.stdout
    assert dict(first.store.items()) == dict(second.store.items())


@pytest.mark.parametrize("prompt", ["", "[root@m ~]# "])
@pytest.mark.parametrize(
    "shown",
    [
        POD,
        f"内容如下：\n\n{POD}",
        POD.replace("\n", "\n\n"),
        POD.replace("spec:\n", "下面是规格：\nspec:\n"),
        POD.replace("  - {", "这里是容器\n  - {"),
        "".join(f"{number} {line}\n" for number, line in enumerate(POD.splitlines(), 1)),
    ],
)
def test_a_file_shown_amid_chinese_prose_is_saved_whole_and_nothing_runs_twice(prompt, shown):
    cluster = cluster_of("a")
    pasted = f"先建命名空间：\n{prompt}kubectl create ns x\n查看：\n"
    pasted += f"{prompt}cat b.yaml\n{shown}然后创建：\n{prompt}kubectl create -f b.yaml"
    result = run(cluster, pasted)
    assert (result.stdout, result.stderr) == ("namespace/x created\npod/web created\n", "")
    assert read_file(cluster, "b.yaml").split() == POD.split()
    assert not any(hint.command for hint in result.hints)


def test_a_file_that_exists_is_kept_and_the_pastes_text_offered():
    cluster = with_files({"b.yaml": "mine\n"})
    result = run(cluster, f"$ cat b.yaml\n{POD}")
    assert read_file(cluster, "b.yaml") == "mine\n"
    run(cluster, result.hints[-1].command)
    assert read_file(cluster, "b.yaml") == POD


def test_what_kubectl_printed_is_not_applied_but_the_next_manifest_is_saved():
    other = POD.replace("web", "other")
    cluster = cluster_of("a")
    result = run(cluster, f"kubectl get no a -o yaml\n{POD}Next:\n{other}kubectl apply -f o.yaml")
    assert result.stdout.endswith("pod/other created\n")
    assert "pod/web" not in result.stdout


def test_a_command_inside_a_manifests_script_stays_in_it():
    manifest = POD.replace("{name: web}", "\n  name: web\n  annotations:\n    a: |\n      kubectl delete node a")
    cluster = cluster_of("a")
    run(cluster, f"Apply this:\n{manifest}  nodeName: a\nThen look:\nkubectl get pods")
    assert node_of(cluster, "web") == "a"


@pytest.mark.parametrize(
    "refused",
    [
        "while true; do\n  touch inside\ndone",
        "until false\ndo\n  for i in 1; do touch inside; done\ndone",
        "case a in\n  a) touch inside ;;\nesac",
        "f() {\n  touch inside\n}",
        "(\n  touch inside\n)",
        "if [[ -z $x ]]; then\n  touch inside\nelse\n  touch inside\nfi",
        "if nonsense; then\n  touch inside\nelse\n  touch inside\nfi",
        "k apply -n <name> -f - <<EOF\napiVersion: v1\nkind: Secret\nstringData:\n  a: b\nEOF",
        "for i in 1; do\n  touch inside\n  echo <name>\ndone",
        "cat <name> <<EOF\ntouch inside\nEOF",
        "sleep 1 & \\\n  touch inside",
        "names=(\n  touch inside\n)",
        "echo (",
        "touch “inside”",
    ],
)
def test_a_statement_that_cannot_run_is_refused_whole_and_alone(refused):
    cluster = cluster_of()
    result = run_step(cluster, f"touch before\n{refused}\ntouch last")
    assert result.stderr.startswith("bash: ")
    assert list_files(cluster) == ["before", "last"]


@pytest.mark.parametrize(
    "refused",
    [
        "export do=“--dry-run=client -o yaml”",
        "do=(--dry-run=client -o yaml)",
        "export a=1 do=<flags>",
        "do=$(hostname)",
        "export do=$(hostname)",
        "do=${flags/a/b}",
        "do=$(kubectl auth whoami 2>/dev/null)",
        "read do",
        "x=(1)\ndo=$x",
    ],
)
def test_a_variable_that_a_refused_line_would_have_set_is_not_used(refused):
    cluster = cluster_of("a")
    run_step(cluster, refused)
    cluster = reloaded(cluster)
    result = run_step(cluster, "k run web --image=nginx $do")
    assert (result.exit, result.changed) == (1, False)
    assert "The line that sets $do was refused" in advice(result)[0]
    assert run(cluster, "do=--dry-run=client; k run web --image=nginx $do").stdout == "pod/web created (dry run)\n"


def test_a_variable_that_nothing_has_set_is_pointed_out():
    assert advice(typed("k get ns $out")) == ["$out has no value, so the command ran without it."]


@pytest.mark.parametrize(
    "line",
    [
        "source <(kubectl completion bash)",
        ". <(kubectl completion zsh)",
        "complete -o default -F __start_kubectl k",
        "source /usr/share/bash-completion/bash_completion",
        "source ~/.bashrc",
        "kubectl completion bash | sudo tee /etc/bash_completion.d/kubectl > /dev/null",
        "cat <<EOF >> ~/.vimrc\nset ts=2\nEOF",
    ],
)
def test_a_line_that_exam_guides_start_with_just_works(line):
    cluster = cluster_of("a")
    result = run(cluster, f'alias k=kubectl\n{line}\nexport do="--dry-run=client -o yaml"')
    assert (result.output, result.hints) == ([], [])
    assert run(cluster, "k run web --image=nginx $do").stdout.startswith("apiVersion: v1\n")


@pytest.mark.parametrize("line", ["su -", "sudo -i", "sudo su", "sudo bash", ":set paste", "set tabstop=2"])
def test_a_line_that_is_not_needed_here_says_so_and_does_not_fail(line):
    result = typed(line)
    assert (result.exit, result.output, len(result.hints)) == (0, [], 1)


@pytest.mark.parametrize("line", ["ssh a", "exit"])
def test_changing_machines_is_refused_with_what_that_means_for_later_lines(line):
    assert "any commands after" in advice(typed(line))[0]


def test_kubens_is_offered_as_kubectl():
    assert typed("kubens dev").hints[0].command == "kubectl config set-context --current --namespace dev"


def test_a_containers_variables_are_output():
    assert read_paste("Look:\nkubectl exec web -- env\nHOME=/root").script == "kubectl exec web -- env"


def test_a_namespace_that_the_script_goes_on_to_make_is_not_offered():
    assert typed("k get ns dev || k create ns dev").hints == []


def test_a_manifest_inside_a_list_item_is_saved_without_its_margin():
    cluster = cluster_of("a")
    run(cluster, f"1. Write:\n\n{textwrap.indent(POD, '    ')}\n2. Run:\n\n    kubectl apply -f web.yaml")
    assert read_file(cluster, "web.yaml") == POD


def test_the_commands_after_an_editor_can_be_run_later():
    assert typed("vim new.yaml\necho a\necho b").hints[0].command == "echo a\necho b"
