import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scheduling.manifests.repair import repair
from scheduling.manifests.yaml_text import load_documents, load_one
from tests.editor.samples import DEPLOYMENT

LINES = DEPLOYMENT.splitlines()


def indented_with(unit):
    return re.sub(r"(?m)^(  )+", lambda found: unit * (len(found[0]) // 2), DEPLOYMENT)


def numbered(form):
    return "\n".join(form.format(number, line) for number, line in enumerate(LINES, 1))


def values(text):
    return [document.value for document in load_documents(text)]


DAMAGE = {
    "curly quotes": (re.sub('"(.*?)"', r"“\1”", DEPLOYMENT), "Line 20 has curly quotes"),
    "one curly quote": (DEPLOYMENT.replace('"true"', '"true”'), "Line 33 has curly quotes"),
    "full-width colon": (DEPLOYMENT.replace("replicas: ", "replicas："), "Line 8 has full-width punctuation"),
    "full-width colon in a value": (DEPLOYMENT.replace("x:1", "x：1"), "Line 19 has full-width punctuation"),
    "full-width comma": (DEPLOYMENT.replace('", "', '"，"'), "Line 20 has full-width punctuation"),
    "no-break spaces": (DEPLOYMENT.replace("  ", "\u00a0 ").replace(": ", ":\u00a0"), "Line 1 has a no-break"),
    "ideographic spaces": (indented_with("\u3000"), "Line 4 has a no-break or full-width space"),
    "zero-width space": (DEPLOYMENT.replace("kind", "\u200bkind"), "Line 2 has an invisible character"),
    "long dash": (DEPLOYMENT.replace("- name: helper", "– name: helper"), "Line 27 has a long dash"),
    "tabs": (indented_with("\t"), "Line 4 is indented with a tab"),
    "one tab for eight spaces": (DEPLOYMENT.replace("        image: b", "\timage: b"), "Line 28 is indented with a"),
    "numbers": (numbered("{} {}"), "Line 1 starts with a line number"),
    "numbers of cat -n": (numbered("{:6}\t{}"), "Line 1 starts with a line number"),
    "numbers with dots": (numbered("{}. {}"), "Line 1 starts with a line number"),
    "numbers padded behind": (numbered("{:<3}{}"), "Line 1 starts with a line number"),
    "numbers after the text": (DEPLOYMENT + numbered("{}"), "Line 45 starts with a line number"),
    "code fence": (f"```yaml\n{DEPLOYMENT}```", "Line 1 is a Markdown code fence"),
    "no indentation": (indented_with(""), "The indentation is lost or wrong, starting at line 4."),
    "one line astray": (
        DEPLOYMENT.replace("  image: busybox", "image: busybox"),
        "The indentation is lost or wrong, starting at line 28.",
    ),
    "no space after a colon": (DEPLOYMENT.replace("replicas: ", "replicas:"), "Line 8 needs a space"),
    "line breaks as spaces": (" ".join(DEPLOYMENT.split()), "Line 1 holds several lines"),
    "line breaks dropped": ("".join(LINES), "Line 1 holds several lines"),
    "line breaks dropped with their indentation": (re.sub(r"\n +", "", DEPLOYMENT), "Line 3 "),
}


@pytest.mark.parametrize(("text", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_damage_is_named_with_its_line_and_mended(text, cause):
    found = repair(text)
    assert values(found.text) == values(DEPLOYMENT)
    assert str(found.causes[0]).startswith(cause)


@pytest.mark.parametrize(
    "text",
    [
        DEPLOYMENT,
        "\ufeff" + DEPLOYMENT.replace("\n", "\r\n"),
        DEPLOYMENT.replace("replicas: 2", "replicas: 2  # 副本数：两个（“够了”）"),
        "kind: PriorityClass\ndescription: 重要：仅用于“核心”服务，勿删。\n",
        "kind: PriorityClass\ndescription: “核心服务”\n",
        "kind: PriorityClass\ndescription: 【注意】核心服务\n",
        "kind: PriorityClass\ndescription: It’s the “best” class\n",
        'kind: PriorityClass\ndescription: "a：b “c”"\n',
        "kind: ConfigMap\ndata:\n  Makefile: |\n    all：\n    \techo “done”\n",
        DEPLOYMENT.replace("tolerations", "tolerattions"),
        "title: A scenario\nsteps:\n- kubectl get pods\n",
    ],
)
def test_sound_text_chinese_prose_and_plain_typos_are_left_alone(text):
    assert repair(text) is None


def test_several_collapsed_documents_come_apart():
    namespace = "apiVersion: v1\nkind: Namespace\nmetadata:\n  name: lab\n"
    both = f"{namespace}---\n{DEPLOYMENT}"
    assert repair(" ".join(both.split())).text == both


def test_comments_and_scripts_survive_reindenting():
    pod = (
        "kind: Pod\nspec:\n  # 容器\n  containers:\n  - name: a # note: the first\n    args:\n    - |\n"
        "      echo one\n      echo two\n    image: b\n"
    )
    assert repair(re.sub(r"(?m)^ +", "", pod)).text == pod


def test_only_the_damaged_document_changes_and_its_line_counts_from_the_top():
    found = repair("kind:   Namespace\n---\nkind: Namespace\nmetadata:\nname: a\n")
    assert found.text == "kind:   Namespace\n---\nkind: Namespace\nmetadata:\n  name: a\n"
    assert [cause.values for cause in found.causes] == [{"line": 5}]


def test_a_fragment_is_mended_too():
    assert repair("tolerations: - key: a operator: Exists").text == "tolerations:\n- key: a\n  operator: Exists\n"


PIECES = [
    *":：-#|>\"'“”[]{}【，\t\n\u00a0 1a中",
    "- ",
    ": ",
    "---",
    "kind: Pod\n",
    "spec:",
    "containers:",
    "name",
    "\n  ",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_left_alone_or_given_a_cause(text):
    found = repair(text)
    assert found is None or all(1 <= cause.values["line"] <= text.count("\n") + 1 for cause in found.causes)


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        ("yaml\n复制代码\n" + DEPLOYMENT, "Line 1 belongs to the web page"),
        (DEPLOYMENT + "123456789101112", "belongs to the web page"),
        (DEPLOYMENT + "1.2.3.4.5.6.", "belongs to the web page"),
        ("> " + DEPLOYMENT.replace("\n", "\n> "), "Line 1 starts with a >"),
        (DEPLOYMENT.replace("  ", "&nbsp;&nbsp;").replace('"', "&quot;"), "Line 4 has an HTML code"),
        (DEPLOYMENT.replace("- name", "-name").replace("- key", "• key"), "Line 18 is a list item"),
        (DEPLOYMENT.replace("NoSchedule", "NoSchedule#效果").replace("Equal", "Equal  //相等"), "end in a remark"),
        (" ".join(DEPLOYMENT.split()).replace('"true"', "“true”"), "Line 1 holds several lines"),
        (DEPLOYMENT.replace("\n ", "\n\0").replace("  ", "").replace("\0 ", " "), "indent"),
    ],
    ids=range(9),
)
def test_what_a_page_adds_or_shrinks_is_put_right(damaged, cause):
    found = repair(damaged)
    assert load_one(found.text) == load_one(DEPLOYMENT)
    assert cause in str(found.causes[0])


def test_dots_that_stand_for_more_are_taken_out():
    found = repair("apiVersion: v1\nkind: Pod\n......\nspec:\n  ...\n  nodeName: a\n")
    assert found.text.split() == ["apiVersion:", "v1", "kind:", "Pod", "spec:", "nodeName:", "a"]
    assert str(found.causes[0]).startswith("Line 3 has only dots")
