"""What the terminal asks while a command is being typed. They are POSTs so that half-typed secrets stay out of logs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_POST

from scheduling.terminal.completion import complete, needs_more_lines
from scheduling.views.mounting import stage_view
from scheduling.views.stage import Stage

MOST_CHOICES = 40
LONGEST_TYPED = 20_000  # anything longer was pasted, and is whole


@require_POST
@stage_view
def completions(request: HttpRequest, stage: Stage) -> HttpResponse:
    completion = complete(stage.cluster, _typed(request))
    context = {
        "completion": completion,
        "shown": completion.choices[:MOST_CHOICES],
        "hidden": max(len(completion.choices) - MOST_CHOICES, 0),
    }
    return render(request, "terminal/completions.html", context)


@require_POST
@stage_view
def unfinished(request: HttpRequest, stage: Stage) -> HttpResponse:
    text = _typed(request)
    waits = len(text) <= LONGEST_TYPED and needs_more_lines(text)
    return render(request, "terminal/unfinished.html", {"waits": waits})


def _typed(request: HttpRequest) -> str:
    return request.POST.get("text", "").replace("\r\n", "\n")


urlpatterns = [
    path("complete", completions, name="complete"),
    path("unfinished", unfinished, name="unfinished"),
]
