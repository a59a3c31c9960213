"""Starting Django from the command line."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]


def use_settings() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "clustersim.settings")


def manage(args: list[str]) -> None:
    """Run a Django management command."""
    from django.core.management import execute_from_command_line

    use_settings()
    execute_from_command_line(["manage.py", *args])


def setup_django() -> None:
    """Make translation work, for commands that have no use for a database or a data folder."""
    import django
    from django.conf import settings

    import scheduling

    if not settings.configured:
        catalogues = Path(scheduling.__file__).with_name("locale")
        settings.configure(LANGUAGE_CODE="en", LANGUAGES=LANGUAGES, LOCALE_PATHS=[catalogues])
        django.setup()


@contextmanager
def loading() -> Iterator[None]:
    """Hold off garbage collection while the program loads. It finds nothing then, and takes a tenth of the time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
