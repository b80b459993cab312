"""Finding a form's draft, and beginning one where there is none."""

from collections.abc import Callable, Mapping

from fightcard_web.shell.form import Form
from fightcard_web.shell.model_draft import MODEL, Entry, ModelDraft
from fightcard_web.ui.drafting import version_1
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.shapes import Group


def draft_in(form: Form, shape: Group, first: Mapping[str, object]) -> Field:
    """The draft of something new, which begins as `first`. The form's other fields are kept."""
    if MODEL not in form.memory:
        form.memory[MODEL] = ModelDraft.of(shape.tree(first))
        version_1.lift(Field.whole(form, shape))
    return Field.whole(form, shape)


def follow(form: Form, stored: Callable[[], dict[str, Entry]]) -> None:
    """Begin an edit of a stored record. Until it has changes, it follows the record's."""
    if form.draft and form.is_edited:
        return
    tree = stored()
    if not form.draft or form.draft.start != tree:
        form.start_with({}, tree)
