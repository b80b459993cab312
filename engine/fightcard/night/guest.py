"""A player's phone: its keys, the latest view, and the moves that it has no answer to yet."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Sheet, checked
from fightcard.errors import Refusal
from fightcard.night.codes import SignedView, decode_view, phone_id
from fightcard.night.moves import MAX_NARRATION, MOST_MOVES, Move, Parcel, Step, Why
from fightcard.night.views import Asked, HostedView, Receipt
from fightcard.table.private.hosting import Keys
from fightcard.table.private.part import Part

Arrival = Literal["newer", "same", "older"]


class Guest(Part):
    keys: Keys
    code: str
    """The latest view's code, whose signature has been checked."""
    count: int = 0
    """The number of the last move made here."""
    outbox: list[Move] = Field(default_factory=list)
    sent: int = 0
    """The number of the last move that is known to have left the phone."""
    refusal: Why | None = None
    """Why the last move was refused, until the next is made."""
    returned: str = ""
    """The narration of moves that were refused or taken back, for the player to use again."""
    begun: tuple[Step, ...] = ()
    """The start of a move that waits for its real dice."""
    last_picks: list[Step] = Field(default_factory=list)

    @property
    def signed(self) -> SignedView:
        return decode_view(self.code)

    @property
    def view(self) -> HostedView:
        return self.signed.view

    @property
    def receipt(self) -> Receipt:
        return self.view.receipt(phone_id(self.keys.public))

    @property
    def places(self) -> tuple[int, ...]:
        """The fighters played here. A claim counts at once, so that a move can go with it."""
        view = self.view
        claims = {it.claim for it in self.outbox if it.fight == view.fight}
        return (*self.receipt.places, *(it for it in view.free if view.ids[it] in claims))

    @property
    def asked(self) -> list[Asked]:
        """What is wanted of those of them who have no move on its way."""
        places = self.places_to_move(self.view.round)
        return [it for it in self.view.asked if it.place in places]

    def places_to_move(self, round: int) -> list[int]:
        """The fighters played here who have no move on its way for this round."""
        view = self.view
        moves = (it for it in self.outbox if (it.fight, it.round) == (view.fight, round))
        busy = {fighter for move in moves for fighter, _ in move.answers}
        return [place for place in self.places if view.ids[place] not in busy]

    @property
    def unheard(self) -> list[Move]:
        return [move for move in self.outbox if move.number > self.receipt.heard]

    @property
    def parcel(self) -> Parcel:
        return Parcel(seen=min(self.view.serial, 10**9), moves=tuple(self.outbox))

    def take(self, code: str) -> Arrival:
        """Take a view of this night whose signature has been checked, if it is newer."""
        before, signed = self.view, decode_view(code)
        if signed.signer != self.signed.signer:
            raise Refusal("This update is from another game night.")
        if signed.view.serial <= before.serial:
            return "same" if signed.view.serial == before.serial else "older"
        question = self.question
        self.code = code
        self._settle(self.receipt)
        if self.question != question:
            self.begun = ()
        if signed.view.fight != before.fight:
            self.last_picks = []
        return "newer"

    @property
    def question(self) -> str:
        """A key for what is asked. It changes when a half-made pick no longer answers it."""
        view = self.view
        counts = {it.place: it.answers for it in view.asked if it.place in self.places}
        return f"{view.fight} {view.round} {view.ids} {sum(counts.values())}"

    def claim(self, place: int) -> None:
        if place not in self.view.free:
            raise Refusal("That fighter is not free.")
        if place not in self.places:
            self._add(claim=self.view.ids[place])

    @property
    def edition(self) -> Edition:
        return checked(registry.system(self.view.board.system).edition, self.view.edition)

    def bring(self, sheet: Sheet, character: str | None = None) -> None:
        """Ask for a seat for the player's own character."""
        if misfits := self.edition.misfits(sheet):
            raise Refusal(f"{sheet.name} does not fit this fight’s rules. {misfits[0]}")
        if not any(move.sheet for move in self.outbox):
            written = sheet.model_dump(mode="json", exclude_defaults=True)
            self._add(sheet=written, character=character)

    def move(
        self,
        steps: Sequence[Step],
        narration: str = "",
        *,
        own_dice: bool = False,
        finishes: bool = False,
        is_early: bool = False,
    ) -> None:
        """Queue a move. Without steps it is narration alone. An early one is for the next round."""
        view, narration = self.view, narration.strip()
        if not self.places:
            raise Refusal("Take a seat first.")
        if len(narration) > MAX_NARRATION:
            raise Refusal(f"One move can tell at most {MAX_NARRATION:,} characters.", "narration")
        fighters = {step.fighter for step in steps}
        answers = {view.ids[it.place]: it.answers for it in view.asked}
        answers = dict.fromkeys(fighters, 0) if is_early else answers
        teller = steps[0].fighter if steps else view.ids[self.places[0]]
        self._add(
            steps=steps,
            answers=[it for it in answers.items() if it[0] in fighters],
            narration=narration,
            teller=teller if narration else None,
            own_dice=own_dice,
            finishes=finishes,
            is_secret=bool(steps) and (is_early or any(it.secret for it in view.asked)),
            is_early=is_early,
            round=view.round + is_early,
        )
        self.begun = ()
        picks = [*self.last_picks, *(step for step in steps if step.kind == "pick")]
        self.last_picks = list({(step.fighter, step.text): step for step in picks}.values())

    def intervene(self, place: int, choice: Choice) -> None:
        step = Step("intervene", self.view.ids[place], choice.action, dict(choice.args))
        if not (self.outbox and self.outbox[-1].steps == (step,)):
            self._add(steps=[step])

    @property
    def can_take_back(self) -> bool:
        return bool(self.begun) or any(move.number > self.sent for move in self.unheard)

    def take_back(self) -> None:
        """Drop the last move, if it has not left the phone."""
        if not self.can_take_back:
            raise Refusal("That move has been sent. Ask the GM to undo it.")
        if self.begun:
            self.begun = ()
        else:
            self._return(self.outbox.pop())

    def _add(self, **fields: Any) -> None:
        if len(self.outbox) >= MOST_MOVES:
            raise Refusal(f"{MOST_MOVES} moves are waiting for the GM. Send those first.")
        view = self.view
        known = {"number": self.count + 1, "fight": view.fight, "round": view.round}
        self.outbox.append(checked(Move, known | fields))
        self.count, self.refusal = self.count + 1, None

    def _settle(self, receipt: Receipt) -> None:
        refused = dict(receipt.refused)
        # The first refusal is the cause of any that follow it.
        self.refusal = next(
            (refused[it.number] for it in self.outbox if it.number in refused), self.refusal
        )
        for move in self.outbox:
            if move.number in refused:
                self._return(move)
        self.outbox = [
            it for it in self.outbox if it.number > receipt.heard or it.number in receipt.waiting
        ]
        self.count = max(self.count, receipt.heard)

    def _return(self, move: Move) -> None:
        self.returned = f"{self.returned}\n\n{move.narration}".strip()
