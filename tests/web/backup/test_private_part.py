"""No private part, however wrong, gets a fight in that then crashes."""

import json

import pytest

from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.table.private import Private
from fightcard_web.backup import exports
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage
from support.app import Phone
from support.facts import gist, holding
from support.play import played_out, table_of
from support.saved import plan_of, read_backup

STYLES = {"tactical": "rash", "physical": "quick", "weapon": "blade"}
PICK = {"seat": 0, "action": "styles", "args": STYLES}
RUSH = PICK | {"args": STYLES | {"tactical": "rush"}}
SECRET = PICK | {"salt": "0" * 32}
KEYS = {"public": "04", "private": "30"}
NIGHT = {"signing": KEYS, "agreeing": KEYS, "phones": {"a": {"key": "04"}}}

WRONG = {
    "night": [
        NIGHT | {"held": {"7": "a"}, "free": [7], "known": [7, None]},
        NIGHT | {"held": {"0": "nobody"}},
        NIGHT | {"waiting": [["a", {}]]},
        NIGHT | {"waiting": [["a", {"number": 1, "steps": "many"}]]},
    ],
    "night_went_to": ["0" * 16, "../nowhere"],
    "held": [[RUSH], [PICK, PICK], [PICK, PICK | {"seat": 1}], [PICK | {"nonce": "0" * 16}]],
    "held_at": [{"0": -5}, {"0": 999}, {"7": 0}],
    "held_together": [[0, 0, 1], [7]],
    "joined": [[999, -1, 0, 1, 1]],
    "undone": [[[]], [[RUSH | {"kind": "pick"}]], [[{"kind": "roll", "seat": 7, "faces": [9]}]]],
    "kept_dice": [{"1:0:": {"faces": {"6": [7]}}}, {"": {"faces": {"0": []}, "total_only": True}}],
    "seen_picks": [{"1:0:": RUSH}, {"1:0:": {"seat": 0, "action": "fly"}}],
    "plays": [[7], [0, 0], [1]],
    "sender": [[7], [0, 1]],
    "secrets": [{"0" * 64: SECRET}, {"0" * 64: SECRET | {"seat": 7}}],
    "shared_seals": [["0" * 64]],
    "verified": [["0" * 32], ["salt"]],
    "undo_floor": [999, -1],
    "unsent": [True],
    "offered": [True],
    "undecided": [True],
    "turn_start": [999],
    "post_format": ["morse"],
    "bots": [{"1": "genius"}, {"7": "best"}],
    "notes": [[{"seat": 7, "text": "Hm."}], [{"round": 999, "text": "Hm."}]],
    "showing": [{"7": "word"}, {"0": "blur"}, {"0": "nothing", "1": "nothing"}],
    "bots_elsewhere": ["maybe"],
    "is_harmless": ["maybe"],
    "show_odds": ["maybe"],
    "characters": [{"0": "../nobody"}, {"7": "0" * 16}],
    "identities": [{"0": "../nobody"}, {"7": "0" * 16}],
}


def backup_of(*, sealed):
    repository, table = Repository(MemoryStorage()), table_of("shonen")
    table = repository.table(repository.add_table(table))
    table.narrate("It begins.")
    if sealed:
        table.play_as([0])
        table.pick(0, Choice.of("styles", **STYLES))
    repository.save_table(table.fight.header.id, table)
    return json.loads(exports.everything(repository).text)


def test_every_private_field_is_tried():
    assert WRONG.keys() == {name for part in Private().parts for name in type(part).model_fields}


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize(("field", "value"), [(f, it) for f in WRONG for it in WRONG[f]], ids=str)
def test_a_wrong_field_is_refused_or_the_fight_can_be_played(field, value, sealed):
    file = backup_of(sealed=sealed)
    [fight] = file["fights"]
    fight["private"][field] = value
    try:
        backup = read_backup(json.dumps(file).encode())
    except Refusal as refusal:
        assert gist(str(refusal), "Noriko").startswith("1 Noriko")  # noqa: PT017
        return
    phone = Phone()
    plan_of(phone.app.repository, backup).carry_out()
    for screen in ("settings", "share", "gm", "replay", "fight"):
        assert not phone.open(f"#/{screen}/{fight['id']}").wait().shows("refused")
    for action in ("redo", "undo", "undo"):
        phone.app.act(f"fight.moves.{action}")
    table = phone.wait().table
    table.play_as(None)
    while table.to_pick:
        table.pick(table.to_pick[0].seat, next(table.to_pick[0].choices()))
    assert table.fight.now.to_roll or table.fight.now.to_reveal or table.fight.now.round == 2


@pytest.mark.parametrize("slip", [{"args": RUSH["args"]}, {"seat": 1}, {"salt": "0" * 32}])
def test_a_secret_that_does_not_open_its_seal_is_named(slip):
    file = backup_of(sealed=True)
    [secret] = file["fights"][0]["private"]["secrets"].values()
    secret |= slip
    with pytest.raises(Refusal, match=holding("pick", "Noriko")):
        read_backup(json.dumps(file).encode())


def test_a_fight_opens_after_a_reinforcement_has_played_and_been_undone():
    repository = Repository(MemoryStorage())
    id = repository.add_table(table_of("facility", picks="secret"))
    table = repository.table(id)
    [seat] = table.join([table.fight.header.fighters[0]])
    table.private.gm.showing[seat] = "word"
    played_out(table, most_moves=6)
    while table.can_undo:
        table.undo()
    repository.save_table(id, table)
    assert read_backup(exports.everything(repository).text.encode()).fights[0].table.can_redo
