"""Drafts of version 1, which held every model as a flat dictionary of texts."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from urllib.parse import unquote

from fightcard.core.facts import capitalised
from fightcard_web.shell.form import Form
from fightcard_web.shell.memory import DraftSlot
from fightcard_web.shell.model_draft import MODEL, Entry, ModelDraft
from fightcard_web.ui.drafting.field import OWN_ROWS, Field, segment, switch_key
from fightcard_web.ui.drafting.shapes import Choice, Group

Flat = Mapping[str, str]

_STILL_FLAT = ("edition", "fold", "list_length", "search", "stats_first_gave")
_TABLES = {"immune": "immunities", "knows": "maneuvers"}
_SWITCHES = {
    "entry": ("stats", "derived"),
    "role": ("challenge", "adversary"),
    "maneuvers": ("maneuvers", "some"),
    "budget.none": ("budget", "0"),
}
_OUTCOMES = ("judgment", "temperance", "fortune")
_COUNTS = ("target", "target_per_step", "user", "user_per_step")
_FOES = DraftSlot("foes", list[dict[str, object]], incidental=True)


def is_flat(form: Form) -> bool:
    return "name" in form.values and MODEL not in form.memory


def lift(field: Field) -> None:
    """Move into a new draft the flat texts that have its fields' names. Study links hold some."""
    shape, values = field.shape, field.form.values
    if isinstance(shape, Group):
        for _, part in field.parts:
            lift(part)
    elif (text := values.pop(field.name, None)) is not None:
        meanings = {str(it): it for it, _ in shape.values} if isinstance(shape, Choice) else {}
        if text in meanings or not meanings:
            field.fill(meanings.get(text, text))


def upgrade_encounter(form: Form, shape: Group) -> None:
    """Upgrade an encounter's draft. Its foes were in a slot, where a removed one had no copies."""
    if (foes := form.memory.pop(_FOES)) is None:
        return

    def lay(values: Flat, draft: ModelDraft) -> None:
        typed = (
            foe | {"copies": copies, "showing": values.get(f"showing.{place}")}
            for place, foe in enumerate(foes)
            if (copies := values.get(f"copies.{place}", "0")) != "0"
        )
        draft.put("foes", shape.of("foes").drafted(typed, {}))

    upgrade(form, shape.tree({}), lay)


def upgrade(form: Form, base: dict[str, Entry], lay: Callable[[Flat, ModelDraft], None]) -> None:
    """Make a draft of the flat texts, which `lay` puts over `base`, the tree of what is edited."""
    trees = []
    for values in (form.values, form.initial):
        draft = ModelDraft(deepcopy(base), {})
        for name, text in values.items():
            if name in _SWITCHES and switch_key(_SWITCHES[name][0]) in base:
                draft.put(switch_key(_SWITCHES[name][0]), str(int(text == _SWITCHES[name][1])))
            elif isinstance(base.get(name), str):
                draft.put(name, text)
        lay(values, draft)
        trees.append(draft.now)
        for name in [it for it in values if it.partition(".")[0] not in _STILL_FLAT]:
            del values[name]
    form.memory[MODEL] = ModelDraft(*trees)
    form.is_resumed = form.is_edited


def lay_sheet(values: Flat, draft: ModelDraft) -> None:
    for name, text in values.items():
        top, _, key = name.partition(".")
        if key and isinstance(draft.get(table := _TABLES.get(top, top)), dict):
            draft.put(f"{table}.{segment(unquote(key) if top == 'styles' else key)}", text)
    if "rows" in values:
        rows = [_under(row, values) for row in values["rows"].split()]
        rows = [row | {"was": row["name"]} for row in rows]
        draft.put(f"{'stats' if draft.holds('stats') else 'styles'}.{OWN_ROWS}", rows)
    if "weapons" in values:
        places = range(int(values["weapons"]))
        draft.put("weapons", [_under(f"weapons.{place}", values) for place in places])


def lay_edition(values: Flat, draft: ModelDraft) -> None:
    for key in [key for key in values if isinstance(draft.now.get(key), list)]:
        read, kept = _maneuver if key == "maneuvers" else _name, values[key].split()
        rows = [f"{key}.{place}" for place in _under(key, values) if place.isdecimal()]
        rows.sort(key=lambda row: int(row.partition(".")[2]))
        draft.put(key, [read(row, values) if row in kept else None for row in rows])
    if "outwit_stat" in values:
        draft.put("outwit_stat", _reference(values["outwit_stat"]))
    if draft.holds("beats"):
        rows = [row for key in ("tactical", "physical", "weapon") for row in values[key].split()]
        beats = {_reference(row): _references(values.get(f"{row}.beats", "")) for row in rows}
        draft.put("beats", {style: beaten for style, beaten in beats.items() if beaten})


def _name(row: str, values: Flat) -> Entry:
    was = values.get(f"{row}.was", "")
    return was if values[row] == capitalised(was) else values[row]


def _maneuver(row: str, values: Flat) -> Entry:
    own = _under(row, values)
    entry: Entry = {key: _references(own[key]) for key in ("pool", "defences", "spends")}
    entry |= {"key": own.get("key", ""), "title": values[row], "aim": own["aim"]}
    entry |= {"has_against": own["fixed"], "against": own["against"], "cost": _counts("cost", own)}
    for outcome in _OUTCOMES:
        numbers = {key: it for key, it in _under(outcome, own).items() if "." not in key}
        entry[outcome] = numbers | {key: _counts(f"{outcome}.{key}", own) for key in _COUNTS}
    return entry


def _counts(path: str, values: Flat) -> dict[str, str]:
    return {_reference(row): count for row, count in _under(path, values).items()}


def _under(path: str, values: Flat) -> dict[str, str]:
    start = f"{path}."
    return {name.removeprefix(start): it for name, it in values.items() if name.startswith(start)}


def _reference(row: str) -> str:
    return row.replace(".", "-")


def _references(rows: str) -> list[str]:
    return _reference(rows).split()
