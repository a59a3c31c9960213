from django.urls import include, path

from scheduling.views import home, share
from scheduling.views.mounting import mount

urlpatterns = [
    path("", home.home, name="home"),
    path("healthz", home.health, name="health"),
    mount("start/", home.starter_stage, name="starter"),
    mount("c/<slug:slug>/", home.own_stage, name="scenario"),
    mount("s/<slug:slug>/", share.share_stage, name="share"),
    path("", include("scheduling.views.labs.urls")),
]
