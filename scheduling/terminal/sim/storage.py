"""`sim provisioner`: volumes on demand."""

from scheduling.engine.api.objects import Key, dig
from scheduling.engine.api.volumes import NO_PROVISIONER
from scheduling.engine.controllers.volumes import provisioner
from scheduling.terminal.kubectl.flags import Flag
from scheduling.terminal.sim.command import Command, Operand, Request, SimError


def add(request: Request) -> None:
    name = request.flags["name"]
    if dig(request.cluster.store.get(Key("StorageClass", "", name)), "provisioner") == NO_PROVISIONER:
        raise SimError(
            f'storageclass "{name}" asks for no provisioner; create PersistentVolumes for it, or pick another --name'
        )
    provisioner.install(request.cluster, name, request.args[0] if request.args else "local")


COMMANDS = (
    Command(
        ("provisioner", "add"),
        "Make volumes for claims, tied to a node (local, the default), a zone or nothing",
        add,
        (Operand("REACH", choices=tuple(provisioner.REACHES), optional=True),),
        (Flag("name", "string", "The StorageClass to make or to serve", default="standard"),),
    ),
)
