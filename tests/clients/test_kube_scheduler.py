import json


def test_the_real_scheduler_binds_pods_and_its_housekeeping_makes_no_step(shell, tab):
    config = shell.home / "scheduler.json"
    settings = {
        "apiVersion": "kubescheduler.config.k8s.io/v1",
        "kind": "KubeSchedulerConfiguration",
        "clientConnection": {"kubeconfig": str(shell.kubeconfig)},
        "leaderElection": {"resourceName": "second"},
        "profiles": [{"schedulerName": "second"}],
    }
    config.write_text(json.dumps(settings))
    overrides = json.dumps({"spec": {"schedulerName": "second"}})
    tab.run(f"for n in a b c; do kubectl run $n --image=nginx -l by=second --overrides='{overrides}'; done")
    with shell.running(f"kube-scheduler --config={config} --secure-port=0") as scheduler:
        shell.run("kubectl wait --for=condition=Ready pods -l by=second --timeout=60s")
        with shell.running("kubectl get events --field-selector=reportingComponent=second --no-headers -w") as events:
            assert "Successfully assigned default/" in events.stdout.readline()
        assert shell.run("kubectl get lease second -n kube-system -o jsonpath={.spec.holderIdentity}")
        scheduler.kill()
        assert [line for line in scheduler.stdout if line.startswith("E")] == []
    tab.open(tab.base)
    assert 2 <= int(tab.step) <= 4  # the pods, and their bindings in as many bursts as a slow machine makes
