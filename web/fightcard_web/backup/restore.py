"""Importing a file: checking it, what it would do, and the one tap that does it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from fightcard.core import registry
from fightcard.core.facts import listed
from fightcard.core.work import Work, portion
from fightcard.errors import Refusal
from fightcard.formats.backup import Backup, salvage
from fightcard.formats.records import CharacterRecord, EditionRecord
from fightcard.links import encode_edition
from fightcard.links.kinds import route_to
from fightcard_web.backup.dates import note_backup
from fightcard_web.backup.importing import planned, read_for
from fightcard_web.backup.plan import Plan, Step, Verdict
from fightcard_web.seam.editions import stored_version
from fightcard_web.seam.manifest import builder_of
from fightcard_web.sharing.arrival import arrival_page, taken
from fightcard_web.shell.app import App
from fightcard_web.shell.background import drop, job
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import Page, Redirect
from fightcard_web.shell.rendering import count, macro, render
from fightcard_web.shell.routing import action

_ROUTE = "#/restore"
_PARENT = "#/backup"
_PARTS = "backup/parts.html"
_JOB = "import"


@dataclass(slots=True)
class _Import:
    """An import that a job in the background fills in, as a large file takes seconds."""

    data: bytes | str
    replaces: bool = False
    kept_apart: tuple[str, ...] = ()
    refusal: str = ""
    backup: Backup | None = None
    plans: tuple[Plan, Plan] | None = None
    """The plan for merging, and the plan for replacing everything."""

    @property
    def plan(self) -> Plan | None:
        return self.plans[self.replaces] if self.plans else None


_IMPORT = Slot[_Import]()


def show(app: App) -> Page | Redirect:
    it = app.form.memory.get(_IMPORT)
    if it is None:
        return Redirect(_PARENT)
    # The file is gone after a reload, so this screen must not be painted again.
    page = partial(Page, "Import", parent=_PARENT, secret=True)
    cancel = macro("ui/controls.html", "button", "Cancel", "backup.restore.cancel")
    if it.refusal:
        return page(macro(_PARTS, "refused", it.refusal), cancel)
    lone = it.backup.lone_record if it.backup else None
    if isinstance(lone, EditionRecord) and _is_another_version(app, lone):
        return Redirect(route_to(encode_edition(lone.system, lone.edition)))
    if isinstance(character := lone, CharacterRecord):
        card = builder_of(character.system, character.edition).card(character.sheet)
        return replace(arrival_page(app, character, card), secret=True)
    if it.plan is None:
        doing = "Comparing it with this device" if it.backup else "Checking the file"
        work = job(app, _JOB, bool(it.backup), partial(_next_step, app, it))
        return page(macro(_PARTS, "checking", work, doing), cancel)
    steps = it.plan.steps
    body = render(
        "backup/preview.html",
        form=app.form,
        backup=it.backup,
        plan=it.plan,
        holds=_counted(step for step in steps if step.verdict is not Verdict.REMOVED),
        groups={verdict: [s for s in steps if s.verdict is verdict] for verdict in Verdict},
        listings=registry.listings(),
    )
    return page(body, macro(_PARTS, "preview_bar", it.backup, it.plan))


def _is_another_version(app: App, record: EditionRecord) -> bool:
    """Whether another version is stored. Its own page then offers the update, as for a link."""
    stored = stored_version(app.repository, record.system, record.edition)
    return stored is not None and stored.edition != record.edition


@action
def choose(app: App, data: bytes | str) -> None:
    """Start to import a file, or its pasted text."""
    if app.route != _ROUTE:
        app.go(_ROUTE)
    drop(app, _JOB)
    app.form.memory[_IMPORT] = _Import(data)


@action
def set_mode(app: App, replaces: bool) -> None:
    app.form.memory[_IMPORT].replaces = replaces


@action
def keep_both(app: App, id: str) -> None:
    it = app.form.memory[_IMPORT]
    it.kept_apart, it.plans = (*it.kept_apart, id), None
    drop(app, _JOB)


@action
def confirm(app: App) -> None:
    it = app.form.memory[_IMPORT]
    if (plan := it.plan) is None:
        return
    if plan.is_stale:
        it.plans = None
        drop(app, _JOB)
    form, questions = app.form, plan.questions
    plan.carry_out({it.stored.id: taken(form, it.stored.id, it.clashes) for it in questions})
    for route in plan.drafts:
        app.drafts.reread(route)
    if it.backup and it.backup.made and (plan.replaces or not plan.before):
        note_backup(app.repository, it.backup.made)
    cancel(app)
    app.tell_saved(f"Imported {_counted(step for step in plan.steps if step.verdict.takes)}.")


@action
def cancel(app: App) -> None:
    drop(app, _JOB)
    app.forget_form()
    app.step_back(_PARENT)


def _next_step(app: App, it: _Import) -> Work[None]:
    try:
        if it.backup is None:
            it.backup = yield from salvage(it.data, partial(read_for, app.repository))
        else:
            plan = partial(planned, app.repository, it.backup, kept_apart=it.kept_apart)
            merge = yield from portion(plan(), 0, 0.5)
            it.plans = merge, (yield from portion(plan(replace_all=True), 0.5, 1))
    except Refusal as refusal:
        it.refusal = str(refusal)
        app.host.announce(it.refusal)


def _counted(steps: Iterable[Step]) -> str:
    kinds = Counter(step.kind for step in steps)
    return listed([count(number, kind) for kind, number in sorted(kinds.items())] or ["nothing"])
