from django.urls import path

from scheduling.views.labs import maker, playing

urlpatterns = [
    path("lab/answer", playing.answer, name="lab-answer"),
    path("lab/solution", playing.solution, name="lab-solution"),
    path("lab/retry", playing.retry, name="lab-retry"),
    path("lab/restart", playing.restart, name="lab-restart"),
    path("lab/make", maker.make_lab, name="lab-make"),
]
