"""The form on which the GM locks the NPCs' Energy, and on which the players announce theirs."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from fightcard.core.choices import Choice
from fightcard.core.facts import isolated, listed
from fightcard.core.powers.calls import call_told
from fightcard.core.protocol import Offer, Seat
from fightcard.errors import Refusal
from fightcard.rulesets.besm.break_evens import (
    Assumption,
    Spend,
    best_stance,
    least_spends,
    safe_spend,
)
from fightcard.rulesets.besm.play.facts import count_rerolls
from fightcard.rulesets.besm.play.state import State, Total
from fightcard.rulesets.besm.rules import ACCEPT, FLEE, Besm
from fightcard_web.seam.calls import Calls
from fightcard_web.systems.besm.view import BesmView


@dataclass(frozen=True, slots=True)
class Needs:
    """A row of the break-evens."""

    tie: Spend | None
    win: Spend | None
    quick: Spend | None
    is_hopeless: bool
    """Whether no other weapon or facing would win either."""


@dataclass(frozen=True, slots=True)
class Squad:
    """Fighters who share one set of controls: one fighter, or NPCs who are all alike."""

    view: BesmView
    seats: tuple[Seat, ...]

    @property
    def seat(self) -> Seat:
        return self.seats[0]

    @property
    def rules(self) -> Besm:
        rules: Besm = self.view.rules
        return rules

    @property
    def name(self) -> str:
        first, *others = (self.rules.sheets[seat].name for seat in self.seats)
        numbers = (name.removeprefix(_stem(first)).strip() for name in others)
        return listed([isolated(first), *numbers])

    @property
    def is_long(self) -> bool:
        return self.view.state.fighters[self.seat].has_committed

    @property
    def opponents(self) -> str:
        return listed([self.view.names[seat] for seat in self.view.state.opponents(self.seat)])

    def field(self, name: str) -> str:
        return f"{name}.{self.seat}"

    @property
    def calls(self) -> Calls:
        return Calls(self.view, self.seat)

    @property
    def state(self) -> State:
        """The state as it would be with the power that is being called, if one is."""
        return self.rules.calling(self.view.state, self.seat, self.calls.chosen)

    @property
    def most(self) -> tuple[int, int]:
        return self.rules.all_out(self.view.state, self.seat)

    @property
    def usual(self) -> tuple[int, int]:
        """What the controls start at: nothing, but against bots a spend that stands a chance."""
        state, bots = self.state, self.view.table.bots
        if all(other in bots for other in state.opponents(self.seat)):
            return safe_spend(self.rules, state, self.seat)
        return 0, 0

    @property
    def flees(self) -> bool:
        return self.view.form.flag(self.field("flee"))

    @property
    def spent(self) -> tuple[int, int]:
        """The legal Energy and re-rolls that are nearest to what is typed, for drawing."""
        energy, rerolls = (
            min(max(0, self.view.form.number(self.field(name), usual)), most)
            for name, usual, most in zip(("energy", "rerolls"), self.usual, self.most, strict=True)
        )
        return energy - energy % self.rules.edition.energy_per_point, rerolls

    @property
    def stance(self) -> dict[str, int]:
        """The weapon and facing that are chosen, which at first are the best ones."""
        state, form = self.view.state, self.view.form
        allowed = self.rules.stances(state, self.seat)
        best = best_stance(self.rules, state, self.seat)
        if (facing := best.get("facing")) is not None:
            in_sight = self.view.in_sight(allowed["facing"])
            best = best | {"facing": facing if facing in in_sight else in_sight[0]}
        chosen = {name: form.number(self.field(name), usual) for name, usual in best.items()}
        return {name: it if it in allowed[name] else best[name] for name, it in chosen.items()}

    def setting(self, energy: int, rerolls: int, flee: bool = False) -> dict[str, int]:
        """The values with which a shortcut fills the controls."""
        values = {"energy": energy, "rerolls": rerolls, "flee": int(flee)}
        return {self.field(name): value for name, value in values.items()}

    @property
    def summary(self) -> str:
        energy, rerolls = self.spent
        if self.flees:
            return "flees"
        told = "accepts" if self.is_long else "holds back"
        if energy or rerolls:
            told = f"burns {energy}" + (f" and {count_rerolls(rerolls)}" if rerolls else "")
        return told + call_told(self.calls.added_to(ACCEPT))

    @property
    def has_problem(self) -> bool:
        return any(self.field(name) in self.view.form.problems for name in ("energy", "rerolls"))

    def choice(self) -> Choice:
        """What the controls say, refused beside its field if the rules do not allow it."""
        form, state = self.view.form, self.view.state
        energy = form.required_number(self.field("energy"), "Energy", self.usual[0])
        rerolls = form.required_number(self.field("rerolls"), "Re-rolls", self.usual[1])
        choice = (
            FLEE
            if self.flees
            else self.calls.added_to(
                self.rules.spend(state, self.seat, energy, rerolls, **self.stance)
            )
        )
        options = self.rules.offer(state, self.seat).options
        try:
            self.view.rules.check(self.view.state, self.seat, options, choice)
        except Refusal as refusal:
            raise Refusal(str(refusal), self.field(refusal.field)) from None
        return choice

    def totals(self) -> list[Total]:
        """What the controls would come to, lowest first: a defender may have several."""
        pick = self.rules.spend(self.view.state, self.seat, *self.spent, **self.stance)
        state = self.rules.after_pick(self.state, self.seat, pick)
        totals = (p.total(self.seat) for p in self.rules.comparisons.pairings(state, self.seat))
        return sorted(totals, key=lambda total: total.value)

    def break_evens(self) -> dict[str, Needs]:
        """What is needed to break even under each assumption, by that assumption in words."""
        state = self.view.state
        others = state.opponents(self.seat)
        if not (self.view.table.shows_odds and self.view.knows(*others)):
            return {}
        who = self.view.names[others[0]] if len(others) == 1 else "every attacker"
        words = {Assumption.HOLDS: f"If {who} spends {'no more' if self.is_long else 'nothing'}"}
        if any(any(self.rules.all_out(state, other)) for other in others):
            words[Assumption.ALL_OUT] = f"If {who} goes all out"
        return {text: self._needs(assumption) for assumption, text in words.items()}

    def _needs(self, assumption: Assumption) -> Needs:
        spends = partial(least_spends, self.rules, self.state, self.seat, assumption)
        tie, win, quick = spends(self.spent[1], **self.stance)
        return Needs(tie, win, quick, is_hopeless=not (win or spends()[1]))


def holder(view: BesmView, seat: Seat) -> str:
    npcs = {other for other, fighter in enumerate(view.state.fighters) if fighter.is_npc}
    if seat in npcs:
        return "the GM"
    several = sum(view.plays(s) for s in range(len(view.names)) if s not in npcs) > 1
    return "the players" if npcs and several else view.names[seat]


def speakers(view: BesmView, offer: Offer) -> list[Seat]:
    """All who pick on the same form as this offer."""
    if not view.state.has_gm:
        return [offer.seat]
    return [other.seat for other in view.table.to_pick if view.plays(other.seat)]


def squads(view: BesmView, offer: Offer, apart: bool) -> list[Squad]:
    alike: dict[Hashable, list[Seat]] = {}
    for seat in speakers(view, offer):
        alone = apart or not view.state.fighters[seat].is_npc
        alike.setdefault(seat if alone else _likeness(view, seat), []).append(seat)
    return [Squad(view, tuple(seats)) for seats in alike.values()]


def for_all(squads: Sequence[Squad], all_out: bool) -> dict[str, int]:
    """The values with which one shortcut fills every squad's controls."""
    settings = (squad.setting(*(squad.most if all_out else (0, 0))) for squad in squads)
    return {field: value for setting in settings for field, value in setting.items()}


def _likeness(view: BesmView, seat: Seat) -> Hashable:
    sheet = view.rules.sheets[seat]
    alike = sheet.model_copy(update={"name": _stem(sheet.name)})
    status = view.state.statuses[seat] if view.state.statuses else None
    return alike, view.state.fighters[seat], view.state.opponents(seat), status


def _stem(name: str) -> str:
    """A name without the number that tells copies apart."""
    return name.rstrip("0123456789")
