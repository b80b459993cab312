"""The turn that the controls describe so far, with a sensible default for each untouched one."""

from dataclasses import dataclass

from fightcard.core.choices import Choice
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo import resolver
from fightcard.rulesets.combo.facts import IMPROVISE, Declared
from fightcard.rulesets.combo.maneuvers import Maneuver
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.sheet import MAX_HEALTH
from fightcard.rulesets.combo.state import Attempt, State
from fightcard.rulesets.combo.tokens import MAX_STACK, NO_TOKENS, TOKENS, Tokens
from fightcard_web.systems.combo.view import ComboView

PASS = "pass"
_LOOK_BACK = 100


@dataclass(frozen=True, slots=True)
class TokenField:
    """Up to three form fields, `name.vulnerable` and so on, that together hold some tokens."""

    view: ComboView
    name: str
    default: Tokens

    @property
    def shown(self) -> Tokens:
        number = self.view.form.number
        return Tokens(*(number(f"{self.name}.{token}", self.default[token]) for token in TOKENS))

    def required(self) -> Tokens:
        number, label = self.view.form.required_number, self.view.rules.label
        return Tokens(*(number(f"{self.name}.{t}", label(t), self.default[t]) for t in TOKENS))

    def values_for(self, tokens: Tokens) -> dict[str, int]:
        return {f"{self.name}.{token}": tokens[token] for token in TOKENS}


class Draft:
    most_damage = MAX_HEALTH
    most_placed = Tokens(MAX_STACK, MAX_STACK, MAX_STACK)

    def __init__(self, view: ComboView, seat: Seat) -> None:
        self.view = view
        self.rules: Combo = view.rules
        self.state: State = view.state
        self.seat = seat
        self.targets = self.rules.targets(self.state, seat)
        self.sheddings = self.rules.turns.sheddings(self.state, seat)
        earlier = _declarations(view)
        self.target = self._target(earlier)
        self.action = self._action(earlier)

    @property
    def maneuver(self) -> Maneuver | None:
        return self.rules.maneuvers.get(self.action)

    @property
    def may_improvise(self) -> bool:
        return self.seat in self.rules.adversaries

    @property
    def shed(self) -> TokenField:
        usual = self.rules.turns.usual_shed(self.state, self.seat)
        return TokenField(self.view, f"shed.{self.seat}", usual)

    @property
    def placed(self) -> TokenField:
        return TokenField(self.view, "place", NO_TOKENS)

    def spend(self, maneuver: Maneuver) -> TokenField:
        """All that the proc could spend, until the player says less."""
        held = self.state.fighters[self.target].tokens.only(maneuver.spends)
        return TokenField(self.view, f"spend.{self.target}.{maneuver.key}", held)

    def attempt(self, maneuver: Maneuver) -> Attempt:
        field = self.spend(maneuver)
        typed = field.shown.clamped()
        spent = sum(min(typed[token], held) for token, held in field.default.items())
        return Attempt(self.seat, maneuver.key, self.target, spent)

    def choice(self) -> Choice:
        if self.maneuver:
            return self.maneuver.on(self.target, self.spend(self.maneuver).required())
        if self.action == PASS:
            return Choice(PASS)
        damage = self.view.form.required_number("damage", "Damage")
        tokens = self.placed.required().as_args()
        return Choice.of(IMPROVISE, target=self.target, damage=damage, **tokens)

    def _target(self, earlier: list[Declared]) -> Seat:
        wishes = [self.view.form.number("target", -1), *(fact.target for fact in earlier)]
        return next((seat for seat in wishes if seat in self.targets), self.targets[0])

    def _action(self, earlier: list[Declared]) -> str:
        rules, sheet = self.rules, self.rules.sheets[self.seat]
        usable = [
            m for m in rules.maneuvers.values() if not rules.unavailable(self.state, m, self.target)
        ]
        usable.sort(key=lambda maneuver: -resolver.pool_size(maneuver, sheet))
        allowed = [*(m.key for m in usable), PASS, *([IMPROVISE] if self.may_improvise else [])]
        wishes = [self.view.form.text("action")]
        wishes += [fact.maneuver for fact in earlier if fact.seat == self.seat]
        return next((action for action in wishes if action in allowed), allowed[0])


def _declarations(view: ComboView) -> list[Declared]:
    """The recent ones, latest first."""
    recent = reversed(view.fight.moments[-_LOOK_BACK:])
    return [fact for moment in recent for fact in moment.facts if isinstance(fact, Declared)]
