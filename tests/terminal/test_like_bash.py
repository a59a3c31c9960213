from pathlib import Path

import pytest
import yaml

from scheduling.terminal.session import run_step
from tests.terminal.support import with_files

RECORDINGS = yaml.safe_load(Path(__file__).with_name("bash_recordings.yaml").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", RECORDINGS["cases"], ids=lambda case: case["script"][:40])
def test_a_script_prints_what_bash_printed(case):
    result = run_step(with_files(RECORDINGS["files"]), case["script"])
    assert (result.stdout, result.stderr) == (case.get("stdout", ""), case.get("stderr", ""))
    assert result.exit == case.get("exit", 0)
