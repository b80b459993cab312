"""Every kind of screen that the app draws, found by tapping round it under plain CPython."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.links import encode_character, encode_fight
from fightcard.table.table import Table
from fightcard_web.backup import exports
from fightcard_web.saved.keys import FIGHTS
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage
from fightcard_web.shell import routing
from support import campaign, characters, evening, posting, powers, workshop
from support.app import Phone
from support.line_ups import random_line_up, random_rulings
from support.play import played_out, random_move, table_of
from support.seeded import seeded

LONG_NAME = "Wolfeschlegelsteinhausenbergerdorff悟空🔥Wolfeschlegelsteinhדנה"
_FEATURE = re.compile(r'<\w+|(?:class|data-do|role|aria-invalid)="[^"]*"')
_CALLBACKS_A_TAP = 6


class Gallery:
    """Keeps each screen that has a tag, class, role or action that no earlier one had."""

    def __init__(self):
        self.screens = []
        self.modules = set()
        self._features = set()
        self._taps = Counter()
        self._random = Random(0)

    def look(self, phone):
        assert not phone.host.traces, phone.host.traces[0]
        html, route = phone.host.html, phone.app.route
        with suppress(Refusal):
            self.modules.add(routing.find_screen(phone.app.routes, route).show.__module__)
        features = {routing.split(route)[0], *_FEATURE.findall(html)}
        if features - self._features:
            self._features |= features
            self.screens.append((route[:24], html))

    def wander(self, phone, route, taps):
        """Tap whatever has been tapped least, now and then coming back to where this began."""
        home = phone.open(route).app.route
        self._watch(phone)
        for _ in range(taps):
            fields = list(phone.screen.fields)
            if fields and self._random.random() < 0.2:
                self._watch(phone.type(self._random.choice(fields), LONG_NAME))
            controls = [it for _, it in phone.screen.controls if "aria-disabled" not in it]
            if not controls:
                self._watch(phone.open(home))
                continue
            control = min(controls, key=lambda it: (self._taps[_kind(it)], self._random.random()))
            self._taps[_kind(control)] += 1
            self._watch(phone.press(control))
            if phone.app.route != home and self._random.random() < 0.3:
                self._watch(phone.open(home))

    def follow(self, phone, table):
        """Look at a fight after every move."""
        repository = phone.app.repository
        id = repository.add_table(table)
        for _ in range(40):
            self._watch(phone.open(f"#/fight/{id}"))
            table = repository.table(id)
            if table.fight.ending:
                break
            random_move(table, self._random)
            repository.save_table(id, table)
        return id

    def _watch(self, phone):
        self.look(phone)
        for _ in range(_CALLBACKS_A_TAP):
            if phone.host.waiting:
                phone.host.waiting.pop(0)()
                self.look(phone)


def gallery_of(name):
    """A system's screens, or the "general" ones."""
    with seeded(name):
        return _general_gallery() if name == "general" else _system_gallery(name)


def _kind(control):
    target = control.get("href") or control["data-do"] + control.get("data-args", "")
    return re.sub(r'[0-9a-f]{16}|\d+|"value": "[^"]*"', "", target)


def _system_gallery(system_id):
    gallery, phone, system = Gallery(), Phone(), registry.system(system_id)
    long_named = system.example[0].model_copy(update={"name": LONG_NAME})
    stranger = long_named.model_copy(update={"name": LONG_NAME[1:]})
    fighters = [long_named, *system.example[1:]]
    character = phone.app.repository.save_character(system_id, long_named).id
    tables = [table_of(system_id, fighters), *(_odd_table(system_id, seed) for seed in range(4))]
    for table in tables:
        table.narrate(LONG_NAME, 0)
    followed = [gallery.follow(phone, table) for table in tables]
    begun = played_out(table_of(system_id, fighters), most_moves=3)
    link, fork = encode_fight(begun.fight), Table(Fight(begun.fight.header))
    fork.end()
    for route, taps in {
        f"#/example/{system_id}": 80,
        f"#/fight/{followed[0]}": 20,
        f"#/gm/{followed[1]}": 8,
        f"#/settings/{followed[1]}": 8,
        f"#/join/{phone.app.repository.add_table(table_of(system_id, fighters))}": 6,
        f"#/share/{followed[2]}": 12,
        f"#/replay/{followed[2]}": 4,
        f"#/f/{link}": 20,
        f"#/f/{encode_fight(fork.fight)}": 0,
        f"#/c/{encode_character(system_id, stranger)}": 0,
        f"#/share-character/{character}": 4,
        f"#/character/{character}": 20,
        f"#/build/{system_id}": 30,
        f"#/new/{system_id}": 25,
        f"#/lab/{system_id}": 8,
        f"#/rules/{system_id}": 4,
        f"#/first/{system_id}": 25,
        "#/": 10,
    }.items():
        gallery.wander(phone, route, taps)
    _studies(gallery, phone, system_id, fighters)
    campaign.tour(gallery, phone, system_id, LONG_NAME)
    posting.tour(gallery, phone, system_id, LONG_NAME)
    evening.tour(gallery, system_id, LONG_NAME)
    workshop.tour(gallery, phone, system_id, LONG_NAME)
    powers.tour(gallery, phone, system_id, LONG_NAME)
    return gallery


def _odd_table(system_id, seed):
    random = Random(seed)
    rulings = random_rulings(system_id, random)
    return table_of(system_id, random_line_up(system_id, rulings, random), **rulings)


def _studies(gallery, phone, system_id, fighters):
    """The screens that are only whole once long work has finished."""
    repository = phone.app.repository
    finished = repository.add_table(played_out(table_of(system_id, fighters)))
    for route in (f"#/example/{system_id}", f"#/fight/{finished}", f"#/review/{finished}"):
        gallery.look(phone.open(route).wait())
    phone.app.act("lab.screen.from_fight", record_id=finished)
    phone.app.edit("fights", "10")
    for name, control in phone.screen.controls:
        # Solving Facility duels over and over is slow, and draws nothing new.
        if '"study"' in control.get("data-args", "") and (
            system_id != "facility" or name == "Outcome"
        ):
            gallery.look(phone.press(control).wait())


def _general_gallery():
    """The screens that belong to no system: empty, full, and in trouble."""
    gallery, phone, other = Gallery(), Phone(), Repository(MemoryStorage())
    lists = [
        "#/",
        "#/roster",
        "#/fights",
        "#/new",
        "#/rules",
        "#/receive",
        "#/lab",
        "#/backup",
        "#/first",
    ]
    for route in [*lists, "#/fight/none"]:
        gallery.wander(phone, route, 0)
    for repository in (phone.app.repository, *[other] * 12):
        repository.save_character("facility", {"name": LONG_NAME, "constitution": 5})
        repository.add_table(played_out(table_of("shonen")))
    phone.storage.texts[FIGHTS + "cut"] = "{"
    backup = exports.everything(other).text.replace('"constitution": 5', '"constitution": 0', 1)
    phone.open("#/backup")
    for text in ("{", backup):
        phone.app.act("backup.restore.choose", data=text.encode())
        gallery.look(phone.wait())
    gallery.look(phone.tap("Replace"))
    gallery.look(phone.tap("Merge", "Import the rest"))
    gallery.look(phone.open("#/backup").tap("Export everything", "No file?"))
    phone.open("#/fights").tap("Delete")
    gallery.wander(phone, "#/bin", 2)
    phone.open("#/sheets")
    sheet = b"Name,Phys,Con,Motto\nAnn,3,5,Hm\nBob,3,x,Hm"
    phone.app.act("sheets.screen.choose", data=sheet, name="party.csv")
    gallery.look(phone.wait())
    gallery.wander(phone, "#/sheets", 6)
    characters.tour(gallery, LONG_NAME)
    phone.storage.quota = 0
    phone.open("#/example/facility")
    for route in lists:
        gallery.wander(phone, route, 3)
    return gallery


def bare_names(html):
    """Text in which the right-to-left end of `LONG_NAME` could reorder its neighbours.

    A name must be isolated in its sentence, or be all that its element holds.
    """
    html = re.sub(r"<textarea.*?</textarea>|\u2068[^\u2069<]*", "", html, flags=re.DOTALL)
    texts = (text.strip() for text in re.findall(r">([^<]*דנה[^<]*)<", html))
    return [text for text in texts if not re.fullmatch(r"\S+דנה( \d+| \(copy\))?", text)]
