"""`Peers`, by a WebRTC data channel with no STUN, TURN or signalling host."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress

import js
from pyodide.ffi import JsException, create_proxy, to_js

from fightcard_web.browser.bridge import JsObject, options
from fightcard_web.shell.host.peers import Listener

_GATHERING_SECONDS = 3
"""How long to gather addresses. Some browsers never finish, and local ones come at once."""


class BrowserPeers:
    def offer(self, listener: Listener) -> "_Peer":
        return _Peer(listener, "")

    def answer(self, offer: str, listener: Listener) -> "_Peer":
        return _Peer(listener, offer)


class _Peer:
    def __init__(self, listener: Listener, offer: str) -> None:
        self._listener = listener
        self._connection: JsObject = None
        self._channel: JsObject = None
        self._handlers: list[tuple[JsObject, str, JsObject]] = []
        self._gathered = asyncio.Event()
        self._is_open = self._is_closed = False
        self._start(self._describe(offer))

    def accept(self, answer: str) -> None:
        self._start(self._accept(answer))

    def send(self, text: str) -> bool:
        with suppress(JsException):
            if self._is_open:
                self._channel.send(text)
                return True
        return False

    def close(self) -> None:
        self._is_open, self._is_closed = False, True
        while self._handlers:
            target, event, handler = self._handlers.pop()
            target.removeEventListener(event, handler)
        if self._connection:
            self._connection.close()

    def _start(self, task: Coroutine[object, None, None]) -> None:
        self._task = asyncio.ensure_future(task)

    async def _describe(self, offer: str) -> None:
        # Browsers hide a device's address behind an mDNS name unless the camera is allowed, and
        # not every Wi-Fi passes those on. The host is about to scan anyway.
        tracks = [] if offer else await _camera_tracks()
        description = ""
        with suppress(JsException, AttributeError):
            description = "" if self._is_closed else await self._gather(offer)
        for track in tracks:
            track.stop()
        if not self._is_closed:
            self._listener.described(description)

    async def _gather(self, offer: str) -> str:
        self._connection = connection = js.RTCPeerConnection.new(options(iceServers=to_js([])))
        self._channel = connection.createDataChannel("night", options(negotiated=True, id=0))
        self._on(connection, "icecandidate", self._found)
        self._on(connection, "connectionstatechange", self._changed)
        self._on(self._channel, "open", self._changed)
        self._on(self._channel, "close", self._changed)
        self._on(self._channel, "message", self._received)
        # Closing tells the other side at once, where silence would take it seconds.
        self._on(js.window, "pagehide", self._leave)
        if offer:
            await connection.setRemoteDescription(options(type="offer", sdp=offer))
        await connection.setLocalDescription()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._gathered.wait(), _GATHERING_SECONDS)
        return str(connection.localDescription.sdp)

    async def _accept(self, answer: str) -> None:
        try:
            await self._connection.setRemoteDescription(options(type="answer", sdp=answer))
        except JsException:
            self._listener.dropped()

    def _on(self, target: JsObject, event: str, handler: Callable[[JsObject], None]) -> None:
        proxy = create_proxy(handler)
        target.addEventListener(event, proxy)
        self._handlers.append((target, event, proxy))

    def _found(self, event: JsObject) -> None:
        if not event.candidate:
            self._gathered.set()

    def _received(self, event: JsObject) -> None:
        self._changed(event)
        if isinstance(event.data, str):
            self._listener.received(event.data)

    def _leave(self, _event: JsObject) -> None:
        self.close()
        self._listener.dropped()

    def _changed(self, _event: JsObject) -> None:
        state, was_open = self._connection.connectionState, self._is_open
        self._is_open = state == "connected" and self._channel.readyState == "open"
        if self._is_open and not was_open:
            self._listener.opened()
        elif (was_open and not self._is_open) or state == "failed":
            self._listener.dropped()


async def _camera_tracks() -> list[JsObject]:
    with suppress(JsException, AttributeError):
        stream = await js.navigator.mediaDevices.getUserMedia(options(video=True))
        return list(stream.getTracks())
    return []
