"""A character as a record."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from typing import Annotated, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.editions.lineage import Renames
from fightcard.core.editions.versions import moved, renames_between, sheet_renamed
from fightcard.core.models import Model, Name, Prose, Sheet, checked, clean_name
from fightcard.core.wear import (
    Wear,
    WornSheet,
    names_worn,
    own_renames,
    wear_on,
    wear_renamed,
    with_wear,
)
from fightcard.errors import Refusal
from fightcard.fight.header import Id
from fightcard.formats.files import system_named
from fightcard.formats.records.ancestry import Ancestry, digest, digest_of, time_of, united
from fightcard.formats.records.base import Editable, EditableFields, Time
from fightcard.formats.records.characters.history import (
    Cause,
    History,
    HistoryEntry,
    differing,
    extended,
    traits_before,
    wounds_changed,
)
from fightcard.formats.records.versions import Json, time_text, upgraded
from fightcard.table.ledger import Career, Ledger

MOST_TAGS = 12
LONGEST_TAG = 30
DETAILS = "details."
"""What the name of a trait starts with, if it is one of the details."""

_Key = Annotated[str, Field(pattern=r"^[a-z0-9-]{0,24}$")]
_MARKS_IN_A_LINK = 10
_SETTLED_FIGHTS_IN_A_LINK = 30


def tags_in(text: str) -> list[str]:
    """The tags in a text, each once whatever its case."""
    typed = (" ".join(it.strip().lstrip("#").split()) for it in re.split(r"[,;\n]", text))
    tags: dict[str, str] = {}
    for tag in filter(None, typed):
        tags.setdefault(tag.casefold(), tag)
    return list(tags.values())


def _clean_tags(text: str) -> str:
    tags = tags_in(text)
    if len(tags) > MOST_TAGS:
        raise ValueError(f"can be at most {MOST_TAGS}")
    if any(len(tag) > LONGEST_TAG for tag in tags):
        raise ValueError(f"can have at most {LONGEST_TAG} characters each, with commas between")
    return ", ".join(map(clean_name, tags))


def _as_one_text(tags: object) -> object:
    return ",".join(map(str, tags)) if isinstance(tags, list) else tags


class Details(Model):
    """What the roster knows of a character beyond its sheet. No link or fight holds it."""

    colour: _Key = ""
    emblem: str = Field("", max_length=24)
    player: Name | None = None
    tags: Annotated[str, BeforeValidator(_as_one_text), AfterValidator(_clean_tags)] = ""
    """The tags with commas between them, as they are typed."""
    notes: Prose | None = None

    @property
    def tag_list(self) -> list[str]:
        return self.tags.split(", ") if self.tags else []


NO_DETAILS = Details.model_construct()
NO_FIGHTS = Ledger.model_construct()


class _CharacterFields(EditableFields):
    system: str
    sheet: Json
    edition: Json | None = None
    details: Details = NO_DETAILS
    ledger: Ledger = NO_FIGHTS
    history: History = ()
    erased: Ancestry = ()


class _Identity(Model):
    id: Id
    ancestry: Ancestry = Field(min_length=1)
    ledger: Ledger = NO_FIGHTS
    wounded: Time | None = None
    """When the wounds last changed."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CharacterRecord(Editable):
    """A character of the roster. Its id is the character's identity on every device.

    Its content is the build: wounds and details change without making another state of it.
    """

    format: ClassVar = "character"

    sheet: Sheet
    edition: Edition | None = None
    """A copy of the changed rules that it was built for. Nothing under the author's."""
    details: Details = NO_DETAILS
    ledger: Ledger = NO_FIGHTS
    history: History = ()
    erased: Ancestry = ()
    """Marks of the details that it had before it was sent, in place of that history."""

    @classmethod
    def read(cls, data: object) -> "CharacterRecord":
        it = checked(_CharacterFields, upgraded("character", data))
        system = system_named(it.system)
        return cls(
            id=it.id,
            updated=it.updated,
            ancestry=it.ancestry,
            system=system.id,
            edition=if_changed(checked(system.edition, it.edition) if it.edition else None),
            sheet=checked(system.sheet, it.sheet),
            details=it.details,
            ledger=it.ledger,
            history=it.history,
            erased=it.erased,
        )

    @classmethod
    def unidentified(
        cls, system_id: str, sheet: Sheet, edition: Edition | None, now: datetime
    ) -> Self:
        """One that arrives as a bare sheet: with a blank id, and wounds from unknown fights."""
        wear, edition = dict(wear_on(sheet)), if_changed(edition)
        ledger = Ledger(before=wear, stated=wear, settlements=1 if wear else 0)
        return cls(
            id="", updated=now, system=system_id, sheet=sheet, edition=edition, ledger=ledger
        )

    def identity(self) -> Json:
        """What a link carries beside the sheet, so that the character is known on arrival."""
        entries = self.ledger.entries
        old = [id for id, it in entries.items() if not it.cost][:-_SETTLED_FIGHTS_IN_A_LINK]
        recent = {id: it for id, it in entries.items() if id not in old}
        ledger = self.ledger.model_copy(update={"entries": recent})
        wounded = wounds_changed(self.history)
        optional = {
            "ledger": ledger.model_dump(exclude_defaults=True),
            "wounded": wounded and time_text(wounded.time),
        }
        known_by = {"id": self.id, "ancestry": list(self.marks[-_MARKS_IN_A_LINK:])}
        return known_by | {key: value for key, value in optional.items() if value}

    def without_history(self) -> Self:
        """A copy for somebody else, who should not read erased notes or the titles of fights."""
        wounded = wounds_changed(self.history)
        history = self._wounded_at(wounded.time if wounded else None)
        return replace(self, history=history, erased=self._erased_details())

    def when_replaced(self, detail: str, value: object) -> int:
        """The millisecond at which a detail last stopped having this value, or else 0."""
        wanted = _detail_digest(detail, value)
        return max(
            (time_of(it) for it in self._erased_details() if digest_of(it) == wanted), default=0
        )

    def _erased_details(self) -> Ancestry:
        own = (
            f"{max(1, round(entry.time.timestamp() * 1000))}:{_detail_digest(key, value)}"
            for entry in self.history
            for key, value in entry.before.items()
            if key.startswith(DETAILS)
        )
        return united(self.erased, tuple(own))

    def _wounded_at(self, time: datetime | None) -> History:
        """A history that says only when the wounds last changed."""
        return (HistoryEntry(time=time, wear_before=dict(self.wear)),) if time else ()

    def identified(self, identity: object) -> Self:
        it = checked(_Identity, identity)
        history = self._wounded_at(it.wounded)
        return replace(self, id=it.id, ancestry=it.ancestry, ledger=it.ledger, history=history)

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def build(self) -> Sheet:
        """The sheet without its wounds."""
        return with_wear(self.sheet, {})

    @property
    def wear(self) -> Wear:
        return wear_on(self.sheet)

    @property
    def rules(self) -> Edition:
        """The edition that it was built for, which may be the author's."""
        return self.edition or registry.system(self.system).edition.authors()

    def under(self, edition: Edition) -> Self:
        """A copy with its ratings and its wounds under the names that this edition has for them."""
        old = self.rules
        if edition == old:
            return self
        sheet = moved(self.sheet, old, edition).sheet
        ledger = self.ledger.renamed(renames_between(old, edition))
        return replace(self, sheet=sheet, ledger=ledger, edition=if_changed(edition))

    def named_as(self, sheet: Sheet, edition: Edition) -> Self:
        """As `under`, and with its own ratings named as another state of its sheet has them."""
        it = self.under(edition)
        if not (renames := own_renames(it.sheet, sheet, edition)):
            return it
        steps = [renames]
        return replace(it, sheet=sheet_renamed(it.sheet, steps), ledger=it.ledger.renamed(steps))

    def in_present_names(self, wear: Wear, rules: Edition) -> dict[str, int]:
        """Wear from a fight or an earlier state under `rules`, after every rename since."""
        edition = self.rules
        wear = wear_renamed(wear, renames_between(rules, edition))
        if (names := names_worn(wear)) and isinstance(own := edition.fitted(self.sheet), WornSheet):
            return wear if names <= own.injurable.keys() else wear_renamed(wear, self._renames())
        return wear

    def _renames(self) -> list[Renames]:
        """The player's own renames that its history shows, the oldest first."""
        builds = [self.build]
        for entry, traits in traits_before(self.history, self.traits):
            with suppress(Refusal):  # A file's history may have been edited.
                if entry.before:
                    builds.insert(0, self.with_traits(traits).under(self.rules).build)
        return [own_renames(old, new, self.rules) for old, new in pairwise(builds)]

    @property
    def career(self) -> Career:
        return Career(self.sheet, self.ledger)

    def with_career(self, career: Career) -> Self:
        return replace(self, sheet=career.sheet, ledger=career.ledger)

    @property
    def content(self) -> Json:
        sheet = self.build.model_dump(mode="json", exclude_defaults=True)
        edition = self.edition.written() if self.edition else None
        return {"system": self.system, "sheet": sheet, "edition": edition}

    @property
    def traits(self) -> Json:
        """All that an edit may change apart from the wounds, by name and without what is blank."""
        details = {DETAILS + key: value or None for key, value in self.details}
        edition = {"edition": self.edition and self.edition.written()}
        traits = self.build.model_dump(mode="json") | edition | details
        return {key: value for key, value in traits.items() if value is not None}

    def with_traits(self, traits: Json) -> Self:
        """The character with these traits and the same wounds.

        A `Refusal` says if the traits make no character.
        """
        system, given = (
            registry.system(self.system),
            {k: v for k, v in traits.items() if v is not None},
        )
        edition = checked(system.edition, given.pop("edition", {}))
        details = {
            k.removeprefix(DETAILS): given.pop(k) for k in list(given) if k.startswith(DETAILS)
        }
        sheet = checked(system.sheet, given)
        record = self.with_career(self.named_as(sheet, edition).career.rebuilt(sheet))
        return replace(record, edition=if_changed(edition), details=checked(Details, details))

    def noting(
        self, earlier: Self, cause: Cause, title: str = "", copy_had: Json | None = None
    ) -> Self:
        """A copy with the earlier state's history, and an entry for what has changed since."""
        are_wounds_kept = earlier.named_as(self.sheet, self.rules).wear == self.wear
        entry = HistoryEntry(
            time=self.updated,
            cause=cause,
            title=title[:200],
            before=differing(earlier.traits, self.traits),
            wear_before=None if are_wounds_kept else dict(earlier.wear),
            copy_had=copy_had or {},
        )
        is_news = entry.before or entry.copy_had or entry.wear_before is not None
        history = extended(earlier.history, entry) if is_news else earlier.history
        if entry.wear_before is None:
            return replace(self, history=history)
        # Wounds set by hand enter the ledger now, or a second edit would erase the first.
        return replace(self, history=history, ledger=self.career.reconciled())

    def fields(self) -> Json:
        optional = {
            "edition": self.edition and self.edition.written(),
            "details": {key: value for key, value in self.details if value},
            "ledger": self.ledger.model_dump(exclude_defaults=True),
            "history": [it.written() for it in self.history],
            "erased": list(self.erased),
        }
        body = {"system": self.system, "sheet": self.sheet.model_dump(mode="json")}
        return body | {key: value for key, value in optional.items() if value}


def _detail_digest(key: str, value: object) -> str:
    return digest(json.dumps([key, value]))


def if_changed(edition: Edition | None) -> Edition | None:
    return None if edition is None or edition.is_authors else edition
