"""Static files with no build step: compressed on first start, under an address that changes when they do."""

import gzip
import hashlib
import shutil
import tempfile
from pathlib import Path

COMPRESSIBLE = {".css", ".js", ".json", ".svg", ".txt"}


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def fingerprint(source: Path) -> str:
    digest = hashlib.sha256()
    for path in files_in(source):
        digest.update(path.relative_to(source).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]


def prepare(source: Path, target: Path) -> None:
    """Copy `source` to `target` with a .gz beside each text file, and drop the copies of other versions."""
    if target.exists():
        return
    target.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".") as scratch:
        draft = shutil.copytree(source, Path(scratch, "static"))
        for path in files_in(draft):
            if path.suffix in COMPRESSIBLE:
                path.with_name(f"{path.name}.gz").write_bytes(gzip.compress(path.read_bytes()))
        try:
            draft.rename(target)
        except OSError:
            if not target.exists():  # else another worker was quicker
                raise
    for older in set(target.parent.glob("[!.]*")) - {target}:
        shutil.rmtree(older, ignore_errors=True)
