"""kubectl create deployment, job and cronjob"""

import re

from scheduling.engine.api.objects import Obj, annotations_of, dig, labels_of
from scheduling.engine.controllers.ownership import reference_to
from scheduling.terminal.kubectl.call import Call
from scheduling.terminal.kubectl.errors import KubectlError
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.kubectl.generators.base import generator, new_object, present
from scheduling.terminal.kubectl.selection import select


def _deployment(call: Call, name: str) -> Obj:
    if len(call["image"]) > 1 and call.after_dash:
        raise KubectlError("cannot specify multiple --image options and command")
    containers = [_container(call, _container_name(call, image), image) for image in call["image"]]
    if call["port"] >= 0 and containers:
        containers[0]["ports"] = [{"containerPort": call["port"]}]
    labels = {"app": name}
    spec = {
        "replicas": call["replicas"],
        "selector": {"matchLabels": labels},
        "template": {"metadata": {"labels": labels}, "spec": {"containers": containers}},
        "strategy": {},
    }
    return new_object("apps/v1", "Deployment", {"name": name, "labels": labels}, spec=spec, status={})


def _container_name(call: Call, image: str) -> str:
    name = re.split("[:@]", image.rpartition("/")[2])[0]
    valid = re.sub("[_.]", "-", name)
    return name if valid == name else f"{valid}-{call.cluster.name_suffix()}"


def _container(call: Call, name: str, image: str) -> Obj:
    return {"name": name, "image": image, **present(command=call.after_dash), "resources": {}}


def _job_spec(call: Call, name: str, restart: str) -> Obj:
    pod = {"containers": [_container(call, name, call["image"])], "restartPolicy": restart}
    return {"template": {"metadata": {}, "spec": pod}}


def _job(call: Call, name: str) -> Obj:
    if bool(call["image"]) == bool(call["from"]):
        raise KubectlError("either --image or --from must be specified")
    if call["image"]:
        return new_object("batch/v1", "Job", {"name": name}, spec=_job_spec(call, name, "Never"), status={})
    if call.after_dash:
        raise KubectlError("cannot specify --from and command")
    found = select(call, [call["from"]]).objects
    if not found:
        raise call.errors.pop()
    if found[0]["kind"] != "CronJob":
        raise KubectlError(f"unknown object type *v1.{found[0]['kind']}")
    template = {"metadata": {}, **dig(found[0], "spec", "jobTemplate", default={})}
    owner = {field: value for field, value in reference_to(found[0]).items() if field != "blockOwnerDeletion"}
    annotations = {"cronjob.kubernetes.io/instantiate": "manual", **annotations_of(template)}
    meta = present(name=name, annotations=annotations, labels=labels_of(template), ownerReferences=[owner])
    return new_object("batch/v1", "Job", meta, spec=template.get("spec", {}), status={})


def _cron_job(call: Call, name: str) -> Obj:
    template = {"metadata": {"name": name}, "spec": _job_spec(call, name, call["restart"])}
    spec = {"schedule": call["schedule"], "jobTemplate": template}
    return new_object("batch/v1", "CronJob", {"name": name}, spec=spec, status={})


VERBS = (
    generator(
        "deployment",
        "Create a Deployment, which keeps a number of pods running.",
        _deployment,
        Flag("image", "list", "The image of each container.", required=True),
        Flag("replicas", "int", "The number of pods.", short="r", default=1),
        Flag("port", "int", "The port that the first container listens on.", default=-1),
        example="kubectl create deployment web --image=nginx --replicas=3",
        failed="failed to create deployment: ",
        aliases=("deploy",),
    ),
    generator(
        "job",
        "Create a Job, whose pod runs until it has finished.",
        _job,
        Flag("image", "string", "The container's image."),
        Flag("from", "string", "Use the template of a CronJob: cronjob/NAME."),
        example="kubectl create job nap --image=busybox -- sleep 30",
        failed="failed to create job: ",
    ),
    generator(
        "cronjob",
        "Create a CronJob, which starts Jobs on a schedule.",
        _cron_job,
        Flag("image", "string", "The container's image.", required=True),
        Flag("schedule", "string", "When to run, in cron's format.", required=True),
        Flag("restart", "string", "The pods' restartPolicy.", default="OnFailure", choices=("OnFailure", "Never")),
        example="kubectl create cronjob nightly --image=busybox --schedule='0 3 * * *'",
        failed="failed to create cronjob: ",
        aliases=("cj",),
    ),
)
