"""One container: its ports, environment, mounts, probes and resources."""

from scheduling.engine.api.errors import Errors, duplicate, forbidden, invalid, not_found, required
from scheduling.engine.api.names import check_dns_label, check_label_key
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.pods import stated
from scheduling.engine.api.quantity import parse_quantity
from scheduling.engine.api.validation import fields

STANDARD = ("cpu", "memory", "ephemeral-storage")
HANDLERS = ("exec", "httpGet", "tcpSocket", "grpc")


def check_container(container: Obj, path: str, volumes: set[str]) -> Errors:
    name = container["name"]
    yield from fields.present(container, path, "name")
    yield from fields.each_invalid(f"{path}.name", name, check_dns_label(name) if name else ())
    yield from fields.present(container, path, "image")
    yield from _ports(container, path)
    for variable, where in fields.items(container, path, "env"):
        yield from fields.present(variable, where, "name")
        if "value" in variable and "valueFrom" in variable:
            yield invalid(f"{where}.valueFrom", "", "may not be specified when `value` is not empty")
    yield from _mounts(container, path, volumes)
    yield from fields.one_of(container, path, "imagePullPolicy", ("Always", "IfNotPresent", "Never"))
    yield from check_resources(container, path)
    yield from fields.one_of(container, path, "restartPolicy", ("Always",))
    for field in ("livenessProbe", "readinessProbe", "startupProbe"):
        if field in container:
            yield from _probe(container[field], f"{path}.{field}")


def _ports(container: Obj, path: str) -> Errors:
    names = set()
    for port, where in fields.items(container, path, "ports"):
        if name := port.get("name"):
            yield from [duplicate(f"{where}.name", name)] if name in names else fields.port(name, f"{where}.name")
            names.add(name)
        yield from fields.present(port, where, "containerPort")
        for field in ("containerPort", "hostPort"):
            if port.get(field):
                yield from fields.port(port[field], f"{where}.{field}")
        yield from fields.one_of(port, where, "protocol", fields.PROTOCOLS)


def _mounts(container: Obj, path: str, volumes: set[str]) -> Errors:
    places = set()
    for mount, where in fields.items(container, path, "volumeMounts"):
        yield from fields.present(mount, where, "name")
        if mount["name"] not in volumes:
            yield not_found(f"{where}.name", mount["name"])
        yield from fields.present(mount, where, "mountPath")
        if mount["mountPath"] in places:
            yield invalid(f"{where}.mountPath", mount["mountPath"], "must be unique")
        places.add(mount["mountPath"])


def _probe(probe: Obj, path: str) -> Errors:
    handlers = [handler for handler in HANDLERS if handler in probe]
    if not handlers:
        yield required(path, "must specify a handler type")
    elif "port" in probe[handlers[0]]:
        yield from fields.port(probe[handlers[0]]["port"], f"{path}.{handlers[0]}.port")
    for extra in handlers[1:]:
        yield forbidden(f"{path}.{extra}", "may not specify more than 1 handler type")
    timings = ("initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold")
    yield from fields.not_negative(probe, path, *timings)
    if probe["successThreshold"] != 1 and not path.endswith("readinessProbe"):
        yield invalid(f"{path}.successThreshold", probe["successThreshold"], "must be 1")


def is_extended(resource: str) -> bool:
    return "/" in resource and "kubernetes.io/" not in resource


def check_amount(resource: str, size: str, path: str) -> Errors:
    if parse_quantity(size) < 0:
        yield invalid(path, size, fields.NOT_NEGATIVE)
    if (is_extended(resource) or resource == "pods") and parse_quantity(size).denominator != 1:
        yield invalid(path, size, "must be an integer")


def check_resources(holder: Obj, path: str) -> Errors:
    limits, path = stated(holder, "limits"), f"{path}.resources"
    for name, size in sorted(limits.items()):
        yield from _resource(name, size, f"{path}.limits[{name}]")
    for name, size in sorted(stated(holder, "requests").items()):
        yield from _resource(name, size, f"{path}.requests[{name}]")
        exact = is_extended(name) or name.startswith("hugepages-")
        if name not in limits:
            if exact:
                yield required(f"{path}.limits", "Limit must be set for non overcommitable resources")
        elif exact and parse_quantity(size) != parse_quantity(limits[name]):
            yield invalid(f"{path}.requests", size, f"must be equal to {name} limit of {limits[name]}")
        elif parse_quantity(size) > parse_quantity(limits[name]):
            yield invalid(f"{path}.requests", size, f"must be less than or equal to {name} limit of {limits[name]}")


def _resource(name: str, size: str, path: str) -> Errors:
    yield from fields.label_key(name, path)
    if "/" not in name and name not in STANDARD and not name.startswith("hugepages-"):
        if not check_label_key(name) and name not in ("pods", "storage"):
            yield invalid(path, name, "must be a standard resource type or fully qualified")
        yield invalid(path, name, "must be a standard resource for containers")
    yield from check_amount(name, size, path)
