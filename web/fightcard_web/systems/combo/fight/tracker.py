"""Combo’s fight screen."""

from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.protocol import Choose, Offer, Seat
from fightcard.rulesets.combo.analysis.forecast import PICK_A_DIE_ASSUMPTION
from fightcard.rulesets.combo.maneuvers.wording import successes_told
from fightcard.rulesets.combo.play.facts import IMPROVISE
from fightcard.rulesets.combo.play.state import Phase, State
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.sheet import USUAL_CHALLENGE
from fightcard_web.fight import stage
from fightcard_web.seam.tracker import PickForm, Role, Tracker
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.systems.combo.fight import decisions, menu, previews
from fightcard_web.systems.combo.fight.draft import PASS, Draft
from fightcard_web.systems.combo.fight.recap import recaps
from fightcard_web.systems.combo.fight.view import ComboView

_BOARD, _TURN = "systems/combo/fight/board.html", "systems/combo/fight/turn.html"
_CONFIRM = {PASS: "Pass", IMPROVISE: "Apply"}


class ComboTracker(Tracker[Combo, State]):
    lists_movers = False

    def board(self, view: ComboView) -> Markup:
        up = () if view.fight.ending else view.now.movers
        kinds = view.rules.kinds
        resisted = frozenset(token for sheet in view.rules.sheets for token in sheet.immunities)
        held = {token for it in view.state.fighters for token, _ in kinds.stacks(it.tokens)}
        key = _tokens("key", kinds, resisted | held, bool(resisted))
        return macro(_BOARD, "board", view, up, self.corners(view), _tokens, key)

    def latest(self, view: ComboView) -> Markup:
        turns = recaps(view)
        return macro(_BOARD, "latest", view, turns, self.corners(view)) if turns else NOTHING

    def pick_form(self, view: ComboView, offer: Offer) -> PickForm:
        if view.state.attempt:
            return decisions.pick_form(view, offer, view.state.attempt)
        draft = Draft(view, offer.seat)
        movers, entries = stage.movers_here(view), menu.entries(draft)
        assumption = PICK_A_DIE_ASSUMPTION if view.rules.rulings.pick_a_die else ""
        fields = macro(_TURN, "turn", draft, movers, entries, previews, assumption)
        return PickForm(f"{view.names[offer.seat]}’s turn", fields, _confirm_label(draft))

    def choice(self, view: ComboView, offer: Offer) -> Choice:
        if view.state.attempt:
            return decisions.chosen(view, offer)
        return Draft(view, offer.seat).choice()

    def submit(self, view: ComboView, offer: Offer) -> None:
        """One tap sheds, declares and rolls the pool."""
        choice = self.choice(view, offer)
        if offer.options[0].action == "shed":
            _shed_before(choice, Draft(view, offer.seat))
        if choice.action == IMPROVISE:
            view.table.intervene(offer.seat, choice)
        else:
            view.table.pick(offer.seat, choice)
        if view.state.phase is Phase.ROLL and not view.form.flag("own_dice"):
            view.table.roll()

    def target(self, view: ComboView, offer: Offer) -> Seat | None:
        if view.state.attempt:
            return view.state.attempt.target
        draft = Draft(view, offer.seat)
        return draft.target(draft.action) if draft.maneuver else draft.foe

    def may_target(self, view: ComboView, offer: Offer, seat: Seat) -> bool:
        return seat in view.rules.targets(view.state, offer.seat)

    def arrival_roles(self, view: ComboView) -> list[Role]:
        return [
            Role("As on their sheet", {}),
            Role("With the party", {"challenge": None}),
            Role(f"As an adversary, CR {USUAL_CHALLENGE}", {"challenge": USUAL_CHALLENGE}),
        ]

    def corners(self, view: ComboView) -> list[int]:
        """The adversaries are red and the party is blue."""
        return [int(not sheet.is_adversary) for sheet in view.rules.sheets]

    def roll_label(self, view: ComboView) -> str:
        return "Roll damage" if view.state.phase is Phase.DAMAGE else "Roll"

    def roll_caption(self, view: ComboView, pool: Pool) -> str:
        attempt = view.state.attempt
        assert attempt
        if attempt.result is None:
            edition, needed = view.rules.edition, view.rules.resolver.needed(attempt)
            counting = successes_told(edition.success_from, edition.die)
            against = "each target’s own number" if attempt.sweep else needed
            return f"{len(pool.dice)}d{edition.die} against {against}: each {counting} counts"
        return f"{attempt.result.damage} damage"

    def narrated_event(self, view: ComboView) -> int:
        turns = recaps(view)
        return turns[0].last if turns else super().narrated_event(view)

    def narrator(self, view: ComboView) -> tuple[Seat | None, str]:
        if turns := recaps(view):
            return turns[0].seat, f"Tell {view.names[turns[0].seat]}’s move"
        return super().narrator(view)


@lru_cache(maxsize=256)
def _tokens(name: str, *args: Hashable) -> Markup:
    """One of the tokens' macros. They are much of the board, and few change with a tap."""
    return macro("systems/combo/tokens.html", name, *args)


def _confirm_label(draft: Draft) -> str:
    if draft.maneuver is None:
        return _CONFIRM[draft.action]
    verb = "Declare" if draft.view.form.flag("own_dice") else "Roll"
    spent = draft.attempt(draft.action).spent
    return f"{verb} {draft.maneuver.label}" + (f" ×{spent}" if spent else "")


def _shed_before(choice: Choice, draft: Draft) -> None:
    view, rules, seat = draft.view, draft.rules, draft.seat
    # A refusal must change nothing, so what follows is checked before anything is shed.
    question = rules.ask(draft.state)
    assert isinstance(question, Choose)
    options = (*question.offers[0].options, rules.improvisation(draft.state, seat))
    rules.check(draft.state, seat, options, choice)
    view.table.pick(seat, rules.split_pick("shed", draft.shed.required()))
