"""Reads and checks a request's `fieldManager` and `force` options."""

from scheduling.engine.api.errors import FieldError, Invalid, forbidden, required
from scheduling.engine.api.managed.owners import Manager
from scheduling.engine.api.protocol import ApiRequest

LONGEST_MANAGER = 128


def is_apply(request: ApiRequest) -> bool:
    return request.verb == "patch" and request.patch_type == "apply"


def manager_of(request: ApiRequest) -> Manager:
    return Manager(request.field_manager or "unknown", "Apply" if is_apply(request) else "Update", request.subresource)


def check_manager(request: ApiRequest) -> None:
    if is_apply(request) and not request.field_manager:
        cause = required("fieldManager", "is required for apply patch")
    elif request.force and not is_apply(request):
        cause = forbidden("force", "may not be specified for non-apply patch")
    elif len(request.field_manager.encode()) > LONGEST_MANAGER:
        cause = FieldError("fieldManager", f"Too long: may not be more than {LONGEST_MANAGER} bytes")
    else:
        return
    raise Invalid(f"{request.verb.title()}Options", "", [cause], "meta.k8s.io")
