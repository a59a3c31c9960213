from scheduling.terminal.files import write_file
from scheduling.terminal.session import run_step
from tests.support import cluster_of

POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: web}\nspec:\n  containers:\n  - {name: main, image: nginx}\n"


def with_files(files):
    cluster = cluster_of()
    for name, text in files.items():
        write_file(cluster, name, text)
    return cluster


def typed(script):
    """The result of `script` on a new cluster."""
    return run_step(cluster_of(), script)


def advice(result):
    return [str(hint.message) for hint in result.hints]
