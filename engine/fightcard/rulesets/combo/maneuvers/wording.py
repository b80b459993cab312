"""Maneuvers in words, from their data: for the rules page, cards and lists of differences."""

from collections.abc import Iterator, Mapping, Sequence

from fightcard.core.editions.edition import Difference
from fightcard.core.facts import listed
from fightcard.core.powers.models import Changes
from fightcard.rulesets.combo.maneuvers.model import (
    AUTHORS_MANEUVERS,
    Aim,
    Effect,
    Maneuver,
    Outcome,
)
from fightcard.rulesets.combo.powers import SCOPE
from fightcard.rulesets.combo.tokens import Token, TokenKinds, token_label

AIMS: Mapping[Aim, str] = {
    "foe": "a foe",
    "ally": "an ally",
    "self": "yourself",
    "ally_or_self": "an ally or yourself",
    "all_foes": "all foes",
    "all_allies": "all your allies",
}


def title_of(key: str) -> str:
    """A title for a maneuver of which only the key is known."""
    authors = AUTHORS_MANEUVERS.get(key)
    return authors.title if authors else key[:1].upper() + key[1:].replace("_", " ")


def successes_told(lowest: int, die: int) -> str:
    """The faces that count, as in “each 5 or 6”."""
    if lowest == die:
        return str(die)
    return f"{lowest} or {die if lowest == die - 1 else 'more'}"


def kind_of(maneuver: Maneuver) -> str:
    if not maneuver.is_hostile:
        return "support"
    return "proc" if maneuver.spends else "setup"


def pool_told(maneuver: Maneuver) -> str:
    return "+".join(maneuver.pool).upper()


def defence_told(maneuver: Maneuver) -> str:
    if maneuver.against is not None:
        return str(maneuver.against)
    return "/".join(maneuver.defences).upper()


def roll_told(maneuver: Maneuver) -> str:
    return f"{pool_told(maneuver)} against {defence_told(maneuver)}"


def terms_told(maneuver: Maneuver, kinds: TokenKinds) -> str:
    """What holds whatever the outcome, in sentences."""
    terms = [] if maneuver.aim == "foe" else [f"Aims at {AIMS[maneuver.aim]}."]
    if maneuver.spends:
        terms.append(f"Spends {kinds.either(maneuver.spends)}.")
    if cost := _moves(maneuver.cost, {}, kinds, "take", "lose"):
        terms.append(f"You always {cost}.")
    return " ".join(terms)


def effect_told(maneuver: Maneuver, outcome: Outcome, kinds: TokenKinds) -> str:
    """W stands for the weapon's damage, and N for the tokens spent."""
    effect, is_proc = maneuver.effect(outcome), bool(maneuver.spends)
    parts = []
    if damage := _damage(effect, is_proc):
        parts.append(f"{damage} damage")
    healing = [str(effect.heal)] if effect.heal else []
    healing += [f"{effect.heal_per_step} a step"] if effect.heal_per_step else []
    healing += [_times(effect.heal_per_token, "N")] if is_proc and effect.heal_per_token else []
    if healing:
        parts.append(f"heals {' + '.join(healing)}")
    if effect.clear:
        parts.append(f"clears {tokens_counted(effect.clear)}")
    if moves := _moves(effect.target, effect.target_per_step, kinds, "places", "removes"):
        parts.append(moves)
    if moves := _moves(effect.user, effect.user_per_step, kinds, "take", "lose"):
        parts.append(f"you {moves}")
    if is_proc and effect.backlash:
        parts.append(f"you take {backlash_told(effect.backlash, maneuver, kinds)}")
    return "; ".join(parts) or "no effect"


def backlash_told(count: int, maneuver: Maneuver, kinds: TokenKinds) -> str:
    choice = ", as you like" if len(maneuver.spends) > 1 else ""
    return f"{count} more {kinds.either(maneuver.spends)}{choice}"


def tokens_counted(count: int) -> str:
    return "1 token" if count == 1 else f"{count} tokens"


def token_differences(before: Sequence[Token], after: Sequence[Token]) -> Iterator[Difference]:
    for token in after:
        if token not in before:
            yield Difference("tokens", f"New token: {token_label(token)}.")
    for token in before:
        if token not in after:
            yield Difference("tokens", f"Token removed: {token_label(token)}.")
    if set(before) == set(after):
        yield Difference("tokens", f"The tokens’ order: {', '.join(map(token_label, after))}.")


def token_effect_differences(
    before: Mapping[Token, Changes], after: Mapping[Token, Changes]
) -> Iterator[Difference]:
    for token in {**before, **after}:
        if before.get(token) != after.get(token):
            effect = SCOPE.effect(after[token]) if token in after else "no effect of its own"
            yield Difference(f"token_effects.{token}", f"Each {token_label(token)}: {effect}.")


def maneuver_differences(
    before: Mapping[str, Maneuver], after: Mapping[str, Maneuver], kinds: TokenKinds
) -> Iterator[Difference]:
    for key, old in before.items():
        if key not in after:
            yield Difference(f"maneuvers.{key}", f"Maneuver removed: {old.label}.")
    for key, new in after.items():
        if key not in before:
            yield Difference(f"maneuvers.{key}", _introduction(new, kinds))
            continue
        old_told, new_told = _fields_told(before[key], kinds), _fields_told(new, kinds)
        for field, value in new:
            if value != getattr(before[key], field):
                label = Maneuver.model_fields[field].title
                text = f"{before[key].label}, {label}: {old_told[field]} → {new_told[field]}."
                yield Difference(f"maneuvers.{key}.{field}", text)


def _introduction(maneuver: Maneuver, kinds: TokenKinds) -> str:
    sentences = [
        f"New maneuver: {maneuver.label}, {roll_told(maneuver)}.",
        terms_told(maneuver, kinds),
        *(f"{it.title()}: {effect_told(maneuver, it, kinds)}." for it in Outcome),
    ]
    return " ".join(filter(None, sentences))


def _fields_told(maneuver: Maneuver, kinds: TokenKinds) -> dict[str, str]:
    return {
        "title": maneuver.label,
        "aim": AIMS[maneuver.aim],
        "pool": pool_told(maneuver),
        "defences": "/".join(maneuver.defences).upper() or "none",
        "against": "none" if maneuver.against is None else str(maneuver.against),
        "spends": kinds.either(maneuver.spends) or "nothing",
        "cost": _moves(maneuver.cost, {}, kinds, "take", "lose") or "nothing",
        **{it.value: effect_told(maneuver, it, kinds) for it in Outcome},
    }


def _times(count: int, symbol: str) -> str:
    return symbol if count == 1 else f"{count}{symbol}"


def _damage(effect: Effect, is_proc: bool) -> str:
    terms = [_times(effect.weapons, "W")] if effect.weapons else []
    if is_proc:
        terms += (
            [f"{_times(effect.weapons_per_token, 'N')} × W"] if effect.weapons_per_token else []
        )
        terms += [f"Nd{effect.die_per_token}"] if effect.die_per_token else []
        terms += [_times(effect.damage_per_token, "N")] if effect.damage_per_token else []
    total = " + ".join(terms)
    if effect.halved and terms:
        return f"half of ({total})" if len(terms) > 1 else f"half of {total}"
    return total


def _moves(
    flat: Mapping[Token, int],
    per_step: Mapping[Token, int],
    kinds: TokenKinds,
    gain: str,
    loss: str,
) -> str:
    """Tokens moved, in words such as "places 1 Torment and 1 Torment a step"."""
    clauses = []
    for verb, sign in ((gain, 1), (loss, -1)):
        amounts = [
            f"{count} {kinds.label(token)}{each}"
            for token in kinds.names
            for counts, each in ((flat, ""), (per_step, " a step"))
            if (count := counts.get(token, 0) * sign) > 0
        ]
        if amounts:
            clauses.append(f"{verb} {listed(amounts)}")
    return " and ".join(clauses)
