"""The house rules' switches, as a part of a form's draft."""

from functools import cache

from fightcard.core.models import Rulings
from fightcard_web.shell.form import Form
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.drafting.opening import draft_in
from fightcard_web.ui.drafting.shapes import Choice, Group
from fightcard_web.ui.drafting.walker import shape_of

SWITCHES = "switch"


@cache
def choosable(model: type[Rulings]) -> dict[str, Choice]:
    """The switches that have more than one setting, by key."""
    shapes = shape_of(model).fields.items()
    return {key: it for key, it in shapes if isinstance(it, Choice) and len(it.values) > 1}


def switches_in(form: Form, first: Rulings, name: str = SWITCHES) -> Field:
    """The switches of a form that edits no other model. They begin as `first` has them."""
    shape = Group(fields={name: Group(fields=choosable(type(first)))})
    return draft_in(form, shape, {name: dict(first)})[name]
