"""A phone's line to its host: views come in and moves go out, live or by hand."""

from contextlib import suppress
from weakref import WeakKeyDictionary

from fightcard.core.models import MAX_NAME, checked
from fightcard.errors import Refusal
from fightcard.formats.records import CharacterRecord
from fightcard.night import codes
from fightcard.night.guest import Arrival, Guest
from fightcard.night.pairing import Pairing
from fightcard.night.views import Cost, HostedView
from fightcard.table.ledger import Outcome
from fightcard_web.fight.narration import BOX
from fightcard_web.night import tasks
from fightcard_web.night.connection import Connection, Status
from fightcard_web.saved.models.seat import NightSeat
from fightcard_web.saved.outcomes import bring_home, in_own_names, only_namesake
from fightcard_web.sharing.landing import link_to
from fightcard_web.shell.app import App

_REPLY_MS = 60
"""How long a move waits to be drawn as sent. On a good line the host has answered by then."""

_lines: WeakKeyDictionary[App, dict[str, "Line"]] = WeakKeyDictionary()


def of(app: App, night: str) -> "Line":
    return _lines.setdefault(app, {}).setdefault(night, Line(app, night))


def character_of(app: App, guest: Guest, cost: Cost) -> tuple[CharacterRecord | None, bool]:
    """The character that a fighter may be, and whether its id or the player has said that it is."""
    if character := app.repository.character(cost.character or ""):
        return character, True
    namesake = only_namesake(app.repository, guest.view.board.system, cost.name)
    return namesake, bool(namesake and cost.fight in namesake.ledger.entries)


def write_cost(app: App, guest: Guest, cost: Cost, character_id: str) -> None:
    own = in_own_names(app.repository, character_id, cost.outcome, guest.edition)
    bring_home(app.repository, character_id, cost.fight, own, "A game night")


class Line:
    def __init__(self, app: App, night: str) -> None:
        self.app, self.night = app, night
        self.connection: ToHost | None = None
        self._link: tuple[object, str] = (None, "")
        """The moves' link, with what it was made from."""

    @property
    def is_live(self) -> bool:
        return bool(self.connection and self.connection.is_live)

    def guest(self) -> Guest | None:
        record = self.app.repository.documents.get(NightSeat, self.night)
        return checked(Guest, record.document.guest) if record else None

    def save(self, guest: Guest) -> None:
        """Narration that has come back goes into its box."""
        if guest.returned:
            form = self.app.form_of(f"#/seat/{self.night}")
            form.values[BOX] = f"{guest.returned}\n\n{form.text(BOX)}".strip()
            guest.returned = ""
        view = guest.view
        name = ", ".join(view.names[place] for place in guest.places) or "Game night"
        seat = NightSeat(
            name=name[:MAX_NAME],
            system=view.board.system,
            status=f"{view.board.title}: {view.board.status}",
            is_over=view.is_over,
            guest=guest.model_dump(mode="json", exclude_defaults=True),
        )
        self.app.repository.documents.save(seat, self.night)

    async def take(self, code: str) -> Arrival:
        crypto, signed = self.app.host.crypto.calls, codes.decode_view(code)
        if signed.night != self.night:
            raise Refusal("That update is from another game night.")
        await codes.check_view(crypto, signed)
        guest = self.guest()
        if guest is None:
            keys = await crypto.new_keys("ECDH")
            # Another view may have come meanwhile.
            if (guest := self.guest()) is None:
                self.save(Guest(keys=keys, code=code))
                return "newer"
        before, receipt = guest.view, guest.receipt
        if (arrival := guest.take(code)) == "newer":
            with self.app.repository.together():
                self.save(guest)
                if guest.receipt.costs != receipt.costs:
                    self._bring_costs_home(guest, before)
            self.app.host.announce(f"{guest.view.board.status}.")
        return arrival

    def link(self, guest: Guest) -> str:
        """The moves that are on their way. It is empty for the moment that they are encrypted."""
        if self._link[0] != (source := _source(guest)):
            self._link = source, ""
            self.app.after_draw(lambda: tasks.start(self.app, self._make_link(guest)))
        return self._link[1]

    def send(self, guest: Guest) -> None:
        """Keep a change, and pass it on at once if the line is live."""
        if self.is_live:
            guest.sent = guest.count
            tasks.start(self.app, self._send_live(guest))
            # The whole table waits for the move, so it leaves before this screen is drawn.
            self.app.draw_later(_REPLY_MS)
        self.save(guest)

    def mark_sent(self, number: int) -> None:
        if (guest := self.guest()) and guest.sent != number:
            guest.sent = number
            self.save(guest)

    def answer(self, offer: Pairing) -> None:
        if self.connection and self.connection.offer == offer:
            return
        self.hang_up()
        self.connection = ToHost(self, offer)

    def hang_up(self) -> None:
        if self.connection:
            self.connection.peer.close()
        self.connection = None

    async def _code(self, guest: Guest) -> str:
        crypto = self.app.host.crypto.calls
        return await codes.encode_parcel(crypto, guest.keys, guest.signed, guest.parcel)

    async def _make_link(self, guest: Guest) -> None:
        code = await self._code(guest)
        if self._link[0] == _source(guest):
            self._link = self._link[0], link_to(self.app, code)

    async def _send_live(self, guest: Guest) -> bool:
        code = await self._code(guest)
        if self.connection:
            self.connection.send(code)
        return False

    def _bring_costs_home(self, guest: Guest, before: HostedView) -> None:
        """A character that this phone keeps takes its wounds. An undone ending takes them back."""
        costs = list(guest.receipt.costs)
        for it in before.receipt(guest.receipt.phone).costs:
            if it.fight == guest.view.fight and not guest.view.is_over:
                costs.append(it.model_copy(update={"outcome": Outcome()}))
        for cost in costs:
            character, is_sure = character_of(self.app, guest, cost)
            if character and is_sure:
                with suppress(Refusal):
                    write_cost(self.app, guest, cost, character.id)


class ToHost(Connection):
    def __init__(self, line: Line, offer: Pairing) -> None:
        self.line = line
        self._has_greeted = False
        super().__init__(line.app, line.night, offer)

    def received(self, text: str) -> None:
        tasks.start(self.app, self._hear(text))

    def changed(self) -> None:
        if self.is_live:
            self._has_greeted = False
            self.app.host.announce("Connected to the GM.")
        elif self.status is Status.DROPPED:
            self.app.host.announce("The connection has dropped. Nothing is lost.")
            self.app.after_draw(lambda: self.app.host.bring_into_view("connection"))

    async def _hear(self, text: str) -> None:
        await self.line.take(text)
        # The first parcel tells the host whose phone this is, and brings any move made meanwhile.
        if not self._has_greeted and (guest := self.line.guest()):
            self._has_greeted = True
            self.line.send(guest)


def _source(guest: Guest) -> object:
    return guest.view.fight, [move.number for move in guest.outbox]
