"""All that the app needs from a browser, so that screens also run under plain CPython."""

from collections.abc import Callable, Sequence
from typing import Protocol

from fightcard_web.shell.host.camera import Camera
from fightcard_web.shell.host.crypto import AsyncCrypto
from fightcard_web.shell.host.device import Device
from fightcard_web.shell.host.peers import Peers
from fightcard_web.shell.host.pictures import Picture


class Host(Protocol):
    @property
    def address(self) -> str:
        """The app's own URL, without the query or the fragment that the visitor came with."""

    @property
    def can_share(self) -> bool:
        """Whether there is a share sheet that says truly whether something was sent."""

    @property
    def device(self) -> Device: ...

    @property
    def trail(self) -> Sequence[str]:
        """The app's routes that history holds before this one, the oldest first."""

    @property
    def camera(self) -> Camera: ...

    @property
    def crypto(self) -> AsyncCrypto: ...

    @property
    def peers(self) -> Peers: ...

    def draw(self, html: str, title: str, *, new_screen: bool) -> None: ...

    def keep_screen(self, route: str, html: str) -> None:
        """Store a screen to paint on the next visit, before Python is up."""

    def go(self, route: str, *, replace: bool) -> None:
        """Change the address only; the app draws the screen."""

    def back(self, steps: int, stuck: Callable[[], None]) -> None:
        """Go back along the trail. The app then hears that the address has changed.

        If it does not change, as when the browser has dropped that entry, `stuck` is called.
        """

    def announce(self, text: str) -> None: ...

    def bring_into_view(self, element_id: str) -> None: ...

    def select_text(self, element_id: str) -> None: ...

    def stay_awake(self, wanted: bool) -> None: ...

    def later(self, callback: Callable[[], None], milliseconds: int = 0) -> None:
        """Call back once, after the next paint at the earliest."""

    def soon(self, callback: Callable[[], None]) -> None:
        """Call back once, as soon as the browser has seen to any tap or paint that is due."""

    def copy(self, text: str, done: Callable[[bool], None]) -> None:
        """`done` learns whether the browser allowed it."""

    def paste(self, done: Callable[[str], None]) -> None:
        """`done` gets the clipboard's text, or nothing if the browser refuses."""

    def share(
        self, text: str, done: Callable[[bool], None], cancelled: Callable[[], None] = lambda: None
    ) -> None:
        """Open the share sheet. `done` learns whether the text went, or the browser refused.

        If the user closes the sheet, `cancelled` is called instead.
        """

    def share_file(
        self,
        file_name: str,
        text: str,
        media_type: str,
        done: Callable[[bool], None],
        cancelled: Callable[[], None] = lambda: None,
    ) -> None:
        """Share a file as `share` does a text. A browser that cannot share such a file refuses."""

    def download(self, file_name: str, text: str, media_type: str) -> None: ...

    def share_picture(self, file_name: str, picture: Picture, done: Callable[[bool], None]) -> None:
        """Share a picture as a PNG file. Closing the sheet calls nothing."""

    def download_picture(self, file_name: str, picture: Picture) -> None: ...

    def ask_worker(self, request: bytes, done: Callable[[bytes | None], None]) -> bool:
        """Have a second Python answer, if there can be one. `done` gets nothing if it fails."""

    def load_bundle(self, name: str, done: Callable[[], None]) -> None:
        """Fetch a part of the app that it starts without, trying until it has come."""

    def ask_to_persist(self, done: Callable[[bool], None]) -> None:
        """Ask the browser not to evict this site's storage."""

    def print(self) -> None: ...

    def report(self, trace: str) -> None:
        """Put an unexpected error where a developer will find it."""
