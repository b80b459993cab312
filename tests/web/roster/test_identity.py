"""One character stays one, however it travels and whoever changes it."""

import json
from pathlib import Path
from random import Random

import pytest

from fightcard.core import registry
from fightcard.formats.records import Details
from fightcard.links import encode_character
from fightcard.table.ledger import Outcome
from fightcard_web.saved.outcomes import bring_home, change, results
from support import causes
from support.app import Phone
from support.characters import (
    MIRA,
    accept,
    arrive,
    edit,
    file,
    keyed,
    link,
    numbers,
    owner_of_mira,
    rest,
    roster,
    wound,
)


def backup(phone, id):
    return file(phone)


WAYS = pytest.mark.parametrize("send", [link, file, backup])


@pytest.fixture
def table():
    """A player, a GM who has been sent her character, and its id."""
    player, id = owner_of_mira()
    return player, accept(Phone(), link(player, id)), id


@WAYS
def test_an_improved_character_updates_the_copy_and_keeps_its_wounds(table, send):
    player, gm, id = table
    wound(gm, id, 1, 3)
    edit(player, id, physical=7)
    assert numbers(accept(gm, send(player, id))) == (7, 6, 20, 3)
    assert numbers(accept(player, send(gm, id))) == (7, 6, 20, 3)
    assert results(player.app.repository).lost == {id: 1}


@WAYS
def test_the_preview_shows_what_changed_and_stores_nothing(table, send):
    player, gm, id = table
    edit(player, id, physical=7, name="Mira the Bold")
    before = dict(gm.storage.texts)
    assert keyed(arrive(gm, send(player, id)), "change.") == {
        "name": "Mira → Mira the Bold",
        "stats.physical": "4 → 7",
    }
    assert gm.storage.texts == before


@WAYS
def test_an_older_copy_replaces_nothing_by_the_big_button(table, send):
    player, gm, id = table
    older = send(player, id)
    edit(player, id, physical=7)
    wound(player, id, 1, 3)
    accept(gm, send(player, id))
    assert numbers(accept(gm, older)) == numbers(accept(player, older)) == (7, 6, 20, 3)


def test_an_older_copy_can_be_asked_for_and_is_then_the_newer(table):
    player, gm, id = table
    older = link(player, id)
    edit(player, id, physical=7)
    accept(gm, link(player, id)).open(older).tap("Use this one")
    assert numbers(gm) == numbers(accept(player, link(gm, id))) == (4, 6, 20, 0)


@WAYS
def test_changes_on_both_sides_are_merged_and_only_clashes_asked_about(table, send):
    player, gm, id = table
    edit(player, id, physical=7, constitution=25)
    edit(gm, id, energy=1, constitution=30)
    assert list(keyed(arrive(gm, send(player, id)), "clash.")) == ["constitution"]
    gm.tap("Take theirs").press(gm.screen.controls[-1][1])
    assert numbers(gm) == numbers(accept(player, send(gm, id))) == (7, 1, 25, 0)


def test_a_clash_that_was_answered_is_not_asked_again_and_later_changes_follow(table):
    player, gm, id = table
    edit(player, id, physical=7, constitution=25)
    edit(gm, id, constitution=30)
    first = link(player, id)
    accept(gm, first)
    assert "arrival.older" in gm.open(first).screen.keys
    edit(player, id, physical=8)
    assert keyed(gm.open(link(player, id)), "clash.") == {}
    assert numbers(gm.tap("Update")) == (8, 6, 30, 0)


def test_a_long_campaign_does_not_make_the_gm_forget_what_was_sent(table):
    player, gm, id = table
    edit(gm, id, energy=1)
    for fight in range(30):
        wound(gm, id, fight, 1)
        change(gm.app.repository, id, lambda it: it.rested(), "A rest")
    edit(player, id, physical=7)
    assert keyed(gm.open(link(player, id)), "clash.") == {}
    assert numbers(gm.tap("Update")) == (7, 1, 20, 0)


def test_lists_are_merged_by_the_names_in_them():
    player, gm, sheet = Phone(), Phone(), registry.system("besm").example[0].model_dump(mode="json")
    id = player.app.repository.save_character("besm", sheet).id
    accept(gm, link(player, id))
    for phone, name in ((player, "Knife"), (gm, "Net")):
        weapons = [*sheet["weapons"], {"name": name, "level": 1}]
        phone.app.repository.save_character("besm", sheet | {"weapons": weapons}, id)
    [merged] = roster(accept(gm, link(player, id)))
    assert [it.name for it in merged.sheet.weapons][1:] == ["Net", "Knife"]


@pytest.mark.parametrize("system_id", registry.listings())
def test_in_every_system_a_new_power_is_told_in_words_and_joins_a_new_name(system_id):
    player, gm, sheet = Phone(), Phone(), registry.system(system_id).example[0]
    id = player.app.repository.save_character(system_id, sheet).id
    accept(gm, link(player, id))
    power = sheet.scope.example_powers[0]
    for phone, change_to in ((player, {"powers": (power,)}), (gm, {"name": "Renamed"})):
        phone.app.repository.save_character(system_id, sheet.model_copy(update=change_to), id)
    [(key, told)] = keyed(gm.open(link(player, id)), "change.").items()
    assert key == f"powers.{power.name}"
    assert sheet.scope.sentence(power).endswith(told.partition("→ ")[2])
    [merged] = roster(gm.tap("Update"))
    assert merged.sheet == sheet.model_copy(update={"powers": (power,), "name": "Renamed"})


def test_a_file_from_the_end_of_time_can_still_be_edited(table):
    player, _, id = table
    sent = json.loads(file(player, id))
    sent["characters"][0]["ancestry"] = [f"{'9' * 15}:00000000"]
    phone = accept(Phone(), json.dumps(sent).encode())
    edit(phone, id, physical=7)
    assert numbers(phone.reloaded()) == (7, 6, 20, 0)


def test_changes_that_make_no_sheet_together_are_one_question(table):
    player, gm, id = table
    edit(player, id, **{f"new {letter}": 1 for letter in "abcdef"})
    edit(gm, id, **{f"own {letter}": 1 for letter in "abcdef"})
    assert list(keyed(gm.open(link(player, id)), "clash.")) == ["sheet"]
    assert numbers(gm.tap("Take theirs", "Update")) == numbers(player)


def test_keeping_both_happens_once_and_later_copies_go_to_the_one_that_came(table):
    player, gm, id = table
    edit(gm, id, physical=1)
    edit(player, id, physical=7)
    sent = link(player, id)
    gm.open(sent).tap("Keep both")
    accept(gm, sent)
    edit(player, id, physical=8)
    accept(gm, link(player, id))
    assert sorted(it.sheet.stats["physical"] for it in roster(gm)) == [1, 8]


def test_a_fight_that_both_have_written_counts_once_and_a_rest_stands(table):
    player, gm, id = table
    for phone in (player, gm):
        wound(phone, id, 1, 3)
    wound(player, id, 2, 4)
    hurt = link(player, id)
    assert numbers(accept(gm, hurt))[-1] == 7
    change(gm.app.repository, id, lambda it: it.rested(), "A rest")
    assert numbers(accept(gm, hurt))[-1] == numbers(accept(player, link(gm, id)))[-1] == 0


@pytest.mark.parametrize("harm", [{"dead": True}, {"constitution_lost": 5}])
def test_rests_elsewhere_undo_no_death_or_wound_that_they_never_saw(table, harm):
    player, gm, id = table
    edit(gm, id, **harm)
    harmed = roster(gm)[0].wear
    for fight in range(3):
        wound(player, id, fight, 1)
        rest(player, id)
    edit(player, id, physical=7)
    rested, hurt = link(player, id), link(gm, id)
    assert list(keyed(player.open(hurt), "clash.")) == []  # It is older than her last rest.
    assert list(keyed(gm.open(rested), "clash.")) == ["wounds"]
    assert roster(gm.tap("Update"))[0].wear == harmed
    assert keyed(gm.open(rested), "clash.") == {}
    assert roster(accept(player, link(gm, id)))[0].wear == harmed


@pytest.mark.parametrize("healed", [0, 2, None], ids=["wholly", "partly", "by a rest"])
def test_healing_a_wound_that_was_set_by_hand_reaches_the_other_copy_unasked(table, healed):
    player, gm, id = table
    edit(gm, id, constitution_lost=5)
    hurt = link(accept(player, link(gm, id)), id)
    rest(gm, id) if healed is None else edit(gm, id, constitution_lost=healed)
    assert keyed(player.open(link(gm, id)), "clash.") == {}
    assert roster(player.tap("Update"))[0].sheet.constitution_lost == (healed or 0)
    assert roster(accept(gm, hurt))[0].sheet.constitution_lost == (healed or 0)


def test_a_death_in_a_fight_that_is_news_is_asked_about_and_can_be_taken(table):
    player, gm, id = table
    bring_home(
        gm.app.repository,
        id,
        "f" * 16,
        Outcome(result="lost", cost={"dead": 1, "constitution": 20}),
    )
    rest(gm, id)
    for fight in range(3):
        wound(player, id, fight, 1)
        rest(player, id)
    assert roster(player.open(link(gm, id)).tap("Take theirs", "Update"))[0].sheet.dead


def test_a_link_leaves_the_notes_and_a_backup_brings_only_newer_ones(table):
    player, gm, id = table
    edit(gm, id, Details(notes="A spy.", tags="party"))
    edit(player, id, Details(player="Sam", tags="Harbour"), physical=7)
    assert roster(accept(gm, link(player, id)))[0].details == Details(notes="A spy.", tags="party")
    older = file(player)
    edit(player, id, Details(player="Kim", tags="Harbour"))
    for sent in (older, file(player), older):
        accept(gm, sent)
    assert roster(gm)[0].details == Details(player="Kim", notes="A spy.", tags="party, Harbour")


def test_her_own_file_holds_nothing_that_was_erased_and_asks_before_replacing_notes(table):
    player, gm, id = table
    edit(gm, id, Details(notes="A spy."))
    wound(gm, id, 1, 3)
    edit(gm, id, Details(notes="A friend."))
    edit(player, id, Details(notes="Mine."))
    sent = file(gm, id)
    assert [it in sent for it in (b"A friend.", b"A spy.", b"Fight 1")] == [True, False, False]
    assert list(keyed(arrive(player, sent), "clash.")) == ["details.notes"]


def test_her_own_file_brings_a_changed_tag_and_a_cleared_note_and_an_older_one_does_not():
    player, id = owner_of_mira()
    gm, files = Phone(), []
    for details in (
        Details(tags="villain", notes="Old."),
        Details(tags="party"),
        Details(notes="New."),
    ):
        edit(player, id, details)
        files.append(file(player, id))
        for sent in (files[-1], files[0]):
            assert not keyed(arrive(gm, sent), "clash.")
            assert roster(accept(gm, sent))[0].details == details
            edit(gm, id, side="Red" if sent is files[-1] else None)


def test_wounds_that_come_during_an_edit_outlast_it(table):
    player, _, id = table
    player.open(f"#/build/facility/{id}").tap("Energy: more")
    wound(player, id, 1, 3)
    assert numbers(player.reloaded().tap("Save")) == (4, 7, 0, 20, 3)


def test_a_link_without_an_identity_opens_and_is_known_by_its_sheet():
    sheet = registry.system("facility").sheet(**MIRA)
    old = f"#/c/{encode_character('facility', sheet)}"
    gm = accept(Phone(), old)
    [mira] = roster(accept(gm, old))
    edit(gm, mira.id, physical=7)
    wound(gm, mira.id, 1, 3)
    assert "arrival.older" in gm.open(old).screen.keys
    hurt = sheet.model_copy(update={"constitution": 9, "constitution_lost": 3})
    assert "arrival.namesake" in gm.open(f"#/c/{encode_character('facility', hurt)}").screen.keys
    assert numbers(gm.tap("Update mine")) == (4, 6, 9, 3)


@WAYS
def test_one_who_first_came_without_an_identity_is_not_doubled(send):
    player, id = owner_of_mira()
    gm = accept(Phone(), f"#/c/{encode_character('facility', roster(player)[0].sheet)}")
    for physical in (7, 8):
        edit(player, id, physical=physical)
        assert numbers(accept(gm, send(player, id))) == (physical, 6, 20, 0)
        edit(gm, roster(gm)[0].id, side="Red")


@pytest.mark.parametrize(("answer", "lost"), [("Keep both", [3, 4]), ("Merge", [7])])
def test_restoring_one_who_has_a_twin_asks_whether_they_are_one(table, answer, lost):
    player, gm, id = table
    edit(player, id, physical=7)
    twin = gm.open(link(player, id)).tap("Keep both").app.route_args[0]
    wound(gm, id, 1, 3)
    gm.open(f"#/character/{id}").tap("Delete")
    wound(gm, twin, 2, 4)
    assert sorted(it.sheet.constitution_lost for it in roster(gm.tap("Undo", answer))) == lost


@pytest.mark.parametrize("send", [link, file])
def test_a_win_under_the_last_release_travels_with_its_winner(send):
    phone = Phone()
    phone.storage.texts |= json.loads(
        (Path(__file__).parents[2] / "samples/stored-v2/local-storage.json").read_bytes()
    )
    (id,) = results(phone.app.repository).won
    assert results(accept(Phone(), send(phone, id)).app.repository).won == {id: 1}


def test_a_stranger_of_the_same_name_is_kept_beside_her(table):
    other, gm = Phone(), table[1]
    id = other.app.repository.save_character("facility", MIRA | {"constitution": 3}).id
    assert len(roster(accept(gm, link(other, id)))) == 2


def test_restoring_one_who_has_arrived_again_makes_no_second(table):
    player, gm, id = table
    wound(gm, id, 1, 3)
    gm.open(f"#/character/{id}").tap("Delete")
    edit(player, id, physical=7)
    accept(gm, link(player, id)).open("#/bin").tap("Restore")
    assert numbers(gm) == (7, 6, 20, 3)


@pytest.mark.parametrize("identity", [{}, "x", {"id": "a" * 16, "ancestry": ["soon"]}])
def test_a_damaged_identity_is_refused(identity):
    code = encode_character("facility", registry.system("facility").sheet(**MIRA), None, identity)
    phone = Phone(f"#/c/{code}")
    assert causes.DAMAGED in phone.text
    assert roster(phone) == []


def restored(phone):
    if phone.open("#/bin").tap("Restore").shows("returning"):
        phone.tap("Merge")


@pytest.mark.parametrize("seed", range(6))
def test_no_sending_editing_or_restoring_doubles_her_or_a_wound(seed):
    random, (first, id) = Random(seed), owner_of_mira()
    edit(first, id, constitution=999)
    phones, sent, fights = [first, Phone(), Phone()], [link(first, id)], set()
    for _ in range(40):
        phone, move = random.choice(phones), random.random()
        if move < 0.1 and phone.app.repository.bin.count():
            restored(phone)
        elif move < 0.4 or not roster(phone):
            accept(phone, random.choice(sent))
        elif move < 0.6:
            sent.append(random.choice([link, file, backup])(phone, id))
        elif move < 0.8:
            edit(phone, id, **{random.choice(["physical", "energy"]): random.randrange(4)})
        elif move < 0.95:
            fights.add(fight := random.randrange(8))
            wound(phone, id, fight, 2**fight)
        else:
            phone.open(f"#/character/{id}").tap("Delete")
        for mira in roster(phone):
            assert mira.id == id
            assert mira.sheet.constitution_lost == sum(
                2 ** int(it, 16) for it in mira.ledger.entries
            )
    for phone in phones:
        while phone.app.repository.bin.count():
            restored(phone)
        accept(first, link(accept(phone, sent[0]), id))
    for phone in phones:
        assert numbers(accept(phone, link(first, id))) == numbers(first)
    assert numbers(first)[-1] == sum(2**fight for fight in fights)


def test_a_table_that_is_edited_and_pasted_again_before_saving_updates_her_once(table):
    _, gm, id = table
    gm.open("#/sheets").app.act("sheets.screen.export", system_id="facility")
    text = gm.wait().host.downloads.popitem()[1]
    for physical in (5, 6):
        gm.app.act("sheets.screen.choose", data=text.replace('"Mira",4', f'"Mira",{physical}'))
    [mira] = roster(gm.wait().tap("Save"))
    assert (mira.id, mira.sheet.stats["physical"]) == (id, 6)


@pytest.mark.parametrize("correction", ["taken back", "undone"])
def test_a_correction_stands_against_a_copy_that_has_fought_since(table, correction):
    player, gm, id = table
    wound(gm, id, 1, 5)
    accept(player, link(gm, id))
    if correction == "undone":
        bring_home(gm.app.repository, id, f"{1:016x}", Outcome())
    else:
        change(gm.app.repository, id, lambda it: it.taken_back(f"{1:016x}"), "")
    wound(player, id, 2, 3)
    assert roster(accept(gm, link(player, id)))[0].sheet.constitution_lost == 3
    assert roster(accept(player, link(gm, id)))[0].sheet.constitution_lost == 3
