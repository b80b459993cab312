"""One test of what every ruleset owes the generic code, under every switch and edition."""

from random import Random

import pytest
from pydantic import TypeAdapter

from fightcard import decode_fight, encode_fight
from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.bots import sparring
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.switches import switches
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.fight.events import Event, Picked, Rolled
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.formats.records.fight_data import table_data
from fightcard.table.private import Private
from fightcard.table.table import Table
from fightcard.text.transcript import lines
from support.legality import is_legal, near_misses
from support.line_ups import random_header, random_line_up, random_rulings
from support.play import intervene_at_random, random_choice, random_move, table_of
from support.powers import random_powered_header

LOG = TypeAdapter(list[Event])
EVERY_SETTING = [
    pytest.param(system_id, switch.key, value, id=f"{system_id}-{switch.key}-{value}")
    for system_id in registry.listings()
    for switch in switches(registry.system(system_id).rulings)
    for value, _ in switch.settings
]


def reloaded(table):
    header = Header.model_validate_json(table.fight.header.model_dump_json())
    events = LOG.validate_json(LOG.dump_json(list(table.fight.events)))
    private = Private.read(table_data(table)["private"], table.fight)
    return Table(Fight(header, events), private, table.random)


def is_taken(fight, offer, choice):
    try:
        fight.referee.after(fight.now, Picked.of(offer.seat, choice))
    except Refusal:
        return False
    return True


def assert_offers_are_exact(fight, random):
    now, referee = fight.now, fight.referee
    for offer in now.to_pick:
        for option in offer.options:
            choice = random_choice([option], random)
            assert is_legal(fight, offer.seat, choice), choice
            referee.after(now, Picked.of(offer.seat, choice))
        for other in near_misses(fight, offer.seat, random_choice(offer.options, random), random):
            assert is_taken(fight, offer, other) == is_legal(fight, offer.seat, other), other
    for seat in set(range(len(fight.names) + 1)) - set(now.movers):
        for event in (Picked.of(seat, Choice("pass")), Rolled(seat=seat, faces=(1,))):
            with pytest.raises(Refusal):
                referee.after(now, event)


def play_at_random(table, random):
    for _ in range(30):
        fight = table.fight
        if fight.ending:
            assert len(fight.ending.fates) == len(fight.names)
            break
        assert table.movers
        hash(fight.now.state)
        assert_offers_are_exact(fight, random)
        if random.random() < 0.1:
            intervene_at_random(table, random)
        else:
            random_move(table, random)
        if not table.private.picks.held and random.random() < 0.2:
            now = fight.now
            table.undo()
            table.redo()
            assert fight.now == now
        again = reloaded(table)
        assert (again.fight.now, again.private) == (fight.now, table.private)
        table = again
    assert all(line.text for line in lines(table.fight))
    return table.fight


@pytest.mark.parametrize(("system_id", "key", "value"), EVERY_SETTING)
def test_random_play(system_id, key, value):
    for seed in range(4):
        random = Random(f"{system_id} {key} {value} {seed}")
        rulings = random_rulings(system_id, random) | {key: value}
        table = table_of(system_id, random_line_up(system_id, rulings, random), seed, **rulings)
        play_at_random(table, random)


@pytest.mark.parametrize("system_id", registry.listings())
@pytest.mark.parametrize("seed", range(12))
def test_random_play_and_links_under_a_random_edition(system_id, seed):
    random = Random(f"{system_id} {seed}")
    fight = play_at_random(Table(Fight(random_header(system_id, random)), random=random), random)
    again = decode_fight(encode_fight(fight))
    assert (again.header, again.events, again.now) == (fight.header, fight.events, fight.now)


@pytest.mark.parametrize("system_id", registry.listings())
@pytest.mark.parametrize("seed", range(6))
def test_bots_make_legal_moves_under_a_random_edition(system_id, seed):
    random = Random(f"bots {system_id} {seed}")
    assert_bots_move(Table(Fight(random_header(system_id, random)), random=random))


def assert_bots_move(table):
    table.private.seating.bots = dict.fromkeys(range(len(table.fight.names)), "sensible")
    analyst, moves = new_analyst(table.fight.header), 0
    while moves < 40 and sparring.is_due(table):
        finish(sparring.move(table, analyst))
        moves += 1
    assert moves == 40 or table.fight.ending


@pytest.mark.parametrize("system_id", registry.listings())
@pytest.mark.parametrize("seed", range(8))
def test_random_play_links_and_bots_under_random_powers(system_id, seed):
    random = Random(f"powers {system_id} {seed}")
    header = random_powered_header(system_id, random)
    fight = play_at_random(Table(Fight(header), random=random), random)
    again = decode_fight(encode_fight(fight))
    assert (again.header, again.events, again.now) == (fight.header, fight.events, fight.now)
    assert_bots_move(Table(Fight(header), random=random))
