"""The match-up file: a system, its switches, the fighters, and what each plans to pick."""

from dataclasses import dataclass
from random import Random
from typing import Any

from fightcard.analysis.analyst import AnyAnalyst
from fightcard.analysis.analysts import analyst_class, new_analyst
from fightcard.analysis.bots import bots, sparring
from fightcard.core.models import Model, checked
from fightcard.core.protocol import Gauge
from fightcard.core.typed.lenient import with_plain_keys
from fightcard.core.work import Work
from fightcard.errors import Refusal
from fightcard.fight.fight import MAX_EVENTS, Fight
from fightcard.fight.header import Header
from fightcard.formats import files
from fightcard.formats.edition_files import rules_in
from fightcard.table.table import Table

MAX_BYTES = 2**20
_LONG_FIGHT = 100
"""If this many rounds change no gauge, it is worth asking the solver whether an end is coming."""


class _Written(Model):
    system: str
    edition: dict[str, object] | None = None
    rulings: dict[str, object] | None = None
    fighters: list[Any]
    plans: list[dict[str, object] | None] | None = None


@dataclass(frozen=True, slots=True)
class Matchup:
    header: Header
    analyst: AnyAnalyst


def read_matchup(data: bytes | str) -> Matchup:
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file is too large for a match-up: the limit is {MAX_BYTES >> 20} MB.")
    return matchup_of(files.read_json(data))


def matchup_of(data: object) -> Matchup:
    if not isinstance(data, dict):
        raise Refusal("A match-up is a JSON object with a system and its fighters.")
    written = checked(_Written, data)
    system = files.system_named(written.system)
    edition = written.edition and rules_in(written.edition, system)
    header = Header.new(system.id, written.fighters, written.rulings, edition)
    plans = [plan and _tidied(plan) for plan in written.plans or []]
    if len(plans) > len(header.fighters):
        raise Refusal(f"There are {len(plans)} plans for {len(header.fighters)} fighters.", "plans")
    sheets = list(header.fighters)
    for seat, plan in enumerate(plans):
        sheets[seat] = analyst_class(header.system).sheet_for(header, seat, plan or {})
    header = header.varied(sheets)
    return Matchup(header, new_analyst(header, plans))


def _tidied(plan: dict[str, object]) -> dict[str, object]:
    """A plan with its keys' case and stray spaces tidied, for its system to check."""
    fields = with_plain_keys(plan)
    return {key: it.strip() if isinstance(it, str) else it for key, it in fields.items()}


def play(matchup: Matchup, random: Random) -> Work[Fight]:
    """The strongest bots in reach play it to its end, keeping to the plans."""
    analyst = matchup.analyst
    header = matchup.header.model_copy(update={"id": random.randbytes(8).hex()})
    fight, seats = Fight(header), range(len(header.fighters))
    table = Table(fight, random=random)
    table.hand_to_bot(seats, bots.levels(analyst, fight.now.state)[-1])
    next_look, last_seen = _LONG_FIGHT, _gauges(fight)
    while not fight.ending:
        is_stuck = False
        if fight.now.round > next_look:
            is_stuck = _gauges(fight) == last_seen
            next_look, last_seen = fight.now.round + _LONG_FIGHT, _gauges(fight)
        if is_stuck and (solver := analyst.solver(fight.now.state)):
            outlook = yield from solver.outlook(fight.now.state)
            if outlook.never == 1:
                raise Refusal("This fight never ends: as it is played, nobody can ever win it.")
            if outlook.is_stand_off:
                table.hand_to_bot(seats, bots.SENSIBLE)
        if len(fight.events) + len(seats) > MAX_EVENTS:
            raise Refusal(
                f"This fight does not end within the {MAX_EVENTS:,} events that a fight can hold: "
                f"it was still going after {fight.now.round - 1:,} rounds."
            )
        yield from sparring.move(table, analyst)
        yield len(fight.events) / MAX_EVENTS
    return fight


def _gauges(fight: Fight) -> list[tuple[Gauge, ...]]:
    return [fight.rules.gauges(fight.now.state, seat) for seat in range(len(fight.names))]
