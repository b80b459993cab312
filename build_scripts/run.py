"""Sets up a private environment in .venv, then serves, tests or benchmarks Fightcard.

Usage: python3 build_scripts/run.py serve [--port N] [--no-open]
       python3 build_scripts/run.py test [PYTEST ARGUMENTS]
       python3 build_scripts/run.py quick [PYTEST ARGUMENTS]
       python3 build_scripts/run.py benchmark [--help]
"""

# Only the standard library, and syntax that an old Python can read far enough to be told so.
import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
OLDEST_PYTHON = (3, 11)
OLDEST_NODE = 20


def run(program: str, *arguments: str) -> None:
    """Runs a program of the environment, and stops if it fails."""
    print("$", program, *arguments, file=sys.stderr, flush=True)
    status = subprocess.call([str(BIN / program), *arguments], cwd=ROOT)
    if status:
        sys.exit(status)


def refuse(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)


def check_prerequisites() -> None:
    if sys.version_info < OLDEST_PYTHON:
        refuse("Fightcard needs Python 3.11 or later. This is " + sys.version.split()[0] + ".")
    if not (shutil.which("node") and shutil.which("npm")):
        refuse("Fightcard needs Node.js 20 or later, with npm. Install it from nodejs.org.")
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    if int(node.lstrip("v").split(".")[0]) < OLDEST_NODE:
        refuse("Fightcard needs Node.js 20 or later. This is " + node + ".")


def install(target: str) -> None:
    """Installs the checkout, unless that was done for this pyproject.toml in this place."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + repr((target, ROOT, sys.version)).encode()
    stamp = VENV / ("installed-" + hashlib.sha256(recipe).hexdigest()[:16])
    if stamp.exists():
        return
    print("Setting up .venv", file=sys.stderr, flush=True)
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        refuse("Python could not make a virtual environment. On Debian, install python3-venv.")
    pip = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run("python", *pip, "--editable", target)
    stamp.touch()


def serve(*arguments: str) -> None:
    install(".")
    command = ("-m", "fightcard_build", "serve", *arguments)
    if os.name == "posix":  # Become the server, so that stopping this process stops it.
        os.execv(BIN / "python", [str(BIN / "python"), *command])
    run("python", *command)


def check() -> None:
    install(".[test]")
    run("ruff", "check")
    run("ruff", "format", "--check")
    run("mypy")
    run("lint-imports")


def pytest(*arguments: str) -> None:
    # Without stealing, one process is left with all of the slow browser tests.
    parallel = ("--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
    run("python", "-m", "pytest", *parallel, *arguments)


def test(*arguments: str) -> None:
    check()
    run("python", "-m", "fightcard_build.browsers")
    pytest(*arguments)


def quick(*arguments: str) -> None:
    """All that needs neither a browser nor a built site."""
    check()
    pytest("--ignore=tests/browser", "--ignore=tests/build", *arguments)


def benchmark(*arguments: str) -> None:
    install(".[test]")
    run("python", "-m", "fightcard_build.browsers", "chromium")
    run("python", "-m", "fightcard_build.benchmark", *arguments)


def main() -> None:
    tasks = {"serve": serve, "test": test, "quick": quick, "benchmark": benchmark}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        refuse(__doc__.strip())
    check_prerequisites()
    try:
        tasks[sys.argv[1]](*sys.argv[2:])
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
