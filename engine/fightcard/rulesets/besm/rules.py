"""Diceless BESM as a state machine: one exchange, and more while the combat is long."""

from collections.abc import Sequence
from dataclasses import replace

from fightcard.core.choices import Choice, FreeText, Option, Values
from fightcard.core.facts import ROUND_OVER, Escaped, Fact, Yielded, isolated, listed
from fightcard.core.protocol import (
    Answer,
    Choose,
    Done,
    Fate,
    Gauge,
    Offer,
    Question,
    Ruleset,
    Seat,
    Step,
)
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.facts import Compared, DragsOn, Modified, Scene, Totalled
from fightcard.rulesets.besm.lengths import Length, length_of
from fightcard.rulesets.besm.line_up import LineUp
from fightcard.rulesets.besm.rulings import BesmRulings
from fightcard.rulesets.besm.sheet import MAX_LEVEL, MAX_POINTS, BesmSheet
from fightcard.rulesets.besm.state import Fighter, Pairing, Source, State, Term
from fightcard.rulesets.besm.totals import all_out, burnable

MODIFIERS = range(-MAX_LEVEL, MAX_LEVEL + 1)
MAX_MODIFIERS = 20
ACCEPT = Choice("accept")
FLEE = Choice("flee")


class Besm(Ruleset[BesmSheet, BesmRulings, State]):
    edition: BesmEdition

    def set_up(self) -> None:
        self.line_up = LineUp(self.sheets, self.rulings, self.edition)

    def start(self) -> State:
        return State(tuple(Fighter.of(sheet) for sheet in self.sheets))

    def ask(self, state: State) -> Question:
        if self._is_over(state):
            return Done(self._winners(state), tuple(fighter.fate for fighter in state.fighters))
        standing = (seat for seat, fighter in enumerate(state.fighters) if fighter.standing)
        offers = tuple(self.offer(state, seat) for seat in standing)
        return Choose("long_combat" if state.pairings else "opening", offers)

    def apply(self, state: State, answer: Answer) -> Step[State]:
        facts: tuple[Fact, ...] = tuple(Escaped(s) for s in sorted(answer) if answer[s] == FLEE)
        for seat, choice in answer.items():
            state = self.after_pick(state, seat, choice)
        if not self._is_over(state):
            state, compared = self._compare(state)
            facts += compared
        return state, (*facts, ROUND_OVER)

    def offer(self, state: State, seat: Seat) -> Offer:
        fighter = state.fighters[seat]
        energy, rerolls = burnable(self.edition, fighter.energy), range(fighter.rerolls + 1)
        if state.pairings:
            burns = (
                Option.of("burn", energy=energy[1:], rerolls=rerolls),
                Option.of("burn", energy=(0,), rerolls=rerolls[1:]),
            )
            possible = (burn for burn in burns if all(values for _, values in burn.params))
            options = (Option("accept"), *possible, Option("flee"))
        else:
            stances = self.stances(state, seat)
            options = (Option.of("commit", energy=energy, rerolls=rerolls, **stances),)
        # With no GM to go first, whoever spoke last would have the edge, so all pick in secret.
        secret = seat in self.line_up.npcs or not self.line_up.npcs
        return Offer(seat, options, secret=secret, stage=0 if secret else 1)

    def after_pick(self, state: State, seat: Seat, choice: Choice) -> State:
        """What one legal pick does, before any totals are compared."""
        if choice == ACCEPT:
            return state
        state = replace(state, stirred=True)
        if choice == FLEE:
            return state.with_fighter(seat, fate=Fate.ESCAPED)
        args = dict(choice.args)
        if "facing" in args:
            state = replace(state, facing=choice.number("facing"))
        fighter = state.fighters[seat].spending(choice.number("energy"), choice.number("rerolls"))
        return state.with_fighter(seat, fighter, weapon=args.get("weapon", fighter.weapon))

    def spend(self, state: State, energy: int, rerolls: int, **stance: int) -> Choice:
        """The pick that spends this much now. A `weapon` and a `facing` belong to the opening."""
        if not state.pairings:
            return Choice.of("commit", energy=energy, rerolls=rerolls, **stance)
        return Choice.of("burn", energy=energy, rerolls=rerolls) if energy or rerolls else ACCEPT

    def all_out(self, state: State, seat: Seat) -> tuple[int, int]:
        """The most Energy and re-rolls that a fighter can spend now."""
        return all_out(self.edition, state.fighters[seat])

    def stances(self, state: State, seat: Seat) -> dict[str, Sequence[int]]:
        """What this fighter has still to choose, besides how much to spend."""
        stances: dict[str, Sequence[int]] = {}
        if not state.pairings:
            if (weapons := len(self.sheets[seat].weapons)) > 1:
                stances["weapon"] = range(weapons)
            if seat == self.line_up.defender and self.line_up.chooses_facing:
                stances["facing"] = self.line_up.standing_attackers(state)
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
        state, fighter = replace(state, stirred=True), state.fighters[seat]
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
            Gauge("health", "Health", fighter.health, range(MAX_POINTS + 1)),
            Gauge("energy", "Energy", fighter.energy, range(MAX_POINTS + 1)),
            Gauge("rerolls", "Re-rolls", fighter.rerolls, range(MAX_LEVEL + 1)),
        )

    def fate(self, state: State, seat: Seat) -> Fate:
        return state.fighters[seat].fate

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        if choice in (ACCEPT, FLEE):
            return "accepts how it stands" if choice == ACCEPT else "flees"
        args, parts = dict(choice.args), []
        energy, rerolls = choice.number("energy"), choice.number("rerolls")
        if "facing" in args:
            parts.append(f"faces {self.names[choice.number('facing')]}")
        if "weapon" in args:
            parts.append(
                f"uses {isolated(self.sheets[seat].weapons[choice.number('weapon')].name)}"
            )
        if choice.action == "commit":
            parts.append(f"burns {energy or 'no'} Energy")
        elif energy:
            parts.append(f"burns {energy} more Energy")
        if rerolls:
            parts.append(f"applies {count_rerolls(rerolls)}")
        return listed(parts)

    def goal(self) -> str:
        return (
            "There are no dice: each side chooses how much Energy to burn, at +1 for every "
            f"{self.edition.energy_per_point}, and the higher total wins."
        )

    def why_not(self, state: State, seat: Seat, choice: Choice) -> str | None:
        name, fighter, args = self.names[seat], state.fighters[seat], dict(choice.args)
        if choice.action == "flee" and not state.pairings:
            return "Only a long combat leaves time to flee."
        if choice.action == "modifier" and not fighter.standing:
            return f"{name} is no longer in the fight."
        if choice.action == "modifier" and len(fighter.modifiers) >= MAX_MODIFIERS:
            return f"A fighter can have at most {MAX_MODIFIERS} modifiers."
        energy, rerolls, facing = args.get("energy"), args.get("rerolls"), args.get("facing")
        if isinstance(energy, int) and energy > fighter.energy:
            return f"{name} has {fighter.energy} Energy left and cannot burn {energy}."
        step = self.edition.energy_per_point
        if isinstance(energy, int) and energy > 0 and energy % step:
            return f"Energy is burned {step} at a time, so {energy} will not do."
        if isinstance(rerolls, int) and rerolls > fighter.rerolls:
            return f"{name} has {count_rerolls(fighter.rerolls)} left and cannot apply {rerolls}."
        for other in self.line_up.attackers:
            if facing == other and not state.fighters[other].standing:
                return f"{self.names[other]} is no longer in the fight."
        return None

    def _compare(self, state: State) -> Step[State]:
        """Work out every live pairing, and settle those that leave nobody time to answer."""
        fresh = self.line_up.pairings(state)
        routed = any(p.leader == p.attacker and not self.is_long(p) for p in fresh)
        settled = routed or not state.stirred or not any(map(self.is_long, fresh))
        facts: list[Fact] = list(self._totals(fresh) if state.stirred else ())
        fresh = tuple(replace(it, final=settled or not self.is_long(it)) for it in fresh)
        for pairing in fresh:
            facts.append(Compared(pairing, self.length(pairing)))
            if pairing.final and pairing.trailer is not None:
                state = state.with_fighter(pairing.trailer, fate=Fate.OUT)
        latest = {pairing.attacker: pairing for pairing in (*state.pairings, *fresh)}
        pairings = tuple(latest[seat] for seat in sorted(latest))
        state = replace(state, pairings=pairings, stirred=False, settled=settled)
        decisive = max(fresh, key=lambda pairing: pairing.lead(pairing.attacker))
        return state, (*facts, Scene(decisive, self.length(decisive)) if settled else DragsOn())

    def _totals(self, pairings: Sequence[Pairing]) -> list[Totalled]:
        defender = self.line_up.defender
        if len({pairing.defence for pairing in pairings}) == 1:
            defences = [Totalled(defender, pairings[0].defence)]
        else:
            defences = [Totalled(defender, p.defence, p.attacker) for p in pairings]
        return defences + [Totalled(pairing.attacker, pairing.attack) for pairing in pairings]

    def _is_over(self, state: State) -> bool:
        defending = state.fighters[self.line_up.defender].standing
        return state.settled or not defending or not self.line_up.standing_attackers(state)

    def _winners(self, state: State) -> tuple[Seat, ...]:
        """The side that is left alone in the field, unless all of its enemies got away."""
        sides = ((self.line_up.defender,), self.line_up.attackers)
        for side, enemies in (sides, sides[::-1]):
            fates = {state.fighters[seat].fate for seat in enemies}
            beaten = Fate.STANDING not in fates and fates != {Fate.ESCAPED}
            if beaten and any(state.fighters[seat].standing for seat in side):
                return side
        return ()


def count_rerolls(rerolls: int) -> str:
    return "1 re-roll" if rerolls == 1 else f"{rerolls or 'no'} re-rolls"
