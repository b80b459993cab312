"""One edition's page, `#/edition/SYSTEM/KEY`: what it changes, and all that can be done with it."""

from functools import partial

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.editions.versions import first_version, next_version
from fightcard.core.facts import isolated
from fightcard.errors import Refusal
from fightcard.formats.records import EditionRecord
from fightcard.formats.records.ancestry import Age
from fightcard_web.lab.answers import short_answer
from fightcard_web.lab.screen import ask, under
from fightcard_web.lab.studies import QUESTIONS
from fightcard_web.saved.edition_merging import EditionMerge
from fightcard_web.seam.editions import (
    AUTHORS,
    KeyedEdition,
    Origin,
    earlier_versions,
    edition_by_key,
    editions_of,
    same_on_device,
    stored_version,
)
from fightcard_web.setup.fighters.building import build_under
from fightcard_web.setup.line_up_form import LineUpForm
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING, Page
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action
from fightcard_web.workshop.changes import differences
from fightcard_web.workshop.updating import updates

_TEMPLATE = "workshop/edition.html"


def show(app: App, system_id: str, key: str) -> Page:
    return page(app, edition_by_key(app.repository, system_id, key))


def page(app: App, it: KeyedEdition) -> Page:
    """An edition's page. For one in a link or a fight, opening it starts no study."""
    repository, form = app.repository, app.form
    stored = stored_version(repository, it.system, it.edition)
    age, is_stored = _age(app, it, stored), it.origin is Origin.STORED
    others, before = _compared(app, it)
    questions = {
        key: QUESTIONS[key] for key in ("change", "fair", "strong") if before or key != "change"
    }
    question = form.text("question")
    question = question if question in questions else next(iter(questions))
    changes = differences(it.system, before, it.edition) if before else []
    has_answer = it.origin not in (Origin.LINK, Origin.FIGHT) and (changes or question != "change")
    body = macro(
        _TEMPLATE,
        "page",
        form,
        it,
        listing=registry.listing(it.system),
        questions=questions,
        question=question,
        answer=short_answer(app, it.system, it.edition, question, before)
        if has_answer
        else NOTHING,
        others=others,
        before=before,
        differences=changes,
        age=age,
        stored=stored,
        earlier=earlier_versions(stored) if stored and is_stored else [],
        told_apart=partial(_told_apart, it),
        behind=len(updates(repository, stored)) if stored and is_stored else 0,
        editions=editions_of(repository, it.system)[1:] if it.origin is Origin.AUTHORS else [],
    )
    is_frozen = it.origin is Origin.FIGHT
    parent = f"#/fight/{it.key.partition('-')[2]}" if is_frozen else "#/design"
    return Page("Edition", body, macro(_TEMPLATE, "bar", it, age), parent=parent, system=it.system)


def _compared(app: App, it: KeyedEdition) -> tuple[dict[str, Edition], Edition | None]:
    """All that it can be compared with, by key, and the one that is chosen.

    That begins as the version which it follows or would replace, or else the author's rules.
    """
    if it.origin is Origin.AUTHORS:
        return {}, None
    stored = stored_version(app.repository, it.system, it.edition)
    earlier = earlier_versions(stored) if stored else []
    found = (*editions_of(app.repository, it.system), *earlier)
    others, usual = {one.key: one.edition for one in found if one.key != it.key}, AUTHORS
    if stored and _age(app, it, stored) in (Age.NEWER, Age.DIVERGED):
        usual = stored.id
    elif earlier and it.origin is Origin.STORED:
        usual = earlier[0].key
    return others, others.get(app.form.text("against", usual), others[AUTHORS])


def _told_apart(latest: KeyedEdition, earlier: Edition) -> str:
    """Two devices' versions may have one number and one name."""
    since = " ".join(it.text for it in differences(latest.system, earlier, latest.edition))
    return f"Since then: {since}" if since else earlier.notes or "The same rules as now."


def _age(app: App, it: KeyedEdition, stored: EditionRecord | None) -> Age | None:
    """How it stands to the same edition on this device. Nothing, if the device lacks it."""
    if same_on_device(app.repository, it.system, it.edition):
        return Age.SAME
    return stored.age_of(it.edition) if stored else None


@action
def play(app: App, system_id: str, key: str) -> None:
    LineUpForm(app, system_id).use(edition_by_key(app.repository, system_id, key).edition)
    app.go(f"#/new/{system_id}")


@action
def build(app: App, system_id: str, key: str) -> None:
    build_under(app, system_id, edition_by_key(app.repository, system_id, key).edition)


@action
def study(app: App, system_id: str, key: str) -> None:
    under(app, system_id, edition_by_key(app.repository, system_id, key).edition)


@action
def look_closer(app: App, system_id: str, key: str, question: str) -> None:
    it = edition_by_key(app.repository, system_id, key)
    rival = _compared(app, it)[1] if question == "change" else None
    ask(app, system_id, it.edition, question, rival)


@action
def playtest(app: App, system_id: str, key: str) -> None:
    ask(app, system_id, edition_by_key(app.repository, system_id, key).edition, "report")


@action
def keep(app: App, system_id: str, key: str) -> None:
    """Keep the edition. Beside another version of itself, it becomes an edition of its own."""
    edition = edition_by_key(app.repository, system_id, key).edition
    if copy := same_on_device(app.repository, system_id, edition):
        app.go(f"#/edition/{system_id}/{copy.key}", replace=True)
        return
    if stored_version(app.repository, system_id, edition):
        edition = first_version(edition, edition)
    _store(app, system_id, edition, None, "is among your editions")


@action
def replace_stored(app: App, system_id: str, key: str, goes_back: bool = False) -> None:
    """Make it this device's version. An older one is given the next number."""
    it = edition_by_key(app.repository, system_id, key)
    stored, edition = _stored_as_shown(app, it, Age.OLDER if goes_back else Age.NEWER), it.edition
    if goes_back:
        edition = next_version(edition, stored.edition, source=edition)
    _store(app, system_id, edition, stored.id, f"is now at version {edition.version}")


@action
def choose(app: App, system_id: str, key: str, theirs: bool) -> None:
    """Settle an edition that was changed in two places."""
    repository, it = app.repository, edition_by_key(app.repository, system_id, key)
    stored, now = _stored_as_shown(app, it, Age.DIVERGED), repository.clock()
    copy = EditionRecord(id=stored.id, updated=now, system=system_id, edition=it.edition)
    record = repository.put_edition(EditionMerge(copy, stored, now).choosing(theirs))
    _open(app, record, f"is now at version {record.edition.version}")


@action
def delete(app: App, system_id: str, key: str) -> None:
    name = isolated(edition_by_key(app.repository, system_id, key).edition.name)
    app.repository.delete_edition(key)
    app.back("#/design")
    app.tell_deleted(f"{name} is deleted. Its fights and characters stay.")


def _stored_as_shown(app: App, it: KeyedEdition, age: Age) -> EditionRecord:
    stored = stored_version(app.repository, it.system, it.edition)
    if stored is None or _age(app, it, stored) is not age:
        raise Refusal("Your edition has changed meanwhile. Look it over again.")
    return stored


def _store(app: App, system_id: str, edition: Edition, id: str | None, told: str) -> None:
    _open(app, app.repository.save_edition(system_id, edition, id), told)


def _open(app: App, record: EditionRecord, told: str) -> None:
    app.go(f"#/edition/{record.system}/{record.id}", replace=True)
    app.tell_saved(f"{isolated(record.name)} {told}.")
