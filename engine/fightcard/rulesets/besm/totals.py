"""The combat total, term by term. Each term rounds down alone."""

from enum import StrEnum

from fightcard.rulesets.besm.sheet import BesmSheet, Weapon
from fightcard.rulesets.besm.state import Fighter, Term, Total

DAMAGE_STEP = 10
HEALTH_STEP = 20
ENERGY_STEP = 10
EXTRA_ATTACK_BONUS = 2
REROLL_BONUS = 2


class Label(StrEnum):
    """The terms that the rules give, in order. Named modifiers follow them."""

    COMBAT_VALUE = "Combat Value"
    COMBAT_MASTERY = "Combat Mastery"
    MELEE_COMBAT = "Melee Combat"
    RANGED_COMBAT = "Ranged Combat"
    DAMAGE = "Damage"
    HEALTH = "Health"
    EXTRA_ATTACKS = "Extra Attacks"
    REROLLS = "Re-rolls"
    ENERGY = "Energy"
    OUTNUMBERED = "Outnumbered"


def burnable(energy: int) -> range:
    """The amounts that can be burned from this much Energy."""
    return range(0, energy + 1, ENERGY_STEP)


def all_out(fighter: Fighter) -> tuple[int, int]:
    """The most Energy and re-rolls that a fighter can spend."""
    return burnable(fighter.energy)[-1], fighter.rerolls


def weapon_of(sheet: BesmSheet, fighter: Fighter) -> Weapon | None:
    return sheet.weapons[fighter.weapon] if sheet.weapons else None


def total(
    sheet: BesmSheet, fighter: Fighter, target: BesmSheet | None = None, penalty: Term | None = None
) -> Total:
    """Without a target, against someone with no Armour and no Extra Defences."""
    weapon = weapon_of(sheet, fighter)
    terms = [
        Term(Label.COMBAT_VALUE, sheet.combat_value),
        *_training(sheet, weapon),
        _damage(sheet, weapon, target.armour if target else 0),
        Term(Label.HEALTH, fighter.health // HEALTH_STEP, f"{fighter.health} HP"),
    ]
    if sheet.extra_attacks:
        terms.append(_extra_attacks(sheet.extra_attacks, target.extra_defences if target else 0))
    if applied := fighter.rerolls_applied:
        terms.append(Term(Label.REROLLS, REROLL_BONUS * applied, f"{applied} applied"))
    if burned := fighter.energy_burned:
        terms.append(Term(Label.ENERGY, burned // ENERGY_STEP, f"{burned} burned"))
    if penalty:
        terms.append(penalty)
    return Total((*terms, *fighter.modifiers))


def outnumbered(attackers: int, extra_defences: int, each: int) -> Term | None:
    defences = 1 + extra_defences
    if attackers <= defences:
        return None
    return Term(
        Label.OUTNUMBERED, -each * (attackers - defences), f"{attackers} against {defences}"
    )


def _training(sheet: BesmSheet, weapon: Weapon | None) -> list[Term]:
    terms = [Term(Label.COMBAT_MASTERY, sheet.combat_mastery)]
    if weapon and weapon.kind == "ranged":
        terms.append(Term(Label.RANGED_COMBAT, sheet.ranged_combat))
    elif weapon:
        terms.append(Term(Label.MELEE_COMBAT, sheet.melee_combat))
    return [term for term in terms if term.value]


def _damage(sheet: BesmSheet, weapon: Weapon | None, armour: int) -> Term:
    if weapon is None:
        return Term(Label.DAMAGE, 0, "no weapon")
    damage = max(0, weapon.level * sheet.damage_multiplier - armour)
    less = f" − {armour} Armour" if armour else ""
    working = f"{weapon.level} × {sheet.damage_multiplier}{less} = {damage}"
    if weapon.level * sheet.damage_multiplier < armour:
        working = f"{weapon.level} × {sheet.damage_multiplier}, stopped by {armour} Armour"
    return Term(Label.DAMAGE, damage // DAMAGE_STEP, working)


def _extra_attacks(attacks: int, defences: int) -> Term:
    unanswered = max(0, attacks - defences)
    working = (
        f"{attacks}, less {min(attacks, defences)} defended" if defences else f"{attacks} extra"
    )
    return Term(Label.EXTRA_ATTACKS, EXTRA_ATTACK_BONUS * unanswered, working)
