"""The fight screens of both Shonen models."""

from abc import abstractmethod

from markupsafe import Markup

from fightcard.choices import Choice
from fightcard.dice import Pool
from fightcard.errors import Refusal
from fightcard.protocol import Offer, Seat
from fightcard.rulesets.shonen.duel import RoundDecided, TriangleLost
from fightcard.rulesets.shonen.model_two import lost_triangles
from fightcard.rulesets.shonen.sheets import BEATS, GROUPS
from fightcard_web.page import NOTHING
from fightcard_web.rendering import macro
from fightcard_web.systems.shonen.builder import best_style, pool_sizes
from fightcard_web.tracker.shape import PickForm, Tracker
from fightcard_web.tracker.view import View

_TEMPLATE = "systems/shonen/tracker.html"


class DuelTracker(Tracker):
    @abstractmethod
    def label(self, pick: Choice) -> str: ...

    @abstractmethod
    def fields(self, view: View, offer: Offer) -> Markup: ...

    def modifiers(self, picks: tuple[Choice, Choice]) -> tuple[TriangleLost, ...]:
        return ()

    def board(self, view: View) -> Markup:
        return macro(_TEMPLATE, "board", view)

    def latest(self, view: View) -> Markup:
        picks = view.state.picks
        if any(picks) and not view.fight.ending:
            labels = [self.label(pick) if pick else "…" for pick in picks]
            modifiers = self.modifiers(picks) if all(picks) else ()
            return macro(_TEMPLATE, "declared", view, labels, modifiers)
        number, result = view.latest(RoundDecided)
        if result is None:
            return NOTHING
        labels = [self.label(pick) for pick in result.picks]
        dice, modifiers = view.round_dice(number), self.modifiers(result.picks)
        return macro(_TEMPLATE, "decided", view, number, result, labels, dice, modifiers)

    def pick_form(self, view: View, offer: Offer) -> PickForm:
        name = view.names[offer.seat]
        if offer.secret:
            return PickForm(f"{name} picks in secret", self.fields(view, offer), "Lock in")
        return PickForm(f"{name} declares", self.fields(view, offer), "Declare")

    def narrator(self, view: View) -> tuple[Seat | None, str]:
        _, result = view.latest(RoundDecided)
        if result is None or result.winner is None:
            return super().narrator(view)
        return result.winner, f"{view.names[result.winner]} won the round, and tells how"

    def _chosen(self, view: View, offer: Offer, action: str) -> dict[str, str]:
        """The form's values over the last pick. A secret pick starts from nothing."""
        last = None if offer.secret else view.last_pick(offer.seat, action)
        return {name: str(value) for name, value in (last.args if last else ())} | view.form.values


class ModelTwoTracker(DuelTracker):
    def label(self, pick: Choice) -> str:
        return " · ".join(pick.text(group).title() for group in GROUPS)

    def modifiers(self, picks: tuple[Choice, Choice]) -> tuple[TriangleLost, ...]:
        return lost_triangles(picks)

    def fields(self, view: View, offer: Offer) -> Markup:
        sheet = view.rules.sheets[offer.seat]
        chosen = self._styles(view, offer)
        return macro(
            _TEMPLATE, "styles", view.form, sheet, GROUPS, BEATS, pool_sizes(sheet), chosen
        )

    def choice(self, view: View, offer: Offer) -> Choice:
        chosen = self._styles(view, offer)
        if not all(chosen.values()):
            raise Refusal("Tap a square to pick a Tactical and a Physical Style.", "tactical")
        return Choice.of("styles", **chosen)

    def roll_caption(self, view: View, pool: Pool) -> str:
        weapon = view.state.picks[pool.seat].text("weapon")
        rating = view.rules.sheets[pool.seat].styles[weapon]
        return f"{len(pool.dice)}d6, Successes on {rating} or under"

    def _styles(self, view: View, offer: Offer) -> dict[str, str]:
        # The best weapon is plain from the sheet, so preselecting it gives nothing away.
        weapon = best_style(view.rules.sheets[offer.seat], "weapon")
        chosen = {"weapon": weapon} | self._chosen(view, offer, "styles")
        return {group: chosen.get(group, "") for group in GROUPS}


class ModelOneTracker(DuelTracker):
    def label(self, pick: Choice) -> str:
        return pick.text("style")

    def fields(self, view: View, offer: Offer) -> Markup:
        chosen = self._chosen(view, offer, "style").get("style", "")
        return macro(_TEMPLATE, "classic_styles", view.form, view.rules.sheets[offer.seat], chosen)

    def choice(self, view: View, offer: Offer) -> Choice:
        if style := self._chosen(view, offer, "style").get("style"):
            return Choice.of("style", style=style)
        raise Refusal("Tap a Style first.", "style")

    def roll_caption(self, view: View, pool: Pool) -> str:
        dice = view.rules.sheets[pool.seat].dice(view.state.picks[pool.seat].text("style"))
        return f"{dice}, added up"


TRACKERS = {"shonen": ModelTwoTracker(), "shonen-classic": ModelOneTracker()}
