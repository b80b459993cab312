"""One live connection, from its pairing code until it drops. It only saves taps."""

from abc import ABC, abstractmethod
from enum import StrEnum

from fightcard.errors import Refusal
from fightcard.night.pairing import Pairing, encode_pairing
from fightcard_web.sharing.landing import link_to
from fightcard_web.shell.app import App


class Status(StrEnum):
    PREPARING = "preparing"
    SHOWING = "showing"
    """The connection's code waits to be scanned."""
    CONNECTING = "connecting"
    LIVE = "live"
    DROPPED = "dropped"
    UNREACHABLE = "unreachable"
    """The codes were exchanged, but the network does not let the two devices meet."""
    NO_NETWORK = "no-network"


class Connection(ABC):
    """A live link to one other phone. It makes an offer, unless it is given one to answer."""

    def __init__(self, app: App, night: str, offer: Pairing | None = None) -> None:
        self.app, self.night, self.offer = app, night, offer
        self.status = Status.PREPARING
        self.own: Pairing | None = None
        peers = app.host.peers
        self.peer = peers.answer(offer.description, self) if offer else peers.offer(self)

    @property
    def link(self) -> str:
        return link_to(self.app, encode_pairing(self.own)) if self.own else ""

    @property
    def is_live(self) -> bool:
        return self.status is Status.LIVE

    def send(self, text: str) -> bool:
        return self.is_live and self.peer.send(text)

    @abstractmethod
    def received(self, text: str) -> None: ...

    @abstractmethod
    def changed(self) -> None:
        """React to a new status. This is run like a button's action."""

    def described(self, description: str) -> None:
        try:
            self.own = Pairing.of(self.night, description, self.offer.mark if self.offer else 0)
        except Refusal:
            self.own = None
        self.become(Status.SHOWING if self.own and self.own.addresses else Status.NO_NETWORK)

    def opened(self) -> None:
        self.become(Status.LIVE)

    def dropped(self) -> None:
        was_live = self.status in (Status.LIVE, Status.DROPPED)
        self.become(Status.DROPPED if was_live else Status.UNREACHABLE)

    def become(self, status: Status) -> None:
        if status is not self.status:
            self.status = status
            self.app.run(self.changed)
