"""Puts the site together, in memory.

Everything that the page loads has a digest in its path. So a page can never mix two versions,
and an update fetches only the paths that are new.
"""

import base64
import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, StrictUndefined

import fightcard_build
import fightcard_web
from fightcard_build.site.bundles import (
    IMPORTED_AHEAD,
    STDLIB,
    app_files,
    python_bundles,
)
from fightcard_build.site.cache import digest, digest_files, forget_unused_results, read_tree
from fightcard_build.site.first_screens import first_screens
from fightcard_build.site.interpreter import (
    interpreter_script,
    interpreter_wasm,
    pydantic_core_extension,
)
from fightcard_build.site.notices import licence_notices
from fightcard_build.site.scripts import bundled_scripts
from fightcard_build.site.vendor import NPM_VERSIONS, npm_package

Site = dict[str, bytes]

# PyScript loads its error plugin even to switch it off.
PYSCRIPT_FILES = ("core.js", "core-*.js", "error-*.js")
# npm packages that the scanner loads, with the patterns of the files that it uses.
LAZY_LIBRARIES: dict[str, tuple[str, ...]] = {
    "barcode-detector": ("dist/es/ponyfill.js", "dist/es/zxing-exported.js"),
    "zxing-wasm": ("dist/reader/zxing_reader.wasm",),
}


def static_folder() -> Path:
    """The folder `static`: inside the package in a wheel, and at the top of a checkout."""
    package = Path(fightcard_build.__file__).parent
    return package / "static" if (package / "static").is_dir() else package.parents[1] / "static"


def build_site(app: Mapping[str, bytes] | None = None, address: str = "") -> Site:
    """Every file of the site by its path.

    `app` stands in for the files of the app's packages. `address` is where the site will be
    hosted, which only a link preview's picture needs.
    """
    app = app_files() if app is None else app
    static = static_folder()
    site: Site = {"licences.txt": licence_notices()}

    def add_folder(name: str, files: Mapping[str, bytes]) -> str:
        folder = f"{name}-{digest_files(files)[:12]}"
        site.update({f"{folder}/{path}": data for path, data in files.items()})
        return folder

    def add_file(stem: str, suffix: str, data: bytes) -> str:
        path = f"{stem}-{hashlib.sha256(data).hexdigest()[:12]}{suffix}"
        site[path] = data
        return path

    def listed(paths: Mapping[str, str]) -> list[dict[str, object]]:
        return [{"name": name, "path": it, "bytes": len(site[it])} for name, it in paths.items()]

    archives = {name: add_file(name, ".tar.xz", it) for name, it in python_bundles(app).items()}
    extension_path, extension = pydantic_core_extension()
    # In the order in which they are fetched. The interpreter is linked while the next arrives.
    downloads = {
        "interpreter": add_file("python", ".wasm.xz", interpreter_wasm()),
        "stdlib": archives["stdlib"],
        "libraries": archives["libraries"],
        "extension": add_file("pydantic-core", ".wasm.xz", extension),
        "base": archives["base"],
        "app": archives["app"],
        "features": archives["features"],
    }
    pyodide = add_folder("pyodide", _pyodide_files())
    pyscript_files = _picked(npm_package("@pyscript/core") / "dist", PYSCRIPT_FILES)
    pyscript = add_folder("pyscript", pyscript_files)
    scripts = add_folder("js", bundled_scripts(static / "js"))
    lock_file = npm_package("pyodide") / "pyodide-lock.json"
    page = {
        **first_screens(app),
        "address": address and address.removesuffix("/") + "/",
        "style": add_folder("style", _style_files()),
        "scripts": scripts,
        "modules": [f"{pyodide}/pyodide.mjs", *(f"{pyscript}/{name}" for name in pyscript_files)],
        "runtime": {
            "pyodide": pyodide,
            "platform": json.loads(lock_file.read_bytes())["info"],
            "pyscript": f"{pyscript}/core.js",
            "pyscriptPlugin": next(path for path in site if path.startswith(f"{pyscript}/error")),
            "stdlib": f"/{STDLIB}",
            "version": digest(pyodide, scripts, *downloads.values()),
            "xz": add_file("xz", ".js", _xz_module()),
            "extensionPath": extension_path,
            "downloads": listed(downloads),
            "importedAhead": IMPORTED_AHEAD,
            "onDemand": listed(
                {name: archives[name] for name in archives if name not in downloads}
            ),
            "libraries": {
                name: add_folder(name.rpartition("/")[2], _picked(npm_package(name), patterns))
                for name, patterns in LAZY_LIBRARIES.items()
            },
        },
    }
    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    index = templates.from_string((static / "index.html").read_text(encoding="utf-8"))
    site["index.html"] = index.render(page).encode()
    site |= read_tree(static, "icons/*") | read_tree(static, "manifest.webmanifest")
    site["sw.js"] = service_worker(site)
    forget_unused_results()
    return site


def service_worker(site: Site) -> bytes:
    """Workbox, the list of files with their checksums, and our few lines."""
    entries = []
    for path in sorted(site.keys() - {"sw.js"}):
        checksum = base64.b64encode(hashlib.sha256(site[path]).digest()).decode()
        # Without a revision Workbox may take the file from the HTTP cache, where the first visit
        # has just put it. That is right for the paths that change with their content.
        fixed_path = path.startswith(("icons/", "index.", "licences.", "manifest."))
        revision = checksum if fixed_path else None
        entries.append({"url": path, "revision": revision, "integrity": f"sha256-{checksum}"})
    workbox = [
        (npm_package(name) / "build" / f"{name}.prod.js").read_bytes().partition(b"//# source")[0]
        for name in NPM_VERSIONS
        if name.startswith("workbox-")
    ]
    files = f"const FILES = {json.dumps(entries, indent=1)};".encode()
    return b"\n".join([*workbox, files, (static_folder() / "sw.js").read_bytes()])


def _style_files() -> dict[str, bytes]:
    # Each feature and system keeps its own beside its templates, and they follow the shared ones.
    sheets = read_tree(static_folder() / "css", "*.css")
    sheets |= read_tree(Path(fightcard_web.__file__).parent, "**/*.css")
    fonts = npm_package("@fontsource/barlow-condensed") / "files"
    return {
        "style.css": b"\n".join(sheets.values()),
        "display.woff2": (fonts / "barlow-condensed-latin-700-normal.woff2").read_bytes(),
    }


def _xz_module() -> bytes:
    """The package is a classic script that adds itself to `this`. Workers need a module."""
    script = (npm_package("xz-decompress") / "dist/package/xz-decompress.min.js").read_bytes()
    exports = b'export const { XzReadableStream } = scope["xz-decompress"];'
    return b"const scope = {};\n(function () {\n%b\n}).call(scope);\n%b\n" % (script, exports)


def _pyodide_files() -> dict[str, bytes]:
    # Pyodide insists on a zip of the standard library. Ours comes unpacked, so this one is empty.
    empty = io.BytesIO()
    zipfile.ZipFile(empty, "w").close()
    return read_tree(npm_package("pyodide"), "pyodide.mjs") | {
        "pyodide.asm.js": interpreter_script(),
        "python_stdlib.zip": empty.getvalue(),
    }


def _picked(folder: Path, patterns: tuple[str, ...]) -> dict[str, bytes]:
    return {name: data for each in patterns for name, data in read_tree(folder, each).items()}
