"""Each database's own error for a full disk, raised in the middle of a write."""

from contextlib import contextmanager

import pytest
from django.apps import apps
from django.db import connection

from tests.views.support import has_node, visit

BIG = "kubectl create deployment big --image=nginx --replicas=200"
# Pods are written late: the scenario's row, the step and the transcript have changed by then.
NO_ROOM_FOR_PODS = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN RAISE disk_full USING MESSAGE = 'could not extend file: No space left on device'; END $$;
    CREATE TRIGGER no_room AFTER INSERT ON scheduling_pod FOR EACH ROW EXECUTE FUNCTION no_room()
"""
FILL_AND_FREE = {
    "sqlite": ("PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000000"),  # 1 means its present size
    "postgresql": (NO_ROOM_FOR_PODS, "DROP FUNCTION no_room CASCADE"),
}


@contextmanager
def full_disk():
    fill, free = FILL_AND_FREE[connection.vendor]
    connection.cursor().execute("VACUUM")  # or the room that earlier tests left would be used
    connection.cursor().execute(fill)
    try:
        yield
    finally:
        connection.cursor().execute(free)


def scenario_rows():
    """A first change makes its owner beforehand, in a transaction of its own."""
    models = [model for model in apps.get_models() if model.__name__ not in ("Owner", "Browser")]
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


@pytest.mark.parametrize("is_first_change", [False, True])
def test_a_full_disk_changes_nothing_and_work_goes_on_once_there_is_room(transactional_db, caplog, is_first_change):
    tab = visit()
    if not is_first_change:
        tab.run("sim node add mine")
    before = scenario_rows()
    with full_disk():
        answer = tab.attempt("run", "retried", command=BIG)
        assert (answer.status, "disk may be full" in answer.text) == (503, True)
        assert "disk is full" in caplog.text or "No space left" in caplog.text
        assert scenario_rows() == before
        page = tab.open(tab.base)
        assert (has_node(page, "mine"), "default/big-" in page.text) == (not is_first_change, False)
    assert "default/big-" not in tab.run("sim node add after").text
    assert "default/big-" in tab.run(BIG, "retried").text
