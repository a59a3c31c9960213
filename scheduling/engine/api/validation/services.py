"""Services."""

from scheduling.engine.api.errors import Errors, duplicate, forbidden, invalid
from scheduling.engine.api.objects import Obj
from scheduling.engine.api.validation import fields


def check_service(service: Obj) -> Errors:
    spec = service["spec"]
    if spec["type"] == "ExternalName":
        yield from fields.present(spec, "spec", "externalName")
    elif spec["clusterIP"] != "None":
        yield from fields.present(spec, "spec", "ports")
    elif spec["type"] in ("LoadBalancer", "NodePort"):
        yield invalid("spec.clusterIPs[0]", "None", f"may not be set to 'None' for {spec['type']} services")
    names = set()
    for port, path in fields.items(spec, "spec", "ports"):
        if (name := port.get("name")) and name in names:
            yield duplicate(f"{path}.name", name)
        names.add(name)
        if len(spec["ports"]) > 1:
            yield from fields.present(port, path, "name")
        yield from fields.port(port["port"], f"{path}.port")
        yield from fields.one_of(port, path, "protocol", fields.PROTOCOLS)
        yield from fields.port(port["targetPort"], f"{path}.targetPort")
        if "nodePort" in port and spec["type"] == "ClusterIP":
            yield forbidden(f"{path}.nodePort", "may not be used when `type` is 'ClusterIP'")
    yield from fields.labels(spec.get("selector", {}), "spec.selector")
    yield from fields.one_of(spec, "spec", "sessionAffinity", ("ClientIP", "None"))
    yield from fields.one_of(spec, "spec", "type", ("ClusterIP", "ExternalName", "LoadBalancer", "NodePort"))
