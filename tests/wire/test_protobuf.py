"""recorded/ has one pod as the real API server sent it, in both encodings."""

import json
from pathlib import Path

from scheduling.wire import protobuf

RECORDED = Path(__file__).with_name("recorded")


def test_protobuf_means_what_the_json_does():
    assert protobuf.read((RECORDED / "pod.pb").read_bytes()) == json.loads((RECORDED / "pod.json").read_text())
