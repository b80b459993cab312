"""A sheet in the builder's form, without a screen round it."""

from fightcard.core import registry
from fightcard_web.setup.fighters.building import CharacterForm
from fightcard_web.shell.form import Form


def through_builder(system_id, sheet, edition=None):
    """The sheet that an untouched builder would save, and the fields that it draws."""
    character = CharacterForm(Form(), system_id)
    character.start(sheet, edition or registry.system(system_id).edition())
    saved = character.required_sheet(sheet.name)
    return saved, character.builder.fields(character.draft, saved)
