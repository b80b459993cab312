"""The site's native code: Python without what nothing calls, and pydantic's extension."""

from collections.abc import Callable
from pathlib import Path

from fightcard_build.site import exports
from fightcard_build.site.bundles import SITE_PACKAGES
from fightcard_build.site.cache import cached_bytes, digest, read_tree
from fightcard_build.site.compression import compressed
from fightcard_build.site.scripts import emscripten_script
from fightcard_build.site.vendor import npm_package, python_libraries


def pydantic_core_extension() -> tuple[str, bytes]:
    """Where Python looks for pydantic's wasm module, and the module, compressed."""
    path, data = _extension()
    return f"/{SITE_PACKAGES}/{path}", compressed(data)


def interpreter_wasm() -> bytes:
    wasm = (npm_package("pyodide") / "pyodide.asm.wasm").read_bytes()
    return compressed(_trimmed(wasm, exports.without_unused_exports))


def interpreter_script() -> bytes:
    return _trimmed(emscripten_script(), exports.without_unused_takings)


def _trimmed(data: bytes, trim: Callable[[bytes, str, bytes], bytes]) -> bytes:
    script = b"".join(read_tree(npm_package("pyodide"), "pyodide*.mjs").values())
    extension = _extension()[1]
    key = digest(Path(exports.__file__).read_bytes(), data, script, extension)
    return cached_bytes(key, lambda: trim(data, script.decode(), extension))


def _extension() -> tuple[str, bytes]:
    (found,) = read_tree(python_libraries(), "pydantic_core/*.so").items()
    return found
