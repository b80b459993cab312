"""The app under plain CPython, driven through the HTML that it draws."""

import json
import re
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import fightcard
import fightcard_web
from fightcard.core import registry
from fightcard_web.assembly import new_app
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.storage import MemoryStorage
from fightcard_web.shell.host.device import Device
from support.camera import FakeCamera
from support.crypto import FakeCrypto
from support.facts import facts, gist
from support.peers import FakePeers
from support.read_only import guarded_screen


class FakeHost:
    address = "https://fightcard.example/"
    can_share = False
    device = Device()

    def __init__(self):
        self.html = self.kept = self.announced = self.copied = self.selected = self.in_view = ""
        self.history = ["#/"]
        self.downloads = {}
        self.shared_files = {}
        self.waiting = []
        self.awake = False
        self.allows_clipboard = True
        self.cancels_sharing = False
        self.went_back = False
        self.traces = []
        self.crypto, self.peers = FakeCrypto(self), FakePeers(self)
        self.camera = FakeCamera()

    def draw(self, html, title, *, new_screen):
        self.html = html

    def keep_screen(self, route, html):
        self.kept = html

    def go(self, route, *, replace):
        self.history[len(self.history) - replace :] = [route]

    @property
    def trail(self):
        return self.history[:-1]

    def back(self, steps, stuck=None):
        del self.history[-steps:]
        self.went_back = True

    def announce(self, text):
        self.announced = text

    def bring_into_view(self, element_id):
        self.in_view = element_id

    def select_text(self, element_id):
        self.selected = element_id

    def stay_awake(self, wanted):
        self.awake = wanted

    def later(self, callback, milliseconds=0):
        self.waiting.append(callback)

    soon = later

    def copy(self, text, done):
        if self.allows_clipboard:
            self.copied = text
        self.later(lambda: done(self.allows_clipboard))

    def paste(self, done):
        self.later(lambda: done(self.copied if self.allows_clipboard else ""))

    def share(self, text, done, cancelled=lambda: None):
        if self.cancels_sharing:
            self.later(cancelled)
        else:
            self.copy(text, done)

    def share_file(self, file_name, text, media_type, done, cancelled=lambda: None):
        if self.cancels_sharing:
            self.later(cancelled)
            return
        if self.can_share:
            self.shared_files[file_name] = text
        self.later(lambda: done(self.can_share))

    def download(self, file_name, text, media_type):
        self.downloads[file_name] = text

    def share_picture(self, file_name, picture, done):
        self.share_file(file_name, picture, "image/png", done)

    def download_picture(self, file_name, picture):
        self.downloads[file_name] = picture

    def ask_worker(self, request, done):
        return False

    def ask_to_persist(self, done):
        self.later(lambda: done(True))

    def print(self):
        pass

    def report(self, trace):
        self.traces.append(trace)


@cache
def app_source():
    """The text of every template and module of the app and the engine."""
    roots = [Path(it.__file__).parent for it in (fightcard, fightcard_web)]
    files = [it for root in roots for kind in ("*.html", "*.py") for it in root.rglob(kind)]
    return "\n".join(it.read_text("utf-8") for it in files)


@cache
def is_in_app(name):
    """A template may put a name such as `changed.die` or `squad-1` together."""
    name = name.rstrip("0123456789")
    start, end = re.match(r"([^.-]*.?)(.*)", name).groups()
    source = app_source()
    return name.removeprefix("fold.") in source or (start + "{{" in source and end in source)


def arguments(control):
    """What a button gives its action."""
    return json.loads(control.get("data-args", "{}"))


class Screen(HTMLParser):
    """What a screen shows, in forms that a test can check without comparing wording.

    - `text`: all of its words.
    - `controls`: the accessible name and the attributes of each button and link.
    - `fields`: the value of each field, by name.
    - `keys`: the text of each element that has a `data-key`. Of several with one key, the first.
    - `problems`: each message about a refused entry, by its field ("" if it has none).
    - `notice`: the text of the notice above the bar, if it is not such a message.
    - `is_unsaved`: whether it warns that storage has refused a write.
    - `shows(name)`: whether it has a part with that id, key, class, action or route, or a button
      that sets that field.
    - `parts(name)`, `part(name)`: the text of each such part; of the first, which must be there.
    - `around`: the text beside each field, such as its label and its hint.
    - `offers(action, **args)`: the attributes of each button that runs that action.
    """

    def __init__(self, html):
        super().__init__()
        self.words, self.controls, self.fields, self.keys, self.problems = [], [], {}, {}, {}
        self.notice, self.is_unsaved = "", False
        self.around, self._open, self._named, self._in_field = {}, [], [], []
        self.feed(html)
        self.text = self._text_from(0)

    def parts(self, name):
        """A name that ends in `/`, `-` or `.` stands for all that begin with it.

        One that the app no longer has is an error, or `not shows(name)` would pass for ever.
        """
        is_start = name.endswith(("/", "-", "."))
        found = [
            self._text_from(*span)
            for names, span in self._named
            if name in names or (is_start and any(it.startswith(name) for it in names))
        ]
        assert found or is_in_app(name), f"The app has nothing called {name!r}"
        return found

    def part(self, name):
        found = self.parts(name)
        assert found, f"No {name!r} in: {self.text}"
        return found[0]

    def shows(self, name):
        return bool(self.parts(name))

    def keys_under(self, start):
        """What follows `start` in each key that begins with it."""
        assert is_in_app(start), f"The app has nothing called {start!r}"
        return {key.removeprefix(start) for key in self.keys if key.startswith(start)}

    def offers(self, action, **args):
        assert is_in_app(action), f"The app has no action {action!r}"
        running = [it for _, it in self.controls if it.get("data-do") == action]
        return [it for it in running if args.items() <= arguments(it).items()]

    def handle_starttag(self, tag, attrs):
        attributes, span = dict(attrs), [len(self.words), None]
        names = {attributes.get(it) or "" for it in ("id", "data-key", "data-do", "href")}
        names.update((attributes.get("class") or "").split())
        names.update(re.findall(r'"name": "([^"]+)"', attributes.get("data-args") or ""))
        self._named.append((names, span))
        self._open.append((tag, attributes, span))
        if "name" in attributes and tag not in ("button", "a"):
            self.fields[attributes["name"]] = attributes.get("value")
            self._in_field.append(attributes["name"])
        if tag in ("input", "img", "br", "hr"):
            self.handle_endtag(tag)

    def handle_endtag(self, tag):
        while any(tag == name for name, _, _ in self._open):
            name, attributes, span = self._open.pop()
            span[1] = len(self.words)
            self._note(name, attributes, span[0])
            if name == tag:
                break

    def handle_data(self, data):
        self.words.append(data)

    def _note(self, tag, attributes, start):
        element_id = attributes.get("id", "")
        if tag in ("button", "a"):
            label = " ".join(attributes.get("aria-label", "").split())
            self.controls.append((label or self._text_from(start), attributes))
        if "data-key" in attributes:
            self.keys.setdefault(attributes["data-key"], self._text_from(start))
        if self._in_field and attributes.get("class") in ("field", "stepper"):
            self.around[self._in_field[-1]] = self._text_from(start)
            self._in_field.clear()
        if "data-problem" in attributes:
            self.problems[attributes["data-problem"]] = self._text_from(start)
        elif element_id.startswith("problem-"):
            self.problems[element_id.removeprefix("problem-")] = self._text_from(start)
        elif element_id == "notice-text":
            self.notice = self._text_from(start)
        elif element_id == "trouble":
            self.is_unsaved = True

    def _text_from(self, start, end=None):
        return " ".join(" ".join(self.words[start:end]).split())


class Phone:
    """One person's app. A crash fails the test."""

    def __init__(self, route="#/", storage=None):
        self.host = FakeHost()
        self.storage = MemoryStorage() if storage is None else storage
        self.app = new_app(self.host, Repository(self.storage))
        self.app.routes = guarded_screen
        self.host.history = []
        self._read = None, None
        self.open(route)

    @property
    def screen(self):
        assert not self.host.traces, self.host.traces[0]
        if self._read[0] is not self.host.html:
            self._read = self.host.html, Screen(self.host.html)
        return self._read[1]

    @property
    def text(self):
        return self.screen.text

    def shows(self, name):
        return self.screen.shows(name)

    def part(self, name):
        return self.screen.part(name)

    def gist(self, name, *terms):
        """The fighters' names, the numbers and these terms in one part of the screen."""
        return self.gist_of(self.part(name), *terms)

    def gists(self, name, *terms):
        return [self.gist_of(text, *terms) for text in self.screen.parts(name)]

    def notice_gist(self, *terms):
        assert self.screen.notice, f"No notice in: {self.text}"
        return self.gist_of(self.screen.notice, *terms)

    def tells(self, fact):
        """Whether the fight on show has this typed fact, and the screen tells it."""
        return fact in facts(self.table) and fact.tell(self.table.fight.rules.names) in self.text

    def gist_of(self, text, *terms):
        repository = self.app.repository
        names = [name for fight in repository.fights() for name in fight.names]
        names += [it.name for it in repository.characters()]
        names += [it.name for id in registry.listings() for it in registry.system(id).example]
        return gist(text, *names, *terms)

    @property
    def next_step(self):
        """The action of the bar's last button, or the route of its link."""
        control = self.screen.controls[-1][1]
        return control.get("data-do") or control["href"]

    @property
    def next_arguments(self):
        return arguments(self.screen.controls[-1][1])

    @property
    def table(self):
        return self.app.repository.table(self.app.route_args[0])

    def open(self, route):
        self.host.history.append(route)
        self.app.open(route)
        return self._settled()

    def back(self):
        """The phone's own Back."""
        self.host.back(1)
        return self._settled()

    def reloaded(self):
        phone = Phone(self.app.route, self.storage)
        phone.host.history[:0] = self.host.trail
        return phone

    def control(self, label, place=0):
        """The control with this name, or else one whose name starts with it."""
        controls = self.screen.controls
        found = [attributes for name, attributes in controls if name == label]
        found = found or [attributes for name, attributes in controls if name.startswith(label)]
        assert found, f"No {label!r} among {[name for name, _ in controls]}"
        return found[place]

    def tap(self, *labels, place=0):
        for label in labels:
            self.press(self.control(label, place))
        return self

    def press(self, control):
        assert control.get("aria-disabled") != "true"
        if "href" in control:
            return self.open(control["href"])
        self.app.act(control["data-do"], **arguments(control))
        return self._settled()

    def type(self, name, text):
        assert name in self.screen.fields, f"No {name!r} among {list(self.screen.fields)}"
        self.app.edit(name, text)
        return self._settled()

    def wait(self):
        """Run all that was put off until later."""
        while self.host.waiting:
            self.host.waiting.pop(0)()
        return self._settled()

    def _settled(self):
        while self.host.went_back:
            self.host.went_back = False
            self.app.open(self.host.history[-1], backwards=True)
        assert not self.host.traces, self.host.traces[0]
        return self
