"""Receive works out what it was given, and saves nothing until that has been shown."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightcard.core import registry
from fightcard.links import Kind, encode_character, encode_edition, encode_fight
from fightcard.links.challenge import Challenge, encode_challenge
from fightcard.links.encoding.frames import frames_of
from fightcard_web.sharing import qr_codes
from fightcard_web.shell.host.camera import CameraFault
from support.app import Phone
from support.camera import PNG, scan
from support.play import table_of
from support.posting import attack, facility_duel, hosting, kinds, pasted, sent

FACILITY = registry.system("facility")
HARRY = FACILITY.example[0]
SITE = "https://fightcard.example/"
TABLE = "Name,CV,HP,EP\nDetective,6,45,40\n"
MATCH_UP = json.dumps(
    {"system": "facility", "fighters": [it.model_dump(mode="json") for it in FACILITY.example]}
)


def fight_link(system_id="facility"):
    return f"{SITE}#/f/{encode_fight(table_of(system_id).fight)}"


def backup():
    phone = Phone()
    phone.app.repository.save_character("facility", HARRY)
    (text,) = phone.open("#/backup").tap("Export everything").host.downloads.values()
    return text


def found(phone):
    return [key.split(".")[2] for key in phone.screen.keys if key.startswith("found.")]


def typed(text, phone=None):
    return (phone or Phone()).open("#/receive").type("pasted", text)


def opened(phone, *files):
    for name, data in files:
        phone.app.act("receive.screen.open_file", data=data, name=name)
    return phone.wait()


THINGS = {
    "f": (fight_link, "#/fight/"),
    "c": (lambda: encode_character("facility", HARRY), "#/c/"),
    "e": (lambda: encode_edition("facility", FACILITY.edition(name="Ours")), "#/e/"),
    "v": (lambda: encode_challenge(Challenge.new("facility", HARRY, {}, {})), "#/v/"),
    "sheets": (lambda: TABLE, "#/sheets"),
    "records": (backup, "#/restore"),
    "match-up": (lambda: MATCH_UP, "#/lab/"),
}
MANGLED = [TABLE, MATCH_UP, f"{encode_character('facility', HARRY)} [Roll: 6]"]


@pytest.mark.parametrize("key", THINGS)
def test_a_paste_is_named_before_anything_is_saved(key):
    make, route = THINGS[key]
    phone = typed(make())
    assert found(phone) == [key]
    assert phone.app.repository.records() == {}
    assert phone.tap("Open it").wait().app.route.startswith(route)
    assert bool(phone.app.repository.records()) == (key == "f")
    assert found(phone.open("#/receive")) == []


@pytest.mark.parametrize("way", ["clipboard", "file", "camera", "another app"])
@pytest.mark.parametrize("key", THINGS)
def test_every_way_in_reads_alike_and_goes_straight_to_a_preview(key, way):
    make, route = THINGS[key]
    phone, text = Phone("#/receive"), make()
    if way == "clipboard":
        phone.host.copied = text
        phone.tap("Paste")
    elif way == "file":
        opened(phone, ("sent.txt", text.replace("\n", "\r\n").encode("utf-16")))
    elif way == "camera":
        scan(phone.tap("Scan a code"), *reversed(frames_of(text)))
    else:
        phone.open("#/").app.act("receive.screen.take", text=text)
    phone.wait()
    assert phone.app.repository.records() == {}
    assert found(phone) == ["f"] if key == "f" else phone.app.route.startswith(route)


def test_a_chat_lists_each_thing_once_and_keeps_the_rest_to_come_back_to():
    _, ninja, first = facility_duel()
    second = sent(attack(attack(ninja, 6), 2))
    chat = f"Bo: {second}\nAl: <{first}>\nCy: {encode_character('facility', HARRY)}!"
    phone = typed(chat, Phone())
    assert found(phone) == ["c", "f"]
    assert phone.tap("Facility").table.fight.events == ninja.table.fight.events
    assert phone.table.sender == (1,)
    assert found(phone.back()) == ["c", "f"]


def test_a_page_of_very_many_links_lists_the_last():
    phone = typed("\n".join(fight_link("shonen") for _ in range(25)))
    assert len(found(phone)) == 20
    assert phone.screen.keys["unlisted"].startswith("5 ")


def test_a_cut_link_beside_a_whole_one_is_never_passed_over():
    phone = Phone("#/receive")
    phone.host.copied = f"{encode_character('facility', HARRY)} and {fight_link()[:90]}"
    assert found(phone.tap("Paste").wait()) == ["c"]
    assert "fault" in phone.screen.keys


@pytest.mark.parametrize("site", [SITE, "https://somebody.github.io/our-games/fightcard/"])
def test_a_link_that_phpbb_shortened_is_called_that(site):
    link = fight_link().replace(SITE, site)
    phone = typed(f"Open the fight: {link[:39]} ... {link[-10:]}")
    assert "shortened" in phone.screen.keys["fault"]


@pytest.mark.parametrize(
    "text",
    ["Hello there.", frames_of(fight_link() * 9)[0], "x" * 4_000_001],
    ids=["prose", "frame", "huge"],
)
def test_what_cannot_be_read_is_said_and_stays_in_the_box(text):
    phone = typed(text)
    assert (found(phone), "fault" in phone.screen.keys) == ([], True)
    assert phone.app.form.text("pasted") == text


def test_a_post_with_no_link_is_offered_to_the_fight_that_waits_for_one():
    harry = attack(hosting("facility", "Harry"), 5)
    route = harry.app.route
    sent(harry)
    assert found(typed("He ducks.\n[Stat: energy, 7. Roll: 6]", harry)) == ["reply"]
    assert harry.tap("Open it").app.route == route
    assert kinds(harry.tap("Play it")).count("roll") == 2


def test_a_file_that_is_not_text_is_named():
    phone = opened(Phone("#/receive"), ("rules.pdf", b"%PDF-1.7"))
    assert phone.screen.problems["file"].startswith("rules.pdf")


@pytest.mark.parametrize("route", ["#/receive", "#/f/FC1f0010cut"])
def test_a_screenshot_is_read_for_its_code(route):
    phone = opened(Phone(route), ("cat.png", PNG))
    phone.host.camera.finish_reading()
    assert phone.screen.problems["file"].startswith("cat.png")
    opened(phone, ("code.png", PNG + fight_link().encode())).host.camera.finish_reading()
    assert found(phone) == ["f"]


def test_a_backup_passes_between_two_phones_by_camera(monkeypatch):
    shown = []
    monkeypatch.setattr(qr_codes, "frames_of", lambda text: shown.extend(frames_of(text)) or shown)
    sender = Phone("#/example/combo").open("#/backup").tap("Export everything", "No file?")
    assert "qr-frames" in sender.tap("QR code").wait().screen.keys
    receiver = scan(Phone("#/receive").tap("Scan a code"), *shown).wait().tap("Import")
    assert receiver.app.repository.fights() == sender.app.repository.fights()


def test_a_reply_that_quotes_a_shortened_link_is_read_by_its_tag():
    harry = attack(hosting("facility", "Harry"), 5)
    quote = f"[quote]Open the fight: {sent(harry)[:45]} ... abc/by1[/quote]"
    assert kinds(pasted(harry, f"{quote}\n[Stat: energy, 7. Roll: 6]").tap("Play it"))[3] == "roll"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_no_mangled_paste_crashes_or_saves_anything(data):
    whole = data.draw(st.sampled_from(MANGLED))
    start, stop = sorted(data.draw(st.tuples(*[st.integers(0, len(whole))] * 2)))
    phone = typed(whole[:start] + data.draw(st.text(max_size=8)) + whole[stop:] + ".")
    assert found(phone) or "fault" in phone.screen.keys
    assert phone.app.repository.records() == {}


def test_several_tables_open_together_and_a_stray_file_is_named():
    files = [("a.csv", TABLE.encode()), ("b.csv", TABLE.replace("Detective", "Thug").encode())]
    phone = opened(Phone("#/receive"), *files, ("all.json", backup().encode()))
    assert "all.json" in phone.screen.problems[""]
    assert len(phone.tap("Save 2").app.repository.characters()) == 2


def test_the_scanner_shows_its_progress():
    frames = frames_of("\n".join(fight_link("combo") for _ in range(3)))
    phone = scan(Phone("#/receive").tap("Scan a code"), frames[1], frames[1])
    assert phone.gist("frames") == f"1 {len(frames)}"


@pytest.mark.parametrize("fault", CameraFault)
def test_a_camera_that_fails_gives_its_reason_and_the_box(fault):
    phone = Phone("#/receive").tap("Scan a code")
    phone.host.camera.failed(fault)
    assert f"camera-{fault}" in phone.screen.keys
    assert "pasted" in phone.screen.fields
    assert "scanner" in phone.tap("Try again").screen.keys


def test_the_camera_is_off_on_coming_back_and_a_late_code_is_ignored():
    phone = Phone("#/receive").tap("Scan a code").open("#/roster")
    phone.host.camera.seen(fight_link())
    assert phone.app.route == "#/roster"
    assert "scanner" not in phone.back().screen.keys


@pytest.mark.parametrize("kind", Kind)
def test_a_damaged_link_of_any_kind_leads_here(kind):
    phone = Phone(f"#/{kind}/FC2{kind}0010abc")
    assert "fault" in phone.screen.keys
    assert found(phone.type("pasted", fight_link())) == ["f"]
    assert phone.tap("Open it").app.route.startswith("#/fight/")


def test_a_frozen_link_brings_its_character_under_her_own_id_with_her_wounds():
    frozen = Path(__file__).parents[2] / "samples" / "links-v3.json"
    sample = json.loads(frozen.read_bytes())["character"]
    phone = typed(sample["code"]).tap("Open it")
    character = phone.press(phone.screen.controls[-1][1]).app.repository.character(sample["id"])
    assert (character.name, character.sheet.stats["energy"]) == (sample["name"], sample["energy"])
    assert character.sheet.constitution_lost == 2


def test_a_table_with_no_known_heading_can_still_be_read_for_the_game_that_was_asked_for():
    phone = Phone("#/sheets/combo").tap("Paste or open").type("pasted", "Wer,Leben\nBrakka,34")
    assert phone.tap("Read it as character sheets").wait().app.route == "#/sheets/combo"
    assert "Brakka" in phone.text


def test_what_was_left_in_an_old_paste_box_is_here():
    phone = Phone("#/example/facility")
    fight_id = phone.app.route_args[0]
    phone.app.form.values["tag"] = "[Stat: ener"
    phone.app.form_of("#/open").values["pasted"] = "half a li"
    phone.app.draw()
    phone = phone.reloaded()
    assert phone.open("#/receive").app.form.text("pasted") == "half a li"
    assert phone.open(f"#/receive/{fight_id}").app.form.text("pasted") == "[Stat: ener"
