"""Carrying notices between workers with PostgreSQL's LISTEN and NOTIFY."""

import json
import logging
import threading
import time
from dataclasses import asdict
from functools import cache
from typing import Any

import psycopg
from django.db import connection

from scheduling.live.hub import Notice, hub

CHANNEL = "clustersim"
RETRY_SECONDS = 1
logger = logging.getLogger(__name__)
_starting = threading.Lock()


def notify(notice: Notice) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, json.dumps(asdict(notice))])


def listen() -> None:
    """Make sure that this worker hears notices."""
    with _starting:
        _start_listener()


@cache
def _start_listener() -> None:
    threading.Thread(target=_relay, args=[connection.get_connection_params()], name="notices", daemon=True).start()


def _relay(parameters: dict[str, Any]) -> None:
    while True:
        try:
            with psycopg.connect(**parameters, autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                hub.refresh_all()  # for whatever happened while nobody listened
                for message in listener.notifies():
                    hub.deliver(Notice(**json.loads(message.payload)))
        except psycopg.OperationalError as error:
            logger.warning("Live updates lost the database and will reconnect: %s", error)
            time.sleep(RETRY_SECONDS)
