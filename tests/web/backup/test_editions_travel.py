"""An edition as a record, a file and part of a backup."""

import json

import pytest

from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.formats.edition_files import complete
from fightcard_web.backup import exports
from fightcard_web.saved.keys import EDITIONS
from support import causes
from support.app import Phone
from support.facts import gist, holding
from support.saved import fighter, plan_of, read_backup

DRAFT = {"name": "Draft 2", "die": 6, "outwit_bonus": 2}


def imported(repository, file, **options):
    text = json.dumps(file) if isinstance(file, dict) else file.text
    plan = plan_of(repository, read_backup(text.encode()), **options)
    plan.carry_out()
    return [step.verdict for step in plan.steps]


def written(repository):
    return [(it.system, it.edition.written()) for it in repository.editions()]


def test_editions_are_saved_listed_by_system_and_deleted(here):
    id = here.save_edition("facility", {"name": "b"}).id
    here.save_edition("combo", {"name": "A"})
    here.save_edition("facility", DRAFT, id)
    assert [it.name for it in here.editions()] == ["A", "Draft 2"]
    assert [it.id for it in here.editions("facility")] == [id]
    with pytest.raises(Refusal, match=holding("Die", causes.AT_LEAST)):
        here.save_edition("facility", {"die": 0}, id)
    here.delete_edition(id)
    with pytest.raises(Refusal, match=causes.NOT_HERE):
        here.required_edition(id)


def test_a_character_keeps_its_own_copy_whatever_becomes_of_the_edition(here, there):
    record = there.save_edition("facility", DRAFT)
    id = there.save_character("facility", fighter(), edition=record.edition).id
    there.delete_edition(record.id)
    there.save_character("facility", fighter(constitution=9), id)
    imported(here, exports.character(there, id))
    assert here.character(id).edition.written() == DRAFT
    here.save_character("facility", fighter(), id, edition=registry.system("facility").edition())
    assert here.character(id).edition is None


def test_a_backup_brings_editions_once_and_keeps_both_sides_of_a_conflict(here, there):
    id = there.save_edition("facility", DRAFT).id
    assert [imported(here, exports.everything(there)) for _ in "12"] == [["new"], ["same"]]
    assert here.records() == there.records()
    there.save_edition("facility", DRAFT | {"die": 8}, id)
    here.save_edition("facility", DRAFT | {"die": 12}, id)
    assert [imported(here, exports.everything(there)) for _ in "12"] == [["updated"], ["older"]]
    (record,) = here.editions()
    assert (record.edition.die, {it.die for it in record.earlier}) == (12, {6, 8, 12})
    assert imported(here, exports.everything(there), replace_all=True).count("removed") == 1
    assert here.records() == there.records()


def test_an_editions_file_lists_only_its_changes(here, there):
    file = exports.edition(there, there.save_edition("facility", DRAFT).id)
    assert (file.name, json.loads(file.text)["edition"]) == ("fightcard-draft-2.json", DRAFT)
    here.save_edition("facility", DRAFT)
    assert imported(here, file) == ["same"]


@pytest.mark.parametrize(
    "file",
    [
        DRAFT,
        DRAFT | {"System": "Facility"},
        {"system": "facility", "edition": DRAFT},
        {"system": "facility", "edition": DRAFT, "fighters": [fighter(), fighter()]},
    ],
)
def test_a_bare_edition_or_a_match_ups_is_imported_once(here, file):
    assert [imported(here, file) for _ in "12"] == [["new"], ["same"]]
    assert written(here) == [("facility", DRAFT)]


@pytest.mark.parametrize("system_id", registry.listings())
def test_a_complete_edition_shows_by_its_fields_which_game_it_is_for(here, system_id):
    imported(here, complete(registry.system(system_id).edition(name="Mine")))
    assert written(here) == [(system_id, {"name": "Mine"})]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ({"name": "Big dice", "die": 8}, 'which game it is for. Add "system": "shonen"'),
        (DRAFT | {"die": 0}, holding("Edition", 1, "Draft", 2, "Die", causes.AT_LEAST)),
        (DRAFT | {"system": "besm"}, holding("Die", causes.UNKNOWN_FIELD)),
        (fighter(), causes.NOT_OURS),
    ],
)
def test_a_bad_edition_is_refused_by_its_cause(here, file, cause):
    with pytest.raises(Refusal, match=cause):
        imported(here, file)


def test_an_unreadable_edition_is_kept_through_a_backup(here, there):
    there.storage.set(EDITIONS + "1", '{"fightcard":"edition","version":99}')
    assert imported(here, exports.everything(there)) == ["set_aside"]
    assert [causes.NEWER in it.reason for it in here.unreadable()] == [True]


def test_a_file_can_be_chosen_on_any_screen_and_leads_back_to_it():
    phone = Phone().open("#/roster")
    phone.app.act("backup.restore.choose", data=json.dumps(DRAFT).encode())
    assert phone.wait().gist("file-holds", "edition") == "1 edition"
    assert phone.tap("Import").app.route == "#/roster"
    assert gist(phone.host.announced, "edition") == "1 edition"
