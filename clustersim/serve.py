"""`clustersim serve`: migrate, listen, and say where."""

import asyncio
import contextlib
import os
import socket
import sys
from pathlib import Path

import django
import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection

from clustersim import environment
from clustersim.bootstrap import loading, use_settings
from clustersim.front import with_front
from clustersim.pool import Pool
from scheduling import network
from scheduling.live.hub import hub

MOST_WORKERS = 4  # by default: each takes memory, and they write to one database
OPEN_FILES = 10_240  # the most that macOS grants


class Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, pool: Pool | None = None) -> None:
        super().__init__(config)
        self.pool = pool or Pool()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()
        self.pool.close_streams()  # else uvicorn waits for streams that never end
        await super().shutdown(sockets)
        await self.pool.stop()
        await asyncio.to_thread(_tidy_database)


def serve(
    host: str = "127.0.0.1", port: int = 8000, kubeconfig: Path | None = None, scenario: Path | None = None
) -> None:
    use_settings()
    _allow_many_connections()
    try:
        workers = environment.number("WORKERS", min(os.cpu_count() or 1, MOST_WORKERS))
        os.environ.update(CLUSTERSIM_LISTEN_HOST=host, CLUSTERSIM_WORKERS=str(workers))
        with listen(host, port) as listener, contextlib.suppress(KeyboardInterrupt):
            # The settings are first read here, so the workers find them valid and the secret key made.
            asyncio.run(_run(host, listener, settings.WORKERS, kubeconfig, scenario))
    except (ImproperlyConfigured, DatabaseError) as error:
        sys.exit(f"clustersim cannot start: {error}")


async def _run(
    host: str, listener: socket.socket, workers: int, kubeconfig: Path | None, scenario: Path | None
) -> None:
    pool, port = Pool(), listener.getsockname()[1]
    await pool.start(workers)  # they load meanwhile
    try:
        board = await asyncio.to_thread(_prepare, _local_address(host, port), kubeconfig, scenario)
    except BaseException:
        await pool.stop()
        raise
    config = uvicorn.Config(
        with_front(pool),
        interface="asgi3",
        lifespan="off",
        ws="none",
        access_log=False,  # addresses hold secrets
        log_config=None,
        server_header=False,
        timeout_graceful_shutdown=3,
        timeout_keep_alive=30,
    )
    announce(host, port, f"The board of {kubeconfig} is at {board}" if board else "")
    await Server(config, pool).serve([listener])


def _prepare(address: str, kubeconfig: Path | None, scenario: Path | None) -> str:
    """Ready the database, and the scenario for `kubeconfig` if one is wanted. Returns the link of its board."""
    with loading():
        django.setup()
        from clustersim import database  # only now, so that the workers start to load sooner
    try:
        database.migrate()
        if kubeconfig is None:
            return ""
        from clustersim.connecting import connect  # its models can be imported only now

        return connect(settings.SITE_URL or address, kubeconfig, scenario)
    finally:
        connection.close()


def _tidy_database() -> None:
    """Leave SQLite's data in one file: the last connection to close takes in the log."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        connection.close()


def _allow_many_connections() -> None:
    """Raise the limit on open files, which on macOS is too low for a hundred tabs."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, OPEN_FILES)), hard))


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # "::" takes IPv4 too, as the addresses that are printed and put in links are IPv4 ones.
    is_both = family == socket.AF_INET6 and network.is_wildcard(host)
    try:
        listener = socket.create_server((host.strip("[]"), port), family=family, dualstack_ipv6=is_both)
    except (OSError, OverflowError, ValueError) as error:
        sys.exit(f"clustersim cannot listen on {host} port {port}: {error}. Choose another with --host or --port.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _local_address(host: str, port: int) -> str:
    return f"http://{network.in_url('127.0.0.1' if network.is_wildcard(host) else host)}:{port}"


def announce(host: str, port: int, board: str = "") -> None:
    print(f"clustersim is running at {_local_address(host, port)}/")
    if board:
        print(board)
    if network.is_wildcard(host) and (shared := network.lan_address()):
        print(f"Others on your network can open http://{shared}:{port}/")
    print(f"Data is kept in {settings.DATA_DIR}. Press Ctrl-C to stop.", flush=True)
