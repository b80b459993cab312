"""A Wi-Fi of our own: a Linux network namespace in which browsers can pair by WebRTC.

No packet can leave it. Run as a program inside it, this serves the site that it is sent.
"""

import pickle
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Playwright

from fightcard_build.browsers import find_chromium
from fightcard_build.server import SiteServer
from fightcard_build.site.assemble import Site

# Chromium offers no address unless it finds an interface with a default route.
_SET_UP = """
    ip link set lo up && ip link add wifi type veth peer name nowhere &&
    ip address add 192.168.77.1/24 dev wifi && ip link set wifi up && ip link set nowhere up &&
    ip route add default via 192.168.77.2
"""
_UNSHARE = ("unshare", "--map-root-user", "--net", "sh", "-c")
_FLAGS = ("--disable-features=WebRtcHideLocalIpsWithMdns", "--use-fake-device-for-media-stream")


@dataclass(frozen=True, slots=True)
class OwnNetwork:
    url: str
    playwright: Playwright
    chromium: Path
    """A script that starts Chromium inside the namespace."""
    browsers: ExitStack

    def launch(self, *flags: str) -> Browser:
        """Start a browser, which is closed when the network is."""
        launch = self.playwright.chromium.launch
        return self.browsers.enter_context(
            launch(executable_path=self.chromium, args=[*_FLAGS, *flags])
        )


def why_not_possible() -> str:
    """Why this machine cannot make one. It is empty if it can."""
    try:
        trial = subprocess.run([*_UNSHARE, _SET_UP], capture_output=True, text=True, check=False)
    except OSError as error:
        return f"No network namespace can be made here: {error}"
    return f"No network namespace can be made here: {trial.stderr}" if trial.returncode else ""


@contextmanager
def own_network(playwright: Playwright, site: Site) -> Iterator[OwnNetwork]:
    command = f"{_SET_UP.strip()} && exec {shlex.quote(sys.executable)} -m {__name__}"
    with (
        subprocess.Popen([*_UNSHARE, command], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as it,
        tempfile.TemporaryDirectory() as folder,
        ExitStack() as browsers,
    ):
        assert it.stdin
        assert it.stdout
        pickle.dump(dict(site), it.stdin)
        it.stdin.flush()
        url = it.stdout.readline().decode().strip()
        script, chromium = Path(folder, "chromium"), shlex.quote(find_chromium(playwright) or "")
        enter = f"nsenter --target {it.pid} --user --net --preserve-credentials"
        script.write_text(f'#!/bin/sh\nexec {enter} {chromium} "$@"\n')
        script.chmod(0o700)
        yield OwnNetwork(url, playwright, script, browsers)


def _serve() -> None:
    """Serve the site that standard input brings, until standard input is closed."""
    server = SiteServer(pickle.load(sys.stdin.buffer))
    with server.in_background():
        print(server.url, flush=True)
        sys.stdin.buffer.read()


if __name__ == "__main__":
    _serve()
