"""Each system's first fight: who is in it, and what is taught at each step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fightcard.core import registry
from fightcard.core.models import Sheet, checked

ROLL = "roll"


@dataclass(frozen=True, slots=True)
class Lesson:
    """The last fighter is the bot's, and the others are the newcomer's."""

    fighters: Mapping[str, Mapping[str, object]]
    """Ready-made characters by name, each with the changes that make the fight close."""
    lines: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By step: a line for the first time that it comes, and perhaps for the next times.

    A step is a question's topic, "damage" for such a roll, or `ROLL` for any other.
    """


_LESSONS = {
    "shonen": Lesson(
        {"Noriko": {}, "Zen": {"styles": {"magic": 4}}},
        {
            "styles": (
                "Tap a square. More dice are better, but each Style is beaten by another.",
                "The pips under each name count the rounds won. Try to be hard to read.",
            ),
            ROLL: (
                "Each die at or under your Weapon’s rating is a Success. A beaten Style costs you "
                "Successes, and whoever has more takes the round.",
            ),
        },
    ),
    "shonen-classic": Lesson(
        {"Noriko": {}, "Zen": {}},
        {
            "styles": (
                "Tap a Style. Its rating is how many dice you roll, and Zen is picking too.",
                "The pips under each name count the rounds won. In a story, whoever took the round "
                "tells how: there is a box for that above the log.",
            ),
            ROLL: ("Both add up their dice, and the higher total takes the round.",),
        },
    ),
    "facility": Lesson(
        {"Harry": {}, "Electroninja": {"stats": {"energy": 8}}},
        {
            "attack": (
                "Tap a stat, or a pair to average. Each shows your chance to win the round.",
                "The bars are Constitution. Energy hits hardest, but a win with Intelligence lets "
                "you choose your foe’s next stat instead of doing damage.",
            ),
            ROLL: ("The lower total loses the difference from their Constitution.",),
            "consequence": (
                "You lost the roll. Once a fight, you may give up some of a stat instead of taking "
                "the damage, so save that for a blow that would finish you.",
            ),
            "pull": ("This blow would kill. You may pull it, and you win either way.",),
            "outwit": (
                "You outwitted your foe. Make them use their worst stat next round, or get away.",
            ),
        },
    ),
    "besm": Lesson(
        {"Tabitha": {"energy": 80}, "Detective": {"combat_value": 8, "energy": 60, "npc": True}},
        {
            "opening": (
                "The Detective has chosen in secret. Try to win with Energy to spare: the table "
                "shows how much you need.",
            ),
            "long_combat": (
                "The totals are close, so this is a long combat. Accept it as it stands, spend "
                "more to change it, or flee.",
            ),
        },
    ),
    "combo": Lesson(
        {
            "Knight": {"health": 10},
            "Duelist": {"health": 10},
            "Ogre Chief": {"health": 23, "challenge": 1},
        },
        {
            "turn": (
                "Your heroes go in any order. Tap a maneuver to see what it can do.",
                "Once the foe has tokens, a proc such as Feint can spend them. Use them before "
                "the Ogre Chief shakes one off.",
            ),
            # The big button picks and rolls in one tap, so this is the first step after the dice.
            "damage": (
                "Your successes against the foe’s defence gave the outcome: Fortune is the best, "
                "then Temperance, then Judgment. Now roll its damage.",
            ),
            "backlash": ("That went badly, and it costs you. Choose which tokens to take.",),
        },
    ),
}


def lesson_of(system_id: str) -> Lesson:
    """A system without one is played with its example fighters."""
    example = registry.system(system_id).example
    return _LESSONS.get(system_id) or Lesson({sheet.name: {} for sheet in example})


def fighters_of(system_id: str) -> list[Sheet]:
    presets = {sheet.name: sheet for sheet in registry.system(system_id).presets}
    return [
        checked(type(presets[name]), _changed(presets[name].model_dump(), changes))
        for name, changes in lesson_of(system_id).fighters.items()
    ]


def _changed(data: Mapping[str, object], changes: Mapping[str, object]) -> dict[str, object]:
    merged = dict(data)
    for key, new in changes.items():
        old = merged[key]
        merged[key] = old | new if isinstance(old, dict) and isinstance(new, dict) else new
    return merged
