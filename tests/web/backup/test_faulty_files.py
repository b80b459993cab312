"""A faulty backup is refused by its cause, or salvaged."""

import json

import pytest

from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.formats import backup as backup_module
from fightcard.formats.backup import backup_text, salvage
from fightcard_web.backup import exports
from fightcard_web.saved.kinds import read_record
from support import causes
from support.facts import holding
from support.play import played_out, table_of
from support.saved import fighter, plan_of, read_backup


@pytest.fixture
def file(there):
    there.save_character("facility", fighter("Ann"))
    there.add_table(played_out(table_of("facility")))
    return json.loads(exports.everything(there).text)


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("fightcard", "other", causes.NOT_OURS),
        ("version", 99, causes.NEWER),
        ("version", True, causes.NOT_WHOLE),
        ("characters", {}, "Characters must be a list"),
        ("characters", [0] * 10_001, holding(causes.AT_MOST, 10000, "entries")),
        ("characters.0", None, holding("Character", 1, causes.NOT_OURS)),
        ("characters.0.id", "../screen", "Id is not in the expected form"),
        ("characters.0.updated", "0001-01-01T00:00:00+23:00", "Updated"),
        (
            "characters.0.sheet.stats.physical",
            -1,
            holding(1, "Ann", "Physical", causes.AT_LEAST, 0),
        ),
        ("characters.0.sheet.stats.physical", 2.5, holding("Physical", causes.NOT_WHOLE)),
        ("characters.0.sheet.stats.physical", "", holding("Physical", causes.NOT_WHOLE)),
        ("characters.0.sheet.stats.physical", 9_999_999, holding("Physical", causes.AT_MOST, 99)),
        ("fights.0.header.revision", 99, holding("Fight", 1, "Harry", causes.NEWER)),
        ("fights.0.log.0", ["roll", 0, [3]], holding("Event", 1)),
        ("fights.0.log.0", ["roll", 0], "must list its seat, faces"),
        ("fights.0.log.0", [["roll"]], "a list that starts with its kind"),
        ("fights.0.log.0", ["Roll", 0, [3]], "“Roll”, which is not a kind of event"),
        ("fights.0.private", {"plays": [7]}, "names a fighter who is not in this fight"),
        ("unreadable", [{"key": "fightcard:screen", "text": "<b>"}], "Key is not in the expected"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_backup_is_refused_by_its_cause(file, path, value, cause):
    *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
    target = file
    for part in parents:
        target = target[part]
    target[last] = value
    with pytest.raises(Refusal, match=cause):
        read_backup(json.dumps(file).encode())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{}", causes.NOT_OURS),
        ("[]", causes.NOT_OURS),
        ('{"system": "facility", "fighters": []}', "match-up file"),
        (backup_text(), "no characters, editions or fights"),
    ],
)
def test_other_json_is_refused_by_what_it_is(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_backup(text.encode())


def test_too_many_events_are_refused_before_any_is_replayed(file, monkeypatch):
    monkeypatch.setattr(backup_module, "MAX_TOTAL_EVENTS", 3)
    file["fights"][0]["log"] = [None] * 4
    with pytest.raises(Refusal, match=holding(causes.AT_MOST, 3, "events")):
        read_backup(json.dumps(file).encode())


def test_salvage_imports_the_good_records_and_keeps_the_bad_one_aside(here, file):
    file["fights"][0]["version"] = 99
    plan = plan_of(here, finish(salvage(json.dumps(file).encode(), read_record)))
    plan.carry_out()
    assert [step.verdict for step in plan.steps] == ["new", "set_aside"]
    assert [json.loads(it.text) for it in here.unreadable()] == file["fights"]
