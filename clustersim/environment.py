"""What the settings take from the environment and the data folder."""

import os
import secrets
import tempfile
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

SWITCHES = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False, "": False}


def text(name: str) -> str:
    return os.environ.get(f"CLUSTERSIM_{name}", "").strip()


def switch(name: str) -> bool:
    value = text(name)
    if value.lower() not in SWITCHES:
        raise ImproperlyConfigured(f"CLUSTERSIM_{name} must be 1 or 0, not {value!r}.")
    return SWITCHES[value.lower()]


def number(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not value.isdecimal() or int(value) == 0:
        raise ImproperlyConfigured(f"CLUSTERSIM_{name} must be a whole number above 0, not {value!r}.")
    return int(value)


def words(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def data_dir() -> Path:
    folder = Path(text("DATA_DIR") or user_data_path("clustersim", appauthor=False)).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot make the data folder {folder}: {error.strerror}. Set CLUSTERSIM_DATA_DIR to another."
        ) from error
    return folder


def secret_key(folder: Path) -> str:
    """The installation's key, made on first use and readable by its user alone."""
    path = folder / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=folder)
        with open(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        os.replace(draft, path)  # so that nobody reads half a key
    return path.read_text().strip()
