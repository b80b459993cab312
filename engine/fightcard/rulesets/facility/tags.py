"""Writing the tag that ends a Facility post: `[Stat: energy, 8. Roll: 6]`."""

from collections.abc import Iterator, Sequence

from fightcard.core.facts import Fact, Names
from fightcard.core.protocol import Seat
from fightcard.fight.events import Chosen, Picked, Revealed, Rolled
from fightcard.fight.fight import Fight
from fightcard.rulesets.facility.edition import FacilityEdition
from fightcard.rulesets.facility.facts import Beat, Hurt, Injured, Totalled
from fightcard.rulesets.facility.rules import Facility, stats_of
from fightcard.rulesets.facility.state import State


def example_tag(edition: FacilityEdition) -> str:
    """Scott's own, as far as these rules allow."""
    stat = "energy" if "energy" in edition.stats else edition.stats[0]
    return f"[Stat: {stat}, 8. Roll: {min(6, edition.die)}]"


def tags_of(fight: Fight[Facility, State], seat: Seat) -> Iterator[tuple[int, str]]:
    """This fighter's tags, the latest first, each after the number of its last event."""
    # If a target leaves, the attack is picked again after its die was rolled.
    attacks: dict[int, tuple[int, Chosen]] = {}
    rolls: dict[int, tuple[int, int]] = {}
    for number in range(len(fight.events), 0, -1):
        event, round_number = fight.events[number - 1], fight.moments[number - 1].round
        if isinstance(event, Rolled) and event.seat == seat:
            rolls[round_number] = number, event.total or event.faces[0]
        elif isinstance(event, Picked | Revealed) and (event.seat, event.action) == (
            seat,
            "attack",
        ):
            attacks.setdefault(round_number, (number, event))
        if round_number in attacks and round_number in rolls:
            (picked, attack), (rolled, die) = attacks[round_number], rolls.pop(round_number)
            yield max(picked, rolled), _tag(fight, picked, attack, die)


def _tag(fight: Fight[Facility, State], number: int, attack: Chosen, die: int) -> str:
    rules, before, seat = fight.rules, fight.moments[number - 1], attack.seat
    stats, bonus = stats_of(attack.choice), before.state.fighters[seat].bonus
    parts = []
    if outcome := _outcome(_facts_of(fight, before.round - 1, number), seat, rules.names):
        parts.append(f"Last round: {outcome}")
    parts.append(f"Stat: {'/'.join(stats)}, {rules.rating(before.state, seat, stats)}")
    parts.append(f"Roll: {die}" + (f" +{bonus}" if bonus else ""))
    if "target" in attack.args and len(fight.names) > 2:
        parts.append(f"Target: {rules.names[attack.choice.number('target')]}")
    return f"[{'. '.join(parts)}]"


def _facts_of(fight: Fight[Facility, State], round_number: int, length: int) -> list[Fact]:
    """What happened in a round that ended within the first `length` events."""
    facts: list[Fact] = []
    while length > 0 and (before := fight.moments[length - 1]).round >= round_number:
        if before.round == round_number:
            facts[:0] = fight.moments[length].facts
        length -= 1
    return facts


def _outcome(facts: Sequence[Fact], seat: Seat, names: Names) -> str:
    rolls = {fact.seat: fact for fact in facts if isinstance(fact, Totalled)}
    if seat not in rolls:
        return ""
    mine = rolls.pop(seat)
    rivals = [roll.total for roll in rolls.values() if mine.target in (roll.seat, None)]
    if not rivals:
        return ""
    against = max(rivals)
    verdict = "won" if mine.total > against else "lost" if mine.total < against else "tied"
    return ", ".join([f"{verdict} {mine.total}-{against}", *_effects(facts, mine, names)])


def _effects(facts: Sequence[Fact], mine: Totalled, names: Names) -> Iterator[str]:
    concerned = (mine.seat, mine.target)
    for fact in facts:
        match fact:
            case Hurt() if fact.seat in concerned:
                yield f"{names[fact.seat]} -{fact.damage} Con ({fact.left} left)"
            case Injured() if fact.seat in concerned:
                injury = f"{fact.stat} {fact.before} to {fact.after}"
                yield f"{names[fact.seat]} took a consequence ({injury})"
            case Beat(outwits=True) if fact.seat == mine.seat:
                yield f"outwitted {names[fact.target]}"
            case Beat(outwits=True) if fact.target == mine.seat:
                yield f"outwitted by {names[fact.seat]}"
