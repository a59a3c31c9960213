import html
import re
import subprocess

from tests.clients.support import program

MANIFESTS = """
apiVersion: v1
kind: Secret
metadata: {name: login}
stringData: {password: %s}
---
apiVersion: v1
kind: Pod
metadata: {name: slow, annotations: {clustersim/stop-seconds: "20"}}
spec: {containers: [{name: app, image: nginx}]}
"""


def test_the_line_to_paste_connects_and_leaves_the_users_kubeconfig_alone(tab, tmp_path):
    line = html.unescape(re.search(r'id="connect-bash-line"[^>]* value="([^"]+)"', tab.post("connect/key").text)[1])
    own = tmp_path / "own"
    own.write_text("theirs")
    environment = {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "KUBECONFIG": str(own), "PATH": "/usr/bin:/bin"}
    script = f"{line} && {program('kubectl')} get pod cache -o name"
    assert subprocess.check_output(["bash", "-c", script], env=environment, text=True) == "pod/cache\n"
    assert own.read_text() == "theirs"


def test_serve_writes_a_kubeconfig_and_prints_its_board(server, shell, tab):
    shell.kubeconfig.write_text(server.log.with_name("kubeconfig").read_text())
    shell.run("kubectl create deployment served --image=nginx")
    board = re.search(r"/own/\S+", server.process.stdout.readline())[0]
    assert 'data-pod="default/served-' in tab.open(board).text


def test_each_run_is_a_step_of_its_own_and_a_secret_follows_undo(shell, tab):
    shell.run("kubectl apply -f -", MANIFESTS % "one")
    assert shell.run("kubectl apply -f -", MANIFESTS % "two") == "secret/login configured\npod/slow unchanged\n"
    tab.post("undo")
    assert shell.run("kubectl get secret login -o jsonpath={.data.password}") == "b25l"


def test_a_deletion_is_waited_for_with_no_tab_open(shell, tab):
    shell.run("kubectl apply -f -", MANIFESTS % "one")
    tab.post("clock", action="speed", speed=30)
    shell.run("kubectl delete pod slow --timeout=60s")
    assert "NotFound" in shell.attempt("kubectl get pod slow").stderr


def test_a_watch_shows_what_is_done_on_the_board_and_ends_with_its_key(shell, tab):
    with shell.running("kubectl get pods -l run=seen --watch --output-watch-events --no-headers") as watch:
        tab.run("kubectl run seen --image=nginx")
        assert watch.stdout.readline().split()[:4] == ["ADDED", "seen", "1/1", "Running"]
        key = re.search(r'name="number" value="(\d+)"', tab.request("GET", f"{tab.base}connect").text)[1]
        tab.attempt("connect/withdraw", number=key)
        watch.wait()
    assert "You must be logged in" in shell.attempt("kubectl get pods").stderr
