"""The combat total, term by term. Each term rounds down alone."""

from fightcard.rulesets.besm.sheet import BesmSheet, Weapon
from fightcard.rulesets.besm.state import Fighter, Term, Total

DAMAGE_STEP = 10
HEALTH_STEP = 20
ENERGY_STEP = 10
EXTRA_ATTACK_BONUS = 2
REROLL_BONUS = 2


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
        Term("Combat Value", sheet.combat_value),
        *_training(sheet, weapon),
        _damage(sheet, weapon, target.armour if target else 0),
        Term("Health", fighter.health // HEALTH_STEP, f"{fighter.health} HP"),
    ]
    if sheet.extra_attacks:
        terms.append(_extra_attacks(sheet.extra_attacks, target.extra_defences if target else 0))
    if applied := fighter.rerolls_applied:
        terms.append(Term("Re-rolls", REROLL_BONUS * applied, f"{applied} applied"))
    if burned := fighter.energy_burned:
        terms.append(Term("Energy", burned // ENERGY_STEP, f"{burned} burned"))
    if penalty:
        terms.append(penalty)
    return Total((*terms, *fighter.modifiers))


def outnumbered(attackers: int, extra_defences: int, each: int) -> Term | None:
    defences = 1 + extra_defences
    if attackers <= defences:
        return None
    return Term("Outnumbered", -each * (attackers - defences), f"{attackers} against {defences}")


def _training(sheet: BesmSheet, weapon: Weapon | None) -> list[Term]:
    terms = [Term("Combat Mastery", sheet.combat_mastery)]
    if weapon and weapon.kind == "ranged":
        terms.append(Term("Ranged Combat", sheet.ranged_combat))
    elif weapon:
        terms.append(Term("Melee Combat", sheet.melee_combat))
    return [term for term in terms if term.value]


def _damage(sheet: BesmSheet, weapon: Weapon | None, armour: int) -> Term:
    if weapon is None:
        return Term("Damage", 0, "no weapon")
    damage = max(0, weapon.level * sheet.damage_multiplier - armour)
    less = f" − {armour} Armour" if armour else ""
    working = f"{weapon.level} × {sheet.damage_multiplier}{less} = {damage}"
    if weapon.level * sheet.damage_multiplier < armour:
        working = f"{weapon.level} × {sheet.damage_multiplier}, stopped by {armour} Armour"
    return Term("Damage", damage // DAMAGE_STEP, working)


def _extra_attacks(attacks: int, defences: int) -> Term:
    unanswered = max(0, attacks - defences)
    working = (
        f"{attacks}, less {min(attacks, defences)} defended" if defences else f"{attacks} extra"
    )
    return Term("Extra Attacks", EXTRA_ATTACK_BONUS * unanswered, working)
