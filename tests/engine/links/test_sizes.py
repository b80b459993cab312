"""Links must fit in a chat message. Each size counts a site's address of 50 characters."""

from random import Random

import pytest

from fightcard.core import registry
from fightcard.fight.events import Picked
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.links.fights import LinkedFight, encode_linked_fight
from fightcard.table.briefing import Briefing
from fightcard.table.table import Table
from support.by_post import devices, finish_by_post
from support.play import played_out, random_move, table_of

ADDRESS = 50
DISCORD = 2_000
DUELS = [("shonen", {"wins_needed": 5}), ("shonen-classic", {"wins_needed": 5}), ("besm", {})]


def first_ten_rounds(fight):
    pairs = zip(fight.moments, fight.events, strict=False)
    return Fight(fight.header, [event for before, event in pairs if before.round <= 10])


def named(fight):
    """Its code, when every fighter is a character of the roster."""
    ids = {seat: Random(seat).randbytes(8).hex() for seat in range(len(fight.names))}
    return encode_linked_fight(LinkedFight(fight, Briefing(characters=ids)))


def longest(fights):
    return ADDRESS + max(len(named(first_ten_rounds(fight))) for fight in fights)


@pytest.mark.parametrize(("system_id", "rulings"), [*DUELS, ("facility", {})])
def test_a_duel(system_id, rulings):
    fights = (played_out(table_of(system_id, seed=n, **rulings), n).fight for n in range(40))
    assert longest(fights) <= 600


@pytest.mark.parametrize(("system_id", "rulings"), DUELS)
def test_a_sealed_duel(system_id, rulings):
    pairs = (devices(system_id, seed=n, **rulings) for n in range(5))
    fights = (finish_by_post(it, n, last_round=10)[0].fight for n, it in enumerate(pairs))
    assert longest(fights) <= 1_200


def sixty_turns_of_combo(seed, edition=None):
    party = [s.model_copy(update={"health": 300}) for s in registry.system("combo").example]
    fight = Fight(Header.new("combo", party, edition=edition))
    table, random = Table(fight, random=Random(seed)), Random(seed)
    turns = 0
    while turns < 60 or table.fight.now.to_roll:
        random_move(table, random)
        event = table.fight.now.event
        turns += isinstance(event, Picked) and "target" in event.args
    return table.fight


@pytest.mark.parametrize("seed", range(5))
def test_sixty_turns_of_five_fighters(seed):
    fight = sixty_turns_of_combo(seed)
    assert len(fight.names) == 5
    assert ADDRESS + len(named(fight)) <= 1_500


@pytest.mark.parametrize("seed", range(5))
def test_sixty_turns_with_a_new_token_and_two_new_maneuvers(seed):
    worked = registry.system("combo").editions[0].written()
    maneuvers = {key: worked["maneuvers"][key] for key in ("ignite", "detonate")}
    edition = {"name": "Draft 2", "tokens": worked["tokens"], "maneuvers": maneuvers}
    assert ADDRESS + len(named(sixty_turns_of_combo(seed, edition))) <= DISCORD
