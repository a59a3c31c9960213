"""A few of the recordings, played with the real kubectl. tests/conformance/real_kubectl.py plays any of them."""

import pytest
from real_kubectl import differences

from tests.clients.support import program
from tests.support import CASES


@pytest.mark.parametrize("name", ["control-manual-binding", "report-unquoted-true"])
def test_the_real_kubectl_prints_what_it_did_for_kubernetes(server, tmp_path, name):
    program("kubectl")
    steps = differences(server.url, CASES / f"{name}.yaml", tmp_path)
    assert steps
    assert [difference for step in steps for difference in step] == []


def test_exec_says_why_it_cannot_work(shell):
    assert "no program runs in a simulated cluster" in shell.attempt("kubectl exec cache -- ls").stderr
