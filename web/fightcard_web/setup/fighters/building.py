"""A character in the making: the builder's form, and the ways into it from other screens."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial

from markupsafe import Markup

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.editions.versions import moved
from fightcard.core.models import Sheet, checked
from fightcard.core.powers.holders import PoweredSheet
from fightcard.core.wear import with_wear
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from fightcard.formats.files import parse_json
from fightcard.formats.records.characters.record import NO_DETAILS, Details
from fightcard_web.seam.builder import Builder
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.fighters.edition_choice import chosen_builder, edition_values
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.model_draft import MODEL, Entry
from fightcard_web.shell.page import NOTHING
from fightcard_web.ui.drafting import version_1
from fightcard_web.ui.drafting.field import Field, required
from fightcard_web.ui.drafting.walker import shape_of
from fightcard_web.ui.sentences import Trial, sentences

_DETAILS = "details"
_SOURCE = DraftSlot("source", str, incidental=True)
"""The sheet that the form was last filled from, as JSON. Empty for a new character."""
_HANDED_OVER = DraftSlot("handed_over", bool)
"""Whether another screen filled this form. If so it is stored even without edits."""


@dataclass(frozen=True, slots=True)
class CharacterForm:
    form: Form
    system_id: str

    def resume(self) -> bool:
        """Whether a character has been begun here. A draft of version 1 is upgraded."""
        if _SOURCE in self.form.memory and version_1.is_flat(self.form):
            base = self._tree(self._source, self.edition) | _details_tree(NO_DETAILS)
            version_1.upgrade(self.form, base, version_1.lay_sheet)
        draft = self.form.draft
        return _SOURCE in self.form.memory and bool(draft and draft.holds(_DETAILS))

    @property
    def edition(self) -> Edition:
        return self.builder.edition

    @property
    def builder(self) -> Builder[Sheet]:
        return chosen_builder(self.form, self.system_id)

    @property
    def draft(self) -> Field:
        return Field.whole(self.form, self.builder.shape)

    @property
    def details(self) -> Field:
        """The draft of the character's `Details`, which lies beside the sheet's fields."""
        return Field.named(self.form, shape_of(Details), _DETAILS)

    def start(self, sheet: Sheet | None, edition: Edition, details: Details = NO_DETAILS) -> None:
        tree = self._tree(sheet, edition) | _details_tree(details)
        self.form.start_with(edition_values(edition), tree)
        self.form.memory[_SOURCE] = sheet.model_dump_json() if sheet else ""

    def start_blank(self, edition: Edition) -> None:
        self.start(None, edition)
        self.form.memory[_HANDED_OVER] = not edition.is_authors

    def fill(self, sheet: Sheet | None, edition: Edition, name: str) -> None:
        """Replace the numbers and the rules. The details stay."""
        self.form.values = edition_values(edition)
        self.form.memory[MODEL].now = self._tree_beside_details(sheet, edition, name)
        self.form.memory[_SOURCE] = sheet.model_dump_json() if sheet else ""

    def change_rules(self, edition: Edition) -> None:
        """Move the form to other rules with every number, whether or not they have a use for it."""
        if edition == self.edition:
            return
        sheet, name = self._source, self.form.text("name")
        # Going by the source, a mere look at other rules leaves none of their blanks behind.
        if self.draft.entry != self._tree_beside_details(sheet, self.edition, name):
            sheet = self.required_sheet(self._name_or_stand_in)
        self.fill(sheet and moved(sheet, self.edition, edition).sheet, edition, name)

    @property
    def _name_or_stand_in(self) -> str:
        """The name, or a stand-in: one that is still to be typed is no mistake yet."""
        return self.form.text("name").strip() or "Unnamed"

    def so_far(self) -> Sheet | None:
        """The sheet as typed so far. Without one, the form is given the problems to draw."""
        sheet, problems = self._check(self._name_or_stand_in)
        self.form.problems = problems | self.form.problems
        return sheet

    def _check(self, name: str) -> tuple[Sheet | None, dict[str, str]]:
        """The sheet that the form amounts to, or else what is wrong, by field.

        A misfit that came from other rules may stay. One that is typed here may not.
        """
        builder = self.builder
        draft = Field.whole(self.form, builder.shape)
        model = registry.system(self.system_id).sheet
        sheet, problems = draft.check(model, lambda it: builder.from_draft(it) | {"name": name})
        if sheet and (misfits := builder.edition.misfits(sheet)):
            source = self._source
            inherited = [it.field for it in builder.edition.misfits(source)] if source else []
            problems = draft.placed(it for it in misfits if it.field not in inherited)
        return None if problems else sheet, problems

    def required_sheet(self, name: str) -> Sheet:
        return required(*self._check(name))

    def powers(self, app: App, sheet: Sheet | None) -> Markup:
        """The fold for the character's powers. `sheet` is what `so_far` gave."""
        model = registry.system(self.system_id).sheet
        if not issubclass(model, PoweredSheet):
            return NOTHING
        about = "What this character can do beyond the written rules."
        trial = partial(self._against_a_twin, sheet)
        return sentences(app, self.draft["powers"], model.scope, "Powers", about, trial)

    def _against_a_twin(self, sheet: Sheet | None) -> Trial | None:
        if sheet is None:
            return None
        fresh = with_wear(sheet, {})
        own = self.builder.on_side(fresh.model_copy(update={"name": "Own"}), is_party=True)
        twin = fresh.model_copy(update={"name": "Twin", "powers": ()})
        sheets = [own, self.builder.on_side(twin, is_party=False)]
        caption = "Weighed in a duel with a twin who has no powers of their own."
        return Trial(Header.new(self.system_id, sheets, None, self.edition), 0, caption)

    @property
    def _source(self) -> Sheet | None:
        text = self.form.memory[_SOURCE]
        return read_sheet(self.system_id, text) if text else None

    def _tree(self, sheet: Sheet | None, edition: Edition) -> dict[str, Entry]:
        builder = builder_of(self.system_id, edition)
        data = builder.to_draft(sheet) if sheet else builder.newcomer() | {"name": ""}
        return builder.shape.tree(data)

    def _tree_beside_details(
        self, sheet: Sheet | None, edition: Edition, name: str
    ) -> dict[str, Entry]:
        return self._tree(sheet, edition) | {"name": name, _DETAILS: self.details.entry}


def _details_tree(details: Details) -> dict[str, Entry]:
    return {_DETAILS: shape_of(Details).tree(dict(details))}


@lru_cache(maxsize=64)
def read_sheet(system_id: str, text: str) -> Sheet:
    """Read a sheet from the JSON in which a draft holds it."""
    return checked(registry.system(system_id).sheet, parse_json(text))


def build_under(app: App, system_id: str, edition: Edition) -> None:
    """Open the builder for a new character. One that was left half built is still there."""
    app.go(f"#/build/{system_id}")
    character = CharacterForm(app.form, system_id)
    if character.resume() and app.form.is_edited:
        # Numbers that make no sheet yet stay under the rules that they were typed for.
        with suppress(Refusal):
            character.change_rules(edition)
    else:
        character.start_blank(edition)


def adjust(app: App, system_id: str, sheet: Sheet, edition: Edition) -> None:
    """Open the builder on a copy of a sheet, to fit it to other rules."""
    app.go(f"#/adjust/{system_id}")
    CharacterForm(app.form, system_id).start(sheet, edition)
    app.form.memory[_HANDED_OVER] = True
