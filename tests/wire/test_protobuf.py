"""recorded/ has one pod as the real API server sent it, in both encodings."""

import json
import subprocess
import sys
from pathlib import Path

from scheduling.wire import protobuf

RECORDED = Path(__file__).with_name("recorded")


def test_protobuf_means_what_the_json_does():
    assert protobuf.read((RECORDED / "pod.pb").read_bytes()) == json.loads((RECORDED / "pod.json").read_text())


def test_the_library_is_not_loaded_until_a_body_needs_it():
    script = "import sys, scheduling.wire.reading, scheduling.wire.writing; print('google.protobuf' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
