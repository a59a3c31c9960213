"""Every recording of the real control plane, compared on every fact."""

import pytest
from check import FACTS, compare, recording
from observe import observe

from clustersim.headless import json_steps
from scheduling.terminal.scenario import load_scenario
from tests.support import CASES


@pytest.mark.parametrize("case", sorted(CASES.glob("*.yaml")), ids=lambda case: case.stem)
def test_the_simulator_does_what_kubernetes_did(case):
    simulated = list(observe(json_steps(load_scenario(case.read_text(encoding="utf-8")))))

    results = list(compare(recording(case), simulated, FACTS))

    assert results
    differences = [difference for _, difference in results if difference]
    assert not differences, differences[0]
