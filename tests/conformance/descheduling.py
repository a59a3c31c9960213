#!/usr/bin/env python3
"""`sim descheduler run FILE` for the recorder: one cycle of the real `descheduler` on PATH, against KUBECONFIG."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

EVICTED = re.compile(r'"Evicted pod".* pod="(.+?)".* strategy="(.+?)" node="(.+?)"')
CYCLE_ENDS = ("Number of evictions/requests", "Skipping descheduling cycle")
SECONDS_FOR_EVENTS = 1


def run_cycle(policy: Path) -> int:
    """Print each eviction as the simulator does, and return the exit status."""
    if "prometheus" in policy.read_text().lower():
        sys.exit("the recorder does not let the descheduler dial Prometheus")
    # Without an interval it exits before its Events are sent.
    command = [
        "descheduler", f"--client-connection-kubeconfig={os.environ['KUBECONFIG']}", f"--policy-config-file={policy}",
        "--secure-port=0", "--descheduling-interval=1h", "--client-connection-qps=1000",
        "--client-connection-burst=2000", "--v=1",
    ]  # fmt: skip
    evictions = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        for line in process.stdout or ():
            evictions += EVICTED.findall(line)
            if any(end in line for end in CYCLE_ENDS):
                time.sleep(SECONDS_FOR_EVENTS)
                process.terminate()
    for pod, plugin, node in sorted(evictions):
        print(f"{pod} evicted from {node} by {plugin}")
    return process.returncode


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["descheduler", "run", file]:
            sys.exit(run_cycle(Path(file)))
    sys.exit("the recorder does not know this command")
