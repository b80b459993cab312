"""Checking what a tag says of the last round against the fight."""

import re
from collections.abc import Iterator, Sequence

from fightcard.core.facts import Fact
from fightcard.core.powers.facts import HealthChanged
from fightcard.core.protocol import Seat
from fightcard.rulesets.facility.play.facts import Hurt, Injured, Totalled
from fightcard.rulesets.facility.play.state import State
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.tags import outcome_of, score_of

CON = r"(?:con|constitution|damage|dmg|hp)\b"
CONSEQUENCE = r"\bconsequence"
INJURY = rf"{CONSEQUENCE}|\bhalv|\binjur|\bzeroe"
NOT = r"(?:\b(?:no|not|never|without|instead of|rather than)|n't)(?: \w+){0,3}? "

_VERDICT = re.compile(
    rf"(?:^|[:.;] ?|\bround,? |\bi )(won|lost|tied)\b(?! \d+ {CON}| (?:his|her|my|their|a)\b)"
)
_SCORE = re.compile(r"(?:\b(?:won|lost|tied?)|round:?),? \(?(\d{1,9}) ?(?:-|to|vs?\.?) ?(\d{1,9})")
_LEFT = re.compile(rf"(?<![\d-])(-?\d{{1,9}}) (?:{CON} )?(?:left|remaining)\b")
_DAMAGE = re.compile(rf"(?:(?<!\d)-|\b(?:took|lost|dealt|takes) )(\d{{1,9}}) {CON}(?! left)")


def is_told(said: str) -> bool:
    """Whether the last round says who won."""
    return bool(_VERDICT.search(said) or _SCORE.search(said))


def mention(pattern: str, text: str) -> re.Match[str] | None:
    """The first mention that is not denied."""
    denials = {denial.end() for denial in re.finditer(f"{NOT}(?={pattern})", text)}
    return next((it for it in re.finditer(pattern, text) if it.start() not in denials), None)


def contradiction(
    rules: Facility, state: State, seat: Seat, facts: Sequence[Fact], said: str
) -> str | None:
    """`facts` are those of the last round, and `state` is where it left the fight."""
    claims = [*wrong_scores(facts, seat, said), *_wrong_harm(state, facts, said)]
    if not claims:
        return None
    truth = outcome_of(facts, seat, rules.names)
    here = f"it was: {truth}" if truth else "no round has been played yet"
    return f"The tag’s last round says “{claims[0]}”, but here {here}."


def wrong_scores(facts: Sequence[Fact], seat: Seat, said: str) -> Iterator[str]:
    score = score_of(facts, seat)
    if (verdict := _VERDICT.search(said)) and (score is None or verdict[1] != score.verdict):
        yield verdict[1]
    if told := _SCORE.search(said):
        # In a group it may be the score against an attacker, and not against the target.
        rivals = [it.total for it in facts if isinstance(it, Totalled) and it.seat != seat]
        scores = [{score.mine, rival} for rival in rivals] if score else []
        if {int(told[1]), int(told[2])} not in scores:
            yield f"{told[1]}-{told[2]}"


def _wrong_harm(state: State, facts: Sequence[Fact], said: str) -> Iterator[str]:
    hurts = [fact for fact in facts if isinstance(fact, Hurt)]
    is_duel = len(state.fighters) == 2
    seats = [hurts[0].seat] if is_duel and hurts else range(len(state.fighters))
    healths = {state.fighters[seat].constitution for seat in seats} | {it.left for it in hurts}
    changes = [fact for fact in facts if isinstance(fact, HealthChanged)]
    healths |= {it.after for it in changes}
    lefts = list(_LEFT.finditer(said))
    if lefts and not any(int(left[1]) in healths for left in lefts):
        yield lefts[0][0]
    is_injured = any(isinstance(fact, Injured) for fact in facts)
    if mention(CONSEQUENCE, said) and not is_injured:
        yield "consequence"
    if is_duel and not (is_injured and mention(INJURY, said)):
        damages = {0, *(hurt.damage for hurt in hurts), *(it.before - it.after for it in changes)}
        yield from (it[0] for it in _DAMAGE.finditer(said) if int(it[1]) not in damages)
