"""The editor of a system's edition: a control for each field, read from the edition's model."""

from functools import cached_property
from typing import Generic, TypeVar

from markupsafe import Markup

from fightcard.core.editions.edition import Edition
from fightcard_web.shell.form import Form
from fightcard_web.shell.model_draft import Entry
from fightcard_web.shell.rendering import macro
from fightcard_web.ui.drafting.field import Field, Shape
from fightcard_web.ui.drafting.shapes import Group
from fightcard_web.ui.drafting.walker import shape_of

EditionT = TypeVar("EditionT", bound=Edition)


class Editor(Generic[EditionT]):
    """An edition's editor of numbers, choices and lists of names. A system extends it for more."""

    def __init__(self, model: type[EditionT]) -> None:
        self.model = model

    @cached_property
    def shape(self) -> Group:
        return shape_of(self.model).having(lineage=Shape())

    def tree(self, edition: EditionT) -> dict[str, Entry]:
        """A draft of an edition's rules. Its lineage is given when it is saved."""
        return self.shape.tree(edition.model_dump(mode="json") | {"lineage": None})

    def fields(self, draft: Field, edition: EditionT | None) -> Markup:
        """The form below the name and notes. `edition` is what it amounts to, while valid."""
        own = [it for key, it in draft.parts if key not in Edition.model_fields]
        return macro("seam/editor.html", "fields", own, self.below_list, self.model.authors())

    def below_list(self, names: Field) -> Markup:
        """More controls for the card of one list of names."""
        return Markup()

    def reveal(self, form: Form, field: str) -> None:
        """Open whatever hides a field that was refused."""
