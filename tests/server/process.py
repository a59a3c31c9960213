"""A real `clustersim serve`, for tests and benchmarks."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Server:
    process: subprocess.Popen
    url: str  # with no slash at the end
    log: Path

    def worker_pids(self):
        """On Linux."""
        return [
            int(pid) for pid in Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split()
        ]


def environment_for(data_dir, **extra):
    """Ignores the developer's own settings. The database is TEST_DATABASE_URL, or else SQLite in `data_dir`."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("CLUSTERSIM_", "DJANGO_"))}
    database = os.environ.get("TEST_DATABASE_URL", "")
    usual = {"CLUSTERSIM_DATA_DIR": str(data_dir), "CLUSTERSIM_WORKERS": "1", "DATABASE_URL": database}
    return inherited | usual | extra


@contextmanager
def running_server(data_dir, port=0, arguments=(), **environment):
    """Listens on loopback, by default on a free port."""
    Path(data_dir).mkdir(parents=True, exist_ok=True)
    log = Path(data_dir, "server.log")
    with (
        log.open("a") as errors,
        subprocess.Popen(
            [sys.executable, "-m", "clustersim", "serve", "--port", str(port), *arguments],
            env=environment_for(data_dir, **environment),
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
        ) as process,
    ):
        try:
            address = re.search(r"http://[^/]+", process.stdout.readline())
            assert address, log.read_text()
            yield Server(process, address[0], log)
        finally:
            process.kill()
