"""A real client's connections, and the database of a first start."""

import json
import sqlite3
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.connect.support import PODS, pod
from tests.server.client import key_address

SCHEMA = """
    SELECT m.name, c.name, c.type, c."notnull", c.dflt_value, c.pk FROM sqlite_master m, pragma_table_info(m.name) c
    UNION SELECT m.name, k."from", k."table", k."to", 0, 0 FROM sqlite_master m, pragma_foreign_key_list(m.name) k
    UNION SELECT m.name, i."unique", (SELECT group_concat(name) FROM pragma_index_info(i.name)), i.partial, 0, 0
        FROM sqlite_master m, pragma_index_list(m.name) i
    UNION SELECT app, name, 0, 0, 0, 0 FROM django_migrations
"""


def worker_of(secret):
    return zlib.crc32(secret.encode()) % 2


def test_a_watch_hears_another_worker_until_its_time_is_up_or_the_board_undoes(tab):
    roots = (urlsplit(key_address(tab)).path for _ in range(20))
    root = next(each for each in roots if worker_of(each[5:]) != worker_of(tab.cookies["clustersim_owner"]))
    address = f"{root}{PODS}?watch=1&labelSelector=run=a&allowWatchBookmarks=true"
    with tab.response("GET", address) as watch:
        tab.run("kubectl run a --image=nginx")
        assert json.loads(watch.readline())["type"] == "ADDED"
        tab.post("undo")
        assert [json.loads(line)["object"]["code"] for line in watch] == [410]
    assert json.loads(tab.request("GET", f"{address}&timeoutSeconds=1").text)["type"] == "BOOKMARK"


def test_writes_at_once_all_succeed(tab):
    address = urlsplit(key_address(tab)).path + PODS

    def create(number):
        return tab.request("POST", address, json.dumps(pod(f"p{number}")), {"Content-Type": "application/json"}).status

    with ThreadPoolExecutor(12) as threads:
        assert list(threads.map(create, range(12))) == [201] * 12
    assert tab.request("GET", address).text.count('"name":"p') == 12


@pytest.mark.django_db
@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite's tables are made without migrating")
def test_a_first_start_makes_the_tables_that_the_migrations_make(server, data_dir):
    with closing(sqlite3.connect(data_dir / "clustersim.sqlite3")) as made, connection.cursor() as migrated:
        assert set(made.execute(SCHEMA)) == set(migrated.execute(SCHEMA))
