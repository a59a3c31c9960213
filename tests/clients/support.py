"""Real programs, each pinned to the kubeconfig of a scenario on the tests' own server."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from scheduling.wire import kubeconfig
from tests.server.client import key_address

NEEDED_IN_CI = ("kubectl", "helm")


def program(name):
    found = shutil.which(name)
    if found is None and name in NEEDED_IN_CI and os.environ.get("CI") == "true":
        pytest.fail(f"{name} is not on PATH")
    return found or pytest.skip(f"{name} is not on PATH")


class Shell:
    """The terminal of someone who has pressed Connect in `tab`. It has nothing of the developer's but PATH."""

    def __init__(self, tab, home):
        self.tab, self.home, self.kubeconfig = tab, home, home / "kubeconfig"
        self.kubeconfig.write_text(kubeconfig.as_file(key_address(tab)))
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(home), "KUBECONFIG": str(self.kubeconfig)}

    def attempt(self, line, stdin=""):
        return subprocess.run(self._words(line), input=stdin, capture_output=True, text=True, env=self.environment)

    def run(self, line, stdin=""):
        finished = self.attempt(line, stdin)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout

    @contextmanager
    def running(self, line, stderr=subprocess.STDOUT):
        words = self._words(line)
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=stderr, text=True, env=self.environment) as process:
            try:
                yield process
            finally:
                process.kill()

    def _words(self, line):
        name, *words = line.split()
        return [program(name), f"--kubeconfig={self.kubeconfig}", *words]
