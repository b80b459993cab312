"""The yardstick: an untuned PyScript page that makes one model and renders one template."""

import io
import zipfile

from fightcard_build.site.assemble import Site
from fightcard_build.site.cache import read_tree
from fightcard_build.site.vendor import npm_package, python_libraries

NOT_USED = (
    "bin/",
    "charset_normalizer",
    "et_xmlfile",
    "markupsafe/_speedups.c",
    "openpyxl",
    "segno",
)
PYODIDE_FILES = """
    pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json
""".split()
PAGE = """<!doctype html>
<meta charset="utf-8">
<title>Stock</title>
<script type="module" src="pyscript/core.js"></script>
<div id="app"></div>
<py-config>{"interpreter": "pyodide/pyodide.mjs", "files": {"libraries.zip": "./*"}}</py-config>
<script type="py">
from jinja2 import Template
from pydantic import BaseModel
from pyscript import document

class Fighter(BaseModel):
    name: str

html = Template("<h1>{{ fighter.name }}</h1>").render(fighter=Fighter(name="Noriko"))
document.getElementById("app").innerHTML = html
document.documentElement.setAttribute("data-ready", "")
</script>
"""


def stock_site() -> Site:
    libraries = io.BytesIO()
    with zipfile.ZipFile(libraries, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in read_tree(python_libraries()).items():
            if not path.startswith(NOT_USED):
                archive.writestr(path, data)
    site = {"index.html": PAGE.encode(), "libraries.zip": libraries.getvalue()}
    for name in PYODIDE_FILES:
        site[f"pyodide/{name}"] = (npm_package("pyodide") / name).read_bytes()
    for name, data in read_tree(npm_package("@pyscript/core") / "dist", "*.js").items():
        site[f"pyscript/{name}"] = data
    return site
