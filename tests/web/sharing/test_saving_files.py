"""Nothing says that a file was saved, and there is always another way to get it."""

import pytest

from support.app import Phone
from support.facts import holding
from support.posting import received
from support.saved import fighter


@pytest.fixture
def phone():
    phone = Phone()
    phone.app.repository.save_character("facility", fighter("</textarea>Dan"))
    return phone.open("#/backup").tap("Export everything")


def test_the_notice_says_only_what_was_asked_for(phone):
    [name] = phone.host.downloads
    assert holding("Asked", name, "secret").search(phone.screen.notice)


def test_the_copied_text_is_imported_like_the_file(phone):
    assert phone.tap("No file?", "Copy the text").wait().screen.notice
    assert not phone.host.selected
    assert [phone.host.copied] == list(phone.host.downloads.values())
    other = Phone()
    received(other, phone.host.copied).wait().tap("Import")
    assert other.app.repository.records() == phone.app.repository.records()


def test_a_refused_clipboard_shows_the_text_selected_and_keeps_it_off_the_next_visit(phone):
    phone.host.allows_clipboard = False
    assert "Dan" not in phone.tap("No file?").text
    assert "&lt;/textarea&gt;Dan" in phone.tap("Copy the text").wait().host.html
    assert f'id="{phone.host.selected}"' in phone.host.html
    assert "Dan" not in phone.host.kept


def test_it_is_shared_as_plain_text_and_a_refusal_is_told(phone):
    phone.host.can_share = True
    share = phone.tap("No file?").control("Send")
    [(name, text)] = phone.host.downloads.items()
    assert phone.press(share).wait().host.shared_files == {f"{name}.txt": text}
    phone.host.can_share = False
    shared = phone.screen.notice
    assert phone.press(share).wait().screen.notice not in ("", shared)


def test_after_a_reload_the_file_is_gone(phone):
    assert phone.tap("No file?").reloaded().app.route == "#/"
