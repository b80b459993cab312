"""Packs the Python side of the site as three archives, so that an update fetches only one."""

import io
import json
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path

from jinja2 import TemplateSyntaxError

from fightcard.errors import Refusal
from fightcard_build.site.bytecode import Compiler
from fightcard_build.site.cache import cached_bytes, digest, digest_files, progress, read_tree
from fightcard_build.site.pruning import compile_needed, modules_in
from fightcard_build.site.vendor import PYTHON_VERSION, npm_package, python_libraries

STDLIB = f"lib/python{PYTHON_VERSION}"
SITE_PACKAGES = f"{STDLIB}/site-packages"
APP_PACKAGES = ("fightcard", "fightcard_web")
COMPILED_TEMPLATES = "fightcard_web/compiled_templates/"


def app_files() -> dict[str, bytes]:
    """The engine and the web app, with each template turned into a Python module."""
    files = {
        f"{package}/{path}": data
        for package in APP_PACKAGES
        for path, data in read_tree(Path(import_module(package).__path__[0])).items()
    }
    files["warm_up.py"] = Path(__file__).with_name("warm_up.py").read_bytes()
    templates = json.loads(cached_bytes(digest_files(files), _compile_templates))
    return {path: data for path, data in files.items() if not path.endswith((".html", ".css"))} | {
        COMPILED_TEMPLATES + name: source.encode() for name, source in templates.items()
    }


def python_bundles(app: Mapping[str, bytes]) -> dict[str, bytes]:
    """The standard library, the libraries and the app, each as a compressed tar of bytecode."""
    stdlib, libraries = _stdlib_sources(), _library_sources()
    with Compiler() as compiler:
        bytecode = compile_needed(modules_in(app), modules_in(stdlib | libraries), compiler)

    def compiled(sources: Mapping[str, bytes]) -> dict[str, bytes]:
        return {f"{path}c": bytecode[path] for path in sources if path in bytecode}

    app_data = {path: data for path, data in app.items() if not path.endswith(".py")}
    return {
        "stdlib": _pack(STDLIB, compiled(stdlib)),
        "libraries": _pack(SITE_PACKAGES, compiled(libraries)),
        "app": _pack(SITE_PACKAGES, compiled(app) | app_data),
    }


def pydantic_core_extension() -> tuple[str, bytes]:
    """Where Python looks for pydantic's wasm module, and the module, compressed."""
    ((path, data),) = read_tree(python_libraries(), "pydantic_core/*.so").items()
    return f"/{SITE_PACKAGES}/{path}", _compress(data)


def _stdlib_sources() -> dict[str, bytes]:
    with zipfile.ZipFile(npm_package("pyodide") / "python_stdlib.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}


def _library_sources() -> dict[str, bytes]:
    pyscript = npm_package("@pyscript/core") / "src" / "stdlib"
    return read_tree(python_libraries(), "**/*.py") | read_tree(pyscript, "**/*.py")


def _compile_templates() -> bytes:
    progress("Compiling the templates")
    environment = import_module("fightcard_web.shell.rendering").source_environment()
    with tempfile.TemporaryDirectory() as folder:
        try:
            environment.compile_templates(
                folder, extensions=["html"], zip=None, ignore_errors=False
            )
        except TemplateSyntaxError as error:
            raise Refusal(f"Cannot compile {error.name}, line {error.lineno}: {error}") from error
        modules = read_tree(Path(folder))
    return json.dumps({name: source.decode() for name, source in modules.items()}).encode()


def _pack(folder: str, files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(files):
            entry = tarfile.TarInfo(f"{folder}/{path}")
            entry.size = len(files[path])
            archive.addfile(entry, io.BytesIO(files[path]))
    return _compress(buffer.getvalue())


def _compress(data: bytes) -> bytes:
    """With xz, which leaves bytecode and wasm a third smaller than a host's gzip does."""
    try:
        import lzma
    except ImportError:
        raise Refusal(
            "The build needs the lzma module, and this Python was built without."
        ) from None
    return cached_bytes(digest("xz", data), lambda: lzma.compress(data, check=lzma.CHECK_CRC32))
