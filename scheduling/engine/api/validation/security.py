"""Security contexts, and the host namespaces that a pod may share."""

from scheduling.engine.api.errors import Errors, forbidden, invalid, required
from scheduling.engine.api.go_types import go_struct
from scheduling.engine.api.objects import Obj, dig
from scheduling.engine.api.pods import containers_at
from scheduling.engine.api.validation import fields

HOST_NAMESPACES = ("hostNetwork", "hostPID", "hostIPC")
LINUX_ONLY = (
    "appArmorProfile", "seLinuxOptions", "seccompProfile", "capabilities", "readOnlyRootFilesystem", "privileged",
    "allowPrivilegeEscalation", "procMount", "fsGroup", "fsGroupChangePolicy", "sysctls", "runAsUser", "runAsGroup",
    "supplementalGroups",
)  # fmt: skip


def check_container_security(container: Obj, path: str, spec: Obj) -> Errors:
    context, path = container.get("securityContext", {}), f"{path}.securityContext"
    yield from _identities(context, path, "runAsUser", "runAsGroup")
    yield from fields.one_of(context, path, "procMount", ("Default", "Unmasked"))
    if context.get("procMount") == "Unmasked" and spec.get("hostUsers", True):
        yield invalid(f"{path}.procMount", "Unmasked", "`hostUsers` must be false to use `Unmasked`")
    yield from _seccomp(context, path)
    if context.get("allowPrivilegeEscalation") is False:
        shown, rule = go_struct("securityContext", context), "cannot set `allowPrivilegeEscalation` to false and"
        if context.get("privileged"):
            yield invalid(path, shown, f"{rule} `privileged` to true")
        if "CAP_SYS_ADMIN" in dig(context, "capabilities", "add", default=()):
            yield invalid(path, shown, f"{rule} `capabilities.Add` CAP_SYS_ADMIN")


def check_pod_security(spec: Obj, path: str) -> Errors:
    context, where = spec.get("securityContext", {}), f"{path}.securityContext"
    yield from _identities(context, where, "fsGroup", "runAsUser", "runAsGroup")
    for group, at in fields.items(context, where, "supplementalGroups"):
        yield from _identity(group, at)
    if spec.get("shareProcessNamespace") and spec.get("hostPID"):
        rule = "ShareProcessNamespace and HostPID cannot both be enabled"
        yield invalid(f"{where}.shareProcessNamespace", True, rule)
    yield from _seccomp(context, where)
    if spec.get("hostUsers") is False:
        yield from (
            forbidden(f"{path}.{name}", "when `hostUsers` is false") for name in HOST_NAMESPACES if name in spec
        )


def check_windows(spec: Obj, path: str) -> Errors:
    if dig(spec, "os", "name") != "windows":
        return
    places = [f"{path}.{name}" for name in ("hostPID", "hostIPC", "shareProcessNamespace") if name in spec]
    for holder, where in ((spec, path), *containers_at(spec, path)):
        places += [
            f"{where}.securityContext.{name}" for name in LINUX_ONLY if name in holder.get("securityContext", ())
        ]
    yield from (forbidden(place, "cannot be set for a windows pod") for place in places)


def _identities(context: Obj, path: str, *names: str) -> Errors:
    for name in names:
        yield from _identity(context.get(name, 0), f"{path}.{name}")


def _identity(number: object, path: str) -> Errors:
    if number not in range(2**31):
        yield invalid(path, number, "must be between 0 and 2147483647, inclusive")


def _seccomp(context: Obj, path: str) -> Errors:
    if (profile := context.get("seccompProfile")) is None:
        return
    path = f"{path}.seccompProfile"
    yield from fields.one_of(profile, path, "type", ("Localhost", "RuntimeDefault", "Unconfined"))
    if profile["type"] == "Localhost" and "localhostProfile" not in profile:
        yield required(f"{path}.localhostProfile", "must be set when seccomp type is Localhost")
    elif profile["type"] != "Localhost" and "localhostProfile" in profile:
        shown = go_struct("seccompProfile", profile)
        yield invalid(f"{path}.localhostProfile", shown, "can only be set when seccomp type is Localhost")
