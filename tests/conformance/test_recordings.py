"""Every recording of the real control plane, compared on every fact."""

import json

import pytest
from check import FACTS, compare, recording
from observe import observe

from clustersim.cli import main
from tests.support import CASES


@pytest.mark.parametrize("case", sorted(CASES.glob("*.yaml")), ids=lambda case: case.stem)
def test_the_simulator_does_what_kubernetes_did(case, capsys):
    assert main(["run", str(case), "--json"]) == 0
    simulated = list(observe(json.loads(capsys.readouterr().out)["steps"]))

    results = list(compare(recording(case), simulated, FACTS))

    assert results
    differences = [difference for _, difference in results if difference]
    assert not differences, differences[0]
