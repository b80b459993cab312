"""What differs between two editions, with a rename told as one change."""

from functools import cache

from fightcard.core import registry
from fightcard.core.editions.edition import Difference, Edition
from fightcard.core.editions.lineage import Renames, renamed
from fightcard.core.editions.versions import renames_between
from fightcard.core.facts import capitalised, isolated
from fightcard_web.seam.editor import Editor
from fightcard_web.seam.manifest import screens_of
from fightcard_web.shell.form import Form
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.shapes import ListedName, Rows


@cache
def editor_of(system_id: str) -> Editor[Edition]:
    own_editor = screens_of(system_id).editor
    return (own_editor() if own_editor else Editor)(registry.system(system_id).edition)


def renames_in(draft: Field) -> Renames:
    """The names that have been typed over since the edit began. The draft must be valid."""
    names = ((draft.draft.at_start(row.name), row.read()) for row in _name_rows(draft))
    return tuple((was, now) for was, now in names if was and was.lower() != now.lower())


def differences(system_id: str, before: Edition, after: Edition) -> list[Difference]:
    """The renames, and then the other changes. What only mentions a renamed name is unchanged."""
    steps, editor, form = renames_between(before, after), editor_of(system_id), Form()
    if steps:
        form.start_with({}, editor.tree(before))
        draft, kept = Field.whole(form, editor.shape), {it.lower() for it in after.listed_names}
        for row in _name_rows(draft):
            if (name := renamed(row.text, steps)).lower() in kept:
                form.put(row.name, name)
        if alike := draft.check(type(before))[0]:
            told = [(capitalised(was), capitalised(now)) for was, now in renames_in(draft)]
            renames = [
                Difference("renames", f"{isolated(a)} is now {isolated(b)}.") for a, b in told
            ]
            return [*renames, *after.differences(alike)]
    return list(after.differences(before))


def _name_rows(draft: Field) -> list[Field]:
    lists = (it for _, it in draft.parts if isinstance(it.shape, Rows))
    return [row for names in lists for row in names.rows if isinstance(row.shape, ListedName)]
