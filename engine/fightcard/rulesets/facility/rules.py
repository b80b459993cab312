"""Facility as a state machine: attack, roll, then whatever the aftermath must ask."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache

from fightcard.core.choices import Choice, Option, Values
from fightcard.core.dice import Pool, Total
from fightcard.core.facts import NO_FACTS, ROUND_OVER, Fact, Yielded, isolated
from fightcard.core.powers.calls import call_told, with_calls
from fightcard.core.powers.rules import PoweredRuleset
from fightcard.core.powers.status import Statuses, conditions_of, total
from fightcard.core.protocol import (
    Answer,
    Choose,
    Done,
    Fate,
    Gauge,
    Offer,
    Question,
    Roll,
    Seat,
    Step,
)
from fightcard.core.wear import Wear, Wearing, check_fit, less
from fightcard.errors import Refusal
from fightcard.rulesets.facility.edition import FacilityEdition
from fightcard.rulesets.facility.play import clash, round_end
from fightcard.rulesets.facility.play.aftermath import Aftermath
from fightcard.rulesets.facility.play.facts import Ordered
from fightcard.rulesets.facility.play.state import Attack, Fighter, Phase, State
from fightcard.rulesets.facility.rulings import FacilityRulings
from fightcard.rulesets.facility.sheet import MAX_CONSTITUTION, FacilitySheet, wear_of
from fightcard.rulesets.facility.stat_names import stats_text

_DECISIONS = {
    "endure": "takes the damage",
    "pull": "pulls the blow",
    "kill": "does not hold back",
    "escape": "makes a break for it",
    "press": "presses the advantage",
}


def stats_of(attack: Choice) -> tuple[str, ...]:
    return tuple(stat for stat in (attack.text("stat"), attack.text("second")) if stat)


def average(values: Sequence[int], rulings: FacilityRulings) -> int:
    """What one stat, or two together, roll at."""
    return -(-sum(values) // len(values)) if rulings.average == "up" else sum(values) // len(values)


def _sides(sheets: Sequence[FacilitySheet]) -> tuple[Hashable, ...]:
    sides: list[Hashable] = []
    for seat, sheet in enumerate(sheets):
        if sheet.ally is not None and sheet.ally < seat:
            sides.append(sides[sheet.ally])
        else:
            sides.append(sheet.side.casefold() if sheet.side else seat)
    return tuple(sides)


def _fresh_fighter(sheet: FacilitySheet) -> Fighter:
    return Fighter(tuple(sheet.stats_left.values()), sheet.constitution_left)


@lru_cache(maxsize=256)
def _attack_options(stats: tuple[str, ...], targets: tuple[Seat, ...] | None) -> tuple[Option, ...]:
    """Cached, because a fight keeps every question that it has asked."""
    aim: dict[str, Values] = {} if targets is None else {"target": targets}
    return tuple(
        Option.of("attack", stat=(stat,), second=("", *stats[place + 1 :]), **aim)
        for place, stat in enumerate(stats)
    )


class Facility(PoweredRuleset[FacilitySheet, FacilityRulings, State], Wearing[State]):
    edition: FacilityEdition

    def set_up(self) -> None:
        check_fit(self.sheets)
        self.sides = _sides(self.sheets)
        if len(set(self.sides)) == 1:
            raise Refusal("Everyone is on the same side. A fight needs at least two.")
        self.stat_names = tuple(tuple(sheet.stats) for sheet in self.sheets)
        self.aftermath = Aftermath(self.stat_names, self.rulings, self.edition.outwit_bonus)
        self.pools = tuple(
            Pool(seat, (self.edition.die,), Total()) for seat in range(len(self.sheets))
        )

    def start(self) -> State:
        return State(tuple(map(_fresh_fighter, self.sheets)), statuses=self.opening_statuses())

    def with_statuses(self, state: State, statuses: Statuses) -> State:
        return replace(state, statuses=statuses)

    def why_not_join(self, state: State) -> str | None:
        return None if state.phase is Phase.ATTACK else "Reinforcements join between rounds."

    def welcome(self, state: State, seat: Seat) -> State:
        fighters = (*state.fighters, _fresh_fighter(self.sheets[seat]))
        return State(fighters, statuses=self.powers.welcomed(state.statuses, seat))

    def wear(self, state: State, seat: Seat) -> Wear:
        sheet, fighter = self.sheets[seat], state.fighters[seat]
        injuries = less(sheet.stats, self.stats(state, seat))
        lost = sheet.constitution - max(0, fighter.constitution)
        return wear_of(max(0, lost), injuries, dead=fighter.fate is Fate.DEAD)

    def ask(self, state: State) -> Question:
        if self._is_over(state):
            return Done(self._winners(state), tuple(fighter.fate for fighter in state.fighters))
        if state.phase is Phase.ATTACK:
            return Choose("attack", tuple(self._attack_offer(state, s) for s in self._order(state)))
        if state.phase is Phase.ROLL:
            seats = (a.seat for a in state.attacks if state.fighters[a.seat].standing)
            return Roll(tuple(self.pools[seat] for seat in seats))
        return Choose(state.phase.value, self.aftermath.offers(state))

    def apply(self, state: State, answer: Answer) -> Step[State]:
        if state.phase is Phase.ATTACK:
            attacks = tuple(self.attack(state, seat, answer[seat]) for seat in sorted(answer))
            statuses, facts = state.statuses, NO_FACTS
            if statuses:
                for it in attacks:
                    aimed = self.enemies(state, it.seat) if it.target is None else (it.target,)
                    statuses = self.powers.aiming(statuses, it.seat, aimed)
                statuses, facts = self.powers.called(statuses, answer, state.standing)
            return State(state.fighters, Phase.ROLL, attacks, statuses=statuses), facts
        if state.phase is not Phase.ROLL:
            return self.settle(*self.aftermath.settle(state, answer))
        if self.rulings.mode == "single_roll" and answer:
            return self.settle(*clash.single_roll(state, answer, self.sides))
        return self.settle(*clash.trade_blows(state, answer, self.powers))

    def interventions(self, state: State, seat: Seat) -> tuple[Option, ...]:
        options = super().interventions(state, seat)
        if self.rulings.mode == "rounds" and state.fighters[seat].standing:
            stats = ("", *self.aftermath.expendable(state, seat))
            options += (Option.of("orders", always_pull=(0, 1), last_resort=stats),)
        return options

    def intervene(self, state: State, seat: Seat, choice: Choice) -> Step[State]:
        if step := self.conditioned(state, seat, choice):
            return step
        fact: Fact
        if choice.action == "yield":
            state, fact = state.with_fighter(seat, fate=Fate.YIELDED), Yielded(seat)
        elif choice.action == "orders":
            pulls, stat = bool(choice["always_pull"]), choice.text("last_resort")
            fact = Ordered(seat, pulls, stat)
            state = state.with_fighter(seat, always_pulls=pulls, last_resort=stat)
        else:
            value, fate = choice.number("value"), state.fighters[seat].fate
            if value and fate in (Fate.OUT, Fate.DEAD):
                fate = Fate.STANDING
            elif not value and fate is Fate.STANDING:
                fate = Fate.OUT
            fact = self.gauges(state, seat)[0].amended(seat, value)
            state = state.with_fighter(seat, constitution=value, fate=fate)
        return self.settle(state, (fact,))

    def is_blow_undecided(self, state: State) -> bool:
        return state.phase in (Phase.CONSEQUENCE, Phase.PULL)

    def gauges(self, state: State, seat: Seat) -> tuple[Gauge, ...]:
        if self.rulings.mode == "single_roll":
            return ()
        value, full = state.fighters[seat].constitution, self.sheets[seat].constitution
        return (Gauge("constitution", "Constitution", value, range(MAX_CONSTITUTION + 1), full),)

    def fate(self, state: State, seat: Seat) -> Fate:
        return state.fighters[seat].fate

    def describe(self, state: State, seat: Seat, choice: Choice) -> str:
        if choice.action == "consequence":
            return f"takes a consequence on {isolated(choice.text('stat'))}"
        if choice.action != "attack":
            return _DECISIONS[choice.action]
        stats = stats_of(choice)
        text = f"uses {stats_text(stats)} {self.rating(state, seat, stats)}"
        if self.rulings.mode == "rounds" and len(self.sheets) > 2:
            text += f" against {self.names[choice.number('target')]}"
        return text + (" (forced)" if state.fighters[seat].forced else "") + call_told(choice)

    def describe_decision(self, state: State, seat: Seat, choice: Choice) -> str:
        """Describe a decision with the stat that it forces, which the log tells a line later."""
        forces = choice.action == "press" and choice["stat"]
        return self.describe(state, seat, choice) + (
            f", forcing {isolated(choice.text('stat'))}" if forces else ""
        )

    def why_not(self, state: State, seat: Seat, choice: Choice) -> str | None:
        if choice.action != "attack" or state.phase is not Phase.ATTACK:
            return None
        args, forced = dict(choice.args), state.fighters[seat].forced
        for other, name in enumerate(self.names):
            if args.get("target") == other and other not in self.enemies(state, seat):
                return f"{name} is not an enemy who is still in the fight."
        if forced and (args.get("stat"), args.get("second")) != (forced, ""):
            return f"{self.names[seat]} was outwitted and must roll {isolated(forced)} alone."
        return None

    def why_not_after_picking(self, state: State, seat: Seat, choice: Choice) -> str | None:
        """A new standing order would answer the same question, and the pick would be dropped."""
        args, fighter = dict(choice.args), state.fighters[seat]
        overrules = {
            Phase.CONSEQUENCE: args.get("last_resort") not in (None, "", fighter.last_resort),
            Phase.PULL: bool(args.get("always_pull")),
        }
        if choice.action == "orders" and overrules.get(state.phase):
            return (
                f"{self.names[seat]} has just decided that. Give the order once this round is over."
            )
        return None

    def goal(self) -> str:
        roll = f"adds a d{self.edition.die} to a stat"
        if self.rulings.mode == "single_roll":
            return f"Each fighter {roll}, once. The highest total wins."
        last = (
            "Bring the other to 0 to win"
            if len(self.sheets) == 2
            else "The last side standing wins"
        )
        harm = "the loser’s Constitution falls by the difference"
        return f"Each round everyone {roll}, and {harm}. {last}."

    def warnings(self) -> tuple[str, ...]:
        found = [doubt for sheet in self.sheets for doubt in self.edition.doubts(sheet)]
        has_blows = self.rulings.mode == "rounds"
        if (
            self.powers.exist
            and has_blows
            and not any(map(self._can_drop, range(len(self.sheets))))
        ):
            found.append("With these powers nobody can ever drop, so nobody can win.")
        return (*found, *super().warnings())

    def bonus(self, state: State, seat: Seat, call: str = "", caller: Seat | None = None) -> int:
        """All that a fighter adds to stat and die, counting a power that is about to be called:
        by `caller`, or else by them."""
        statuses = self.powers.supposing(state.statuses, seat if caller is None else caller, call)
        return state.fighters[seat].bonus + total(conditions_of(statuses, seat), "roll")

    def outwits(self, stats: Sequence[str]) -> bool:
        return self.edition.outwit_stat in stats

    def stats(self, state: State, seat: Seat) -> dict[str, int]:
        return dict(zip(self.stat_names[seat], state.fighters[seat].stats, strict=True))

    def rating(self, state: State, seat: Seat, stats: Sequence[str]) -> int:
        values = self.stats(state, seat)
        return average([values[stat] for stat in stats], self.rulings)

    def enemies(self, state: State, seat: Seat) -> tuple[Seat, ...]:
        return tuple(other for other in state.standing if self.sides[other] != self.sides[seat])

    def attack_choice(self, seat: Seat, stats: Sequence[str], target: Seat | None) -> Choice:
        """The attack that names these stats, given in any order."""
        names = self.stat_names[seat]
        if unknown := [stat for stat in stats if stat not in names]:
            raise Refusal(f"{self.names[seat]} has no stat called “{unknown[0]}”.", "stat")
        chosen = [stat for stat in names if stat in stats]
        if len(chosen) not in (1, 2):
            raise Refusal("Pick one stat, or two to average.", "stat")
        stat, second = (*chosen, "")[:2]
        if self.rulings.mode == "single_roll" or target is None:
            return Choice.of("attack", stat=stat, second=second)
        return Choice.of("attack", stat=stat, second=second, target=target)

    def attack(self, state: State, seat: Seat, pick: Choice) -> Attack:
        stats = stats_of(pick)
        target = pick.number("target") if self.rulings.mode == "rounds" else None
        return Attack(seat, target, self.rating(state, seat, stats), self.outwits(stats))

    def settle(self, state: State, facts: tuple[Fact, ...]) -> Step[State]:
        """Settle every step of the aftermath that needs no decision."""
        while state.phase not in (Phase.ATTACK, Phase.ROLL):
            if self._is_over(state) or (state.phase is Phase.OUTWIT and not state.openings):
                state, more = self.end_round(State(state.fighters, statuses=state.statuses))
                return state, (*facts, *more, ROUND_OVER)
            if self.aftermath.offers(state):
                break
            state, more = self.aftermath.settle(state, {})
            facts += more
        return state, facts

    def end_round(self, state: State) -> Step[State]:
        """What conditions and powers do once a round's blows and decisions are over."""
        facts: tuple[Fact, ...] = ()
        if not state.statuses or self._is_over(state):
            return state, facts
        if self.rulings.mode == "rounds":
            state, facts = round_end.change_health(self.powers, self.sheets, state)
        if self._is_over(state):
            return state, facts
        state, more = round_end.count_and_fire(self.powers, self.sheets, state)
        return state, facts + more

    def _can_drop(self, seat: Seat) -> bool:
        """Whether a fighter could drop, if the dice and the powers did their worst."""
        bounds, blows = self.powers.bounds, 0
        for enemy, sheet in enumerate(self.sheets):
            best = max(sheet.stats.values(), default=0) + self.edition.outwit_bonus
            margin = (
                best + bounds(enemy, "roll")[1] + self.edition.die - 1 - bounds(seat, "roll")[0]
            )
            if self.sides[enemy] != self.sides[seat] and margin > 0:
                blows += max(0, margin + bounds(enemy, "damage")[1] - bounds(seat, "armour")[0])
        return self.powers.can_fell(seat, self.sheets[seat].constitution_left, blows)

    def _order(self, state: State) -> list[Seat]:
        """Among secret picks, a forced stat is named first."""
        if self.rulings.picks == "open":
            return state.standing
        return sorted(state.standing, key=lambda seat: not state.fighters[seat].forced)

    def _attack_offer(self, state: State, seat: Seat) -> Offer:
        targets = self.enemies(state, seat) if self.rulings.mode == "rounds" else None
        forced = state.fighters[seat].forced
        options = _attack_options((forced,) if forced else self.stat_names[seat], targets)
        if state.statuses:
            options = with_calls(options, self.powers.callable(state.statuses, seat))
        if self.rulings.picks == "secret":
            return Offer(seat, options, secret=True)
        return Offer(seat, options, early_roll=self.pools[seat])

    def _is_over(self, state: State) -> bool:
        return len({self.sides[seat] for seat in state.standing}) <= 1

    def _winners(self, state: State) -> tuple[Seat, ...]:
        """The side that is left, unless all of its enemies got away."""
        left = {self.sides[seat] for seat in state.standing}
        winners = tuple(seat for seat, side in enumerate(self.sides) if side in left)
        others = [fighter for seat, fighter in enumerate(state.fighters) if seat not in winners]
        return () if all(fighter.fate is Fate.ESCAPED for fighter in others) else winners
