"""The board's own routes, under every stage."""

from django.urls import path

from scheduling.views.board import dialogs, panels, survival

urlpatterns = [
    path("inspector", panels.inspector, name="inspector"),
    path("replay", panels.replay, name="replay"),
    path("forms/<slug:name>", dialogs.form, name="form"),
    path("forms/<slug:name>/draft", dialogs.draft, name="draft"),
    path("survival", survival.dialog, name="survival"),
    path("survival/report", survival.report, name="survival_report"),
    path("new", dialogs.new_cluster, name="new"),
    path("title", dialogs.title, name="title"),
]
