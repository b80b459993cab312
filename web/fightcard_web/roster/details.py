"""A character's colour, emblem, player, tags and notes, as fields of the builder."""

from fightcard.formats.records import Details
from fightcard.formats.records.characters.record import tags_in
from fightcard_web.shell.app import App
from fightcard_web.shell.routing import action
from fightcard_web.ui.character_search import tags_in_use
from fightcard_web.ui.drafting.field import Field, required

_FOLD = "fold.details"
_FIRST_TAGS = ("party", "villain")
_MOST_SUGGESTED = 8


def required_details(details: Field) -> Details:
    """Read a character's details, and open their fold to show anything that is refused."""
    found, problems = details.check(Details)
    if problems:
        details.form.put(_FOLD, "1")
    return required(found, problems)


def suggested_tags(app: App, details: Field) -> list[str]:
    """The tags that the roster uses most, and that this character lacks."""
    if not app.form.flag(_FOLD):
        return []
    typed = tags_in(details["tags"].text)
    known = [*tags_in_use(app.repository.characters()), *_FIRST_TAGS]
    return tags_in(",".join([*typed, *known]))[len(typed) :][:_MOST_SUGGESTED]


@action
def add_tag(app: App, name: str, tag: str) -> None:
    app.form.put(name, ", ".join(tags_in(f"{app.form.text(name)},{tag}")))
