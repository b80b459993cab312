"""Narrowing a list of characters by words, by tags, by game and by wounds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from fightcard.core import registry
from fightcard.formats.records import CharacterRecord
from fightcard_web.shell.form import Form
from fightcard_web.ui.searching import Found, matches, paged

_MOST_TAGS_OFFERED = 24


@dataclass(frozen=True, slots=True)
class Filter:
    field: str
    """The form's flag that switches it on."""
    label: str
    count: int
    """How many would be left with it on."""
    is_on: bool


@dataclass(frozen=True, slots=True)
class FoundCharacters:
    found: Found[CharacterRecord]
    filters: list[Filter]
    count: int
    total: int


def find_characters(form: Form, characters: Sequence[CharacterRecord]) -> FoundCharacters:
    """The characters who have every word of the search, and pass every filter that is on."""
    labels_of = {it.id: _labels(it) for it in characters}
    labels = {field: label for each in labels_of.values() for field, label in each.items()}
    on = set(filter(form.flag, labels))
    matching = matches(form, (it for it in characters if on <= labels_of[it.id].keys()), _text_of)
    counts = Counter(field for it in matching for field in labels_of[it.id])
    # A filter that everybody passes would narrow nothing.
    useful = [field for field, count in counts.most_common() if count < len(matching)]
    tags = [it for it in useful if it.startswith("fold.only.tag.")]
    offered = on | (set(useful) - set(tags[_MOST_TAGS_OFFERED:]))
    filters = [Filter(it, labels[it], counts[it], it in on) for it in sorted(offered)]
    return FoundCharacters(
        paged(form, matching, len(characters)), filters, len(matching), len(characters)
    )


def tags_in_use(characters: Sequence[CharacterRecord]) -> list[str]:
    """The tags that characters have, the commonest first."""
    tags = [tag for it in characters for tag in it.details.tag_list]
    spelling = {tag.casefold(): tag for tag in tags}
    return [spelling[key] for key, _ in Counter(map(str.casefold, tags)).most_common()]


def _labels(character: CharacterRecord) -> dict[str, str]:
    """The filters that it passes, by field. Like a fold, a filter is no work to keep in a draft."""
    labels = {f"tag.{tag.casefold()}": tag for tag in character.details.tag_list}
    labels[f"game.{character.system}"] = registry.listing(character.system).title
    if character.wear:
        labels["hurt"] = "Hurt"
    return {f"fold.only.{key}": label for key, label in labels.items()}


def _text_of(character: CharacterRecord) -> str:
    details, edition = character.details, character.edition
    game = f"{registry.listing(character.system).title} {edition.name if edition else ''}"
    return f"{character.name} {details.player or ''} {details.tags} {game}"
