"""The real settings, with a data folder that is thrown away."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="clustersim-tests-")
os.environ["CLUSTERSIM_DATA_DIR"] = _data.name
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from clustersim.settings import *  # noqa: E402, F403
from clustersim.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, because SQLite in memory locks differently between threads.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
