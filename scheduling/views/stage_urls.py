"""The routes under every stage, wherever it is mounted. Their views are wrapped in `stage_view`."""

from django.urls import include, path

from scheduling.views import page, run, timeline
from scheduling.views.classroom import presenting
from scheduling.views.lessons import making
from scheduling.views.links import dialog

urlpatterns = [
    path("", page.page, name="page"),
    path("update", page.update, name="update"),
    path("stream", page.stream, name="stream"),
    path("run", run.run, name="run"),
    path("fork", run.fork, name="fork"),
    path("rename", run.rename, name="rename"),
    path("share", dialog.share, name="share"),
    path("present", presenting.present, name="present"),
    path("lesson/make", making.from_history, name="lesson-make"),
    path("undo", timeline.undo, name="undo"),
    path("redo", timeline.redo, name="redo"),
    path("reset", timeline.reset, name="reset"),
    path("goto", timeline.goto, name="goto"),
    path("clock", timeline.clock, name="clock"),
    path("tick", timeline.tick, name="tick"),
    path("", include("scheduling.views.branches")),
    path("", include("scheduling.views.connect.dialog")),
    path("", include("scheduling.views.board.urls")),
    path("", include("scheduling.views.terminal")),
    path("", include("scheduling.views.downloads")),
    path("", include("scheduling.views.editor")),
    path("", include("scheduling.views.transfer")),
    path("", include("scheduling.views.pictures.downloads")),
    path("", include("scheduling.views.tour")),
    path("", include("scheduling.views.labs.stage_urls")),
]
