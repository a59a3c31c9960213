"""Bringing the database up to date as `serve` starts."""

from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def migrate() -> None:
    """Apply the migrations that are missing. An empty SQLite file gets today's tables at once, a second sooner."""
    recorder = MigrationRecorder(connection)
    known = MigrationLoader(None).disk_migrations.keys()
    if connection.vendor == "sqlite" and not connection.introspection.table_names():
        with connection.schema_editor() as editor:
            if not recorder.has_table():  # another server may have been quicker
                recorder.ensure_schema()
                for model in apps.get_models():
                    editor.create_model(model)
                recorder.migration_qs.bulk_create(recorder.Migration(app=app, name=name) for app, name in sorted(known))
    if known - recorder.applied_migrations().keys():
        call_command("migrate", verbosity=0, skip_checks=True)
