"""What a student hears of the class while they are not following: in their own copy, a lab or the list of labs."""

import zlib

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.crypto import salted_hmac
from django.views.decorators.http import require_safe

from scheduling.live.streams import Feed, Gone, Update
from scheduling.models import Classroom
from scheduling.storage import class_questions, class_results
from scheduling.views.classroom.access import any_class
from scheduling.views.streaming import event_stream


@require_safe
def stream(request: HttpRequest, slug: str) -> HttpResponseBase:
    """Stream one word to all students whenever `stamp` changes.

    Each student's list of labs is different, so they fetch it.

    One who is in a `?lab=` also hears whether it has been withdrawn. With `?roster`, the stamp and every
    student's `token` follow, so that one message tells each page whether its reader is still in the class.
    """
    classroom, lab = any_class(slug), request.GET.get("lab", "")
    has_roster = "roster" in request.GET

    def render(version: int) -> Update | None:
        latest = Classroom.objects.select_related("scenario").filter(pk=classroom.pk).first()
        if latest is None:
            raise Gone
        now = stamp(latest)
        roster = [f"stamp-{now}", *_tokens(latest)] if has_roster else []
        now = zlib.crc32(repr(roster).encode()) if roster else now
        if now == version:
            return None
        is_withdrawn = lab and lab not in class_results.assigned_keys(latest)
        words = ["asking" if is_asking(latest) else "quiet", *(["withdrawn"] if is_withdrawn else []), *roster]
        return Update(now, " ".join(words))

    return event_stream(request, Feed((classroom.topic,), ("news", lab, has_roster), render))


def token(classroom: Classroom, owner_id: int) -> str:
    """What stands for a student in the news. It says nothing of who they are, and outlasts leaving and rejoining."""
    return salted_hmac("class-news", f"{classroom.slug}:{owner_id}").hexdigest()[:8]


def _tokens(classroom: Classroom) -> list[str]:
    owners = classroom.students.values_list("owner", flat=True)
    return sorted(token(classroom, owner) for owner in owners if owner)


def is_asking(classroom: Classroom) -> bool:
    question = class_questions.current(classroom)
    return question is not None and class_questions.is_open(question, classroom.scenario)


def stamp(classroom: Classroom) -> int:
    """A checksum of what students see of the class. Changing an assignment makes its labs' rows anew."""
    rows = list(class_results.assigned(classroom).values_list("pk", flat=True))
    return zlib.crc32(repr((classroom.title, classroom.scenario_id is None, is_asking(classroom), rows)).encode())
