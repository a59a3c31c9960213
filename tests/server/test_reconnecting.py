"""PostgreSQL drops every connection, as it does when it restarts."""

import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.client import Tab
from tests.server.process import running_server

psycopg = pytest.importorskip("psycopg")
pytestmark = pytest.mark.skipif("TEST_DATABASE_URL" not in os.environ, reason="needs PostgreSQL: run .ci/postgres")
NAME = "reconnecting"
OF_THE_SERVER = f"FROM pg_stat_activity WHERE application_name = '{NAME}'"
BUSY_POOL = 10


def test_a_worker_that_was_busy_answers_and_streams_after_losing_all_its_connections(tmp_path):
    with (
        running_server(tmp_path, PGAPPNAME=NAME) as server,
        psycopg.connect(os.environ["TEST_DATABASE_URL"], autocommit=True) as database,
    ):
        tab = Tab(server.url)
        tab.open()
        tab.post("fork")
        fill_pool(tab, database)
        database.execute(f"SELECT pg_terminate_backend(pid, 5000) {OF_THE_SERVER}")
        with tab.beside().listening() as events:
            tab.run("sim node add first")
            assert 'data-node="first"' in next(events)["data"]
            database.execute(f"SELECT pg_terminate_backend(pid, 5000) {OF_THE_SERVER}")
            tab.run("sim node add second")
            assert 'data-node="second"' in next(events)["data"]


def fill_pool(tab, database):
    """Requests that wait for a lock each hold a connection."""
    with ThreadPoolExecutor(BUSY_POOL) as browsers, database.transaction():
        database.execute("LOCK TABLE scheduling_scenario")
        for _ in range(BUSY_POOL):
            browsers.submit(tab.beside)
        while database.execute("SELECT count(*) FROM pg_locks WHERE NOT granted").fetchone()[0] < BUSY_POOL:
            time.sleep(0.02)
