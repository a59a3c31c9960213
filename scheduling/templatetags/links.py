from django import template
from django.http import HttpRequest

from scheduling.views.addresses import public_url
from scheduling.views.board.selection import selected_key
from scheduling.views.links.preview import describe
from scheduling.views.stage import Stage

register = template.Library()


@register.inclusion_tag("links/preview.html")
def chat_preview(request: HttpRequest, stage: Stage) -> dict[str, str]:
    key = selected_key(request.GET)
    return {
        "title": stage.title,
        "description": describe(stage.place, key if key and key.kind == "Pod" else None),
        "url": public_url(request, request.get_full_path()),
    }
