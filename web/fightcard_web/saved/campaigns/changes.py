"""The parts in which two copies of a campaign differ, and those differences in a GM's words."""

from collections.abc import Sequence

from fightcard.core import registry
from fightcard.core.switches import switches
from fightcard.formats.records.changes import Change, told
from fightcard_web.saved.models.campaign import Campaign, Encounter, Foe

ENCOUNTER_FIELDS = {
    "name": "Name",
    "notes": "Notes",
    "foes": "Foes",
    "are_bots": "Played by bots",
    "champion": "Who fights",
}
_SHOWN_AS = {"word": " (a word)", "nothing": " (hidden)"}


def differing_parts(ours: Campaign, theirs: Campaign) -> list[str]:
    """An encounter that both have differs by its fields, and any other as a whole."""
    one, other = ours.parts(), theirs.parts()
    shared = {key for key in one.keys() & other.keys() if key.startswith("encounter.")}
    return [
        key
        for key in one | other
        if one.get(key) != other.get(key)
        and (not key.startswith("encounter.") or (key in shared) == bool(_parent(key)))
    ]


def _parent(key: str) -> str:
    """The encounter of which this is a field, if it is one."""
    return key.rpartition(".")[0] if key.count(".") > 1 and key.startswith("encounter.") else ""


def told_parts(keys: Sequence[str], before: Campaign, after: Campaign) -> list[Change]:
    found = []
    for key in keys:
        (label, old), (other_label, new) = _described(key, before), _described(key, after)
        if old == new:
            old, new = f"{old}, as here", f"{new}, with other details"
        found.append(Change(key, label or other_label, old, new))
    return found


def _described(key: str, campaign: Campaign) -> tuple[str, str]:
    """A part's label, which is blank if the campaign lacks it, and its value in words."""
    match key.split(".", 2):
        case ["name"]:
            return "Name", campaign.name
        case ["edition"]:
            return "Rules", campaign.played_edition().title
        case ["order"]:
            return "Order", told([it.name for it in campaign.encounters])
        case ["party", id]:
            member = next((it for it in campaign.party if it.character == id), None)
            return (member.name, "in the party") if member else ("", "not in the party")
        case ["encounter", id, *field]:
            encounter = next((it for it in campaign.encounters if it.id == id), None)
            return _described_encounter(campaign, encounter, *field)
    name, rulings = key.removeprefix("rulings."), campaign.played_rulings()
    for it in switches(registry.system(campaign.system).rulings):
        if it.key == name:
            return it.label, dict(it.settings)[getattr(rulings, name)]
    return "House rules", told(campaign.rulings.get(name))


def _described_encounter(
    campaign: Campaign, encounter: Encounter | None, field: str = ""
) -> tuple[str, str]:
    if encounter is None:
        return "", "no such encounter"
    foes = told([_foe_text(it) for it in encounter.foes])
    if not field:
        return encounter.name, foes if encounter.foes else "no foes yet"
    champion = (it.name for it in campaign.party if it.character == encounter.champion)
    texts = {"foes": foes, "champion": next(champion, "anyone")}
    value = texts.get(field) or told(getattr(encounter, field))
    return f"{encounter.name}: {ENCOUNTER_FIELDS[field]}", value


def _foe_text(foe: Foe) -> str:
    return foe.name + f" ×{foe.copies}" * (foe.copies > 1) + _SHOWN_AS.get(foe.showing or "", "")
