import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scheduling.engine.api.patch import apply_patch, three_way_patch
from scheduling.engine.api.quantity import canonical, parse_quantity
from scheduling.engine.api.selectors import parse_selector, selector_text
from scheduling.manifests.yaml_text import YamlError, dump_yaml, load_documents, load_one

seeded = settings(derandomize=True, max_examples=300, deadline=None)


@pytest.mark.parametrize(
    ("written", "stored"),
    [(".5", "500m"), ("1024Mi", "1Gi"), ("1.5Gi", "1536Mi"), ("0.1Ki", "102400m"), ("12e4", "120e3"), ("0Gi", "0")],
)
def test_quantities_are_written_back_as_the_server_writes_them(written, stored):
    assert canonical(written) == stored


@seeded
@given(st.text("0123456789.+-eEimkKMG", max_size=12))
def test_a_quantity_is_refused_or_keeps_its_value(text):
    try:
        value = parse_quantity(text)
    except ValueError as error:
        assert "quantit" in str(error)
    else:
        assert parse_quantity(canonical(text)) == value


@seeded
@given(st.lists(st.sampled_from(["a", "1", " in ", " notin ", "(", ")", ",", "=", "!", "!=", ">", "/"])).map("".join))
def test_a_selector_is_refused_or_survives_printing(text):
    try:
        selector = parse_selector(text)
    except ValueError as error:
        assert str(error).startswith(("found '", "unable to parse requirement: "))
    else:
        assert parse_selector(selector_text(selector)) == selector


def test_apply_drops_only_the_containers_that_it_wrote():
    def pod(*names):
        return {"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [{"name": name} for name in names]}}

    live = pod("old", "kept", "injected")
    assert apply_patch(live, three_way_patch(pod("old", "kept"), pod("kept", "new"), live)) == pod(
        "kept", "new", "injected"
    )
    assert three_way_patch(live, live, live) == {}


def test_scalars_mean_what_they_mean_to_kubernetes_and_are_quoted_back():
    value = load_one("\ufeffa: [y, 1e3, 010, 1:30, 2001-01-01, 'no']\r\n1: ~\r\n")
    assert value == {"a": [True, 1000, 8, "1:30", "2001-01-01", "no"], "1": None}
    assert dump_yaml(value) == '"1": null\na:\n- true\n- 1000\n- 8\n- "1:30"\n- "2001-01-01"\n- "no"\n'


def test_lines_count_from_the_start_of_the_text():
    _, second = load_documents("a: 1\n---\n---\nspec:\n  list:\n  - x: 1\n  - x: 2\n    x: 3\n")
    assert (second.line, second.line_of("spec.list[1].missing"), second.duplicates) == (4, 7, [("x", 8)])


ALIAS_BOMB = "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("a: 1\n---\na: b\n  c: d\n", "yaml: line 2: mapping values are not allowed in this context"),
        ("[" * 100_000, "at most 100 levels of nesting."),
        ("a: " + "{a: " * 100_000, "at most 100 levels of nesting."),
        (ALIAS_BOMB, "yaml: document contains excessive aliasing"),
    ],
    ids=["syntax", "deep JSON", "deep YAML", "aliases"],
)
def test_bad_text_is_refused_with_its_cause(text, problem):
    with pytest.raises(YamlError) as refusal:
        load_documents(text)
    assert refusal.value.message.endswith(problem)
