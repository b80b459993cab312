"""`#/sheets`: characters from spreadsheets and stat blocks, and the roster as a spreadsheet."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

from fightcard.core import registry
from fightcard.core.typed.pieces import Piece
from fightcard.errors import Refusal
from fightcard.formats.records.characters.references import reference_to
from fightcard.formats.spreadsheets import correcting
from fightcard.formats.spreadsheets.entries import Corrections, Role
from fightcard.formats.spreadsheets.reading import BadEntry, Character
from fightcard.formats.spreadsheets.writing import as_csv
from fightcard_web.saved.arrivals import Standing
from fightcard_web.seam.manifest import builder_of
from fightcard_web.sharing.saving_files import File, save_file
from fightcard_web.sheets.intake import Intake, Row
from fightcard_web.sheets.sources import Source, SourceVersion1
from fightcard_web.shell.app import App
from fightcard_web.shell.background import drop, job
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import count, macro, render
from fightcard_web.shell.routing import action

_BOX = "pasted"
_UPDATING = "updating"
_JOB = "sheets"
_MOST_SOURCES = 50
_SOURCES = DraftSlot("texts", list[Source])
_SOURCES_OF_VERSION_1 = DraftSlot("sources", list[SourceVersion1])


@dataclass(frozen=True, slots=True)
class _Fault:
    field: str
    """Where the cell can be typed again."""
    original: BadEntry
    now: BadEntry | None


@dataclass(frozen=True, slots=True)
class _Shown:
    source: Source
    rows: list[Row]
    faults: list[_Fault]

    @property
    def needs_more(self) -> bool:
        """Whether anything in it is still to be put right, or may be read next."""
        source = self.source
        is_refused = source.outcome is not None and bool(source.outcome.refusal)
        has_others = sum(not it.is_hidden for it in source.worksheets) > 1
        return is_refused or has_others or any(it.now for it in self.faults)

    def choices(self, piece: Piece) -> dict[str, str]:
        reader = self.source.outcome and self.source.outcome.reader
        return correcting.choices_for(reader, piece) if reader else {}


def show(app: App, system_id: str = "") -> Page:
    if system_id:
        registry.listing(system_id)
    shown, receive = _shown(app), f"#/receive/{system_id}".rstrip("/")
    unread = next((it.source for it in shown if it.source.outcome is None), None)
    standings = Counter(row.arrival.standing for it in shown for row in it.rows)
    body = render(
        "sheets/screen.html",
        form=app.form,
        shown=shown,
        receive=receive,
        reading=unread and job(app, _JOB, unread.number, unread.read),
        namesakes=standings[Standing.NAMESAKE],
        summary=lambda it: builder_of(it.system, it.edition).summary(it.sheet),
        stored=Counter(it.system for it in app.repository.characters()),
        listings=registry.listings(),
    )
    bar, taken = NOTHING, sum(row.is_news for it in shown for row in it.rows)
    if app.form.text(_BOX).strip():
        bar = macro("ui/controls.html", "button", "Read the text", "sheets.screen.paste", "primary")
    elif not shown:
        bar = macro("ui/controls.html", "link_button", "Paste or open a file", receive, "primary")
    elif taken and not unread:
        caption = f"Save {count(taken, 'character')}"
        bar = macro("ui/controls.html", "button", caption, "sheets.screen.save", "primary")
    # A large file is gone after a reload, so what was read must not be painted again.
    return Page(
        "Spreadsheets",
        body,
        bar,
        parent="#/roster",
        secret=bool(shown),
        harmless=list(app.form.values),
    )


@action
def paste(app: App) -> None:
    text = app.form.text(_BOX)
    if not text.strip():
        raise Refusal("Paste a table or some stat blocks here first.", _BOX)
    try:
        choose(app, text, "")
    except Refusal as refusal:
        raise Refusal(str(refusal), _BOX) from None
    del app.form.values[_BOX]


@action
def choose(app: App, data: bytes | str, name: str = "The file") -> None:
    """Add a file or a paste. A paste has a blank name."""
    sources = _sources(app)
    if len(sources) >= _MOST_SOURCES:
        raise Refusal(f"At most {_MOST_SOURCES} files can be open at once.")
    number = max((it.number for it in sources), default=0) + 1
    sources.append(Source.opened(number, name, data, "".join(app.route_args)))
    drop(app, _JOB)
    app.after_draw(partial(app.host.bring_into_view, f"source-{number}-heading"))


@action
def close(app: App, number: int) -> None:
    """Close a source. A paste goes back into its box, to be put right."""
    source = _changing(app, number)
    _sources(app).remove(source)
    if not source.file_name:
        app.form.values[_BOX] = "\n\n".join(filter(None, [source.text, app.form.text(_BOX)]))


@action
def set_worksheet(app: App, number: int, name: str) -> None:
    source = _changing(app, number)
    source.chosen, source.system, source.corrections = name, "".join(app.route_args), Corrections()


@action
def set_system(app: App, number: int, system_id: str) -> None:
    source = _changing(app, number)
    source.system, source.corrections = system_id, Corrections()


@action
def correct(app: App, number: int, start: int, role: str) -> None:
    """Read one piece of the text as something else."""
    source = _source(app, number)
    if (outcome := source.outcome) and outcome.reader and outcome.overlay:
        piece = next(it for it in outcome.overlay.pieces if it.start == start)
        correcting.correct(outcome.reader, piece, role)
        source.outcome = None
        drop(app, _JOB)
        app.form.values.pop(f"fold.{number}.reading", None)
        if role in (Role.CHARACTER, Role.NO_CHARACTER) or not outcome.reader.found.headings:
            _forget_fields(app, f"{number}.")  # They go by each character's place, which may shift.


@action
def save(app: App) -> None:
    """Save all the good rows or none. Faulty rows stay on the screen, to be put right."""
    shown, updating = _shown(app), app.form.flag(_UPDATING)
    rows = [row for it in shown for row in it.rows if row.is_news]
    with app.repository.together(or_refuse=True):
        for row in rows:
            row.save(app, updating_namesakes=updating)
    if not any(it.needs_more for it in shown):
        app.forget_form()
        app.step_back("#/roster")
    app.tell_saved(f"Saved {count(len(rows), 'character')} in your roster.")


@action
def export(app: App, system_id: str) -> None:
    """Save a system's characters as CSV. With none stored, the examples show the columns."""
    stored = (it for it in app.repository.characters() if it.system == system_id)
    characters = [Character(it.sheet, it.details, it.edition, reference_to(it)) for it in stored]
    characters = characters or [Character(it) for it in registry.system(system_id).presets]
    save_file(app, File(f"fightcard-{system_id}.csv", as_csv(system_id, characters), "text/csv"))


def _sources(app: App) -> list[Source]:
    memory = app.form.memory
    if old := memory.get(_SOURCES_OF_VERSION_1):
        memory[_SOURCES] = [it.migrated() for it in old]
        memory.pop(_SOURCES_OF_VERSION_1)
    return memory.ensure(_SOURCES, list)


def _source(app: App, number: int) -> Source:
    source = next((it for it in _sources(app) if it.number == number), None)
    if source is None:
        raise Refusal("That text has been closed.")
    return source


def _changing(app: App, number: int) -> Source:
    """The source, to be read again. What was typed about it no longer applies."""
    source = _source(app, number)
    source.outcome = None
    drop(app, _JOB)
    _forget_fields(app, f"{number}.", f"fold.{number}.")
    return source


def _forget_fields(app: App, *prefixes: str) -> None:
    for name in [it for it in app.form.values if it.startswith(prefixes)]:
        del app.form.values[name]


def _shown(app: App) -> list[_Shown]:
    shown, read = [], []
    for source in _sources(app):
        shown.append(it := _Shown(source, [], []))
        reader = source.outcome and source.outcome.reader
        for place, found in enumerate(source.outcome.found if source.outcome else ()):
            if isinstance(found, BadEntry):
                field, original = f"{source.number}.{place}", found
                if reader and found.heading and field in app.form.values:
                    found = reader.read(found.entry.retyped(found.heading, app.form.text(field)))
                now = found if isinstance(found, BadEntry) else None
                it.faults.append(_Fault(field, original, now))
            if isinstance(found, Character):
                read.append((it, found))
    intake = Intake(app.repository, (character for _, character in read))
    for it, character in read:
        it.rows.append(intake.row(it.source.system, character))
    for it in shown:
        # What would be overwritten comes first, so that it is never behind "Show more".
        it.rows.sort(key=lambda row: not (row.is_news and row.arrival.stored))
    return shown
