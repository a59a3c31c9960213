import pytest
from django.urls import reverse_lazy

from scheduling.engine.limits import Limits
from scheduling.manifests.contents import check_size
from scheduling.views import rates, streaming
from scheduling.views.visitors import identify, visitor_of
from tests.views.support import LocalTab, visit

pytestmark = pytest.mark.django_db


@pytest.fixture
def minutes(monkeypatch):
    """The rates' clock, which stands still until a test adds to it."""
    passed = []
    monkeypatch.setattr(rates, "monotonic", lambda: 60 * sum(passed))
    return passed


def test_a_visitor_who_changes_too_fast_must_wait_but_a_classmate_need_not(limit, minutes):
    limit(changes=2)
    hasty = visit()
    assert [hasty.attempt("undo").status for _ in range(3)] == [200, 200, 429]
    assert visit().attempt("undo").status == 200
    minutes.append(0.5)
    assert [hasty.attempt("undo").status for _ in range(2)] == [200, 429]


def test_new_cookies_do_not_get_around_the_limits_on_an_address(limit, minutes):
    limit(address_scenarios=1, address_requests=4)
    assert [visit().attempt("fork").status for _ in range(2)] == [200, 429]
    assert LocalTab().request("GET", "/").status == 429


def test_a_visitor_who_has_used_their_processor_time_must_wait(limit, minutes, monkeypatch):
    greedy = visit()
    with monkeypatch.context() as slow:
        slow.setattr("scheduling.middleware.thread_time", iter([0, 50]).__next__)
        greedy.post("undo")
    assert (greedy.attempt("undo").status, visit().attempt("undo").status) == (429, 200)


@pytest.mark.parametrize(("name", "holder"), [("address_streams", "127.0.0.1"), ("total_streams", "")])
def test_others_streams_count_towards_the_limits_of_an_address_and_of_the_server(owner, limit, name, holder):
    limit(**{name: 2})
    for others, status in ((1, 200), (2, 429)):
        with streaming.counted([holder] * others):
            assert owner.request("GET", f"{owner.base}stream").status == status


@pytest.mark.parametrize(
    ("path", "refusal"),
    [
        ("/start/run", "That is too large. The limit is 16 MB."),
        ("/nowhere", "That is too large. The limit is 16 MB."),
        (reverse_lazy("my-labs"), "The file may be at most 256 KB."),
        (reverse_lazy("lesson-upload"), "The file may be at most 256 KB."),
        (
            reverse_lazy("assignment-verify", args=["class", 1]),
            "A result file may be at most 1 MB, and those sent at once 48 MB together.",
        ),
    ],
    ids=["command", "no route", "lab", "lesson", "results"],
)
def test_an_oversized_request_is_refused_with_the_limit_of_its_form(client, path, refusal):
    answer = client.post(path, CONTENT_LENGTH=str(100 * 2**20))
    assert (answer.status_code, answer.text) == (413, refusal)


@pytest.mark.parametrize("line", ["key: value\n", "  - a\n", '{"a": 1},'])
@pytest.mark.parametrize(("route", "field"), [("import/files", "text"), ("editor/apply", "text"), ("run", "command")])
def test_megabytes_that_are_no_manifest_are_refused_without_being_parsed(owner, monkeypatch, route, field, line):
    monkeypatch.setattr("scheduling.manifests.contents.OBJECT_BYTES", 2**19)
    monkeypatch.setattr("scheduling.manifests.yaml_text._Reader", None)
    answer = owner.attempt(route, **{field: "kind: Config\n" + line * 100_000})
    assert "Over 0.5 MB of this text is no manifest." in answer.text


def test_a_long_text_of_ordinary_objects_passes_the_size_check():
    config_map = "kind: ConfigMap\nmetadata: {name: a}\ndata:\n  a: |\n" + "    1,2\n" * 130_000
    assert check_size("---\n".join([config_map] * 3), Limits()) is None


def test_addresses_in_one_ipv6_network_count_as_one(rf):
    requests = [rf.get("/", REMOTE_ADDR=address) for address in ("2001:db8::1", "2001:db8::2", "::ffff:10.0.0.1")]
    for request in requests:
        identify(request)
    assert [visitor_of(request).address for request in requests] == ["2001:db8::/64"] * 2 + ["::ffff:10.0.0.1"]
