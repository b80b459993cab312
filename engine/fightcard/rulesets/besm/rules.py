"""Diceless BESM as a state machine: one exchange, and more while the combat is long."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from fightcard.core.choices import Choice, FreeText, Option, Values
from fightcard.core.facts import ROUND_OVER, Escaped, Fact, Yielded
from fightcard.core.powers.calls import call_of, call_told, with_call, with_calls
from fightcard.core.powers.facts import applied
from fightcard.core.powers.rules import PoweredRuleset
from fightcard.core.powers.status import Statuses
from fightcard.core.protocol import (
    Answer,
    Choose,
    Done,
    Fate,
    Gauge,
    Offer,
    Question,
    Seat,
    Step,
)
from fightcard.core.wear import Wear, Wearing
from fightcard.errors import Refusal
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.play import engagement, wording
from fightcard.rulesets.besm.play.comparisons import Comparisons
from fightcard.rulesets.besm.play.facts import (
    Compared,
    DragsOn,
    Modified,
    Paired,
    Scene,
    Totalled,
)
from fightcard.rulesets.besm.play.lengths import Length, length_of
from fightcard.rulesets.besm.play.sides import Sides
from fightcard.rulesets.besm.play.state import (
    MAX_MODIFIERS,
    Clash,
    Fighter,
    Pairing,
    Source,
    State,
    Term,
)
from fightcard.rulesets.besm.play.totals import all_out, burnable
from fightcard.rulesets.besm.rulings import BesmRulings
from fightcard.rulesets.besm.sheet import MAX_LEVEL, MAX_POINTS, BesmSheet

MODIFIERS = range(-MAX_LEVEL, MAX_LEVEL + 1)
ACCEPT = Choice("accept")
FLEE = Choice("flee")
ENGAGING = "engaging"
"""The topic under which a brawl's clashes are drawn up, a fighter at a time."""


class Besm(PoweredRuleset[BesmSheet, BesmRulings, State], Wearing[State]):
    edition: BesmEdition

    def set_up(self) -> None:
        self.sides = Sides(self.sheets)
        self.comparisons = Comparisons(self.sheets, self.rulings, self.edition)

    def start(self) -> State:
        fighters = tuple(map(self._fresh, range(len(self.sheets))))
        return engagement.arranged(self.sides, State(fighters, statuses=self.opening_statuses()))

    def with_statuses(self, state: State, statuses: Statuses) -> State:
        return replace(state, statuses=statuses)

    def ask(self, state: State) -> Question:
        if engagement.is_over(self.sides, state):
            return Done(self._winners(state), tuple(fighter.fate for fighter in state.fighters))
        if (seat := engagement.next_to_engage(self.sides, state)) is not None:
            engage = Option.of("engage", target=engagement.targets(self.sides, state, seat))
            return Choose(ENGAGING, (Offer(seat, (engage,)),))
        offers = tuple(self.offer(state, seat) for seat in state.fighting)
        return Choose("long_combat" if state.pairings else "opening", offers)

    def apply(self, state: State, answer: Answer) -> Step[State]:
        seat, choice = next(iter(answer.items()))
        if choice.action == "engage":
            state = engagement.engaged(state, seat, choice.number("target"))
            return self._arranged(state, ())
        facts: tuple[Fact, ...] = tuple(Escaped(s) for s in sorted(answer) if answer[s] == FLEE)
        for seat, choice in answer.items():
            state = self.after_pick(state, seat, choice)
        state, called = self.after_calls(state, answer)
        facts += called
        for clash in filter(state.is_live, state.clashes):
            state, compared = self._compare(state, clash)
            facts += compared
        if any(map(state.is_live, state.clashes)):
            facts += (DragsOn(),)
        state, facts = self._arranged(state, facts)
        if state.statuses and not engagement.is_over(self.sides, state):
            statuses, ended = self.powers.after_round(state.statuses, state.standing)
            state, facts = self.with_statuses(state, statuses), facts + ended
        return state, (*facts, ROUND_OVER)

    def offer(self, state: State, seat: Seat) -> Offer:
        """What one fighter may do in an exchange."""
        fighter = state.fighters[seat]
        energy, rerolls = burnable(self.edition, fighter.energy), range(fighter.rerolls + 1)
        calls = self.powers.callable(state.statuses, seat)
        if fighter.has_committed:
            burns = (
                Option.of("burn", energy=energy[1:], rerolls=rerolls),
                Option.of("burn", energy=(0,), rerolls=rerolls[1:]),
            )
            possible = (burn for burn in burns if all(values for _, values in burn.params))
            options = (*with_calls((Option("accept"), *possible), calls), Option("flee"))
        else:
            stances = self.stances(state, seat)
            commit = Option.of("commit", energy=energy, rerolls=rerolls, **stances)
            options = with_calls((commit,), calls)
        # With no GM to go first, whoever spoke last would have the edge, so all pick in secret.
        secret = fighter.is_npc or not state.has_gm
        return Offer(seat, options, secret=secret, stage=0 if secret else 1)

    def after_pick(self, state: State, seat: Seat, choice: Choice) -> State:
        """What one legal pick in an exchange does, apart from any power that it calls."""
        if choice.action == ACCEPT.action:
            return state
        if choice == FLEE:
            return state.with_fighter(seat, fate=Fate.ESCAPED, has_stirred=True)
        args = dict(choice.args)
        if "facing" in args and (clash := state.clash_of(seat)):
            state = state.with_clash(clash, replace(clash, facing=choice.number("facing")))
        fighter = state.fighters[seat].spending(choice.number("energy"), choice.number("rerolls"))
        weapon = args.get("weapon", fighter.weapon)
        return state.with_fighter(seat, fighter, weapon=weapon, has_stirred=True)

    def after_calls(self, state: State, picks: Mapping[Seat, Choice]) -> Step[State]:
        """Fire the powers that these picks call. A defender's target is the attacker they face."""
        calls = {seat: name for seat, pick in picks.items() if (name := call_of(pick))}
        if not calls:
            return state, ()
        statuses = state.statuses
        for seat, name in calls.items():
            if clash := state.clash_of(seat):
                is_defender = seat == clash.defender
                aimed = self.comparisons.faced(state, clash) if is_defender else clash.defender
                statuses = self.powers.aiming(statuses, seat, (aimed,))
            if name not in (called := state.fighters[seat].called):
                state = state.with_fighter(seat, called=called | {name}, has_stirred=True)
        statuses, facts = self.powers.called(statuses, picks, state.standing)
        return self.with_statuses(state, statuses), facts

    def calling(self, state: State, seat: Seat, name: str) -> State:
        """The state if this fighter alone called a power. One that they cannot is ignored."""
        if not name or name not in self.powers.callable(state.statuses, seat):
            return state
        return self.after_calls(state, {seat: with_call(ACCEPT, name)})[0]

    def spend(self, state: State, seat: Seat, energy: int, rerolls: int, **stance: int) -> Choice:
        """The pick that spends this much now. A `weapon` and a `facing` belong to the opening."""
        if not state.fighters[seat].has_committed:
            return Choice.of("commit", energy=energy, rerolls=rerolls, **stance)
        return Choice.of("burn", energy=energy, rerolls=rerolls) if energy or rerolls else ACCEPT

    def all_out(self, state: State, seat: Seat) -> tuple[int, int]:
        """The most Energy and re-rolls that a fighter can spend now."""
        return all_out(self.edition, state.fighters[seat])

    def stances(self, state: State, seat: Seat) -> dict[str, Sequence[int]]:
        """What this fighter has still to choose, besides how much to spend."""
        stances: dict[str, Sequence[int]] = {}
        if (clash := state.clash_of(seat)) and not state.fighters[seat].has_committed:
            if (weapons := len(self.sheets[seat].weapons)) > 1:
                stances["weapon"] = range(weapons)
            if seat == clash.defender and self.comparisons.chooses_facing(clash):
                stances["facing"] = state.opponents(seat)
        return stances

    def is_long(self, pairing: Pairing) -> bool:
        return pairing.margin <= self.rulings.long_margin

    def is_broken_off(self, state: State, pairing: Pairing) -> bool:
        """Whether one of the two left it before it was decided."""
        return not (pairing.final or all(state.fighters[seat].standing for seat in pairing.seats))

    def length(self, pairing: Pairing) -> Length:
        return length_of(pairing.margin, self.rulings.dramatic)

    def interventions(self, state: State, seat: Seat) -> tuple[Option, ...]:
        options = super().interventions(state, seat)
        fighter = state.fighters[seat]
        if not fighter.standing:
            return options
        labels: Values = FreeText("A power")
        if len(fighter.modifiers) >= MAX_MODIFIERS:
            labels = tuple(modifier.name for modifier in fighter.modifiers)
        return (*options, Option.of("modifier", label=labels, value=MODIFIERS))

    def intervene(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        state, facts = self._intervened(state.with_fighter(seat, has_stirred=True), seat, choice)
        clashes, state = state.clashes, engagement.arranged(self.sides, state)
        return (state, facts) if state.clashes == clashes else self._arranged(state, facts)

    def _intervened(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        if step := self.conditioned(state, seat, choice):
            return step
        fighter = state.fighters[seat]
        if choice.action == "yield":
            return state.with_fighter(seat, fate=Fate.YIELDED), (Yielded(seat),)
        value = choice.number("value")
        if choice.action == "modifier":
            # A name that is used again replaces its modifier, and a value of 0 removes it.
            term = Term(Source.MODIFIER, value, name=choice.text("label").strip())
            kept = tuple(other for other in fighter.modifiers if other.key != term.key)
            state = state.with_fighter(seat, modifiers=(*kept, term) if value else kept)
            return state, (Modified(seat, term.label, value),)
        gauge = next(gauge for gauge in self.gauges(state, seat) if gauge.key == choice["gauge"])
        fate = fighter.fate
        if gauge.key == "health" and fighter.standing and not value:
            fate = Fate.OUT
        elif gauge.key == "health" and fate is Fate.OUT and value and not fighter.health:
            fate = Fate.STANDING
        amended = state.with_fighter(seat, None, fate=fate, **{gauge.key: value})
        return amended, (gauge.amended(seat, value),)

    def gauges(self, state: State, seat: Seat) -> tuple[Gauge, ...]:
        fighter = state.fighters[seat]
        return (
            Gauge(
                "health", "Health", fighter.health, range(MAX_POINTS + 1), self.sheets[seat].health
            ),
            Gauge("energy", "Energy", fighter.energy, range(MAX_POINTS + 1)),
            Gauge("rerolls", "Re-rolls", fighter.rerolls, range(MAX_LEVEL + 1)),
        )

    def fate(self, state: State, seat: Seat) -> Fate:
        return state.fighters[seat].fate

    def wear(self, state: State, seat: Seat) -> Wear:
        sheet, left = self.sheets[seat], state.fighters[seat]
        return sheet.with_spent(sheet.energy - left.energy, sheet.rerolls - left.rerolls).wear

    def why_not_join(self, state: State) -> str | None:
        return None

    def welcome(self, state: State, seat: Seat) -> State:
        if self.sheets[seat].defender:
            raise Refusal("A late arrival cannot be the defender. Give them a side.", "defender")
        statuses = self.powers.welcomed(state.statuses, seat)
        state = replace(state, fighters=(*state.fighters, self._fresh(seat)), statuses=statuses)
        if len(state.fighters) < len(self.sheets):
            return state
        if not any(fighter.has_committed for fighter in state.fighters):
            # No blow has been struck, so the clashes are drawn up afresh.
            state = replace(state, clashes=())
        return engagement.arranged(self.sides, state)

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        return wording.describe(self.names, self.sheets[seat], choice) + call_told(choice)

    def goal(self) -> str:
        return (
            "There are no dice: each side chooses how much Energy to burn, at +1 for every "
            f"{self.edition.energy_per_point}, and the higher total wins."
        )

    def why_not(self, state: State, seat: Seat, choice: Choice) -> str | None:
        return wording.why_not(self.names, self.edition.energy_per_point, state, seat, choice)

    def _fresh(self, seat: Seat) -> Fighter:
        return Fighter.of(self.sheets[seat], is_npc=seat in self.sides.npcs)

    def _arranged(self, state: State, facts: tuple[Fact, ...]) -> Step[State]:
        """Arrange the clashes, and tell them if they are new and nobody has still to engage."""
        state = engagement.arranged(self.sides, state)
        is_paired = engagement.next_to_engage(self.sides, state) is None
        is_new = any(not state.fighters[seat].has_committed for seat in state.fighting)
        live = tuple(filter(state.is_live, state.clashes))
        return state, (*facts, Paired(live)) if is_paired and is_new else facts

    def _compare(self, state: State, clash: Clash) -> Step[State]:
        """Work out every live pairing, and settle those that leave nobody time to answer."""
        fresh = self.comparisons.pairings(state, clash.defender)
        stirred = any(state.fighters[seat].has_stirred for seat in clash.seats)
        routed = any(p.leader == p.attacker and not self.is_long(p) for p in fresh)
        settled = routed or not stirred or not any(map(self.is_long, fresh))
        facts: list[Fact] = []
        # A condition that has ended changes a total, though nobody has stirred.
        if stirred or any(it not in clash.pairings for it in fresh):
            facts += (*self._damage_changes(state, clash), *_totals(fresh))
        fresh = tuple(replace(it, final=settled or not self.is_long(it)) for it in fresh)
        for pairing in fresh:
            facts.append(Compared(pairing, self.length(pairing)))
            if pairing.final and pairing.trailer is not None:
                state = state.with_fighter(pairing.trailer, fate=Fate.OUT)
        for seat in clash.seats:
            state = state.with_fighter(seat, has_committed=True, has_stirred=False)
        if settled:
            decisive = max(fresh, key=lambda pairing: pairing.lead(pairing.attacker))
            facts.append(Scene(decisive, self.length(decisive)))
        latest = {pairing.attacker: pairing for pairing in (*clash.pairings, *fresh)}
        pairings = tuple(latest[seat] for seat in sorted(latest))
        compared = replace(clash, pairings=pairings, is_settled=settled)
        return state.with_clash(clash, compared), tuple(facts)

    def _damage_changes(self, state: State, clash: Clash) -> Iterator[Fact]:
        """The conditions that count inside a total's Damage, and so have no term of their own."""
        for seat in (clash.defender, *state.opponents(clash.defender)) if state.statuses else ():
            for number in ("damage", "armour"):
                yield from applied(self.powers.scope, seat, self.conditions(state, seat), number)

    def _winners(self, state: State) -> tuple[Seat, ...]:
        """The side that is left alone in the field, unless all of its enemies got away."""
        for side, enemies in (self.sides.seats, self.sides.seats[::-1]):
            fates = {state.fighters[seat].fate for seat in enemies}
            beaten = Fate.STANDING not in fates and fates != {Fate.ESCAPED}
            if beaten and any(state.fighters[seat].standing for seat in side):
                return side
        return ()


def _totals(pairings: Sequence[Pairing]) -> list[Totalled]:
    if len({pairing.defence for pairing in pairings}) == 1:
        defences = [Totalled(pairings[0].defender, pairings[0].defence)]
    else:
        defences = [Totalled(p.defender, p.defence, p.attacker) for p in pairings]
    return defences + [Totalled(pairing.attacker, pairing.attack) for pairing in pairings]
