"""The GM's own screens give no hidden fighter away by accident."""

import pytest

from fightcard.table.by_post import PostTable
from support.app import Phone
from support.hiding import table_with_secrets
from support.saved import undelete


def gm_at(table):
    phone = Phone()
    record_id = phone.app.repository.add_table(PostTable(table.fight, table.private))
    return phone.open(f"#/fight/{record_id}")


@pytest.mark.parametrize("system_id", ["combo", "facility", "besm"])
def test_the_big_button_never_aims_at_a_hidden_foe(system_id):
    gm = gm_at(table_with_secrets(system_id))
    gm.app.act("fight.moves.switch_to", seat=1)
    gm.app.act("fight.moves.pick")
    aims = [
        it.args["target"] for it in gm.table.fight.events if "target" in getattr(it, "args", ())
    ]
    assert aims
    assert 0 not in aims


def test_the_second_window_waits_quietly_when_its_fight_is_deleted():
    gm = gm_at(table_with_secrets("combo"))
    record_id = gm.app.route_args[0]
    window = Phone(f"#/players/{record_id}", gm.storage)
    gm.app.repository.delete_fight(record_id)
    window.app.stored_elsewhere(a_record=True)
    assert "waiting" in window.screen.keys
    assert window.screen.controls == []
    undelete(gm.app.repository)
    window.app.stored_elsewhere(a_record=True)
    assert "Boss" in window.text
