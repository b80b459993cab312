"""Typed work outlasts the page, within bounds, and never at the cost of a record or a secret."""

import json

import pytest

from fightcard.links import encode_fight, encode_recovery
from fightcard_web.saved.drafts import LONGEST_DRAFT, DraftStore
from fightcard_web.saved.keys import DRAFTS
from fightcard_web.saved.storage import MemoryStorage, size_of
from fightcard_web.shell.memory import DraftSlot, Memory, Slot
from support.app import Phone
from support.play import table_of
from support.saved import fighter


def stored_drafts(phone):
    return {key.removeprefix(DRAFTS): text for key, text in phone.storage.items(DRAFTS).items()}


def test_a_draft_slot_comes_back_typed_and_a_plain_slot_does_not():
    pair, plain, memory = DraftSlot("pair", tuple[int, str]), Slot(), Memory()
    memory[pair], memory[plain] = (1, "a"), object()
    restored = Memory(json.loads(json.dumps(memory.stored())))
    assert (restored.get(pair), restored.get(plain)) == ((1, "a"), None)
    assert Memory({"pair": "of another shape"}).get(pair) is None


@pytest.mark.parametrize("route", ["#/example/shonen", "#/build/combo", "#/new/besm", "#/receive"])
def test_merely_looking_stores_no_draft(route):
    assert stored_drafts(Phone(route)) == {}


def test_narration_survives_a_secret_pick_that_does_not():
    phone = Phone("#/example/shonen").tap("Rash and Quick").type("narration", "She circles.")
    assert "rash" not in "".join(stored_drafts(phone).values())
    phone = phone.reloaded()
    assert "She circles." in phone.text
    assert "tactical" not in phone.app.form.values


@pytest.mark.parametrize(("system_id", "taps"), [("shonen", ["Rash and Quick"]), ("besm", [])])
def test_a_reload_after_the_hand_over_asks_again_who_holds_the_phone(system_id, taps):
    phone = Phone(f"#/example/{system_id}").tap(*taps, "Lock in", "Ready", *taps)
    assert phone.reloaded().shows("pass-to")


def test_my_dice_and_the_faces_typed_survive():
    phone = Phone("#/example/shonen")
    phone.tap("Rash and Quick", "Lock in", "Ready", "Rash and Quick", "Lock in", "My dice")
    assert phone.type("faces.0", "1 2").reloaded().screen.fields["faces.0"] == "1 2"


def test_a_half_made_pick_is_not_restored_to_a_fight_that_has_moved_on():
    phone = Phone("#/example/facility").tap("Energy")
    stale = stored_drafts(phone)[phone.app.route]
    phone.tap("Declare").storage.texts[DRAFTS + phone.app.route] = stale
    assert phone.reloaded().app.form.values == {}


def test_paused_bots_stay_paused():
    phone = Phone("#/new/facility").tap("Add Example Harry", "Add Example Electroninja")
    for key in ("fighter0", "fighter1"):
        phone.app.edit(f"{key}.bot", "1")
    phone = phone.tap("Fight!", "Pause").reloaded()
    moves = len(phone.table.fight.events)
    assert len(phone.wait().table.fight.events) == moves


def test_the_gms_numbers_and_note_survive():
    phone = Phone("#/example/facility").tap("GM’s tools").type("text", "Rain.")
    before = phone.tap("Constitution: less").screen.fields
    assert phone.reloaded().screen.fields == before
    assert "Rain." in phone.reloaded().text


@pytest.mark.parametrize("screen", ["new", "lab"])
def test_a_line_up_survives(screen):
    phone = Phone(f"#/{screen}/besm").tap("Add Example Samurai", "Three Detectives", "House rules")
    assert phone.reloaded().host.html == phone.host.html


def test_the_paste_box_keeps_a_link_but_no_part_of_a_recovery_code():
    fight = table_of("shonen").fight
    phone = Phone("#/receive").type("pasted", encode_fight(fight))
    assert encode_fight(fight) in phone.reloaded().text
    code = encode_recovery(fight.header, [])
    for text in (code, code[:12], f"Mine is {code[:3]}\n> {code[3:]}"):
        phone.type("pasted", text)
        assert stored_drafts(phone) == {}
        assert code[4:12] not in phone.host.kept


def test_a_recovery_code_that_is_pasted_into_a_builder_is_not_stored():
    code = encode_recovery(table_of("shonen").fight.header, [])
    phone = Phone("#/build/shonen").tap("Rash: more").type("name", code)
    assert code[4:12] not in stored_drafts(phone)["#/build/shonen"] + phone.host.kept
    assert phone.reloaded().screen.fields["styles.rash"] == "3"


PARAGRAPH = "Dust settles on the bridge."


def narration(phone):
    return phone.app.form.text("narration")


def test_a_draft_waits_with_its_record_in_the_bin_and_goes_with_it():
    phone = Phone("#/example/facility").type("narration", PARAGRAPH)
    fight = phone.app.route
    phone = phone.open("#/fights").tap("Delete").reloaded().open("#/bin").tap("Restore")
    assert narration(phone.open(fight)) == PARAGRAPH
    phone.open("#/fights").tap("Delete").open("#/bin").tap("Empty the bin", "Delete for good")
    assert stored_drafts(phone.open("#/")) == {}


def test_a_digest_in_a_route_is_not_taken_for_a_record_that_is_gone():
    phone, route = Phone(), f"#/edit-edition/facility/earlier-{'a' * 16}"
    phone.storage.texts[DRAFTS + route] = "{}"
    assert list(stored_drafts(phone.open("#/roster"))) == [route]


def exported(phone):
    phone.app.act("backup.screen.export_all")
    return list(phone.host.downloads.values())[-1].encode()


def restored(file, phone=None):
    phone = phone or Phone()
    phone.app.act("backup.restore.choose", data=file)
    phone.wait().app.act("backup.restore.confirm")
    return phone.wait()


def test_drafts_travel_in_a_backup():
    phone = Phone("#/build/facility").type("name", "Rin").open("#/example/facility")
    fight = phone.type("narration", PARAGRAPH).app.route
    other = restored(exported(phone), Phone("#/build/facility"))
    assert other.screen.fields["name"] == "Rin"
    assert narration(other.open(fight).reloaded()) == PARAGRAPH


def test_an_older_backup_brings_back_no_draft_that_has_been_finished_or_changed():
    phone = Phone("#/build/facility").type("name", "Rin").open("#/example/facility")
    fight, file = phone.type("narration", PARAGRAPH).app.route, exported(phone)
    assert narration(restored(file, phone.type("narration", "Rain.")).open(fight)) == "Rain."
    phone.tap("Add to the log").open("#/build/facility").tap("Save")
    assert narration(restored(file, phone).open(fight)) == ""
    assert phone.open("#/build/facility").screen.fields["name"] == ""


def test_an_edit_deep_in_a_restored_draft_is_stored():
    phone = Phone("#/build/facility").tap("Energy: more").reloaded().tap("Energy: more")
    assert phone.reloaded().screen.fields["stats.energy"] == "7"


def test_an_idle_tab_leaves_another_tabs_draft_alone():
    idle = Phone("#/build/facility")
    idle.reloaded().type("name", "Rin")
    idle.app.draw()
    assert idle.reloaded().screen.fields["name"] == "Rin"


def changed(**fields):
    return lambda text: json.dumps(json.loads(text) | fields)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-9],
        lambda text: "[]",
        changed(version=2),
        changed(values={"name": 3}),
        changed(values={"edition": "{"}),
        changed(values={"edition": '{"die": 0}', "switch.ties": "?", "fighter0.copies": "x"}),
        changed(slots={"entries": 7, "source": "{}"}),
        changed(slots={"entries": [{"key": "a", "sheet": "{}"}]}),
    ],
)
@pytest.mark.parametrize(
    ("route", "label"), [("#/new/shonen", "Add Example Zen"), ("#/build/shonen", "Rash: more")]
)
def test_a_spoilt_draft_never_stops_its_screen(route, label, spoil):
    phone = Phone(route).tap(label)
    phone.storage.texts[DRAFTS + route] = spoil(stored_drafts(phone)[route])
    phone = phone.reloaded().tap(label)
    assert phone.reloaded().screen.fields == phone.screen.fields


def test_no_draft_gives_way_to_others():
    phone = Phone()
    routes = [
        phone.open("#/example/facility").type("narration", "x" * 31_000).app.route for _ in range(8)
    ]
    assert {len(narration(Phone(route, phone.storage))) for route in routes} == {31_000}


@pytest.mark.parametrize("piece", ["x", '"\n', "🔥"])
def test_of_a_text_that_is_too_long_the_start_is_kept_and_the_screen_says_so(piece):
    text = piece * (LONGEST_DRAFT + 1)
    phone = Phone("#/example/facility").type("narration", text)
    assert phone.screen.is_unsaved
    assert narration(restored(exported(phone)).open(phone.app.route)).startswith(piece * 1000)
    assert json.loads(exported(phone))["drafts"][0]["draft"]["values"]["narration"] == text
    phone = phone.reloaded()
    assert phone.screen.is_unsaved
    assert text.startswith(narration(phone))
    assert len(narration(phone)) > LONGEST_DRAFT * 0.45
    assert not phone.type("narration", PARAGRAPH).screen.is_unsaved


def test_notes_that_are_too_long_cost_a_character_nothing_else():
    phone = Phone("#/build/shonen").type("name", "Rin").tap("Rash: more", "Look and notes")
    phone = phone.type("details.notes", "x" * LONGEST_DRAFT).reloaded()
    assert phone.screen.is_unsaved
    assert (phone.screen.fields["name"], phone.screen.fields["styles.rash"]) == ("Rin", "3")
    assert len(phone.app.form.text("details.notes")) > LONGEST_DRAFT * 0.9


def test_a_models_draft_is_known_by_what_was_typed_in_it():
    phone = Phone("#/build/shonen-classic").type("name", "Rin the Red")
    assert DraftStore(phone.app.repository).get(phone.app.route).excerpt == "Rin the Red"


def test_a_draft_that_does_not_fit_is_said_at_once_exported_and_saved_when_there_is_room():
    phone = Phone("#/example/facility").type("narration", PARAGRAPH)
    phone.storage.quota, longer = size_of(phone.storage.texts), PARAGRAPH * 9
    assert phone.type("narration", longer).screen.is_unsaved
    assert narration(phone.reloaded()) == PARAGRAPH
    assert longer.encode() in exported(phone)
    phone.storage.quota = None
    phone.app.stored_elsewhere(a_record=False)
    assert not phone.screen.is_unsaved
    assert narration(phone.reloaded()) == longer


def test_a_record_does_not_take_a_drafts_room():
    phone = Phone("#/example/facility").type("narration", "x" * 3000)
    fight, phone.storage.quota = phone.app.route, size_of(phone.storage.texts)
    assert phone.open("#/example/shonen").screen.is_unsaved
    assert narration(Phone(fight, phone.storage)) == "x" * 3000


def test_a_deletion_that_the_bin_has_no_room_for_is_said_at_once_and_can_be_undone():
    phone = Phone("#/example/facility").open("#/fights")
    phone.storage.quota = size_of(phone.storage.texts)
    assert phone.tap("Delete").screen.is_unsaved
    assert not phone.tap("Undo").screen.is_unsaved
    assert len(phone.reloaded().app.repository.fights()) == 1


def test_no_notice_comes_with_a_save_that_was_refused():
    phone = Phone("#/roster", MemoryStorage(quota=0))

    def save_and_tell():
        phone.app.repository.save_character("facility", fighter())
        phone.app.tell("Done.")

    phone.app.run(save_and_tell)
    assert (phone.screen.is_unsaved, phone.screen.notice) == (True, "")
    assert phone.tap("Export everything").screen.notice


def test_unsaved_moves_are_saved_when_another_tab_frees_room():
    phone = Phone("#/example/facility", MemoryStorage(quota=0))
    assert phone.screen.is_unsaved
    phone.storage.quota = None
    phone.app.stored_elsewhere(a_record=False)
    assert not phone.screen.is_unsaved
    assert phone.reloaded().table is not None
