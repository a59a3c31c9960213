import subprocess

from controlplane import wait_for

from tests.clients.support import program


def test_k9s_shows_and_deletes_a_pod(shell):
    k9s, tmux_program = program("k9s"), program("tmux")
    settings = shell.home / "k9s"
    settings.mkdir()
    (settings / "config.yaml").write_text("k9s: {skipLatestRevCheck: true}\n")  # or it would ask GitHub
    environment = shell.environment | {
        "K9S_CONFIG_DIR": str(settings),
        "K9S_LOGS_DIR": str(settings),
        "LANG": "C.UTF-8",
    }

    def tmux(*words):
        command = [tmux_program, "-S", "tmux", "-f", "/dev/null", *words]
        return subprocess.check_output(command, cwd=shell.home, env=environment, text=True)

    def shows(text):
        return text in tmux("capture-pane", "-p")

    tmux(
        "new-session",
        "-d",
        "-x",
        "160",
        "-y",
        "40",
        k9s,
        f"--kubeconfig={shell.kubeconfig}",
        "--splashless",
        "-c",
        "pods",
    )
    try:
        wait_for("the pods", lambda: shows("batch"), 60)
        tmux("send-keys", "C-d")
        wait_for("the question", lambda: shows("default/batch"), 30)
        tmux("send-keys", "Tab", "Enter")
        wait_for("the pod to go", lambda: shows("cache") and not shows("batch"), 30)
    finally:
        tmux("kill-server")
    assert "NotFound" in shell.attempt("kubectl get pod batch").stderr
