"""Every route of the site, and whom it refuses. A new route fails here until it has a line in a table."""

import re
from pathlib import Path

import pytest
from django.urls import URLResolver, reverse

from clustersim import urls
from scheduling.models import LabFile, OwnLesson, Scenario, Share
from scheduling.views import stage_urls
from tests.views.support import LocalTab, embed_of, row_counts, share_path, submit, visit

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.views.sources")]

# Besides these, every route refuses a POST that comes from another site.
NOBODY = ()
NOT_ITS_OWNER = ("stranger", "reader of a share", "embed")
SITE = {
    **dict.fromkeys(["home", "health", "set_language", "labs", "examples", "reference", "lab-download"], NOBODY),
    **dict.fromkeys(["links", "open", "open-contents", "my-scenarios", "my-labs"], NOBODY),
    **dict.fromkeys(["practice", "practice-next"], NOBODY),
    **dict.fromkeys(["help", "help-page", "help-image", "help-terms"], NOBODY),
    **dict.fromkeys(["play", "play-new", "play-round", "play-share"], NOBODY),
    **dict.fromkeys(["my-rename", "my-copy", "my-delete", "my-withdraw", "lab-delete"], NOT_ITS_OWNER),
    **dict.fromkeys(["lessons", "lesson", "lesson-upload", "lesson-download", "lesson-copy", "lesson-try"], NOBODY),
    "lesson-handout": NOBODY,
    **dict.fromkeys(["lesson-share", "lesson-withdraw", "lesson-delete"], NOT_ITS_OWNER),
    **dict.fromkeys(["lesson-save", "lesson-arrange"], NOT_ITS_OWNER),
    **dict.fromkeys(["private-link", "recover"], ("embed",)),
    # tests/lti has whom these refuse once a platform is registered.
    **dict.fromkeys(["lti-keys", "lti-login", "lti-launch", "lti-verify", "lti-pick", "lti-window"], NOBODY),
    **dict.fromkeys(["lti-enter", "lti-sign-out", "lti-marks"], NOBODY),
}
MOUNTS = {**dict.fromkeys(["starter", "share", "embed", "lab", "example"], NOBODY), "scenario": NOT_ITS_OWNER}
MOUNTS |= dict.fromkeys(["walk", "walk-answer", "walk-embed", "walk-embed-answer"], NOBODY)
MOUNTS["served"] = NOBODY  # its address is its secret
MOUNTS["lesson-edit"] = MOUNTS["exam-lab"] = NOT_ITS_OWNER
SITE |= {"exam-practice": NOBODY, **dict.fromkeys(["exam", "exam-end", "exam-lab-page", "lab-privacy"], NOT_ITS_OWNER)}
# Under a stage, whoever the mount lets in is refused only as a viewer, and then by all but these.
FOR_VIEWERS = {
    *("page", "update", "stream", "fork", "inspector", "replay", "complete", "unfinished", "downloads"),
    *("export", "export_scenario", "export_manifests"),
    *("picture", "picture_dialog"),
}
NOT_FOR_VIEWERS = {
    *("run", "rename", "share", "undo", "redo", "reset", "goto", "clock", "tick", "form", "draft", "new", "title"),
    *("editor", "editor_check", "editor_save", "editor_apply", "editor_attach", "import", "import_files"),
    *("lab-answer", "lab-solution", "lab-retry", "lab-restart", "lab-make", "lesson-make"),
    *("branches", "branch-switch", "branch-start", "branch-delete"),
    *("survival", "survival_report"),
    *("connect", "connect-key", "connect-withdraw"),
    "tour",
}
# Enough for each route to get as far as asking who sent it.
FIELDS = {"command": "sim node add intruder", "title": "Taken", "step": 0, "action": "play", "file": "a", "text": "a"}
# A class has roles of its own, so its routes have their own table.
CLASSROOM = "scheduling.views.classroom"
CLASSROOM_TESTS = Path(__file__).parents[1] / "classroom"


def routes(patterns, prefix=""):
    """The name, the path with `1` for each parameter, and the module of each route and mount."""
    for pattern in patterns:
        path = prefix + re.sub(r"<[^>]+>", "1", str(pattern.pattern))
        if not isinstance(pattern, URLResolver):
            yield pattern.name, path, pattern.callback.__module__
        elif mounted := pattern.default_kwargs.get("mounted"):
            yield mounted.name, path, mounted.source.__module__
        else:
            yield from routes(pattern.url_patterns, path)


SITE_ROUTES, STAGE_ROUTES = list(routes(urls.urlpatterns, "/")), list(routes(stage_urls.urlpatterns))


def statuses(tab, path):
    """What it answers to the methods that it takes."""
    answers = tab.request("GET", path, headers=tab.credentials()), submit(tab, path, **FIELDS)
    return {answer.status for answer in answers} - {405}


def everything():
    return row_counts(), list(Scenario.objects.values()), list(Share.objects.values())


@pytest.fixture(params=NOT_ITS_OWNER)
def role(request):
    return request.param


@pytest.fixture
def outsider(owner, role):
    """Has a scenario of their own."""
    shared = share_path(owner)
    tab = embed_of(owner) if role == "embed" else visit(shared if role == "reader of a share" else "/")
    tab.run("sim node add theirs")
    return tab


def test_every_route_is_in_a_table():
    def names(found):
        return sorted(name for name, _, module in found if not module.startswith(CLASSROOM))

    assert names(SITE_ROUTES) == sorted([*SITE, *MOUNTS])
    assert names(STAGE_ROUTES) == sorted([*FOR_VIEWERS, *NOT_FOR_VIEWERS])


def test_every_route_of_a_class_is_named_in_the_tests_of_classes():
    tests = "".join(file.read_text("utf-8") for file in CLASSROOM_TESTS.glob("*.py"))
    of_classes = [name for name, _, module in SITE_ROUTES + STAGE_ROUTES if module.startswith(CLASSROOM)]
    assert [name for name in of_classes if not re.search(rf'"{name}[":]', tests)] == []


def test_each_route_of_the_site_refuses_the_roles_in_its_table(owner, outsider, role):
    scenario = Scenario.objects.earliest("pk")
    lab = LabFile.objects.create(owner=scenario.owner, title="Theirs", text="")
    lesson = OwnLesson.objects.create(owner=scenario.owner, title="Theirs", draft={})
    arguments = {"my-withdraw": [Share.objects.get().slug], "lab-delete": [lab.slug]}
    arguments |= dict.fromkeys(["lesson-share", "lesson-delete"], (lesson.slug,))
    arguments |= dict.fromkeys(["lesson-save", "lesson-arrange"], (lesson.slug, "start"))
    arguments["lesson-withdraw"] = [lesson.files.create(text="").slug]
    sitting = scenario.owner.sittings.create(problems=["first-taint"], ends=scenario.created)
    arguments |= {"exam": [sitting.slug], "exam-end": [sitting.slug], "exam-lab-page": [sitting.slug, 1]}
    arguments["lab-privacy"] = [lab.slug]
    before = everything()
    for name in [name for name, refused in SITE.items() if role in refused]:
        if SITE[name] == NOT_ITS_OWNER:
            assert statuses(outsider, reverse(name, args=arguments.get(name, [scenario.slug]))) == {404}, name
        else:
            assert statuses(outsider, reverse(name)) == {403}, name
    assert everything() == before


def test_no_route_shows_or_changes_another_visitors_scenario(owner, outsider):
    before = everything()
    for name, path, _ in STAGE_ROUTES:
        assert statuses(outsider, owner.base + path) == {404}, name
    assert everything() == before


def test_a_viewer_is_refused_whatever_would_change_the_scenario(owner):
    Scenario.objects.update(origin="lab:first-taint")
    viewer, before = visit("/test-watched/"), everything()
    for name, path, _ in STAGE_ROUTES:
        if name in NOT_FOR_VIEWERS:
            assert statuses(viewer, viewer.base + path) == {403}, name
    assert everything() == before


def test_every_route_refuses_a_post_without_the_csrf_token(owner):
    paths = [path for _, path, _ in SITE_ROUTES] + [owner.base + path for _, path, _ in STAGE_ROUTES]
    others = {path: status for path in paths if (status := owner.request("POST", path).status) != 403}
    assert others == {"/lti/login": 404, "/lti/launch": 404}  # which are for an LMS, and none is registered


def test_a_crawler_stores_nothing_and_may_frame_only_an_embed(owner):
    bases = ["/start/", share_path(owner), "/labs/first-taint/"]
    paths = [path for _, path, _ in SITE_ROUTES] + [base + path for base in bases for _, path, _ in STAGE_ROUTES]
    before = everything()
    for path in paths:
        answer = LocalTab().request("GET", path, headers={"Accept": "text/html"})
        policy = answer.headers["Content-Security-Policy"]
        forbidden = "X-Frame-Options" in answer.headers, "frame-ancestors 'none'" in policy
        assert (answer.status < 500, forbidden) == (True, (not path.startswith("/embed/"),) * 2), path
    assert everything() == before
