import gzip
import io
import json
import os
import re
import struct
import subprocess
import sys
import tarfile

import pytest
from jinja2 import ModuleLoader

from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard_build.benchmark.measures import BUDGET_MB, SELDOM_USED
from fightcard_build.site.assemble import build_site
from fightcard_build.site.bundles import app_files
from fightcard_build.site.cache import cache_folder, digest_files
from fightcard_build.site.vendor import npm_package
from support.facts import holding


def members(site, bundle):
    (path,) = (path for path in site if path.startswith(f"{bundle}-"))
    with tarfile.open(fileobj=io.BytesIO(site[path])) as archive:
        return {re.sub(r"lib/python[\d.]+/(site-packages/)?", "", m.name) for m in archive}


def everything(site):
    return {
        name
        for it in ("stdlib", "libraries", "base", "app", "features")
        for name in members(site, it)
    }


def test_python_ships_as_bytecode_with_compiled_templates(site):
    shipped = everything(site)
    assert not [name for name in shipped if name.endswith((".py", ".html"))]
    assert {"json/decoder.pyc", "pydantic/main.pyc", "fightcard_web/main.pyc"} <= shipped
    assert any(name.startswith("fightcard_web/compiled_templates/") for name in shipped)


def test_an_import_inside_a_function_ships_its_module_and_what_that_needs(site):
    wanted = {"tomllib/__init__.pyc", "tomllib/_parser.pyc"}
    wanted.add("pydantic/networks.pyc")
    assert not wanted & everything(site)
    source = b"def later():\n    import tomllib\n    from pydantic import HttpUrl\n"
    assert wanted <= members(build_site(app_files() | {"fightcard/extra.py": source}), "app")


def test_what_few_people_use_comes_last_unless_another_module_needs_it(site):
    features = members(site, "features")
    late = {
        "fightcard_web/lab/screen.pyc",
        "fightcard_web/workshop/screen.pyc",
        "segno/encoder.pyc",
    }
    assert late <= features
    charts = ModuleLoader.get_module_filename("lab/charts.html")
    assert f"fightcard_web/compiled_templates/{charts}c" in features
    assert "fightcard_web/lab/in_a_fight.pyc" not in features
    needy = build_site(app_files() | {"fightcard/extra.py": b"import segno"})
    assert "segno/encoder.pyc" in members(needy, "app") - members(needy, "features")


def test_the_page_holds_home_the_rules_and_a_link_preview(site):
    page = site["index.html"].decode()
    assert 'href="#/new"' in page.partition("<template")[0]
    for system_id, listing in registry.listings().items():
        rules = page.partition(f'data-route="#/rules/{system_id}">')[2].partition("</template>")[0]
        assert f"<h2>{listing.title}</h2>" in rules
    assert 'property="og:title"' in page
    hosted = build_site(address="https://example.org/app")["index.html"].decode()
    assert '"og:image" content="https://example.org/app/icons/icon-512.png"' in hosted


def test_a_syntax_error_is_named():
    with pytest.raises(Refusal, match=holding("line", 2)):
        build_site(app_files() | {"fightcard/extra.py": b"\ndef ("})


def test_a_build_without_cached_results_gives_the_same_bytes(site, tmp_path):
    (tmp_path / "packages").symlink_to(cache_folder("packages"))
    script = """
from fightcard_build.site.assemble import build_site, digest_files
print(digest_files(build_site()))"""
    env = os.environ | {"FIGHTCARD_CACHE": str(tmp_path), "PYTHONHASHSEED": "random"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=env, text=True)
    assert printed.strip() == digest_files(site)
    # The compiler's snapshot is the one result that another Node could not use.
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    assert len(list(tmp_path.glob(f"results/*-{node}"))) == 1


def test_the_download_stays_within_its_budget(site):
    usual = (data for path, data in site.items() if not path.startswith(SELDOM_USED))
    assert sum(len(gzip.compress(data, 6)) for data in usual) < BUDGET_MB * 1e6


def test_the_service_worker_lists_every_other_file(site):
    listed = re.findall(r'"url": "(.*?)"', site["sw.js"].decode())
    assert set(listed) == site.keys() - {"sw.js"}


def test_the_page_names_only_files_of_the_site(site):
    links = re.findall(r' (?:href|src)="([^#].*?)"', site["index.html"].decode())
    assert links
    assert set(links) <= site.keys()


def test_the_icons_have_the_sizes_that_the_manifest_gives(site):
    icons = json.loads(site["manifest.webmanifest"])["icons"]
    assert "maskable" in {icon.get("purpose") for icon in icons}
    sizes = {icon["src"]: icon["sizes"] for icon in icons if icon["type"] == "image/png"}
    for path, size in (sizes | {"icons/apple-touch-icon.png": "180x180"}).items():
        assert "{}x{}".format(*struct.unpack(">II", site[path][16:24])) == size


@pytest.mark.parametrize(
    "name",
    "Python pyodide @pyscript/core pydantic pydantic_core jinja2 markupsafe segno idiomorph"
    " workbox-core xz-decompress @fontsource/barlow-condensed".split(),
)
def test_each_library_has_its_notice(site, name):
    assert re.search(rf"^{name} [\d.]+\n=+\n\n\s*\S.*\n", site["licences.txt"].decode(), re.M)


def test_what_is_compiled_or_bundled_in_has_its_notice_and_its_licence(site):
    notices = site["licences.txt"].decode()
    parts = dict(re.findall(r"^- (\S+).*? \((.*)\)\. (?:By|Copyright) ", notices, re.M))
    (source_map,) = (npm_package("@pyscript/core") / "dist").glob("core-*.js.map")
    sources = " ".join(json.loads(source_map.read_bytes())["sources"])
    bundled = set(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)/(?!node_modules)", sources))
    assert "polyscript" in bundled
    assert bundled | {"jiter", "pyo3", "regex", "musl", "libffi", "Zstandard"} <= parts.keys()
    assert "autocfg" not in parts  # The SBOM says that it serves only the build.
    assert parts["icu_provider"] == "Unicode-3.0"
    for licence in ("MIT", "ISC", "Apache-2.0", "Unicode-3.0", "Zlib", "bzip2-1.0.6"):
        assert re.search(rf"^The licence {licence}\n=+\n\n\S", notices, re.M)


def test_the_chunks_of_pyscript_that_ship_are_those_that_it_loads(site):
    """They are picked by name, which an upgrade may change."""
    chunks = {path.split("/")[1]: it for path, it in site.items() if path.startswith("pyscript-")}
    code = b"\n".join(chunks.values()).decode()
    always = re.findall(r'(?:from|import)"\./([^"]+)"', code)
    (error_plugin,) = re.findall(r'error:\(\)=>import\("\./([^"]+)"', code)
    assert chunks.keys() == {"core.js", error_plugin, *always}


def test_the_workbook_reader_is_in_no_bundle_that_every_visit_unpacks(site):
    assert "openpyxl/reader/excel.pyc" in members(site, "readers")
    assert not [it for it in everything(site) if it.startswith("openpyxl/reader")]
