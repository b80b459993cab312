"""The turn that the controls describe so far. What is untouched is as a sensible bot would play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from fightcard.core.choices import Choice
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.analysis.sensible import sensible_bot
from fightcard.rulesets.combo.maneuvers.model import Maneuver
from fightcard.rulesets.combo.play.facts import IMPROVISE, Declared
from fightcard.rulesets.combo.play.options import is_split
from fightcard.rulesets.combo.play.state import Attempt, Fighters, with_tokens
from fightcard.rulesets.combo.sheet import MAX_HEALTH
from fightcard.rulesets.combo.tokens import MAX_STACK, NO_TOKENS, Token, Tokens
from fightcard_web.seam.calls import Calls
from fightcard_web.systems.combo.fight.view import ComboView

PASS = "pass"
_LOOK_BACK = 100
_MOST_CHIPS = 3


def _part(name: str, names: tuple[str, ...]) -> str:
    """A name as part of a field's name, which is also an id and cannot hold just any text."""
    return name if name.isascii() and name.isidentifier() else str(names.index(name))


@dataclass(frozen=True, slots=True)
class TokenField:
    """A form field for each kind of token. Together they hold some tokens."""

    view: ComboView
    prefix: str
    default: Tokens

    def name(self, token: Token) -> str:
        return f"{self.prefix}.{_part(token, self.view.rules.kinds.names)}"

    @property
    def shown(self) -> Tokens:
        number, names = self.view.form.number, self.view.rules.kinds.names
        return Tokens({token: number(self.name(token), self.default[token]) for token in names})

    def required(self) -> Tokens:
        number, kinds = self.view.form.required_number, self.view.rules.kinds
        return Tokens(
            {it: number(self.name(it), kinds.label(it), self.default[it]) for it in kinds.names}
        )

    def values_for(self, tokens: Tokens) -> dict[str, int]:
        return {self.name(token): tokens[token] for token in self.view.rules.kinds.names}


class Draft:
    most_damage = MAX_HEALTH

    def __init__(self, view: ComboView, seat: Seat) -> None:
        self.view = view
        self.rules = rules = view.rules
        self.seat = seat
        self.known = rules.known[seat]
        self.shed = TokenField(view, f"shed.{seat}", rules.turns.usual_shed(view.state, seat))
        self.state, _ = rules.turns.begin(view.state, seat, self._shedding())
        """The state as it will be once this fighter has shed."""
        self.calls = Calls(view, seat)
        self.foes = rules.targets(self.state, seat)
        wished = view.form.number("target", -1)
        only = wished if wished in self.foes else None
        self._suggested = sensible_bot(rules).maneuver(self.state, seat, only)
        self.foe = only if only is not None else self._target(view.in_sight(self.foes), "target")
        if dict(self._suggested.args).get("target") in set(self.foes) - {self.foe}:
            self._suggested = sensible_bot(rules).maneuver(self.state, seat, self.foe)
        self.action = self._action()

    @property
    def maneuver(self) -> Maneuver | None:
        return self.known.get(self.action)

    @property
    def may_improvise(self) -> bool:
        return self.seat in self.rules.adversaries

    @property
    def sheddings(self) -> list[Tokens]:
        """Every way to shed, if there are few enough for a chip each. Otherwise none."""
        ways = self.rules.kinds.splits(*self.rules.turns.to_split(self.view.state, self.seat))
        found = list(islice(ways, _MOST_CHIPS + 1))
        return found if len(found) <= _MOST_CHIPS else []

    @property
    def placed(self) -> TokenField:
        return TokenField(self.view, "place", NO_TOKENS)

    @property
    def most_placed(self) -> Tokens:
        return Tokens(dict.fromkeys(self.rules.kinds.names, MAX_STACK))

    def part(self, key: str) -> str:
        return _part(key, tuple(self.rules.maneuvers))

    def reach(self, key: str) -> tuple[Seat, ...]:
        """Whom a maneuver can aim at. Help that spends tokens needs someone who holds them."""
        maneuver, fighters = self.known[key], self.state.fighters
        if maneuver.is_hostile:
            return (self.foe,)
        friends = self.rules.targets(self.state, self.seat, maneuver.aim)
        return tuple(it for it in friends if fighters[it].tokens.only(maneuver.spends)) or friends

    def target(self, key: str) -> Seat:
        return self._target(self.reach(key) or (self.seat,), "friend")

    def why_not(self, key: str) -> str:
        spends = self.known[key].spends
        if not self.reach(key):
            return "Needs an ally"
        if spends and not self.spend(key).default:
            holder = "you" if self.known[key].aim == "self" else "the target"
            return f"Needs {self.rules.kinds.either(spends)} on {holder}"
        return ""

    def spend(self, key: str) -> TokenField:
        """All that the proc could spend, until the player says less."""
        target = self.target(key)
        held = self.state.fighters[target].tokens.only(self.known[key].spends)
        return TokenField(self.view, f"spend.{target}.{self.part(key)}", held)

    def attempt(self, key: str) -> Attempt:
        """A maneuver's attempt under the conditions that would apply, a called power included."""
        attempt = Attempt(self.seat, key, self.target(key), self._spent(key).total)
        modifiers, state = self.rules.turns.modifiers, self.state
        if not modifiers.matter(state):
            return attempt
        state, call = state._replace(fighters=self.declared(key)), self.calls.added_to(Choice(key))
        state, _ = modifiers.calling(state, self.seat, call, (attempt.target,))
        return modifiers.primed(state, attempt)

    def declared(self, key: str) -> Fighters:
        """The fighters as they will stand when its pool is rolled."""
        fighters, target = self.state.fighters, self.target(key)
        return with_tokens(fighters, target, fighters[target].tokens - self._spent(key))

    def choice(self) -> Choice:
        if self.maneuver:
            key = self.action
            pick = self.rules.pick(key, self.target(key), self.spend(key).required())
            return self.calls.added_to(pick)
        if self.action == PASS:
            return self.calls.added_to(Choice(PASS))
        damage = self.view.form.required_number("damage", "Damage")
        tokens = self.placed.required().as_args(self.rules.kinds.names)
        return Choice.of(IMPROVISE, target=self.foe, damage=damage, **tokens)

    def _spent(self, key: str) -> Tokens:
        if not self.known[key].spends:
            return NO_TOKENS
        field = self.spend(key)
        typed = field.shown.clamped()
        return Tokens({it: min(typed[it], held) for it, held in field.default.counts.items()})

    def _shedding(self) -> Tokens:
        """What the controls say, while that is a way to shed."""
        rules, state, shown = self.rules, self.view.state, self.shed.shown
        pick = rules.split_pick("shed", shown)
        is_legal = is_split(pick, rules.kinds, *rules.turns.to_split(state, self.seat))
        return shown if is_legal else self.shed.default

    def _target(self, among: Sequence[Seat], field: str) -> Seat:
        """The player's choice, the bot's, or else whoever has lost the most health."""
        for wish in (self.view.form.number(field, -1), dict(self._suggested.args).get("target")):
            if isinstance(wish, int) and wish in among:
                return wish
        sheets, fighters = self.rules.sheets, self.state.fighters
        return max(among, key=lambda seat: sheets[seat].health - fighters[seat].health)

    def _action(self) -> str:
        wish = self.view.form.text("action")
        if wish == PASS or (wish in self.known and not self.why_not(wish)):
            return wish
        if self.may_improvise and IMPROVISE in (wish, _last_maneuver(self.view, self.seat)):
            return IMPROVISE
        return self._suggested.action


def _last_maneuver(view: ComboView, seat: Seat) -> str:
    recent = (
        fact for moment in reversed(view.fight.moments[-_LOOK_BACK:]) for fact in moment.facts
    )
    return next((it.maneuver for it in recent if isinstance(it, Declared) and it.seat == seat), "")
