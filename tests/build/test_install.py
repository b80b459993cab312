"""Outside the checkout, an installed copy serves the very same site."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest

ROOT = Path(__file__).parents[2]
SHIPPED = ("engine", "web", "build_scripts", "static")
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def from_wheel(folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
    return next(folder.glob("fightcard-*.whl"))


def from_git(folder):
    for name in SHIPPED:
        shutil.copytree(ROOT / name, folder / name)
    for path in (*ROOT.glob("*.md"), ROOT / "pyproject.toml", ROOT / ".gitignore"):
        shutil.copy(path, folder)
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Copy"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_an_installed_copy_serves_the_site(site, tmp_path, source):
    venv = tmp_path / "venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    subprocess.run([*PIP, "--python", venv, "install", source(tmp_path / "source")], check=True)
    serve = [venv / "bin" / "fightcard", "serve", "--no-open", "--port", "0"]
    with subprocess.Popen(serve, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://\S+", server.stdout.readline())[0]
            # The service worker holds the checksum of every other file.
            with urlopen(f"{url}sw.js") as response:
                assert response.read() == site["sw.js"]
        finally:
            server.terminate()
