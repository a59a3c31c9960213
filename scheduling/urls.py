from django.urls import include, path

from scheduling.views import home
from scheduling.views.mounting import mount

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health, name="health"),
    mount("start/", home.starter_stage, name="starter"),
    mount("c/<slug:slug>/", home.own_stage, name="scenario"),
    mount("own/<slug:slug>/<slug:secret>/", home.served_stage, name="served"),
    path("", include("scheduling.views.links.urls")),
    path("", include("scheduling.views.labs.urls")),
    path("", include("scheduling.views.practice.urls")),
    path("", include("scheduling.views.exams.urls")),
    path("", include("scheduling.views.lessons.urls")),
    path("", include("scheduling.views.classroom.urls")),
    path("", include("scheduling.views.lms.urls")),
    path("", include("scheduling.views.game.urls")),
    path("", include("scheduling.views.help.urls")),
]
