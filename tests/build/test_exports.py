import json
import lzma
import re
import subprocess

from fightcard_build.site.interpreter import (
    interpreter_script,
    interpreter_wasm,
    pydantic_core_extension,
)
from fightcard_build.site.vendor import find_tool, npm_package

LIST_NAMES = """
const module = new WebAssembly.Module(require("fs").readFileSync(0));
console.log(JSON.stringify(WebAssembly.Module[process.argv[1]](module).map((it) => it.name)));
"""


def names(wasm, which):
    """As Node's own reader of wasm lists them."""
    command = [find_tool("node"), "-e", LIST_NAMES, which]
    return set(json.loads(subprocess.check_output(command, input=wasm)))


def test_the_interpreter_keeps_the_exports_that_are_used_and_few_others():
    pyodide = npm_package("pyodide")
    before = names((pyodide / "pyodide.asm.wasm").read_bytes(), "exports")
    after = names(lzma.decompress(interpreter_wasm()), "exports")
    imported = names(lzma.decompress(pydantic_core_extension()[1]), "imports") & before
    script = (pyodide / "pyodide.asm.mjs").read_text("utf-8")
    called = set(re.findall(r"(?<!\w)_(\w+)\(", script)) & before

    assert {"PyObject_GetAttr", "malloc"} <= imported | called <= after <= before
    assert len(after) < len(before) / 3


def test_the_script_takes_just_the_exports_that_are_kept():
    def taken(script):
        return set(re.findall(r'\]=wasmExports\d?\["(\w+)"\]', script))

    before = taken((npm_package("pyodide") / "pyodide.asm.mjs").read_text("utf-8"))
    kept = names(lzma.decompress(interpreter_wasm()), "exports")
    assert "PyList_New" in taken(interpreter_script().decode()) == before & kept
