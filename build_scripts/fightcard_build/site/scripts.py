"""Makes the site's scripts, with esbuild. Every request slows a visit, so they are few."""

import subprocess
from collections.abc import Mapping
from pathlib import Path

from fightcard.errors import Refusal
from fightcard_build.site.cache import cached_bytes, digest, digest_files, progress, read_tree
from fightcard_build.site.vendor import find_tool, npm_package

ESBUILD = ("esbuild-wasm", "0.28.2")
_MODULE = ("--format=esm",)
# This one must be able to tell an old browser that it is old.
_CLASSIC = {"head.js": ("--format=iife", "--target=es2018")}


def bundled_scripts(folder: Path) -> dict[str, bytes]:
    """Each script at the top of the folder, with all that it imports."""
    sources = read_tree(folder)
    idiomorph = npm_package("idiomorph") / "dist" / "idiomorph.esm.js"
    options = ("--bundle", "--minify", f"--alias:idiomorph={idiomorph}")
    return {
        path.name: _esbuild(path, sources, *options, *_CLASSIC.get(path.name, _MODULE))
        for path in sorted(folder.glob("*.js"))
    }


def emscripten_script() -> bytes:
    """Pyodide's largest module as a classic script, the only kind that Chromium keeps compiled."""
    path = npm_package("pyodide") / "pyodide.asm.mjs"
    return _esbuild(
        path,
        {path.name: path.read_bytes()},
        "--format=iife",
        "--global-name=pyodideAsm",
        "--define:import.meta.url=location.href",
        # Without the comment, what Chromium keeps would be only the outermost function.
        '--banner:js=//# allFunctionsCalledOnLoad\n"use strict";',
        "--footer:js=globalThis.createPyodideModule = pyodideAsm.default;",
        "--minify-whitespace",
    )


def _esbuild(entry: Path, sources: Mapping[str, bytes], *options: str) -> bytes:
    def run() -> bytes:
        progress(f"Bundling {entry.name}")
        program = npm_package(*ESBUILD) / "bin" / "esbuild"
        command: list[str | Path] = [find_tool("node"), program, entry, *options]
        result = subprocess.run(command, capture_output=True, check=False)
        if result.returncode:
            raise Refusal(f"Cannot bundle {entry.name}. {result.stderr.decode().strip()}")
        return result.stdout

    return cached_bytes(digest(*ESBUILD, digest_files(sources), entry.name, *options), run)
