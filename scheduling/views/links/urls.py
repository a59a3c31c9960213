from django.urls import path

from scheduling.views.links import dialog, mine, opening, recovery, sources
from scheduling.views.mounting import mount

urlpatterns = [
    mount("s/<slug:slug>/", sources.share_stage, name="share"),
    mount("embed/<slug:slug>/", sources.embed_stage, name="embed"),
    path("links/<slug:slug>", dialog.links, name="links"),
    path("open/", opening.open_link, name="open"),
    path("open/contents", opening.contents, name="open-contents"),
    path("my/", mine.my_scenarios, name="my-scenarios"),
    path("my/scenarios/<slug:slug>/rename", mine.rename, name="my-rename"),
    path("my/scenarios/<slug:slug>/copy", mine.copy, name="my-copy"),
    path("my/scenarios/<slug:slug>/delete", mine.delete, name="my-delete"),
    path("my/shares/<slug:slug>/withdraw", mine.withdraw, name="my-withdraw"),
    path("private-link/", recovery.private_link, name="private-link"),
    path("recover/", recovery.recover, name="recover"),
]
