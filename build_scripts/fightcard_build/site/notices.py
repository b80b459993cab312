"""The licence notices of everything that the site ships."""

from pathlib import Path

from fightcard_build.site.cache import read_tree
from fightcard_build.site.vendor import NPM_VERSIONS, PYTHON_VERSION, npm_package, python_libraries

# For what comes without a licence file of its own.
OUR_COPIES = Path(__file__).with_name("licences")


def licence_notices() -> bytes:
    notices = {f"Python {PYTHON_VERSION}": _joined(OUR_COPIES, "python.txt")}
    for name, release in NPM_VERSIONS.items():
        own = _joined(npm_package(name), "LICENSE*")
        notices[f"{name} {release}"] = own or (OUR_COPIES / f"{name}.txt").read_text("utf-8")
    for folder in sorted(python_libraries().glob("*.dist-info")):
        notices[folder.stem.replace("-", " ")] = _joined(folder, "**/LICEN[CS]E*")
    sections = (f"{title}\n{'=' * len(title)}\n\n{text}\n" for title, text in notices.items())
    return "\n".join(["Fightcard ships the following software.\n", *sections]).encode()


def _joined(folder: Path, pattern: str) -> str:
    return "\n".join(text.decode() for text in read_tree(folder, pattern).values())
