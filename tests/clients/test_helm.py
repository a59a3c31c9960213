from pathlib import Path

CHART = Path(__file__).with_name("chart")


def test_a_chart_is_installed_upgraded_and_rolled_back(shell, tab):
    assert "STATUS: deployed" in shell.run(f"helm install shop {CHART}")
    tab.post("clock", action="speed", speed=30)
    shell.run(f"helm upgrade shop {CHART} --set replicas=3,password=second,readyAfter=20 --wait")
    assert shell.run("kubectl get deployment shop -o jsonpath={.status.availableReplicas}") == "3"
    shell.run("helm rollback shop 1 --wait")
    state = shell.run("kubectl get deployment/shop secret/shop -o jsonpath={..availableReplicas},{..data.password}")
    assert state == "2,Zmlyc3QtcGFzc3dvcmQ="
    assert "Rollback to 1" in shell.run("helm history shop")
    exported = tab.request("GET", f"{tab.base}export/scenario.yaml").text
    assert "sh.helm.release.v1.shop.v3" in exported
    assert not any(value in exported for value in ("first-password", "Zmlyc3QtcGFzc3dvcmQ", "SDRzSU"))
