import pytest

from tests.clients.support import Shell
from tests.server.client import Tab
from tests.server.process import running_server


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with running_server(folder, arguments=["--kubeconfig", folder / "kubeconfig"], CLUSTERSIM_WORKERS="2") as running:
        yield running
    assert running.log.read_text() == ""


@pytest.fixture
def tab(server):
    opened = Tab(server.url)
    opened.open()
    return opened


@pytest.fixture
def shell(tab, tmp_path):
    return Shell(tab, tmp_path)
