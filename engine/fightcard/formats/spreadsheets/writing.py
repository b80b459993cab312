"""Characters as CSV that reads back the same."""

from collections.abc import Iterator, Mapping, Sequence

from fightcard.formats.spreadsheets.cells import cell_of, csv_text
from fightcard.formats.spreadsheets.columns import DETAILS, REFERENCE, Path, columns_of
from fightcard.formats.spreadsheets.reading import Character
from fightcard.links import encode_edition


def as_csv(system_id: str, characters: Sequence[Character]) -> str:
    """A column is left out where neither these characters nor the examples have a use for it."""
    columns = columns_of(system_id)
    examples = [_values(system_id, Character(it), usual=False) for it in columns.system.example]
    unusual = [_values(system_id, it, usual=False) for it in characters]
    used = dict.fromkeys(path for row in (*examples, *unusual) for path in row)
    known = {it.path: it for it in columns.all}
    fields = list(dict.fromkeys(path[0] for path in known | used))
    chosen = [known.get(path) or columns.entry(*path) for path in known | used if path in used]
    chosen.sort(key=lambda it: fields.index(it.path[0]))

    rows = [[cell_of(it.label) for it in chosen]]
    for character in characters:
        values = _values(system_id, character, usual=True)
        rows.append([cell_of(values.get(it.path)) for it in chosen])
    return csv_text(rows)


def _values(system_id: str, character: Character, *, usual: bool) -> dict[Path, object]:
    """A character's cells by path. With `usual`, they include the fields at their defaults."""
    fields = character.sheet.model_dump(mode="json", exclude_defaults=not usual)
    fields[DETAILS] = character.details.model_dump(exclude_defaults=True)
    fields["system"] = system_id
    if character.edition:
        fields["edition"] = encode_edition(system_id, character.edition)
    if character.reference:
        fields[REFERENCE] = character.reference
    return dict(_flattened(fields))


def _flattened(fields: Mapping[str, object]) -> Iterator[tuple[Path, object]]:
    for key, value in fields.items():
        if isinstance(value, dict):
            yield from (((key, inner), item) for inner, item in value.items())
        else:
            yield (key,), value
