"""What can be played but makes no sense."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from fightcard.core.powers.models import Changes
from fightcard.rulesets.combo.maneuvers.model import NO_EFFECT, Maneuver
from fightcard.rulesets.combo.tokens import Token, token_label


def in_edition(
    tokens: Sequence[Token], maneuvers: Mapping[str, Maneuver], effects: Mapping[Token, Changes]
) -> Iterator[str]:
    everything = list(maneuvers.values())
    if not can_end(everything, effects):
        yield "No maneuver that can be used deals damage, so a fight cannot end."
    placed = _in_play(usable(everything))
    spent = {token for it in everything for token in it.spends}
    for token in tokens:
        label = token_label(token)
        if token not in placed and token not in spent:
            yield f"Nothing places or spends {label}."
        elif token not in placed:
            yield f"Nothing places {label}, so it can never be spent."
        elif token not in spent and token not in effects:
            yield f"Nothing spends {label}, so placing it does nothing."
    for title, times in Counter(it.label for it in everything).items():
        if times > 1:
            yield f"{times} maneuvers are called {title}, and players cannot tell them apart."
    for maneuver in everything:
        yield from _in_maneuver(maneuver)


def can_end(maneuvers: Collection[Maneuver], effects: Mapping[Token, Changes]) -> bool:
    found = usable(maneuvers)
    wearing = {token for token, changes in effects.items() if changes.health < 0}
    return any(maneuver.deals_damage for maneuver in found) or bool(wearing & _in_play(found))


def usable(maneuvers: Collection[Maneuver]) -> list[Maneuver]:
    """The setups, the procs whose tokens they bring into play, and so on."""
    found: list[Maneuver] = []
    while True:
        tokens = _in_play(found)
        more = [it for it in maneuvers if not it.spends or tokens.intersection(it.spends)]
        if len(more) == len(found):
            return found
        found = more


def _in_play(maneuvers: Collection[Maneuver]) -> set[Token]:
    return {token for it in maneuvers for token in it.places | it.costs}


def _in_maneuver(maneuver: Maneuver) -> Iterator[str]:
    title, effects = maneuver.label, maneuver.effects
    if all(effect == NO_EFFECT for effect in effects):
        yield f"{title} does nothing, whatever the roll."
    if not maneuver.spends and any(it.damage_grows or it.heal_per_token for it in effects):
        yield f"{title} spends no tokens, so what it gives for each token never counts."
    if not maneuver.spends and any(it.backlash for it in effects):
        yield f"{title} spends no tokens, so its backlash never counts."
    if maneuver.is_hostile and maneuver.heals:
        yield f"{title} heals the foe that it aims at."
    if not maneuver.is_hostile and maneuver.deals_damage:
        yield f"{title} damages its user’s own side."
