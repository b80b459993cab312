"""The combat total, term by term. Each term rounds down alone."""

from fightcard.core.powers.status import Conditions
from fightcard.core.powers.status import total as added
from fightcard.rulesets.besm.edition import BesmEdition
from fightcard.rulesets.besm.play.state import Fighter, Source, Term, Total
from fightcard.rulesets.besm.sheet import BesmSheet, Weapon


def burnable(edition: BesmEdition, energy: int) -> range:
    """The amounts that can be burned from this much Energy."""
    return range(0, energy + 1, edition.energy_per_point)


def all_out(edition: BesmEdition, fighter: Fighter) -> tuple[int, int]:
    """The most Energy and re-rolls that a fighter can spend."""
    return burnable(edition, fighter.energy)[-1], fighter.rerolls


def weapon_of(sheet: BesmSheet, fighter: Fighter) -> Weapon | None:
    return sheet.weapons[fighter.weapon] if sheet.weapons else None


def total(
    edition: BesmEdition,
    sheet: BesmSheet,
    fighter: Fighter,
    target: BesmSheet | None = None,
    penalty: Term | None = None,
    conditions: Conditions = (),
    targets_conditions: Conditions = (),
) -> Total:
    """A fighter's total. Without a target, it is against no Armour and no Extra Defences."""
    weapon = weapon_of(sheet, fighter)
    extra, armour = 0, target.armour if target else 0
    if conditions or targets_conditions:
        extra, armour = added(conditions, "damage"), armour + added(targets_conditions, "armour")
    terms = [
        Term(Source.COMBAT_VALUE, sheet.combat_value),
        *_training(sheet, weapon),
        _damage(edition, sheet, weapon, extra, armour),
        Term(Source.HEALTH, fighter.health // edition.health_per_point, f"{fighter.health} HP"),
    ]
    if sheet.extra_attacks:
        defences = target.extra_defences if target else 0
        terms.append(_extra_attacks(edition, sheet.extra_attacks, defences))
    if applied := fighter.rerolls_applied:
        terms.append(Term(Source.REROLLS, edition.reroll_bonus * applied, f"{applied} applied"))
    if burned := fighter.energy_burned:
        terms.append(Term(Source.ENERGY, burned // edition.energy_per_point, f"{burned} burned"))
    if penalty:
        terms.append(penalty)
    for it in conditions:
        if it.roll:
            terms.append(Term(Source.CONDITION, it.roll, name=it.name))
    return Total((*terms, *fighter.modifiers))


def outnumbered(attackers: int, extra_defences: int, each: int) -> Term | None:
    defences = 1 + extra_defences
    if attackers <= defences:
        return None
    return Term(
        Source.OUTNUMBERED, -each * (attackers - defences), f"{attackers} against {defences}"
    )


def _training(sheet: BesmSheet, weapon: Weapon | None) -> list[Term]:
    terms = [Term(Source.COMBAT_MASTERY, sheet.combat_mastery)]
    if weapon and weapon.kind == "ranged":
        terms.append(Term(Source.RANGED_COMBAT, sheet.ranged_combat))
    elif weapon:
        terms.append(Term(Source.MELEE_COMBAT, sheet.melee_combat))
    return [term for term in terms if term.value]


def _damage(
    edition: BesmEdition, sheet: BesmSheet, weapon: Weapon | None, extra: int, armour: int
) -> Term:
    if weapon is None and extra <= 0:
        return Term(Source.DAMAGE, 0, "no weapon")
    blow, told = extra, str(extra)
    if weapon:
        blow = weapon.level * sheet.damage_multiplier + extra
        told = f"{weapon.level} × {sheet.damage_multiplier}{_plus(extra) if extra else ''}"
    damage = max(0, blow - armour)
    working = f"{told}{_plus(-armour)} Armour = {damage}" if armour else f"{told} = {damage}"
    if 0 <= blow < armour:
        working = f"{told}, stopped by {armour} Armour"
    return Term(Source.DAMAGE, damage // edition.damage_per_point, working)


def _plus(amount: int) -> str:
    return f" {'+' if amount > 0 else '−'} {abs(amount)}"


def _extra_attacks(edition: BesmEdition, attacks: int, defences: int) -> Term:
    unanswered = max(0, attacks - defences)
    working = (
        f"{attacks}, less {min(attacks, defences)} defended" if defences else f"{attacks} extra"
    )
    return Term(Source.EXTRA_ATTACKS, edition.attack_bonus * unanswered, working)
