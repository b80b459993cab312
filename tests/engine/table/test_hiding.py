"""The one filter for what is hidden, under random play of every system."""

from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.rulesets.combo.play.facts import Judged
from fightcard.table.players.log import seen_lines
from fightcard.table.players.sight import masking_of
from fightcard.table.players.view import players_view
from support.facts import facts, gist
from support.hiding import SECRET_NAME, SECRET_NUMBERS, table_with_secrets
from support.play import random_move, table_of
from support.powers import put_on

HERO = registry.system("combo").example[0]
CONSTRUCT = {"name": "Construct", "challenge": 1}


def names_seen(table):
    return [card.name for card in players_view(table, [0] * 24).cards]


@pytest.mark.parametrize("system_id", registry.listings())
def test_no_hidden_name_or_number_is_told(system_id):
    table, random, told = table_with_secrets(system_id), Random(1), set()
    for _ in range(60):
        if table.fight.ending:
            break
        random_move(table, random)
        told.add(players_view(table, range(24)).model_dump_json())
    assert not [it for it in (SECRET_NAME, *SECRET_NUMBERS) if it in "".join(told)]
    assert {"pick", "fact"} <= {line.kind for line in seen_lines(table, 200)}


def test_players_read_what_their_blow_did_to_a_masked_foe():
    table = table_of("combo", [HERO, CONSTRUCT | {"health": 777}, CONSTRUCT | {"name": "Spy"}])
    table.show([1], "word")
    table.show([2], "nothing")
    table.intervene(1, Choice.of("amend", gauge="torment", value=1))
    table.pick(0, Choice.of("mockery", target=1))
    while table.to_roll:
        table.enter_dice({0: " ".join(map(str, table.to_roll[0].dice))})
    told = seen_lines(table, 20)
    assert [line.kind for line in told[:3]] == ["pick", "roll", "fact"]
    assert {line.number for line in told} == {0}
    assert not any("77" in line.text for line in told)
    (judged,) = facts(table, Judged)
    assert not any(f"{judged.successes} {judged.needed}" in gist(line.text) for line in told)


def test_an_arrival_is_not_numbered_after_a_hidden_namesake():
    table = table_of("combo", [HERO, CONSTRUCT])
    table.show([1], "nothing")
    table.show(table.join([CONSTRUCT]), "word")
    assert names_seen(table) == ["Bard", "Construct"]
    table.show(table.join([CONSTRUCT]), "word")
    assert names_seen(table) == ["Bard", "Construct", "Construct 2"]
    table.show([1], "word")
    assert names_seen(table) == list(table.fight.names)


def test_a_hidden_arrival_renames_nobody():
    table = table_of("combo", [HERO, CONSTRUCT])
    table.show(table.join([CONSTRUCT]), "numbers")
    before = names_seen(table)
    table.show(table.join([CONSTRUCT]), "nothing")
    assert names_seen(table) == before
    assert masking_of(table).sight.seats == (0, 1, 2)


def test_conditions_show_by_name_unless_they_are_a_masked_fighters_own_power():
    table = table_with_secrets("combo")
    table.narrate("It begins.")
    for seat in (1, 3):
        put_on(table, seat, "Dazed", roll=-7, rounds=3)
    view = players_view(table, range(24))
    assert [card.conditions for card in view.cards] == [(("Dazed", 3),), (), (("Dazed", 3),)]
    assert ["7" in text for text in view.told] == [False, True, False]
