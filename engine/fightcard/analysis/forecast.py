"""How a whole fight goes: exactly where that is in reach, and otherwise by simulation."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from fightcard.analysis.analyst import AnyAnalyst
from fightcard.analysis.chance import percent
from fightcard.analysis.report import Report
from fightcard.analysis.simulation import FIGHTS, MOVES, Bout, Estimate, estimate, simulate
from fightcard.analysis.solver.game import Outlook
from fightcard.core.facts import Names, listed
from fightcard.core.protocol import Seat
from fightcard.core.work import Work


@dataclass(frozen=True, slots=True)
class Share:
    """One way for the fight to go."""

    label: str
    chance: float
    seats: tuple[Seat, ...] = ()
    """The winners, if there are any."""
    interval: tuple[float, float] | None = None
    """Where the true chance lies, 19 times in 20. An exact chance has none."""
    is_endless: bool = False
    """Whether this is the share of fights that never end, or were given up."""

    @property
    def key(self) -> str:
        if not self.seats:
            return "endless" if self.is_endless else "draw"
        return "first" if 0 in self.seats else "+".join(map(str, self.seats))

    @property
    def text(self) -> str:
        """A sample never reads as certain, nor as beyond a bound that its interval crosses."""
        if self.interval is None:
            return percent(self.chance)
        if self.chance in (0, 1):
            return f"≈{self.chance:.0%}"
        low, high = self.interval
        is_extreme = low > 0.99 or high < 0.01
        return percent(self.chance if is_extreme else min(max(self.chance, 0.01), 0.99), 0)

    @property
    def range_text(self) -> str:
        if self.interval is None:
            return ""
        return " to ".join(percent(end, 0) for end in self.interval)


@dataclass(frozen=True, slots=True)
class Forecast:
    outlook: Outlook
    shares: tuple[Share, ...]
    """The ways for the fight to go, the first seat's side first. Their chances add up to 1."""
    tallied: Share | None
    assumption: str
    fights: int = 0
    """How many were simulated: none, if this is exact."""

    @property
    def rounds(self) -> float | None:
        return None if self.warning else self.outlook.rounds

    @property
    def warning(self) -> str:
        if self.outlook.is_stand_off and not self.fights:
            return "This is a stand-off: played like this, the fight all but never ends."
        if not self.outlook.never:
            return ""
        if self.fights:
            return "Some simulated fights were given up unfinished: this fight may never end."
        if self.outlook.never == 1:
            return "This fight never ends."
        return "This fight may never end."

    def figures(self) -> dict[str, object]:
        outlook = self.outlook
        fight: dict[str, object] = {
            "win": outlook.win,
            "loss": outlook.loss,
            "draw": outlook.draw,
            "never_ends": outlook.never,
            "rounds": self.rounds,
        }
        if self.fights:
            fight |= {"interval": self.shares[0].interval, "simulated_fights": self.fights}
        return fight

    def as_report(self) -> Report:
        lines = [share_line(share) for share in self.shares]
        if self.rounds is not None:
            lines.append(f"Mean length: {self.rounds:.1f} rounds")
        figures: dict[str, object] = {"fight": self.figures()}
        if self.warning:
            lines.append(self.warning)
            figures["warning"] = self.warning
        return Report(figures, tuple(lines), self.assumption, exact=not self.fights)


def share_line(share: Share) -> str:
    spread = f" ({share.range_text})" if share.range_text else ""
    return f"{share.label}: {share.text}{spread}"


def forecast(
    analyst: AnyAnalyst, state: Hashable = None, *, fights: int = FIGHTS, moves: int = MOVES
) -> Work[Forecast]:
    """The odds from a state, or from the start. `fights` and `moves` limit a simulation."""
    state = analyst.rules.start() if state is None else state
    if solver := analyst.solver(state):
        return _exact(analyst, (yield from solver.outlook(state)))
    bouts = yield from simulate(analyst, state, fights=fights, moves=moves)
    return sampled(analyst, bouts)


def _exact(analyst: AnyAnalyst, outlook: Outlook) -> Forecast:
    names = analyst.rules.names
    shares = [Share(_wins((seat,), names), outlook[seat], (seat,)) for seat in (0, 1)]
    rest = Share("No winner", outlook.draw), Share("Never ends", outlook.never, is_endless=True)
    shares += [share for share in rest if share.chance]
    aim = ", counting no winner as half a win" if outlook.draw or outlook.never else ""
    assumption = f"Exact, if {_manner(analyst, 'play their best')}{aim}. {analyst.caveat}".rstrip()
    tallied = Share(analyst.tally.label, outlook.tallied) if analyst.tally else None
    return Forecast(outlook, tuple(shares), tallied, assumption)


def sampled(analyst: AnyAnalyst, bouts: Sequence[Bout]) -> Forecast:
    """Sum up bouts between sensible bots."""
    names = analyst.rules.names
    sides = sorted({bout.winners for bout in bouts if bout.winners})
    first = next((side for side in sides if 0 in side), (0,))
    win = estimate(0 in bout.winners for bout in bouts)
    loss = estimate(bool(bout.winners) and 0 not in bout.winners for bout in bouts)
    draw = estimate(bool(bout.ending) and not bout.winners for bout in bouts)
    never = estimate(not bout.ending for bout in bouts)
    tally = analyst.tally
    counted = estimate(tally is not None and tally.counts(bout.facts) for bout in bouts)

    label = _wins(first, names) if win.hits or len(names) == 2 else f"{names[0]}’s side wins"
    shares = [_share(label, win, first)]
    for side in sides:
        if 0 not in side:
            won = estimate(bout.winners == side for bout in bouts)
            shares.append(_share(_wins(side, names), won, side))
    rest = _share("No winner", draw), replace(_share("Unfinished", never), is_endless=True)
    shares += [share for share in rest if share.chance]

    rounds = sum(bout.rounds for bout in bouts) / len(bouts)
    outlook = Outlook(win.chance, loss.chance, draw.chance, never.chance, rounds, counted.chance)
    assumption = (
        f"Simulated, as it is too large to work out exactly: {len(bouts):,} seeded fights in which "
        f"{_manner(analyst, 'play like the sensible bot')}. Ranges are 95% intervals. "
        f"{analyst.caveat}"
    ).rstrip()
    tallied = _share(tally.label, counted) if tally else None
    return Forecast(outlook, tuple(shares), tallied, assumption, len(bouts))


def _share(label: str, seen: Estimate, seats: tuple[Seat, ...] = ()) -> Share:
    return Share(label, seen.chance, seats, seen.interval)


def _wins(side: Sequence[Seat], names: Names) -> str:
    return f"{listed([names[seat] for seat in side])} {'wins' if len(side) == 1 else 'win'}"


def _manner(analyst: AnyAnalyst, plays: str) -> str:
    names = analyst.rules.names
    everyone = "both" if len(names) == 2 else "all"
    if not analyst.plans:
        return f"{everyone} {plays}"
    if len(analyst.plans) == len(names):
        return f"{everyone} keep to their plans, and {plays} where a plan is silent"
    planners = listed([names[seat] for seat in analyst.plans])
    keep = "keeps" if len(analyst.plans) == 1 else "keep"
    return f"{planners} {keep} to plan, and otherwise {everyone} {plays}"


def simulated_report(analyst: AnyAnalyst) -> Work[Report]:
    """The whole fight from its start, for a system with no exact answer."""
    return sampled(analyst, (yield from simulate(analyst))).as_report()
