"""Telling a character's name from a heading, a description or prose."""

import re
from collections.abc import Iterable

from fightcard.core.models import MAX_NAME
from fightcard.core.typed.lenient import meant
from fightcard.formats.spreadsheets.blocks.parts import Kind, Part
from fightcard.formats.spreadsheets.columns import Columns

_HEADINGS = """abilities ability actions action attacks attack attributes background bestiary block
    characteristics characters combat creatures defects defence defences defense defenses derived
    description details drawbacks encounter enemies equipment feats features fighters foes gear
    heroes history info information inventory items lair loot magic maneuvers monsters moves
    notes npcs offence offense overview party personality points powers qualities reaction
    reactions resistances roster scores sheet skills special spellcasting spells statistics stats
    styles tactics talents techniques traits treasure values villains vitals weaknesses weapons
    """.split()
_HEADING_STARTS = "basic bonus core legendary main melee mental other physical ranged the".split()
_TITLE_STARTS = "appendix chapter creatures encounter monsters npcs part session".split()
_CREATURE_TYPE = r"\b(?:undead|humanoid|fiend|fey|aberration|monstrosity|beast|construct)\b"
_DESCRIPTION = rf"""(?x)^[(“"] | ^[a-z]+\ | ^(?:An?|He|She|It|They)\ [a-z] | ,\ [a-z]
    | (?i:^(?:tiny|small|medium|large|huge|gargantuan)\b.*[,(]
      | \b(?:unaligned|lawful|chaotic|neutral)\b | ^(?:level|lvl|lv|rank|tier|page|p)\.?\ ?\d)
    | ^(?:Tiny|Small|Medium|Large|Huge|Gargantuan)\ [a-z] | ^Medium\b
    | {_CREATURE_TYPE}"""
_SENTENCE = r"(?:\S+\s+){3,}\S+[.!?:]|.*\w{3}[.:]\s+\S+\s.*|.*(?::|\s=)\s*\S.*|\D+\s[a-z]+[.!?]"
_PARTICLES = ("of", "the", "and", "de", "van", "von", "no", "in")
DOUBTFUL = -3
"""A likelihood at or under this makes a name only when there is no other."""
NO_NAME = -9


def is_heading(part: Part, columns: Columns) -> bool:
    """Whether a part is a heading, such as `Actions`, a bare `STR` or a group of Styles."""
    words = re.findall(r"[^\W\d]+", re.sub(r"\(.*", "", part.span.text))
    if not 0 < len(words) <= 4 or part.kind is Kind.ITEM:
        return False
    system = columns.system
    fields = (*system.sheet.model_fields, *system.edition.model_fields)
    whole = " ".join(words)
    column = columns.match(whole)
    is_label = column is not None and column.path != ("name",)
    return is_label or words[-1].lower() in _HEADINGS or meant(whole, fields) is not None


def likelihood(part: Part, columns: Columns) -> int | None:
    """How much it looks like a name, where 0 is a plain one. Nothing if it cannot be one."""
    text = part.span.words.rstrip(":")
    is_prose = part.kind is not Kind.LEAD and re.fullmatch(_SENTENCE, part.span.words)
    if part.kind is Kind.SCRAP or len(text) > MAX_NAME or is_prose:
        return None
    if not re.search(r"[^\W\d]", text):
        return None
    later = [it for it in text.split()[1:] if it.islower() and it not in _PARTICLES]
    score = 2 * part.line.stands_out + 2 * part.opens_paragraph + 2 * (part.kind is Kind.LEAD)
    score -= min(len(later), 3) + (part.kind is Kind.ITEM)
    first, *others = re.findall(r"[^\W\d]+", text.lower())
    if is_heading(part, columns):
        # `Goblin Fighters` ends like a heading, and may be a name all the same.
        is_sure = not others or first in (*_HEADINGS, *_HEADING_STARTS) or not part.opens_paragraph
        return NO_NAME if is_sure or columns.match(text) else DOUBTFUL
    score -= 2 * (first in _TITLE_STARTS) + bool(re.search(_CREATURE_TYPE, text.lower()))
    return min(score, 0) + DOUBTFUL if re.search(_DESCRIPTION, text) else score


def likeliest(parts: Iterable[Part], columns: Columns) -> tuple[int, Part] | None:
    """The part that is likeliest to be the name: of two alike, the later, nearer the numbers."""
    scored = [(score, it) for it in parts if (score := likelihood(it, columns)) is not None]
    return max(reversed(scored), key=lambda it: it[0], default=None)
