"""The licence notices of everything that the site ships."""

from pathlib import Path

from fightcard_build.site.cache import read_tree
from fightcard_build.site.vendor import NPM_VERSIONS, PYTHON_VERSION, npm_package, python_libraries

# Pyodide's npm package carries neither its own licence nor Python's.
PYODIDE_NOTICE = """\
Pyodide is subject to the terms of the Mozilla Public License, v. 2.0, which is at
https://mozilla.org/MPL/2.0/. Its source is at https://github.com/pyodide/pyodide.
"""
PYTHON_LICENCE = Path(__file__).with_name("python_licence.txt")


def licence_notices() -> bytes:
    notices = {f"Python {PYTHON_VERSION}": PYTHON_LICENCE.read_text(encoding="utf-8")}
    for name, release in NPM_VERSIONS.items():
        text = _joined(npm_package(name), "LICENSE*")
        notices[f"{name} {release}"] = PYODIDE_NOTICE if name == "pyodide" else text
    for folder in sorted(python_libraries().glob("*.dist-info")):
        notices[folder.stem.replace("-", " ")] = _joined(folder, "**/LICEN[CS]E*")
    sections = (f"{title}\n{'=' * len(title)}\n\n{text}\n" for title, text in notices.items())
    return "\n".join(["Fightcard ships the following software.\n", *sections]).encode()


def _joined(folder: Path, pattern: str) -> str:
    return "\n".join(text.decode() for text in read_tree(folder, pattern).values())
