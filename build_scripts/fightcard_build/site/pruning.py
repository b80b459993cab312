"""Chooses the modules to ship by following imports from the app, those inside functions too."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib.util import resolve_name

import pydantic
from jinja2 import ModuleLoader

from fightcard_build.site.bytecode import Compiled, Compiler

# Imported by name from C, Rust or JavaScript, where no import statement shows it.
HIDDEN_IMPORTS = """
    _pyodide._future_helper _pyodide.docstring _pyodide.jsbind
    _strptime _sysconfigdata__emscripten_wasm32-emscripten
    copyreg decimal fractions
    pyodide.code pyodide.ffi pyodide.webloop pyodide._package_loader pyscript uuid warnings zoneinfo
    encodings.ascii encodings.cp1252 encodings.cp437 encodings.latin_1 encodings.raw_unicode_escape
    encodings.unicode_escape encodings.utf_8 encodings.utf_8_sig encodings.shift_jis
    encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32 encodings.utf_32_be encodings.utf_32_le
""".split()

# Left out when only a library's function or branch asks for them, because the app never goes
# there. An import in the app, or one that a library needs in order to load, still ships them.
UNVISITED = """
    _pydatetime _pydecimal _pyrepl argparse bz2 compression.zstd concurrent.futures.interpreter
    concurrent.futures.process ctypes difflib doctest email ftplib getopt gettext gzip http
    logging.handlers lzma multiprocessing optparse pdb pickletools plistlib py_compile pydoc
    statistics tarfile tomllib tracemalloc unittest urllib.request webbrowser xml
    asyncio.windows_events asyncio.windows_utils concurrent.futures.thread
    importlib.metadata._adapters importlib.readers importlib.resources platform rlcompleter
    _py_abc _threading_local encodings._win_cp_codecs pyodide._nodesock_transport urllib.error
    jinja2.ext pydantic.color pydantic.deprecated pydantic.experimental pydantic.mypy
    pydantic.networks pydantic.v1 pyodide.console segno.cli charset_normalizer.cli
""".split()

# The interpreter has these built in, and never reads their files.
FROZEN = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib._bootstrap
    importlib._bootstrap_external importlib.machinery importlib.util io ntpath os posixpath site
    stat zipimport
""".split()

# pydantic's top level imports each public name when it is first used.
PYDANTIC_EXPORTS = {
    f"pydantic.{name}": resolve_name(f".{name}" if home == "__module__" else home, package)
    for name, (package, home) in pydantic._dynamic_imports.items()
}

TEMPLATES = "fightcard_web.compiled_templates"
_TEMPLATE_NAME = re.compile(rb"""["']([\w/]+\.html)["']""")


@dataclass(frozen=True, slots=True)
class Module:
    path: str
    source: bytes

    @property
    def name(self) -> str:
        return self.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")

    @property
    def package(self) -> str:
        return self.path.rpartition("/")[0].replace("/", ".")


def modules_in(files: Mapping[str, bytes]) -> list[Module]:
    return [Module(path, source) for path, source in files.items() if path.endswith(".py")]


class ImportGraph:
    """Compiles each module as a walk first reaches it. Naming a template counts as importing it."""

    def __init__(
        self, app: Iterable[Module], libraries: Iterable[Module], compiler: Compiler
    ) -> None:
        self.own = {module.name: module for module in app}
        self.modules = {module.name: module for module in libraries} | self.own
        self._compiler = compiler
        self._compiled: dict[str, Compiled] = {}

    def compiled(self, name: str) -> Compiled:
        if name not in self._compiled:
            module, lines = self.modules[name], name in self.own and not name.startswith(TEMPLATES)
            self._compiled[name] = self._compiler.compile(module.path, module.source, lines=lines)
        return self._compiled[name]

    def reach(
        self, roots: Iterable[str], can_wait: Callable[[str], bool] = lambda _: False
    ) -> set[str]:
        """What the roots can import. What `can_wait` counts only if a module needs it to load."""
        wanted, reached = list(roots), set()
        while wanted:
            for name in _with_parents(wanted.pop()):
                if name in self.modules and name not in reached:
                    reached.add(name)
                    wanted += [
                        target
                        for target, certain in self.imports(name)
                        if certain or (self._is_visited(target, name) and not can_wait(target))
                    ]
        return reached.difference(FROZEN)

    def imports(self, name: str) -> Iterator[tuple[str, bool]]:
        """Each dotted name imported, and whether merely loading the module imports it."""
        module = self.modules[name]
        for written, certain in self.compiled(name).imports:
            target = resolve_name(written, module.package)
            yield PYDANTIC_EXPORTS.get(target, target), certain
        if name == "pydantic":
            yield from ((home, False) for home in PYDANTIC_EXPORTS.values())
        if name in self.own:
            for template in _TEMPLATE_NAME.findall(module.source):
                yield f"{TEMPLATES}.{ModuleLoader.get_template_key(template.decode())}", True

    def _is_visited(self, target: str, importer: str) -> bool:
        return importer in self.own or set(_with_parents(target)).isdisjoint(UNVISITED)


def _with_parents(name: str) -> list[str]:
    parts = name.split(".")
    return [".".join(parts[:length]) for length in range(1, len(parts) + 1)]
