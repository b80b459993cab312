"""Combo with hidden adversaries. Tokens and the damage that heroes deal stay in plain sight."""

from dataclasses import replace
from typing import NamedTuple

from fightcard.core.choices import Choice
from fightcard.core.facts import Fact
from fightcard.core.masking import Masking
from fightcard.core.models import Sheet
from fightcard.core.powers.status import Statuses
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.maneuvers.model import Outcome
from fightcard.rulesets.combo.play.facts import Declared, Healed, Hit, Judged, Shed, TokensChanged
from fightcard.rulesets.combo.play.results import Hand, Result
from fightcard.rulesets.combo.play.state import Attempt, Fighter, Phase, State
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.sheet import ABILITIES, USUAL_CHALLENGE, ComboSheet
from fightcard.rulesets.combo.tokens import NO_TOKENS, Tokens

_BLANK = ComboSheet.model_fields["health"].default


class _Fighter(NamedTuple):
    health: int
    tokens: dict[str, int]
    yielded: bool


class _Decision(NamedTuple):
    """An attempt that waits for a die to be picked, or else for its backlash to be split."""

    maneuver: str
    target: Seat
    spent: int
    hand: Hand | None
    backlash: int
    edge: int


class Snapshot(NamedTuple):
    fighters: tuple[_Fighter, ...]
    acted: tuple[Seat, ...]
    actor: Seat | None
    decision: _Decision | None
    statuses: Statuses


class ComboMasking(Masking[Combo, State]):
    snapshot_type = Snapshot

    def fact_text(self, before: State, fact: Fact) -> str:
        knows, names = self.sight.knows, self.names
        match fact:
            case Judged() if fact.seat not in self.sight.seats:
                return ""
            case Judged(target=int(target)):
                short = f"{fact.outcome.title()} against {names[target]}."
                return fact.tell(names) if knows(fact.seat, target) else short
            case Judged() if not (before.attempt and knows(fact.seat, before.attempt.target)):
                return f"{names[fact.seat]} earns {fact.outcome.title()}."
            case Hit() if not knows(fact.target):
                falls = "" if fact.left else " and falls"
                return f"{names[fact.target]} takes {fact.damage} damage{falls}."
            case Hit() if not knows(fact.seat):
                return replace(fact, halved_from=None).tell(names)
            case Healed() if not knows(fact.target):
                return f"{names[fact.target]} is healed."
            case Declared() | Judged() | Hit() | Healed() | TokensChanged() | Shed():
                return fact.tell(names)
        return super().fact_text(before, fact)

    def pick_text(self, state: State, seat: Seat, choice: Choice) -> str:
        if choice.action in self.rules.maneuvers or choice.action == "pass":
            return self.rules.describe(state, seat, choice)
        return super().pick_text(state, seat, choice)

    def is_the_gms(self, seat: Seat) -> bool:
        return seat in self.rules.adversaries

    def as_ally_of(self, sheet: Sheet, seat: Seat) -> Sheet:
        challenge = USUAL_CHALLENGE if self.is_the_gms(seat) else None
        return sheet.model_copy(update={"challenge": challenge})

    def sheet(self, state: State, seat: Seat) -> Sheet:
        if self.sight.knows(seat):
            return self.rules.sheets[seat]
        # With middling defences, a pick form describes every outcome.
        blank = ComboSheet(name=self.sight.names[seat], abilities=dict.fromkeys(ABILITIES, 2))
        return self.as_ally_of(blank, seat)

    def snapshot(self, state: State) -> Snapshot | None:
        sight, it, decision = self.sight, state.attempt, None
        if it and (it.sweep or it.target not in sight.seats or not sight.knows(it.seat)):
            return None
        if it:
            backlash = it.result.backlash if it.result else 0
            target, edge = sight.place(it.target), it.edge if sight.knows(it.target) else 0
            decision = _Decision(it.maneuver, target, it.spent, it.hand, backlash, edge)
        return Snapshot(
            tuple(self._fighter(state.fighters[seat], seat) for seat in sight.seats),
            sight.places(sorted(state.order.acted)),
            sight.place(state.actor) if state.actor in sight.seats else None,
            decision,
            self.statuses(state, state.statuses),
        )

    @staticmethod
    def restored(rules: Combo, snapshot: Snapshot) -> State:
        fighters = tuple(
            Fighter(it.health, Tokens(it.tokens), it.yielded) for it in snapshot.fighters
        )
        order = rules.turns.order(fighters, frozenset(snapshot.acted))
        actor, it, attempt = snapshot.actor, snapshot.decision, None
        phase = Phase.TURN if actor is None else Phase.MANEUVER
        if actor is not None and it:
            landed = Result(Outcome.JUDGMENT, None, 0, 0, NO_TOKENS, NO_TOKENS, it.backlash)
            phase, result = (Phase.DIE, None) if it.hand else (Phase.BACKLASH, landed)
            attempt = Attempt(
                actor, it.maneuver, it.target, it.spent, it.hand, result, edge=it.edge
            )
        return State(fighters, order, phase, actor, attempt, snapshot.statuses)

    def _fighter(self, fighter: Fighter, seat: Seat) -> _Fighter:
        health = fighter.health if self.sight.knows(seat) or not fighter.health else _BLANK
        return _Fighter(health, dict(fighter.tokens.counts), fighter.yielded)
