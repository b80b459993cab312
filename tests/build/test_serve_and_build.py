import socket
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from fightcard_build.cli import main
from fightcard_build.server import SiteServer
from fightcard_build.site.cache import read_tree

RUN = Path(__file__).parents[2] / "build_scripts" / "run.py"


def refusal(capsys, *arguments):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    (line,) = printed.err.splitlines()
    return line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "COMMAND"),
        (["dance"], "'dance'"),
        (["build"], "DIR"),
        (["build", "site", "--address", "example.org"], "'example.org' is not an address"),
        (["serve", "--port", "70000"], "'70000' is not a port"),
        (["serve", "--port", "x"], "'x' is not a port"),
    ],
)
def test_a_usage_error_is_one_line(capsys, arguments, cause):
    assert cause in refusal(capsys, *arguments)


def test_build_writes_the_site(site, tmp_path):
    assert main(["build", str(tmp_path)]) == 0
    assert read_tree(tmp_path) == site


@pytest.mark.usefixtures("site")
@pytest.mark.parametrize(("inside", "cause"), [("", "is a file"), ("site", "Not a directory")])
def test_build_refuses_a_file_as_its_folder(capsys, tmp_path, inside, cause):
    (tmp_path / "file").touch()
    assert cause in refusal(capsys, "build", str(tmp_path / "file" / inside))


@pytest.mark.usefixtures("site")
def test_serve_names_a_port_that_is_taken(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert f"port {port}" in refusal(capsys, "serve", "--no-open", "--port", port)


@pytest.mark.parametrize(("platform", "reused"), [("win32", False), ("linux", True)])
def test_on_windows_the_server_does_not_ask_to_share_a_port(monkeypatch, platform, reused):
    monkeypatch.setattr(sys, "platform", platform)
    with SiteServer({}) as server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) is reused


def test_a_missing_node_is_named(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("FIGHTCARD_CACHE", str(tmp_path))
    assert main(["build", str(tmp_path / "site")]) == 2
    assert "Install Node.js" in capsys.readouterr().err
    result = subprocess.run([sys.executable, RUN, "serve"], capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr.startswith("Fightcard needs Node.js")


def test_the_server_gives_the_site_and_nothing_else():
    server = SiteServer({"index.html": b"page", "a.wasm": b"code"}, prefix="/sub/")
    with server.in_background():
        with urlopen(f"{server.url}?from=chat") as response:
            assert response.read() == b"page"
        with urlopen(f"{server.url}a.wasm") as response:
            assert response.headers["Content-Type"] == "application/wasm"
        again = Request(response.url, headers={"If-None-Match": response.headers["ETag"]})
        with pytest.raises(HTTPError, match="304"):
            urlopen(again)
        for url in (f"{server.url}../pyproject.toml", server.url.removesuffix("sub/")):
            with pytest.raises(HTTPError, match="404"):
                urlopen(url)
