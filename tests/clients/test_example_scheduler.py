"""The script of the lab "Write your own scheduler", as a learner downloads it."""

import json
import subprocess
import sys

from django.utils.html import strip_tags

from scheduling.labs.catalogue import course

OVERRIDES = json.dumps({"spec": {"schedulerName": "my-scheduler"}})


def test_the_example_binds_old_and_new_pods_and_lists_again_after_an_undo(shell, tab):
    script = shell.home / "scheduler.py"
    script.write_text(course()["own-scheduler"].scenario.files["scheduler.py"])
    tab.run(f"sim node add big --cpu 64 --taint a=b:NoSchedule; kubectl run one --image=a --overrides='{OVERRIDES}'")
    words = [sys.executable, "-u", script, shell.kubeconfig]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, env=shell.environment) as scheduler:
        try:
            assert scheduler.stdout.readline() == "one -> big\n"
            assert "binding one to big broke a filter" in strip_tags(tab.open(tab.base).text)
            tab.post("undo")
            assert scheduler.stdout.readline() == "one -> big\n"
            tab.open(tab.base)
            tab.run(f"kubectl run two --image=a --overrides='{OVERRIDES}'")
            assert scheduler.stdout.readline() == "two -> big\n"
        finally:
            scheduler.kill()
