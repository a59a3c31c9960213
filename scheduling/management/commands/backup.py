import sqlite3
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection


class Command(BaseCommand):
    help = "Write a consistent copy of the SQLite database to a new file. The server may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> str:
        if connection.vendor != "sqlite":
            raise CommandError('This copies SQLite only. For PostgreSQL, run: pg_dump -Fc -f FILE "$DATABASE_URL"')
        if not Path(connection.settings_dict["NAME"]).exists():
            raise CommandError(f"There is no database at {connection.settings_dict['NAME']}.")
        file: Path = options["file"]
        try:
            file.touch(mode=0o600, exist_ok=False)
        except OSError as error:
            raise CommandError(f"Cannot create {file}: {error.strerror}.") from error
        connection.ensure_connection()
        try:
            with closing(sqlite3.connect(file)) as copy:
                connection.connection.backup(copy)
        except sqlite3.Error as error:
            file.unlink()
            raise CommandError(f"Cannot write {file}: {error}.") from error
        return f"Wrote {file}."
