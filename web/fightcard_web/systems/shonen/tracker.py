"""The fight screens of both Shonen models."""

from abc import abstractmethod
from typing import TypeVar

from markupsafe import Markup

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.powers.calls import without_calls
from fightcard.core.powers.facts import Applied, ConditionFact
from fightcard.core.protocol import Offer, Seat
from fightcard.core.typed.notation import Dice
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.duel import AnyDuel, RoundDecided, State, TriangleLost
from fightcard.rulesets.shonen.model_one import ModelOne
from fightcard.rulesets.shonen.model_two import ModelTwo, pick_of
from fightcard_web.seam.calls import Calls
from fightcard_web.seam.tracker import PickForm, Tracker
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.shonen.pick_odds import odds_on
from fightcard_web.systems.shonen.styles import Styles
from fightcard_web.systems.shonen.view import ShonenView

_TEMPLATE = "systems/shonen/tracker.html"
DuelT = TypeVar("DuelT", bound=AnyDuel)


def _rolling(view: ShonenView, pool: Pool) -> Choice:
    pick = view.state.picks[pool.seat]
    assert pick
    return pick


def _extra_dice(view: ShonenView, seat: Seat) -> int:
    """What conditions add to the pool that is being picked, counting a power that is called."""
    statuses = view.rules.powers.supposing(view.state.statuses, seat, Calls(view, seat).chosen)
    return view.rules.extra_dice(view.rules.with_statuses(view.state, statuses))[seat]


def _faces_a_bot(view: ShonenView, offer: Offer) -> bool:
    """Whether the opponent is a bot, which cannot learn to expect a preselected pool."""
    return 1 - offer.seat in view.table.bots


class DuelTracker(Tracker[DuelT, State]):
    @abstractmethod
    def fields(self, view: View[DuelT, State], offer: Offer) -> Markup: ...

    def board(self, view: ShonenView) -> Markup:
        return macro(_TEMPLATE, "board", view)

    def latest(self, view: ShonenView) -> Markup:
        first, second = picks = view.state.picks
        if any(picks) and not view.fight.ending:
            labels = [view.rules.label(pick) if pick else "…" for pick in picks]
            modifiers = view.rules.modifiers((first, second)) if first and second else ()
            changes = view.rules.dice_changes(view.state) if first and second else ()
            return macro(_TEMPLATE, "declared", view, labels, (*changes, *modifiers))
        number, result = view.latest(RoundDecided)
        if result is None:
            return NOTHING
        labels = [view.rules.label(pick) for pick in result.picks]
        before, after = view.fight.moments[number - 1 : number + 1]
        extra, dice = view.rules.extra_dice(before.state), view.round_dice(number)
        pools = [view.rules.pool(seat, pick, extra[seat]) for seat, pick in enumerate(result.picks)]
        split = after.facts.index(result)
        named = [it for it in after.facts[:split] if isinstance(it, Applied | TriangleLost)]
        then = [it for it in after.facts[split:] if isinstance(it, ConditionFact)]
        return macro(_TEMPLATE, "decided", view, number, result, labels, dice, pools, named, then)

    def pick_form(self, view: View[DuelT, State], offer: Offer) -> PickForm:
        name = view.names[offer.seat]
        fields = Calls(view, offer.seat).chips() + self.fields(view, without_calls(offer))
        if offer.secret:
            return PickForm(f"{name} picks in secret", fields, "Lock in")
        return PickForm(f"{name} declares", fields, "Declare")

    def narrated_event(self, view: View[DuelT, State]) -> int:
        return view.latest(RoundDecided)[0] or super().narrated_event(view)

    def narrator(self, view: View[DuelT, State]) -> tuple[Seat | None, str]:
        _, result = view.latest(RoundDecided)
        if result is None or result.winner is None:
            return super().narrator(view)
        return result.winner, f"{view.names[result.winner]} won the round, and tells how"

    def _chosen(self, view: ShonenView, offer: Offer, action: str) -> dict[str, str]:
        """The form's values over the last pick. A secret pick starts from nothing."""
        last = None if offer.secret else view.last_pick(offer.seat, action)
        return {name: str(value) for name, value in (last.args if last else ())} | view.form.values


class ModelTwoTracker(DuelTracker[ModelTwo]):
    def fields(self, view: View[ModelTwo, State], offer: Offer) -> Markup:
        styles, chosen = self._styles(view, offer)
        odds = odds_on(view, offer.seat, styles.on_show(chosen))
        return macro(
            _TEMPLATE,
            "style_picker",
            view.form,
            styles,
            chosen,
            odds,
            _extra_dice(view, offer.seat),
        )

    def choice(self, view: View[ModelTwo, State], offer: Offer) -> Choice:
        styles, chosen = self._styles(view, offer)
        if not all(chosen.values()):
            tap = "Tap a square to pick" if styles.fits_grid else "Pick"
            raise Refusal(f"{tap} a Tactical and a Physical Style.", "tactical")
        return Calls(view, offer.seat).added_to(pick_of(chosen))

    def roll_caption(self, view: View[ModelTwo, State], pool: Pool) -> str:
        weapon = _rolling(view, pool).text("weapon")
        rating = view.rules.sheets[pool.seat].styles[weapon]
        return f"{len(pool.dice)}d{view.rules.edition.die}, Successes on {rating} or under"

    def _styles(self, view: View[ModelTwo, State], offer: Offer) -> tuple[Styles, dict[str, str]]:
        styles = Styles(view.rules.edition, view.rules.sheets[offer.seat])
        # The best weapon is plain from the sheet, so preselecting it gives nothing away.
        usual = styles.best if _faces_a_bot(view, offer) else {"weapon": styles.best["weapon"]}
        chosen = usual | self._chosen(view, offer, "styles")
        return styles, {group: chosen.get(group, "") for group in styles.groups}


class ModelOneTracker(DuelTracker[ModelOne]):
    def fields(self, view: View[ModelOne, State], offer: Offer) -> Markup:
        picks = list(offer.choices())
        extra = _extra_dice(view, offer.seat)
        pools = {pick: view.rules.dice_of(offer.seat, pick, extra) for pick in picks}
        chosen, odds = self._style(view, offer), odds_on(view, offer.seat, picks)
        return macro(_TEMPLATE, "classic_styles", view.form, pools, chosen, odds)

    def choice(self, view: View[ModelOne, State], offer: Offer) -> Choice:
        if style := self._style(view, offer):
            return Calls(view, offer.seat).added_to(Choice.of("style", style=style))
        raise Refusal("Tap a Style first.", "style")

    def roll_caption(self, view: View[ModelOne, State], pool: Pool) -> str:
        return f"{Dice(pool.dice, pool.scoring.start)}, added up"

    def _style(self, view: View[ModelOne, State], offer: Offer) -> str:
        dice = view.rules.dice[offer.seat]
        usual = max(dice, key=lambda style: dice[style].mean) if _faces_a_bot(view, offer) else ""
        return self._chosen(view, offer, "style").get("style", usual)
