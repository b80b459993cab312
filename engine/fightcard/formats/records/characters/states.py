"""A character's earlier states, and what has changed from one state to another."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from fightcard.core import registry
from fightcard.core.editions.edition import AUTHORS_NAME
from fightcard.core.models import checked, field_label
from fightcard.core.powers.holders import PoweredSheet
from fightcard.core.powers.models import Power
from fightcard.core.wear import Wear, WornSheet, with_wear
from fightcard.errors import Refusal
from fightcard.formats.json_text import compact
from fightcard.formats.records.ancestry import digest
from fightcard.formats.records.changes import Change, changes, told
from fightcard.formats.records.characters.history import HistoryEntry, traits_before
from fightcard.formats.records.characters.record import DETAILS, CharacterRecord, Details
from fightcard.formats.records.versions import Json

RESULTS = "results"
WOUNDS = "wounds"
"""The key of a change to a character's wounds."""


@dataclass(frozen=True, slots=True)
class Step:
    """An entry of a character's history, as it is told."""

    entry: HistoryEntry
    changes: list[Change]

    @property
    def key(self) -> str:
        """A name for the entry, which stays the same as other entries come and go."""
        return digest(compact(self.entry.written()))


def steps(character: CharacterRecord) -> Iterator[Step]:
    """The steps of a character's history, the latest first."""
    after, wear = character.traits, character.wear
    for entry, before in traits_before(character.history, after):
        found = list(trait_changes(character.system, before, after))
        if entry.wear_before is not None:
            found += wound_changes(character, entry.wear_before, wear)
            wear = entry.wear_before
        after = before
        if found:
            yield Step(entry, found)


def before_entry(character: CharacterRecord, entry: HistoryEntry) -> CharacterRecord:
    """The character as it was before an entry, in whichever of traits and wounds that changed."""
    earlier = traits_before(character.history, character.traits)
    then = character.with_traits(next(traits for it, traits in earlier if it is entry))
    character = then if entry.before else character
    if entry.wear_before is None:
        return character
    wear = entry.wear_before
    wear = wear if entry.before else character.in_present_names(wear, then.rules)
    return replace(character, sheet=with_wear(character.sheet, wear))


def known_states(character: CharacterRecord) -> Iterator[CharacterRecord]:
    """The present one, those in its history, and those in which copies of it have arrived."""
    yield character
    after = character.traits
    for entry, before in traits_before(character.history, after):
        for traits, differences in ((after, entry.copy_had), (before, entry.before)):
            with suppress(Refusal):  # A file's history may have been edited.
                if differences:
                    yield character.with_traits(traits | differences)
        after = before


def character_changes(before: CharacterRecord, after: CharacterRecord) -> list[Change]:
    of_traits = trait_changes(after.system, before.traits, after.traits)
    found = [*of_traits, *wound_changes(after, before.wear, after.wear)]
    old, new = _tally(before), _tally(after)
    return found if old == new else [*found, Change(RESULTS, "Fights", old, new)]


def trait_changes(system_id: str, before: Json, after: Json) -> Iterator[Change]:
    model = registry.system(system_id).sheet
    for key in after | before:
        old, new, detail = before.get(key), after.get(key), key.removeprefix(DETAILS)
        if old == new:
            continue
        if key == "edition":
            yield Change(
                key, "Built for", _edition_title(system_id, old), _edition_title(system_id, new)
            )
        elif key == "powers" and issubclass(model, PoweredSheet):
            yield from changes(key, "Powers", _sentences(model, old), _sentences(model, new))
        elif key in model.model_fields:
            yield from changes(key, field_label(model, key), old, new)
        elif detail in Details.model_fields:
            yield Change(key, field_label(Details, detail), told(old), told(new))


def wound_changes(character: CharacterRecord, before: Wear, after: Wear) -> list[Change]:
    sheet = character.sheet
    if before == after or not isinstance(sheet, WornSheet):
        return []
    old, new = (sheet.tell_wear(it) for it in (before, after))
    return [Change(WOUNDS, "Wounds", old or "none", new or "none")]


def _tally(character: CharacterRecord) -> str:
    results = [it.result for it in character.ledger.entries.values()]
    return f"won {results.count('won')}, lost {results.count('lost')}"


def _sentences(model: type[PoweredSheet], written: object) -> dict[str, str] | str:
    """What each power does: by its name or, as a merge takes them then, whole if a name repeats."""
    sentences = []
    for data in written if isinstance(written, list) else ():
        with suppress(Refusal):
            power = checked(Power, data)
            model.scope.check(power, power.name)
            sentences.append((power.name, model.scope.sentence(power)))
    by_name = dict(sentences)
    return by_name if len(by_name) == len(sentences) else " ".join(it for _, it in sentences)


def _edition_title(system_id: str, written: object) -> str:
    try:
        return (
            checked(registry.system(system_id).edition, written).title if written else AUTHORS_NAME
        )
    except Refusal:
        return "Rules that cannot be read"
