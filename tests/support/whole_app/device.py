"""A phone that is worked through the controls that it draws, found by action and not by wording."""

import json
import re

from fightcard_web.saved.outcomes import results
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import SCREEN_KEY, MemoryStorage, size_of
from support.app import Phone
from support.posting import route_of

_LINK = re.compile(r"#/\w/FC\w+")
_WAYS_TO_PLAYERS = ("send_link", "copy_post", "copy", "send", "share", "export_fight")


class Device:
    def __init__(self, phone=None):
        self.was_warned = False
        """Whether any screen has said that something could not be kept."""
        self._take_up(phone or Phone())

    @property
    def repository(self):
        return self.phone.app.repository

    @property
    def is_unsaved(self):
        return self.phone.screen.is_unsaved

    def open(self, route):
        self.phone.open(route)
        return self

    def controls(self, action, **args):
        """Those on the screen whose action has this name, and these among its arguments."""
        return [
            control
            for _, control in self.phone.screen.controls
            if control.get("data-do", "").rpartition(".")[2] == action
            and control.get("aria-disabled") != "true"
            and args.items() <= json.loads(control.get("data-args", "{}")).items()
        ]

    def tap(self, action, **args):
        """Whether the screen offered it and did not refuse it."""
        found = self.controls(action, **args)
        return bool(found) and not self.phone.press(found[0]).screen.problems

    def must_tap(self, action, **args):
        assert self.tap(action, **args), (action, args, self.phone.text)
        return self

    def choose(self, *character_ids):
        for id in character_ids:
            self.must_tap("choose", key=id)
        return self

    def type(self, field, text):
        self.reach(field).phone.type(field, text)
        return self

    def add_to(self, field, word):
        return self.type(field, f"{self.phone.app.form.text(field)} {word}")

    def reload(self):
        self._take_up(self.phone.reloaded())

    def second_tab(self):
        self.leave_room(None)
        return Device(self.phone.reloaded())

    def leave_room(self, characters):
        """`None` is no limit, as when another tab has made room."""
        storage = self.phone.storage
        storage.quota = None if characters is None else size_of(storage.texts) + characters
        self.phone.app.stored_elsewhere(a_record=False)

    def backup(self):
        self.phone.host.downloads.clear()
        self.open("#/backup").must_tap("export_all")
        (text,) = self.phone.host.downloads.values()
        return text

    def merge(self, backup):
        self.open("#/receive").phone.app.act("receive.screen.open_file", data=backup.encode())
        self.phone.wait()
        return self.tap("confirm")

    def tap_big_button(self):
        buttons = [it for _, it in self.phone.screen.controls if "primary" in it.get("class", "")]
        self.phone.press(buttons[-1]).wait()
        return self

    def link_from(self, route):
        self.open(route).tap_big_button()
        return route_of(self.phone.host.copied)

    def link_to_fight(self, id):
        self.open(f"#/share/{id}").phone.app.act("by_post.sending.send_link")
        return route_of(self.phone.wait().host.copied)

    def take(self, link):
        """A link with nothing new in it may lead straight to what it is a copy of."""
        if self.open(link).phone.app.route == link:
            self.tap_big_button()
        return self

    def reach(self, field):
        """Take the phone if it is being passed, and open the folds before a field."""
        if field not in self.phone.screen.fields:
            self.tap("put", name="holder")
        for fold in self.controls("put"):
            name = json.loads(fold["data-args"])["name"]
            is_shut = name.startswith("fold.") and fold.get("aria-expanded") != "true"
            if is_shut and field not in self.phone.screen.fields:
                self.phone.press(fold)
        return self

    def stored_text(self):
        return "\n".join(it for key, it in self.phone.storage.texts.items() if key != SCREEN_KEY)

    def copy_of_storage(self):
        storage = MemoryStorage()
        storage.texts = dict(self.phone.storage.texts)
        return storage

    def unopenable(self):
        """What a reload at this instant could not read."""
        repository = Repository(self.copy_of_storage())
        for fight in repository.fights():
            repository.table(fight.id)
        return repository.unreadable()

    def lost(self, character_id, field):
        return getattr(self.repository.character(character_id).sheet, field) if field else 0

    def wins_and_losses(self):
        counted = results(self.repository)
        return counted.won, counted.lost

    def for_players(self, fight_id):
        """All that each usual way out gives, with what its links open to. Nothing here changes."""
        gm, given = Device(), []
        gm.phone = Phone(storage=self.copy_of_storage())
        given.append(gm.open(f"#/players/{fight_id}").phone.host.html)
        host = gm.phone.host
        for screen in ("audience", "share", "fight", "settings", "host"):
            for action in _WAYS_TO_PLAYERS:
                gm.open(f"#/{screen}/{fight_id}").phone.wait()
                if gm.tap(action):
                    gm.phone.wait()
                    given += [host.copied, *map(str, host.downloads.values())]
        links = {link for text in given for link in _LINK.findall(text)}
        assert links
        return "\n".join([*given, *(Phone(link).wait().host.html for link in sorted(links))])

    def _take_up(self, phone):
        self.phone, draw = phone, phone.host.draw

        def watched(html, title, **options):
            self.was_warned |= 'id="trouble"' in html
            draw(html, title, **options)

        phone.host.draw = watched
