"""What the host keeps in memory for a night: its live connections and its latest view."""

from weakref import WeakKeyDictionary

from fightcard.errors import Refusal
from fightcard.night import codes
from fightcard.night.host import playing, seats, showing
from fightcard.night.pairing import Pairing
from fightcard.night.views import HostedView
from fightcard.text.markup import LONGEST_IN_CHAT
from fightcard_web.fight.moves import finish_move
from fightcard_web.night import tasks
from fightcard_web.night.connection import Connection, Status
from fightcard_web.night.finding import hosted_from
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.sharing.landing import link_to
from fightcard_web.shell.app import App

_CONNECTING_MS = 10_000

_hubs: WeakKeyDictionary[App, dict[str, "Hub"]] = WeakKeyDictionary()


def of(view: View) -> "Hub":
    night = codes.night_id(seats.night_of(view.table).signing.public)
    hub = _hubs.setdefault(view.app, {}).setdefault(night, Hub(view.app, night))
    hub.record = view.id
    return hub


def of_night(app: App, night: str) -> "Hub | None":
    return _hubs.get(app, {}).get(night)


def carry_on(old: View, new: View) -> None:
    """Carry a game night on into a new fight, which the caller saves."""
    seats.carry_night(old.table, new.table, new.id)
    old.app.repository.save_table(old.id, old.table)
    of(new)


class Hub:
    def __init__(self, app: App, night: str) -> None:
        self.app, self.night, self.record = app, night, ""
        self.connections: list[ToPhone] = []
        self.pairing: ToPhone | None = None
        """The connection whose pairing code is on offer."""
        self._latest: tuple[object, HostedView] | None = None
        self._is_saved = True
        self._live_code = self._link = (0, "")
        """The signed code for live phones and the link for the rest, each after its serial."""

    @property
    def fight(self) -> View:
        if view := hosted_from(View.of(self.app, self.record)):
            return view
        raise Refusal("That fight is no longer being hosted.")

    def status_of(self, phone: str) -> Status | None:
        """The status of a phone's connection, or nothing if it sends its moves by hand."""
        found = [it.status for it in self.connections if it.phone == phone]
        return Status.LIVE if Status.LIVE in found else next(iter(found), None)

    def latest(self, view: View) -> HostedView:
        table, night = view.table, seats.night_of(view.table)
        if self._latest is None or self._latest[0] != _sources(view):
            serial, corners = night.serial, tracker_of(view.system).corners(view)
            seen = showing.publish(table, view.id, corners)
            self._latest = _sources(view), seen
            self._is_saved &= night.serial == serial
        return self._latest[1]

    def link(self, view: View) -> str:
        """The latest view, short enough for a chat. It is empty while it is being signed."""
        seen = self.latest(view)
        if self._link[0] != seen.serial:
            self._link = seen.serial, ""
            self.app.after_draw(lambda: tasks.start(self.app, self._sign_link()))
        return self._link[1]

    def follow(self, view: View) -> None:
        """Play what is due and make the new view. Call it after a move, before the save."""
        playing.follow(view.table)
        self.latest(view)
        self._is_saved = True

    def keep_up(self, view: View) -> None:
        """Send the view to the live phones after the next draw, if it is new to them."""
        sent = {it.serial for it in self.connections if it.is_live}
        if sent and sent != {self.latest(view).serial}:
            self.app.after_draw(lambda: tasks.start(self.app, self.broadcast()))

    async def broadcast(self) -> bool:
        view = self.fight
        seen = self.latest(view)
        if self._live_code[0] != seen.serial:
            self._live_code = seen.serial, await self._signed(view, seen)
        serial, code = self._live_code
        for connection in self.connections:
            if connection.serial != serial and connection.send(code):
                connection.serial = serial
        return False

    def offer(self) -> None:
        """Have a fresh code for the next phone."""
        self.stop_pairing()
        self.pairing = ToPhone(self)

    def stop_pairing(self) -> None:
        if self.pairing and self.pairing.status is not Status.CONNECTING:
            self.pairing.peer.close()
        self.pairing = None

    def accept(self, answer: Pairing) -> None:
        connection = self.pairing
        if not answer.answers:
            raise Refusal("That is a GM’s code. Scan the one that the player’s phone then shows.")
        if not (connection and connection.own and connection.own.mark == answer.answers):
            raise Refusal("That answers an earlier code. Have them scan the one that is here now.")
        if connection.status is Status.SHOWING:
            connection.status = Status.CONNECTING
            self.connections.append(connection)
            connection.peer.accept(answer.description)
            self.app.host.later(connection.give_up, _CONNECTING_MS)

    def close(self) -> None:
        self.stop_pairing()
        while self.connections:
            self.connections.pop().peer.close()

    async def _sign_link(self) -> None:
        view = self.fight
        seen = self.latest(view)
        room = LONGEST_IN_CHAT - len(link_to(self.app, "FC2h")) + len("FC2h")
        fuller, night = showing.with_more_log(view.table, seen), seats.night_of(view.table)
        code = await self._signed(view, codes.shortened(night, fuller, room))
        if self._link[0] == seen.serial:
            self._link = seen.serial, link_to(self.app, code)

    async def _signed(self, view: View, seen: HostedView) -> str:
        """Sign a view. Its serial is stored first, so a reload cannot give it to another view."""
        if not self._is_saved:
            self.app.repository.save_table(view.id, view.table)
            self._is_saved = True
        return await codes.encode_view(self.app.host.crypto.calls, seats.night_of(view.table), seen)


class ToPhone(Connection):
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.phone = ""
        """The phone's id, once it has proven it."""
        self.serial = 0
        """The serial of the last view that this phone was sent."""
        super().__init__(hub.app, hub.night)

    def received(self, text: str) -> None:
        tasks.start(self.app, self._hear(text))

    def changed(self) -> None:
        if self.is_live:
            self.serial = 0
            tasks.start(self.app, self.hub.broadcast())
            if self.hub.pairing is self:
                self.app.tell("Paired. They can tap their character now.")
                self.hub.pairing = None
        elif self.status is Status.DROPPED and self.hub.status_of(self.phone) is not Status.LIVE:
            self._tell_of_drop()

    def give_up(self) -> None:
        if self.status is Status.CONNECTING:
            self.peer.close()
            self.become(Status.UNREACHABLE)

    def _tell_of_drop(self) -> None:
        view = self.hub.fight
        seats = [seat for seat, id in view.table.phone_seats.items() if id == self.phone]
        if seats:
            told = f"{view.names[seats[0]]}’s phone has dropped out. Nothing is lost."
            self.app.tell(told, "Ways on", "night.host.desk.open_seat", id=view.id, seat=seats[0])

    async def _hear(self, text: str) -> None:
        hub, sealed = self.hub, codes.decode_parcel(text)
        night = seats.night_of(hub.fight.table)
        parcel = await codes.open_parcel(self.app.host.crypto.calls, night, sealed)
        self.phone = codes.phone_id(sealed.sender)
        for other in [it for it in hub.connections if it.phone == self.phone and not it.is_live]:
            other.peer.close()
            hub.connections.remove(other)
        view = hub.fight
        start = len(view.fight.events)
        playing.take(view.table, sealed.sender, parcel)
        if parcel.moves:
            finish_move(view, start)
        # The phones come first, and this screen is drawn afterwards.
        await hub.broadcast()


def _sources(view: View) -> object:
    """All that a view is made from, cheaply."""
    table = view.table
    shown = table.hidden, table.fit_for_phones
    night = seats.night_of(table).model_dump_json(exclude={"sent"})
    bots, place = tuple(table.bots), (view.id, view.names, len(view.fight.events))
    return view.now, place, table.locked_in, shown, bots, table.shows_odds, night
