"""Ways for tests to paste Facility posts. Electroninja has physical 5, energy 7, int 4."""

import pytest

from fightcard import enter_post
from fightcard.errors import Refusal
from fightcard.rulesets.facility.tags import moves_of
from support.play import table_of

HARRY, NINJA = 0, 1


def move_of(table, seat=NINJA):
    move = next(moves_of(table.fight, seat))
    return "/".join(move.stats), move.die


def entered(post, **rulings):
    table = table_of("facility", **rulings)
    enter_post(table, NINJA, post)
    return table


def stories(table):
    return [(event.seat, event.text) for event in table.fight.events if event.kind == "narrate"]


def refused(table, seat, post, message):
    before = list(table.fight.events)
    with pytest.raises(Refusal, match=message) as refusal:
        enter_post(table, seat, post)
    assert (refusal.value.field, table.fight.events) == ("tag", before)
