"""Measure every speed target against a real server on loopback, and print the table for docs/performance.md."""

import argparse
import os
import platform
import sys

from benchmarks import classroom, clicks, clients, day, large, start

BENCHMARKS = {
    "click": clicks.taint_clicks,
    "history": clicks.long_history,
    "race": start.race,
    "preemption": large.preemption,
    "dumps": large.dumps,
    "panel": large.pending_panel,
    "loop": large.endless_loop,
    "day": day.under_a_wave,
    "work": large.counted_work,
    "followers": classroom.followers,
    "students": classroom.students,
    "overload": classroom.overload,
    "neighbour": classroom.heavy_neighbour,
    "kubectl": clients.get_pods,
    "start": start.first_page,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(BENCHMARKS)}; default: all")
    parser.add_argument("--quick", action="store_true", help="fewer samples and shorter runs, for tuning")
    asked = parser.parse_args()
    if unknown := set(asked.names) - BENCHMARKS.keys():
        parser.error(f"no benchmark is called {', '.join(sorted(unknown))}; choose from {', '.join(BENCHMARKS)}")
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f}\n")
    print("| Work | Target | Measured | Met |\n|---|---|---|---|")
    missed = False
    for name in asked.names or BENCHMARKS:
        for row in BENCHMARKS[name](asked.quick):
            print(f"| {row.work} | {row.target} | {row.measured} | {'yes' if row.met else 'no'} |", flush=True)
            missed |= not row.met
    sys.exit(missed)


main()
