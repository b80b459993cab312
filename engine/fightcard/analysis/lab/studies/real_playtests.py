"""What happened in fights that were really played, and in the same line-ups between bots."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.lab.bench import bench_of
from fightcard.analysis.simulation import Estimate, simulate
from fightcard.core.choices import Choice
from fightcard.core.facts import ROUND_OVER, isolated
from fightcard.core.powers.calls import call_of, without_call
from fightcard.core.protocol import Answer, AnyRuleset, Choose, Seat
from fightcard.core.work import Work, portion
from fightcard.fight.events import Picked, Revealed
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header

SMALL_SAMPLE = 30
"""With fewer fights than this, a share of wins can be out by 17 points or more."""
MOST_LINE_UPS = 12
"""How many line-ups are simulated, the commonest first."""
_FIGHTS_EACH = 200
_MOVES_IN_ALL = 60_000
_MOST_OPENING_PICKS = 2_000


@dataclass
class Tally:
    """Sums over some fights. Simulated ones are weighted, and so are not whole numbers."""

    fights: float = 0
    rounds: float = 0
    fought: Counter[str] = field(default_factory=Counter)
    won: Counter[str] = field(default_factory=Counter)
    """The wins of each fighter, by name."""
    turns: float = 0
    picked: Counter[str] = field(default_factory=Counter)
    """The turns in which each Style, stat, maneuver or power was chosen."""

    @property
    def mean_rounds(self) -> float | None:
        return self.rounds / self.fights if self.fights else None

    @property
    def is_small(self) -> bool:
        return 0 < self.fights < SMALL_SAMPLE

    @property
    def margin(self) -> float:
        """How far an even match's share of wins may be out, 19 times in 20."""
        return Estimate(self.fights / 2, round(self.fights)).interval[1] - 0.5

    def win_share(self, name: str) -> float | None:
        return self.won[name] / self.fought[name] if self.fought[name] else None

    def pick_share(self, name: str) -> float | None:
        return self.picked[name] / self.turns if self.turns else None

    def add_fight(self, names: Sequence[str], winners: Sequence[Seat], rounds: int) -> None:
        self.fights += 1
        self.rounds += rounds
        self.fought.update(names)
        self.won.update(names[seat] for seat in winners)

    def add_pick(self, system_id: str, rules: AnyRuleset, choice: Choice) -> None:
        if names := _pick_names(system_id, rules, choice):
            self.turns += 1
            self.picked.update(names)

    def add(self, other: "Tally", weight: float) -> None:
        self.fights += other.fights * weight
        self.rounds += other.rounds * weight
        self.turns += other.turns * weight
        pairs = ((self.fought, other.fought), (self.won, other.won), (self.picked, other.picked))
        for ours, theirs in pairs:
            ours.update({name: count * weight for name, count in theirs.items()})


@dataclass
class Playtests:
    """The finished fights under one version of an edition."""

    people: Tally = field(default_factory=Tally)
    bots: Tally = field(default_factory=Tally)
    """The fights in which a bot played anyone."""
    line_ups: list[Header] = field(default_factory=list)
    """The line-ups of the people's fights, or of the bots' while there are no others."""
    on_offer: set[str] = field(default_factory=set)
    """What could be picked as they began, so that an option that nobody took is seen."""

    def add(self, fight: Fight, *, has_bots: bool) -> None:
        assert fight.ending
        tally, system_id = self.bots if has_bots else self.people, fight.header.system
        if not has_bots and not self.people.fights:
            self.line_ups.clear()
        if not (has_bots and self.people.fights):
            self.line_ups.append(fight.line_up)
        rounds = sum(fact is ROUND_OVER for moment in fight.moments for fact in moment.facts)
        tally.add_fight(fight.names, fight.ending.winners, rounds)
        for event in fight.events:
            if isinstance(event, Picked | Revealed):
                tally.add_pick(system_id, fight.rules, event.choice)
        for choice in _opening_picks(fight):
            self.on_offer.update(_pick_names(system_id, fight.rules, choice))


def simulated(line_ups: Sequence[Header]) -> Work[Tally]:
    """Sensible bots in the same line-ups, each counting as often as it was really played."""
    by_key = {it.model_dump_json(exclude={"id"}): it for it in line_ups}
    times = Counter(it.model_dump_json(exclude={"id"}) for it in line_ups)
    commonest, total = times.most_common(MOST_LINE_UPS), Tally()
    for place, (key, count) in enumerate(commonest):
        work = _between_bots(by_key[key], _MOVES_IN_ALL // len(commonest))
        tally = yield from portion(work, place / len(commonest), (place + 1) / len(commonest))
        total.add(tally, count / (tally.fights or 1))
    return total


def _between_bots(header: Header, moves: int) -> Work[Tally]:
    analyst, tally = new_analyst(header), Tally()

    def watch(state: Hashable, answer: Answer, facts: object) -> None:
        for choice in answer.values():
            if isinstance(choice, Choice):
                tally.add_pick(header.system, analyst.rules, choice)

    fights = _FIGHTS_EACH if analyst.has_dice else 1
    for bout in (yield from simulate(analyst, fights=fights, moves=moves, watch=watch)):
        if bout.ending:
            tally.add_fight([it.name for it in header.fighters], bout.winners, bout.rounds)
    return tally


def _pick_names(system_id: str, rules: AnyRuleset, choice: Choice) -> list[str]:
    names = list(bench_of(system_id).pick_names(rules, without_call(choice)))
    return [*names, f"Calling {isolated(power)}"] if (power := call_of(choice)) else names


def _opening_picks(fight: Fight) -> Iterable[Choice]:
    question = fight.moments[0].question
    offers = question.offers[:2] if isinstance(question, Choose) else ()
    return (it for offer in offers for it in islice(offer.choices(), _MOST_OPENING_PICKS))
