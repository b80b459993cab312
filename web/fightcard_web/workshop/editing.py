"""The editor: `#/edit-edition/SYSTEM/KEY`, with `/copy` after it to start a new edition."""

from dataclasses import dataclass
from itertools import count

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.editions.edition import Difference, Edition
from fightcard.core.editions.versions import first_version, next_version
from fightcard.core.facts import isolated
from fightcard.core.models import MAX_NAME
from fightcard.core.powers.holders import PoweredEdition
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard_web.seam.editions import KeyedEdition, Origin, edition_by_key, editions_of
from fightcard_web.seam.editor import Editor
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.model_draft import MODEL, Entry
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action
from fightcard_web.ui import outdated
from fightcard_web.ui.drafting import version_1
from fightcard_web.ui.drafting.field import Field, required
from fightcard_web.ui.drafting.opening import follow
from fightcard_web.ui.sentences import Trial, sentences
from fightcard_web.workshop.changes import differences, editor_of, renames_in


@dataclass(frozen=True, slots=True)
class _Task:
    """What the route says is being edited."""

    source: KeyedEdition
    is_copy: bool
    editor: Editor[Edition]

    @classmethod
    def of(cls, app: App, system_id: str, key: str, copy: str = "") -> "_Task":
        source = edition_by_key(app.repository, system_id, key)
        editor = editor_of(system_id)
        return cls(source, bool(copy) or source.origin is not Origin.STORED, editor)

    def first_tree(self, app: App) -> dict[str, Entry]:
        edition = self.source.edition
        name = _free_name(app, self.source) if self.is_copy else edition.name
        # A worked example's notes describe it as ours, which a copy is not.
        notes = "" if self.source.is_ours else edition.notes or ""
        return self.editor.tree(edition) | {"name": name, "notes": notes}

    def began_from(self, app: App) -> Edition:
        """The source, or its earlier version if another tab has saved it since this edit began."""
        record, start = app.repository.edition(self.source.key), app.form.memory[MODEL].start
        about = {key: start[key] for key in ("name", "notes")}
        versions = reversed((*record.earlier, record.edition) if record else ())
        alike = (it for it in versions if self.editor.tree(it) | about == start)
        return next(alike, self.source.edition)

    def is_outdated(self, app: App) -> bool:
        return not self.is_copy and self.first_tree(app) != app.form.memory[MODEL].start

    def draft(self, form: Form) -> Field:
        return Field.whole(form, self.editor.shape)


def show(app: App, system_id: str, key: str, copy: str = "") -> Page:
    form, task = app.form, _Task.of(app, system_id, key, copy)
    if version_1.is_flat(form):
        version_1.upgrade(form, task.first_tree(app), version_1.lay_edition)
    follow(form, lambda: task.first_tree(app))
    outdated.watch(app, None if task.is_copy else app.repository.edition(key))
    draft = task.draft(form)
    edition, problems = draft.check(task.editor.model)
    form.problems = problems | form.problems
    body = render(
        "workshop/editing.html",
        form=form,
        listing=registry.listing(system_id),
        differences=lambda: _so_far(task.source, task.began_from(app), draft, edition),
        is_copy=task.is_copy,
        is_outdated=task.is_outdated(app),
        edition=edition,
        sentences=_sentences(app, task, draft, edition),
        fields=task.editor.fields(draft, edition),
    )
    bar = macro("ui/controls.html", "button", "Save", "workshop.editing.save", "primary")
    title = "New edition" if task.is_copy else "Edit edition"
    return Page(title, body, bar, parent=f"#/edition/{system_id}/{key}", system=system_id)


@action
def save(app: App, as_new: bool = False) -> None:
    form, task = app.form, _Task.of(app, *app.route_args)
    try:
        edition = required(*task.draft(form).check(task.editor.model))
    except Refusal as refusal:
        task.editor.reveal(form, refusal.field)
        raise
    source, began_from, renames = task.source, task.began_from(app), renames_in(task.draft(form))
    if as_new and edition.name == source.edition.name:
        edition = edition.model_copy(update={"name": _free_name(app, source)})
    if task.is_copy or as_new:
        version, id = first_version(edition, began_from, renames), None
    else:
        outdated.require_seen(app, app.repository.required_edition(source.key))
        version, id = next_version(edition, source.edition, renames, began_from), source.key
    record = app.repository.save_edition(source.system, version, id)
    app.forget_form()
    app.back(f"#/edition/{source.system}/{record.id}")
    app.tell_saved(f"{isolated(record.edition.title)} is saved.")


def _sentences(app: App, task: _Task, draft: Field, edition: Edition | None) -> list[Markup]:
    """The folds for the edition's conditions and powers."""
    model, system = task.editor.model, registry.system(task.source.system)
    if not issubclass(model, PoweredEdition):
        return []

    def between_the_examples() -> Trial | None:
        if edition is None:
            return None
        rules = edition.model_copy(update={"name": "Any", "notes": None})
        header = Header.new(system.id, [rules.adapted(it) for it in system.example], None, rules)
        first = isolated(header.fighters[0].name)
        return Trial(header, None, f"Weighed for {first}, in the example fight.")

    offered = "The GM is offered these during a fight."
    return [
        sentences(app, draft["conditions"], model.scope, "Conditions", offered),
        sentences(
            app,
            draft["powers"],
            model.scope,
            "Everybody’s powers",
            "Every fighter has these.",
            between_the_examples,
        ),
    ]


def _so_far(
    source: KeyedEdition, began_from: Edition, draft: Field, edition: Edition | None
) -> list[Difference]:
    if edition is None:
        return []
    version = next_version(edition, source.edition, renames_in(draft), began_from)
    return differences(source.system, source.edition, version)


def _free_name(app: App, source: KeyedEdition) -> str:
    """“Draft 1”, or the source's name with the next number."""
    taken = {it.edition.name for it in editions_of(app.repository, source.system)}
    stem, first = "Draft", 1
    if not source.edition.is_authors:
        stem, first = source.edition.name.rstrip("0123456789 ")[: MAX_NAME - 5].strip() or stem, 2
    return next(name for n in count(first) if (name := f"{stem} {n}") not in taken)
