"""Packs the Python side of the site as archives, in the order that a start needs them.

Python can then start while the rest arrives, and an update fetches only the archive that changed.
"""

import io
import json
import tarfile
import tempfile
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import partial
from importlib import import_module
from pathlib import Path

from jinja2 import TemplateSyntaxError

from fightcard.errors import Refusal
from fightcard_build.site.bytecode import Compiler
from fightcard_build.site.cache import cached_bytes, digest_files, progress, read_tree
from fightcard_build.site.compression import compressed
from fightcard_build.site.pruning import HIDDEN_IMPORTS, TEMPLATES, ImportGraph, modules_in
from fightcard_build.site.vendor import PYTHON_VERSION, npm_package, python_libraries

STDLIB = f"lib/python{PYTHON_VERSION}"
SITE_PACKAGES = f"{STDLIB}/site-packages"
APP_PACKAGES = ("fightcard", "fightcard_web")
# What few people use, by bundle. A module goes in an earlier bundle if one there needs it to load.
LATE_BUNDLES = {
    # Downloaded as soon as the app is ready, and held in the snapshot.
    "features": """
        fightcard_web.lab.* fightcard_web.workshop.* fightcard_web.*.editor*
        fightcard_web.sheets.* fightcard_web.campaign.* fightcard_web.tournament.*
        fightcard_web.roster.character* fightcard_web.roster.history*
        fightcard_web.fight.pages.replay* fightcard_web.players.window*
        fightcard_web.backup.restore* fightcard_web.backup.merging* fightcard_web.backup.bin_screen*
        fightcard_web.saved.returning* fightcard_web.night.* fightcard.night.*
        fightcard_web.browser.camera* fightcard_web.browser.crypto* fightcard_web.browser.peers*
        fightcard.analysis.lab.* fightcard.analysis.builds* fightcard.*.difficulty*
        fightcard.rulesets.*.bench* fightcard.rulesets.*.builds* fightcard.rulesets.*.trials*
        fightcard.*.analysis.contributions* fightcard.*.analysis.fitting*
        fightcard.*.analysis.health* fightcard.*.analysis.teamwork*
        fightcard*.facility.replies* fightcard*.facility.threads*
        warm_up fightcard.api fightcard.*.matchup* fightcard.formats.spreadsheets* segno*
        _strptime* calendar* csv* pprint* pyscript.web pyscript.web.*
    """.split(),
    # Unpacked when one of its modules is first imported.
    "readers": ["charset_normalizer*", "openpyxl*", "fightcard.formats.spreadsheets.workbooks*"],
}
# What a first visit imports as soon as each file is in, while the next is still arriving. Up to
# `base`, the bundles hold only these and what they need in order to load.
IMPORTED_AHEAD = {
    "libraries": """
        jinja2 annotated_types decimal fractions typing_extensions uuid
        _sysconfigdata__emscripten_wasm32-emscripten zoneinfo
        html importlib.metadata secrets typing_inspection.introspection
    """.split(),
    "extension": [f"pydantic.{it}" for it in ("fields", "main", "type_adapter", "plugin._loader")],
    "base": """
        fightcard_web.assembly fightcard_web.browser.events fightcard_web.receive.link
        fightcard_web.fight.screen fightcard_web.by_post.next_step fightcard_web.odds.panel
        fightcard_web.by_post.incoming fightcard_web.odds.bots
    """.split(),
}
ADD_ON = "fightcard_web.fight.add_ons.AddOn"
# Takes the place of a late bundle's module until the bundle is unpacked over it.
STAND_IN = "from fightcard_web.shell.page import StillArriving\nraise StillArriving({!r})"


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
        f"{TEMPLATES.replace('.', '/')}/{name}": source.encode()
        for name, source in templates.items()
    }


def python_bundles(app: Mapping[str, bytes]) -> dict[str, bytes]:
    """Compressed tars of bytecode: Python's start, libraries, base, app and the late bundles."""
    stdlib = _stdlib_sources()

    def placed(name: str) -> str:
        path = graph.modules[name].path
        return f"{STDLIB if path in stdlib else SITE_PACKAGES}/{path}c"

    def compiled(names: set[str]) -> dict[str, bytes]:
        return {placed(name): graph.compiled(name).bytecode for name in names}

    with Compiler() as compiler:
        graph = ImportGraph(modules_in(app), modules_in(stdlib | _library_sources()), compiler)
        own, shipped = set(graph.own), graph.reach([*graph.own, *HIDDEN_IMPORTS])
        at_start = shipped.intersection(compiler.modules_at_start())
        packed = at_start | _needed_before(graph, list(LATE_BUNDLES))
        libraries = _needed_ahead(graph, "libraries", "extension") - at_start
        base = _needed_ahead(graph, "base") - libraries - at_start
        rest = packed - base - libraries - at_start
        early = {"stdlib": at_start, "libraries": libraries, "base": base, "app": rest}
        bundles = {bundle: compiled(names) for bundle, names in early.items()}
        for done, bundle in enumerate(LATE_BUNDLES, 1):
            names = _needed_before(graph, list(LATE_BUNDLES)[done:]) - packed
            packed = packed | names
            bundles[bundle] = compiled(names)
            source = STAND_IN.format(bundle).encode()
            stand_in = compiler.compile("stand_in.py", source, lines=False).bytecode
            awaited = {name for name in names if name in own or _is_in(name, [bundle])}
            # Importing a module imports its package first, so the package's stand-in is enough.
            outermost = (name for name in awaited if name.rpartition(".")[0] not in awaited)
            bundles["app"] |= dict.fromkeys(map(placed, outermost), stand_in)

    data = {f"{SITE_PACKAGES}/{path}": it for path, it in app.items() if not path.endswith(".py")}
    bundles["app"] |= data
    return {name: _pack(files) for name, files in bundles.items()}


def _is_in(name: str, bundles: Iterable[str]) -> bool:
    return any(fnmatchcase(name, glob) for bundle in bundles for glob in LATE_BUNDLES[bundle])


def _needed_ahead(graph: ImportGraph, *files: str) -> set[str]:
    """The modules that must be there for what is imported as these files come in."""
    roots = [name for file in files for name in IMPORTED_AHEAD[file]]
    needed = graph.reach(roots, lambda it: it.startswith(APP_PACKAGES) or _is_in(it, LATE_BUNDLES))
    return {name for name in needed if not name.startswith(TEMPLATES)}


def _needed_before(graph: ImportGraph, bundles: Sequence[str]) -> set[str]:
    """The modules that the app needs in order to run without these late bundles."""
    can_wait = partial(_is_in, bundles=bundles)
    imports = {name: dict(graph.imports(name)) for name in graph.own}
    # A template goes with whoever names it, and every fight's screen loads every add-on.
    named = {
        target
        for name, targets in imports.items()
        for target in targets
        if target.startswith(TEMPLATES) and target != name
    }
    first = [it for it in graph.own if it not in named and not can_wait(it)]
    add_ons = [name for name, targets in imports.items() if ADD_ON in targets]
    hidden = [name for name in HIDDEN_IMPORTS if not can_wait(name)]
    return graph.reach([*first, *add_ons, *hidden], can_wait)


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
        modules = read_tree(Path(folder)) | {"__init__.py": b""}
    return json.dumps({name: source.decode() for name, source in modules.items()}).encode()


def _pack(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path in sorted(files):
            entry = tarfile.TarInfo(path)
            entry.size = len(files[path])
            archive.addfile(entry, io.BytesIO(files[path]))
    return compressed(buffer.getvalue())
