"""Fights and full storage to measure with, made by the engine itself."""

from itertools import cycle, islice
from random import Random

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.bots import bots
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.links import encode_fight, poster
from fightcard.table.table import Table
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage

ENDURING = [
    {"name": name, "stats": {"energy": 5}, "constitution": 999} for name in ("Anvil", "Boulder")
]
PARTY = ("Ash", "Bo", "Cyr", "Dee", "Eve", "Fay")
MOST_EVENTS = 300


def _played(header: Header, events: int, seed: int) -> Table:
    """A fight played to its end, or to the first round that starts after so many events."""
    random = Random(seed)
    table = Table(Fight(header), random=random)
    analyst = new_analyst(header)
    last_round = None
    while not table.fight.ending:
        now = table.fight.now
        if len(table.fight.events) >= events and now.round != last_round:
            break
        last_round = now.round
        if table.to_pick:
            offer = table.to_pick[0]
            choice = finish(bots.choose(analyst, bots.SENSIBLE, now.state, offer, random))
            table.pick(offer.seat, choice)
        else:
            table.roll()
    return table


def long_fight(events: int) -> Table:
    """A Facility duel that is still far from over."""
    return _played(Header.new("facility", ENDURING), events, seed=1)


def party_fight(events: int) -> Table:
    """Six heroes of Combo against a boss whose numbers are hidden, still far from over."""
    *_, hero, _, boss = registry.system("combo").example
    sheets = [*((hero, name) for name in PARTY), (boss, "Boss")]
    fighters = [sheet.model_copy(update={"name": name, "health": 9_999}) for sheet, name in sheets]
    table = _played(Header.new("combo", fighters), events, seed=1)
    table.show([len(PARTY)], "word")
    return table


def link_route(events: int) -> str:
    return f"#/f/{encode_fight(long_fight(events).fight)}"


def first_link_route() -> str:
    """A few rounds of the Shonen example, as the app would send them."""
    example = registry.system("shonen").example
    fight = _played(Header.new("shonen", example), events=8, seed=1).fight
    return poster.attach(f"#/f/{encode_fight(fight)}", poster.of_fight(fight))


def stored(table: Table) -> tuple[str, dict[str, str]]:
    """A fight's route, and the storage that holds it."""
    storage = MemoryStorage()
    return f"#/fight/{Repository(storage).add_table(table)}", storage.texts


def full_storage(characters: int, fights: int) -> dict[str, str]:
    storage = MemoryStorage()
    repository = Repository(storage)
    systems = [registry.system(system_id) for system_id in registry.listings()]
    for number, system in enumerate(islice(cycle(systems), characters)):
        sheet = system.example[0].model_copy(update={"name": f"Character {number}"})
        repository.save_character(system.id, sheet)
    for seed, system in enumerate(islice(cycle(systems), fights)):
        repository.add_table(_played(Header.new(system.id, system.example), MOST_EVENTS, seed))
    return storage.texts
