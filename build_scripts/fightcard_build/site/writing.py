"""Writes a site to a folder, touching only the files that an earlier build put there."""

from contextlib import suppress
from pathlib import Path

from fightcard.errors import Refusal
from fightcard_build.site.assemble import Site
from fightcard_build.site.cache import write_atomically

RECORD = ".fightcard-files"
ENTRY_POINTS = ("index.html", "sw.js")


def write_site(site: Site, folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{folder} is a file, not a folder.")
    earlier = _recorded(folder)
    for path in sorted(site.keys() - earlier):
        if (folder / path).exists():
            raise Refusal(f"{folder / path} is not from an earlier build. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    _record(folder, earlier | site.keys())
    # Entry points go last, so that a folder being served never names a missing file.
    for path in sorted(site, key=lambda path: path in ENTRY_POINTS):
        target = folder / path
        if not target.is_file() or target.read_bytes() != site[path]:
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, site[path])
    for path in earlier - site.keys():
        stale = folder / path
        stale.unlink(missing_ok=True)
        with suppress(OSError):  # The folder still holds something.
            stale.parent.rmdir()
    _record(folder, set(site))


def _recorded(folder: Path) -> set[str]:
    try:
        paths = (folder / RECORD).read_text(encoding="utf-8", errors="replace").splitlines()
    except FileNotFoundError:
        return set()
    return {path for path in paths if folder.resolve() in (folder / path).resolve().parents}


def _record(folder: Path, paths: set[str]) -> None:
    write_atomically(folder / RECORD, "".join(f"{path}\n" for path in sorted(paths)).encode())
