"""A cache keyed by content. Entries appear by atomic rename, so builds can run side by side."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

KEEP_SECONDS = 30 * 24 * 3600


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def digest(*parts: str | bytes) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = part.encode() if isinstance(part, str) else part
        total.update(len(data).to_bytes(8, "big"))
        total.update(data)
    return total.hexdigest()


def digest_files(files: Mapping[str, bytes]) -> str:
    return digest(*(part for name in sorted(files) for part in (name, files[name])))


def read_tree(folder: Path, pattern: str = "**/*") -> dict[str, bytes]:
    """The files under a folder by relative path, without caches and hidden files."""
    found = {path.relative_to(folder): path for path in sorted(folder.glob(pattern))}
    return {
        name.as_posix(): path.read_bytes()
        for name, path in found.items()
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts)
        and path.is_file()
    }


def cache_folder(name: str) -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "fightcard"
    folder = Path(os.environ.get("FIGHTCARD_CACHE") or default).resolve() / name
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(path)


def cached_bytes(key: str, make: Callable[[], bytes]) -> bytes:
    path = cache_folder("results") / key
    with suppress(FileNotFoundError):
        os.utime(path)
        return path.read_bytes()
    data = make()
    write_atomically(path, data)
    return data


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    folder = cache_folder("packages") / name
    if not folder.is_dir():
        draft = Path(tempfile.mkdtemp(dir=folder.parent, prefix=".draft-"))
        try:
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.is_dir():  # Otherwise another build got there first.
                    raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


def forget_unused_results() -> None:
    oldest = time.time() - KEEP_SECONDS
    for path in cache_folder("results").iterdir():
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < oldest:
                path.unlink()
