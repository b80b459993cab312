"""What must hold on every screen, checked at each tap of the gallery's tours."""

import re

import pytest

from fightcard.core import registry
from fightcard_web.saved.storage import MemoryStorage, StorageFull
from fightcard_web.shell import routing
from fightcard_web.shell.taps import Control, needs_guard
from support import gallery
from support.app import Phone
from support.read_only import reading_only
from support.seeded import seeded

MAY_REPEAT_A_CHANGE = {"fight.moves.undo", "fight.moves.redo"}
CLAIMS_TO_BE_KEPT = re.compile(r"\b(is|are) (saved|in your roster)|^(Imported|Restored)")


class Inspector(Phone):
    def press(self, control):
        route, records = self.app.route, self.app.repository.records()
        tapped = Control(route, control.get("data-series", ""))
        super().press(control)

        # With no layout here, any control of the next screen might be under the finger.
        for _, other in self.screen.controls:
            under_finger = Control(self.app.route, other.get("data-series", ""))
            if not needs_guard(tapped, under_finger):
                assert "href" not in other
                unchanged = self.app.repository.records() == records
                assert unchanged or control["data-do"] in MAY_REPEAT_A_CHANGE, control
            if other.get("data-do") == "ui.fields.step":
                assert not needs_guard(under_finger, under_finger), other

        if control.get("aria-label") == "Back":
            assert not self.shows("refused")
        if self.app.repository.trouble:
            assert not CLAIMS_TO_BE_KEPT.search(self.screen.notice)
        return self

    def wait(self):
        """Odds and studies are left undone: they are slow, and take no taps."""
        if routing.split(self.app.route)[0] in ("fight", "review", "lab"):
            self.host.waiting.clear()
        return super().wait()

    def type(self, name, text):
        super().type(name, text)
        is_prose = self.screen.fields.get(name, "") is None
        is_kept = is_prose or name not in self.app.form.secrets
        if routing.keeps_draft(self.app.route) and is_kept and not self.app.repository.trouble:
            copy = MemoryStorage()
            copy.texts = dict(self.storage.texts)
            assert Phone(self.app.route, copy).app.form.text(name) == text, name
        return self


@pytest.mark.parametrize("name", [*registry.listings(), "general"])
def test_no_second_touch_acts_and_nothing_typed_is_lost(name, monkeypatch):
    monkeypatch.setattr(gallery, "Phone", Inspector)
    assert gallery.gallery_of(name).screens


@pytest.mark.parametrize("system_id", registry.listings())
def test_nothing_is_called_saved_while_storage_is_full(system_id):
    preset = registry.system(system_id).presets[0]
    phone, with_room = Inspector(storage=MemoryStorage(quota=0)), Phone()
    for each in (phone, with_room):
        each.open(f"#/build/{system_id}").tap("Start from an example", preset.name, "Save")
    assert CLAIMS_TO_BE_KEPT.search(with_room.screen.notice)
    assert (phone.screen.is_unsaved, phone.screen.notice) == (True, "")
    assert phone.host.announced == StorageFull.trouble
    (character,) = phone.app.repository.characters()
    with seeded(system_id):
        gallery.Gallery().wander(phone, f"#/character/{character.id}", 25)


def test_a_screen_that_writes_as_it_is_drawn_fails_its_test():
    show = reading_only(lambda app: app.repository.storage.offer("fightcard:note", "seen"))
    with pytest.raises(AssertionError, match="fightcard:note"):
        show(Phone().app)
