"""Maneuvers as cards, from their data: on the rules page, and one at a time with its odds."""

from dataclasses import dataclass

from markupsafe import Markup

from fightcard.analysis.chance import percent
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Rulings
from fightcard.rulesets.combo.analysis.forecast import odds_of
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.maneuvers import wording
from fightcard.rulesets.combo.maneuvers.model import Maneuver, Outcome
from fightcard.rulesets.combo.manifest import SAMPLE
from fightcard.rulesets.combo.play import resolver
from fightcard.rulesets.combo.play.state import Attempt
from fightcard.rulesets.combo.rulings import ComboRulings
from fightcard.rulesets.combo.sheet import DEFAULT_DEF, ComboSheet
from fightcard.rulesets.combo.tokens import MAX_STACK, TokenKinds
from fightcard_web.shell.rendering import macro, render


@dataclass(frozen=True, slots=True)
class Card:
    key: str
    maneuver: Maneuver
    kind: str
    roll: str
    terms: str
    outcomes: dict[Outcome, str]

    @classmethod
    def of(cls, key: str, maneuver: Maneuver, kinds: TokenKinds) -> "Card":
        outcomes = {it: wording.effect_told(maneuver, it, kinds) for it in Outcome}
        roll, terms = wording.roll_told(maneuver), wording.terms_told(maneuver, kinds)
        return cls(key, maneuver, wording.kind_of(maneuver), roll, terms, outcomes)


def card(
    edition: ComboEdition,
    key: str,
    user: ComboSheet | None = None,
    foe: ComboSheet | None = None,
    spent: int = 2,
) -> Markup:
    """A maneuver's card, with exact odds under the usual switches and with a proc's tokens.

    `foe` is the target, even of help. A sheet that is not given has the author's sample stats.
    """
    rolls = resolver.Resolver((user or SAMPLE, foe or SAMPLE), ComboRulings(), edition)
    maneuver = rolls.maneuvers[key]
    attempt = Attempt(0, key, int(maneuver.aim != "self"), spent if maneuver.spends else 0)
    odds = odds_of(rolls, attempt)
    figures = [f"{len(rolls.pool(attempt).dice)}d{edition.die} against {rolls.needed(attempt)}"]
    if attempt.spent:
        figures.append(f"spending {wording.tokens_counted(attempt.spent)}")
    if maneuver.deals_damage:
        figures.append(f"{odds.mean_damage:.1f} mean damage")
    if maneuver.heals:
        figures.append(f"{odds.mean_healing:.1f} mean healing")
    chances = {outcome: percent(chance) for outcome, chance in odds.outcomes.items()}
    told = Card.of(key, maneuver, TokenKinds(edition.tokens))
    return macro("systems/combo/card.html", "card", told, chances=chances, figures=figures)


def rules_page(system_id: str, rulings: Rulings, edition: Edition) -> Markup:
    assert isinstance(rulings, ComboRulings)
    assert isinstance(edition, ComboEdition)
    kinds, maneuvers = (
        TokenKinds(edition.tokens, rulings.torment_name),
        resolver.maneuvers(edition, rulings),
    )
    return render(
        "systems/combo/rules.html",
        edition=edition,
        rulings=rulings,
        kinds=kinds,
        cards=[Card.of(key, maneuver, kinds) for key, maneuver in maneuvers.items()],
        successes=wording.successes_told(edition.success_from, edition.die),
        margins=resolver.TEMPERANCE_MARGINS[rulings.bands],
        rereads_overpower=resolver.doubtful_strain(edition),
        usual=ComboSheet.model_fields,
        limits={"def": DEFAULT_DEF, "stack": MAX_STACK, "dice": resolver.MAX_DAMAGE_DICE},
    )
