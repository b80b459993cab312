"""What the app needs for a live connection to another device on the same network."""

from typing import Protocol


class Listener(Protocol):
    def described(self, description: str) -> None:
        """This side's session description is complete. It is empty if there can be none."""

    def opened(self) -> None:
        """Called again if the connection comes back after a drop."""

    def received(self, text: str) -> None: ...

    def dropped(self) -> None: ...


class Peer(Protocol):
    def accept(self, answer: str) -> None:
        """Take the description that answers this side's offer."""

    def send(self, text: str) -> bool:
        """Send a message, and say whether it could be sent."""

    def close(self) -> None:
        """Close the connection. Its listener hears nothing more."""


class Peers(Protocol):
    def offer(self, listener: Listener) -> Peer: ...

    def answer(self, offer: str, listener: Listener) -> Peer: ...
