"""`Camera`, on a real browser."""

from collections.abc import Callable
from dataclasses import dataclass

import js
from pyodide.ffi import create_once_callable, to_js

from fightcard_web.browser.bridge import JsObject, options
from fightcard_web.shell.host.camera import CameraFault

_REST_MS = 60
"""Between looks. One frame of a loop stays up five times as long."""
_WANTED_WIDTH = 1280
"""The usual 640 pixels are too few for a dense code at arm's length."""
_FAULTS = {
    "NotAllowedError": CameraFault.REFUSED,
    "SecurityError": CameraFault.REFUSED,
    "NotFoundError": CameraFault.MISSING,
}


class BrowserCamera:
    def __init__(self) -> None:
        self._watch: _Watch | None = None

    def watch(
        self, video_id: str, seen: Callable[[str], None], failed: Callable[[CameraFault], None]
    ) -> None:
        video = js.document.getElementById(video_id)
        if self._watch and self._watch.video == video:
            self._watch.seen, self._watch.failed = seen, failed
        elif video:
            self._watch = _Watch(video, seen, failed)
            self._watch.start()

    def read_picture(self, data: bytes, done: Callable[[list[str]], None]) -> None:
        reading = js.fightcard.codesIn(js.Blob.new(to_js([data])))
        reading.then(lambda codes: done([it.rawValue for it in codes]), lambda _error: done([]))


@dataclass
class _Watch:
    """One showing of the camera: ask for it, load the reader, then look until the video goes."""

    video: JsObject
    seen: Callable[[str], None]
    failed: Callable[[CameraFault], None]
    stream: JsObject = None
    detector: JsObject = None
    last: str = ""

    def start(self) -> None:
        # A page that is served over plain HTTP has no `mediaDevices`.
        if not getattr(js.navigator, "mediaDevices", None):
            self._fail(CameraFault.MISSING)
            return
        wanted = options(video=options(facingMode="environment", width=_WANTED_WIDTH))
        js.navigator.mediaDevices.getUserMedia(wanted).then(self._show, self._refused)

    def _refused(self, error: JsObject) -> None:
        named = (fault for name, fault in _FAULTS.items() if name in str(error))
        self._fail(next(named, CameraFault.BUSY))

    def _show(self, stream: JsObject) -> None:
        self.stream = self.video.srcObject = stream
        self.video.muted = True
        js.fightcard.detector().then(self._loaded, lambda _error: self._fail(CameraFault.NO_READER))
        self._look()

    def _loaded(self, detector: JsObject) -> None:
        self.detector = detector

    def _look(self) -> None:
        if not self.video.isConnected:
            self._stop()
        elif not self.stream.active:
            self._fail(CameraFault.BUSY)
        elif self.detector is None:
            self._rest()
        else:
            # It fails until the video has its first picture.
            self.detector.detect(self.video).then(self._found, lambda _error: self._rest())

    def _found(self, codes: JsObject) -> None:
        self._rest()
        text = codes[0].rawValue if len(codes) else ""
        if text and text != self.last and self.video.isConnected:
            self.last = text
            self.seen(text)

    def _rest(self) -> None:
        js.setTimeout(create_once_callable(self._look), _REST_MS)

    def _fail(self, fault: CameraFault) -> None:
        if self.video.isConnected:
            self.failed(fault)

    def _stop(self) -> None:
        for track in self.stream.getTracks():
            track.stop()
