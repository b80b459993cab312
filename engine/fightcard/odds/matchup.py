"""The match-up file: a system, its switches, the fighters, and what each plans to pick."""

from dataclasses import dataclass
from random import Random
from typing import Any

from fightcard import files
from fightcard.errors import Refusal
from fightcard.fight import MAX_EVENTS, Fight
from fightcard.header import Header
from fightcard.models import Model, checked
from fightcard.odds import bots, sparring
from fightcard.odds.analyst import AnyAnalyst, new_analyst
from fightcard.odds.work import Work
from fightcard.table import Table

MAX_BYTES = 2**20


class _Written(Model):
    system: str
    rulings: dict[str, Any] | None = None
    fighters: list[Any]
    plans: list[dict[str, Any] | None] | None = None


@dataclass(frozen=True, slots=True)
class Matchup:
    header: Header
    analyst: AnyAnalyst


def read_matchup(data: bytes) -> Matchup:
    if len(data) > MAX_BYTES:
        raise Refusal(f"The file is too large for a match-up: the limit is {MAX_BYTES >> 20} MB.")
    return matchup_of(files.read_json(data))


def matchup_of(data: object) -> Matchup:
    if not isinstance(data, dict):
        raise Refusal("A match-up is a JSON object with a system and its fighters.")
    written = checked(_Written, data)
    header = Header.new(written.system.strip().lower(), written.fighters, written.rulings)
    plans = written.plans or []
    if len(plans) > len(header.fighters):
        raise Refusal(f"There are {len(plans)} plans for {len(header.fighters)} fighters.", "plans")
    return Matchup(header, new_analyst(header, plans))


def play(matchup: Matchup, random: Random) -> Work[Fight]:
    """The strongest bots in reach play it to its end, keeping to the plans."""
    analyst, start = matchup.analyst, matchup.analyst.rules.start()
    solver = analyst.solver(start)
    if solver and (yield from solver.outlook(start)).never == 1:
        raise Refusal("This fight never ends: as it would be played, nobody can ever win it.")
    header = matchup.header.model_copy(update={"id": random.randbytes(8).hex()})
    table = Table(Fight(header), random=random)
    table.private.bots = dict.fromkeys(range(len(header.fighters)), bots.levels(analyst, start)[-1])
    while not table.fight.ending:
        if len(table.fight.events) + len(header.fighters) > MAX_EVENTS:
            raise Refusal(
                f"This fight does not end: it was still going after {table.fight.now.round - 1:,} "
                f"rounds, and a fight can hold at most {MAX_EVENTS:,} events."
            )
        yield from sparring.move(table, analyst)
    return table.fight
