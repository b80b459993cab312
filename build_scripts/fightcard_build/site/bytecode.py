"""Compiles with Pyodide itself, since bytecode belongs to one version of Python."""

import base64
import json
import subprocess
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from fightcard.errors import Refusal
from fightcard_build.site.cache import cache_folder, cached_bytes, digest, progress
from fightcard_build.site.vendor import NPM_VERSIONS, find_tool, npm_package

SCRIPT = Path(__file__).with_name("compile_in_pyodide.mjs")
REPORT_EVERY = 100


@dataclass(frozen=True, slots=True)
class Compiled:
    bytecode: bytes
    # Each dotted name imported, and whether merely loading the module imports it.
    imports: list[tuple[str, bool]]


class Compiler(ExitStack):
    """Caches each file's result, and starts Node only for the first file that has changed."""

    def __init__(self) -> None:
        super().__init__()
        scripts = (SCRIPT.read_bytes(), SCRIPT.with_suffix(".py").read_bytes())
        self._version = digest(NPM_VERSIONS["pyodide"], *scripts)
        self._node: subprocess.Popen[bytes] | None = None
        self._count = 0

    def compile(self, path: str, source: bytes, *, lines: bool) -> Compiled:
        """Compile a module. Without `lines` it is smaller, and a traceback names only functions."""
        encoded = base64.b64encode(source).decode()
        request = json.dumps({"path": path, "source": encoded, "lines": lines}).encode()
        key = digest(self._version, request)
        reply = json.loads(cached_bytes(key, lambda: self._ask(path, request)))
        if "error" in reply:
            raise Refusal(f"Cannot compile {reply['error']}")
        return Compiled(base64.b64decode(reply["bytecode"]), reply["imports"])

    def modules_at_start(self) -> list[str]:
        """What Pyodide imports before it runs any of our code."""
        request = b'{"modules": "at start"}'
        reply = cached_bytes(digest(self._version, request), lambda: self._ask("itself", request))
        return list(json.loads(reply)["modules"])

    def _ask(self, path: str, request: bytes) -> bytes:
        node = self._node = self._node or self._start()
        assert node.stdin
        assert node.stdout
        with suppress(BrokenPipeError):
            node.stdin.write(request + b"\n")
            node.stdin.flush()
        reply = node.stdout.readline()
        if not reply.endswith(b"}\n"):
            raise Refusal(f"Pyodide stopped while compiling {path}. It needs Node.js 20 or later.")
        self._count += 1
        if self._count % REPORT_EVERY == 0:
            progress(f"  {self._count} modules")
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        progress("Compiling to bytecode")
        snapshot = cache_folder("results") / self._version
        command: list[str | Path] = [find_tool("node"), SCRIPT, npm_package("pyodide"), snapshot]
        pipe = subprocess.PIPE
        return self.enter_context(subprocess.Popen(command, stdin=pipe, stdout=pipe))
