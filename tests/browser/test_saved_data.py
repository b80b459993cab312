"""Saved data, wherever a real browser's storage, tabs or files make the difference."""

import json

import pytest
from playwright.sync_api import expect

from fightcard.formats.backup import read_backup
from fightcard.formats.files import MAX_FILE_BYTES
from fightcard_build.benchmark import samples
from fightcard_web.saved.storage import StorageBlocked, StorageFull
from support import causes
from support.pages import expect_next_step, keyed, records, step, tap, visit
from support.saved import crowded_storage, long_combo_fight

FILL_STORAGE = """() => {
    localStorage.removeItem("fightcard:screen");
    for (let size = 2 ** 22, filler = ""; size >= 1; ) {
        try {
            localStorage.setItem("filler", filler + "x".repeat(size));
            filler += "x".repeat(size);
        } catch {
            size /= 2;
        }
    }
}"""
GRANT_PERSISTENCE = "if (navigator.storage) navigator.storage.persist = async () => true"
NO_QUOTA = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
DENIED = "get() { throw new DOMException('Denied', 'SecurityError') }"


def build(page, name):
    visit(page, "#/build/facility")
    page.get_by_label("Name", exact=True).fill(name)
    tap(page, "Save")
    expect(page.locator("#field-name")).to_have_count(0)


def exported(page):
    with page.expect_download() as download:
        tap(page, "Export everything")
    return download.value.path().read_bytes()


def exported_from_backup_screen(page):
    visit(page, "#/backup")
    return exported(page)


def choose(page, data):
    file = {"name": "backup.json", "mimeType": "application/json", "buffer": data}
    visit(page, "#/receive")
    page.get_by_label("Open a file").set_input_files(file)


def play_a_round(page):
    for _ in range(3):
        step(page)
    expect(page.locator("#log .line-roll").filter(has_text="Electroninja")).to_be_visible()


def test_with_storage_full_play_goes_on_and_can_be_exported(open_app):
    page = open_app()
    build(page, "Earlier")
    visit(page, "#/example/facility")
    before = records(page)
    page.evaluate(FILL_STORAGE)
    play_a_round(page)
    expect(page.get_by_role("alert")).to_contain_text(StorageFull.trouble)
    page.locator("#log").scroll_into_view_if_needed()
    expect(page.get_by_role("alert")).to_be_in_viewport()
    assert records(page) == before
    backup = read_backup(exported(page))
    assert (len(backup.characters), len(backup.fights[0].table.fight.events)) == (1, 4)

    page.evaluate("localStorage.removeItem('filler')")
    step(page)
    expect(page.get_by_role("alert")).to_have_count(0)
    assert '["roll",1,' in "".join(records(page).values())


def test_a_quota_error_without_a_stack_still_means_full(open_app):
    page = open_app("#/example/facility", init_script=NO_QUOTA)
    expect(page.get_by_role("alert")).to_contain_text(StorageFull.trouble)


@pytest.mark.parametrize("descriptor", [DENIED, "value: null"], ids=["throws", "null"])
def test_with_storage_blocked_the_app_works_and_says_so(open_app, descriptor):
    page = open_app(init_script=f"Object.defineProperty(window, 'localStorage', {{{descriptor}}})")
    expect(page.get_by_role("alert")).to_contain_text(StorageBlocked.trouble)
    build(page, "Fleeting")
    visit(page, "#/example/facility")
    play_a_round(page)
    assert read_backup(exported(page)).characters[0].sheet.name == "Fleeting"


def test_two_tabs_lose_nothing_of_each_other(open_app):
    first = open_app()
    second = open_app(context=first.context)
    build(first, "Ann")
    build(second, "Bob")
    visit(first, "#/example/facility")
    second.wait_for_function("() => Object.keys(localStorage).join().includes(':fight:')")
    visit(second, first.evaluate("location.hash"))
    step(first)
    expect(second.locator("#log")).to_contain_text("Harry")
    step(second)
    expect_next_step(first, "fight.moves.roll")
    backup = read_backup(exported_from_backup_screen(first))
    assert sorted(it.sheet.name for it in backup.characters) == ["Ann", "Bob"]
    assert [event.seat for event in backup.fights[0].table.fight.events] == [0, 1]


def test_a_long_fight_that_this_tab_wrote_is_read_again_once_another_has(open_app):
    route, texts = samples.stored(samples.long_fight(1000))
    is_empty = "location.hash && !localStorage.length"
    seed = f"if ({is_empty}) Object.assign(localStorage, {json.dumps(texts)})"
    first = open_app(route, init_script=seed)
    second = open_app(route, context=first.context)
    for mover, watcher in ((first, second), (second, first), (first, second)):
        before = mover.inner_text("#play")
        step(mover)
        expect(mover.locator("#play")).not_to_have_text(before, use_inner_text=True)
        expect(watcher.locator("#play")).to_have_text(
            mover.inner_text("#play"), use_inner_text=True
        )
    (fight,) = read_backup(exported_from_backup_screen(first)).fights
    assert len(fight.table.fight.events) >= len(samples.long_fight(1000).fight.events) + 3


def test_a_backup_saved_again_as_utf_16_moves_everything_to_another_browser(open_app):
    old = open_app()
    build(old, "Zoë 悟空 🔥")
    visit(old, "#/example/facility")
    play_a_round(old)
    unreadable = {"fightcard:fight:cut": "{", "fightcard:character:new": '{"version": 99}'}
    old.evaluate("(more) => { Object.assign(localStorage, more) }", unreadable)
    text = exported_from_backup_screen(old).decode()

    new = open_app("#/backup")
    choose(new, text.replace("\n", "\r\n").encode("utf-16"))
    expect(new.locator("#group-new")).to_contain_text("Zoë 悟空 🔥")
    assert records(new) == {}
    tap(new, "Import")
    expect(new.get_by_role("heading", name="2 records cannot be read")).to_be_visible()
    assert records(new) == records(old)


def test_a_bad_file_gets_a_message_and_leaves_storage_alone(open_app, tmp_path):
    page = open_app()
    build(page, "Safe")
    before, good = records(page), exported_from_backup_screen(page)
    files = {b"{}": causes.NOT_OURS, good[:200]: causes.CUT_SHORT, b"[" * 10**6: causes.TOO_DEEP}
    for data, cause in files.items():
        choose(page, data)
        expect(page.locator("#problem-file")).to_contain_text(cause)
    with (tmp_path / "huge.json").open("wb") as huge:
        huge.truncate(4 * MAX_FILE_BYTES)
    visit(page, "#/receive")
    page.get_by_label("Open a file").set_input_files(huge.name)
    expect(page.locator("#problem-file")).to_contain_text(causes.TOO_LARGE)
    assert records(page) == before


def test_500_characters_and_200_fights_fit_and_open(open_app):
    texts = json.dumps(crowded_storage(long_combo_fight()).texts)
    page = open_app(init_script=f"if (location.hash) Object.assign(localStorage, {texts})")
    expect(page.get_by_role("link", name="Roster 500")).to_be_visible()
    page.get_by_role("link", name="Fights 200").click()
    page.get_by_role("link", name="Knight").first.click()
    expect(page.locator(".ending")).to_be_visible()
    visit(page, "#/example/facility")
    play_a_round(page)
    assert len(records(page)) == 701


def test_the_backup_screen_asks_for_persistent_storage(open_app):
    page = open_app("#/backup", init_script=GRANT_PERSISTENCE)
    expect(keyed(page, "backup.promised")).to_be_visible()
