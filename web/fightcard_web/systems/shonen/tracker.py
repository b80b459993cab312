"""The fight screens of both Shonen models."""

from abc import abstractmethod

from markupsafe import Markup

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.protocol import Offer, Seat
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.duel import AnyDuel, RoundDecided, State, TriangleLost
from fightcard.rulesets.shonen.model_two import lost_triangles
from fightcard.rulesets.shonen.sheets import BEATS, GROUPS
from fightcard_web.seam.tracker import PickForm, Tracker
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.shonen.builder import best_style, pool_sizes
from fightcard_web.systems.shonen.view import ShonenView

_TEMPLATE = "systems/shonen/tracker.html"


def _rolling(view: ShonenView, pool: Pool) -> Choice:
    pick = view.state.picks[pool.seat]
    assert pick
    return pick


class DuelTracker(Tracker[AnyDuel, State]):
    @abstractmethod
    def label(self, pick: Choice) -> str: ...

    @abstractmethod
    def fields(self, view: ShonenView, offer: Offer) -> Markup: ...

    def modifiers(self, picks: tuple[Choice, Choice]) -> tuple[TriangleLost, ...]:
        return ()

    def board(self, view: ShonenView) -> Markup:
        return macro(_TEMPLATE, "board", view)

    def latest(self, view: ShonenView) -> Markup:
        first, second = picks = view.state.picks
        if any(picks) and not view.fight.ending:
            labels = [self.label(pick) if pick else "…" for pick in picks]
            modifiers = self.modifiers((first, second)) if first and second else ()
            return macro(_TEMPLATE, "declared", view, labels, modifiers)
        number, result = view.latest(RoundDecided)
        if result is None:
            return NOTHING
        labels = [self.label(pick) for pick in result.picks]
        dice, modifiers = view.round_dice(number), self.modifiers(result.picks)
        return macro(_TEMPLATE, "decided", view, number, result, labels, dice, modifiers)

    def pick_form(self, view: ShonenView, offer: Offer) -> PickForm:
        name = view.names[offer.seat]
        if offer.secret:
            return PickForm(f"{name} picks in secret", self.fields(view, offer), "Lock in")
        return PickForm(f"{name} declares", self.fields(view, offer), "Declare")

    def narrator(self, view: ShonenView) -> tuple[Seat | None, str]:
        _, result = view.latest(RoundDecided)
        if result is None or result.winner is None:
            return super().narrator(view)
        return result.winner, f"{view.names[result.winner]} won the round, and tells how"

    def _chosen(self, view: ShonenView, offer: Offer, action: str) -> dict[str, str]:
        """The form's values over the last pick. A secret pick starts from nothing."""
        last = None if offer.secret else view.last_pick(offer.seat, action)
        return {name: str(value) for name, value in (last.args if last else ())} | view.form.values


class ModelTwoTracker(DuelTracker):
    def label(self, pick: Choice) -> str:
        return " · ".join(pick.text(group).title() for group in GROUPS)

    def modifiers(self, picks: tuple[Choice, Choice]) -> tuple[TriangleLost, ...]:
        return lost_triangles(picks)

    def fields(self, view: ShonenView, offer: Offer) -> Markup:
        sheet = view.rules.sheets[offer.seat]
        chosen = self._styles(view, offer)
        return macro(
            _TEMPLATE, "styles", view.form, sheet, GROUPS, BEATS, pool_sizes(sheet), chosen
        )

    def choice(self, view: ShonenView, offer: Offer) -> Choice:
        chosen = self._styles(view, offer)
        if not all(chosen.values()):
            raise Refusal("Tap a square to pick a Tactical and a Physical Style.", "tactical")
        return Choice.of("styles", **chosen)

    def roll_caption(self, view: ShonenView, pool: Pool) -> str:
        weapon = _rolling(view, pool).text("weapon")
        rating = view.rules.sheets[pool.seat].styles[weapon]
        return f"{len(pool.dice)}d6, Successes on {rating} or under"

    def _styles(self, view: ShonenView, offer: Offer) -> dict[str, str]:
        # The best weapon is plain from the sheet, so preselecting it gives nothing away.
        weapon = best_style(view.rules.sheets[offer.seat], "weapon")
        chosen = {"weapon": weapon} | self._chosen(view, offer, "styles")
        return {group: chosen.get(group, "") for group in GROUPS}


class ModelOneTracker(DuelTracker):
    def label(self, pick: Choice) -> str:
        return pick.text("style")

    def fields(self, view: ShonenView, offer: Offer) -> Markup:
        chosen = self._chosen(view, offer, "style").get("style", "")
        return macro(_TEMPLATE, "classic_styles", view.form, view.rules.sheets[offer.seat], chosen)

    def choice(self, view: ShonenView, offer: Offer) -> Choice:
        if style := self._chosen(view, offer, "style").get("style"):
            return Choice.of("style", style=style)
        raise Refusal("Tap a Style first.", "style")

    def roll_caption(self, view: ShonenView, pool: Pool) -> str:
        dice = view.rules.sheets[pool.seat].dice(_rolling(view, pool).text("style"))
        return f"{dice}, added up"
