"""The sensible bot: gang up on the weakest foe, and weigh tokens and healing against damage now."""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from math import inf
from typing import NamedTuple

from fightcard.core.choices import Choice
from fightcard.core.protocol import Seat
from fightcard.core.typed.notation import Dice
from fightcard.rulesets.combo.analysis.forecast import best_die, forecast
from fightcard.rulesets.combo.maneuvers.model import Maneuver
from fightcard.rulesets.combo.play.resolver import damage_of
from fightcard.rulesets.combo.play.state import Attempt, Fighter, Phase, State, with_tokens
from fightcard.rulesets.combo.play.turn import remembered
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.tokens import NO_TOKENS, Token, Tokens

# In points of damage. A token is placed for what a proc will make of it, but it is cheap to
# spend, or the bot would hoard tokens until they were shed.
_TOKEN_PLACED = 3.0
_TOKEN_SPENT = 1.5
_TOKEN_ON_SELF = 0.5
_FELLING = 4.0
_HEALING = 2.0
"""The worth of a point healed on someone who is all but out. It falls to nothing at full health."""
_YARDSTICK = Dice((6,))
"""The figures above are for a token that adds this much to a proc, with this as the weapon."""
_MOST_WEIGHED = 48
"""The most pairs of maneuver and target to weigh, so that a move is quick in any edition."""
_NOTHING = (-inf, Choice("pass"))
_Changes = tuple[int, int]
"""What conditions add to an attempt's dice and to its damage."""
_UNCHANGED = (0, 0)


class _Attack(NamedTuple):
    """A maneuver on a foe, with all that it can spend."""

    pick: Choice
    damage: float
    gained: float
    """The tokens of use that it leaves on the target, less those that it spends."""
    rate: float
    """What each is worth, against the yardstick."""
    cost: float


class SensibleBot:
    def __init__(
        self, rules: Combo, banned: Collection[str] = (), *, selfish: bool = False
    ) -> None:
        """The heroes never think of a maneuver in `banned`. If `selfish`, they set no store by
        the tokens that they place, and help nobody."""
        self._rules = rules
        self._known = [
            {key: it for key, it in known.items() if seat in rules.adversaries or key not in banned}
            for seat, known in enumerate(rules.known)
        ]
        self._helps = [{k: it for k, it in ks.items() if not it.is_hostile} for ks in self._known]
        self._sweeps = [[k for k, it in ks.items() if it.aim == "all_foes"] for ks in self._known]
        rates = {side: self._rates_of(side) for side in (rules.heroes, rules.adversaries)}
        if selfish:
            rates[rules.heroes] = {}
            for hero in rules.heroes:
                self._helps[hero] = {
                    k: it for k, it in self._helps[hero].items() if it.aim == "self"
                }
        self._use = [rates[rules.side(seat)] for seat in range(len(self._known))]
        """What each token on a foe is worth to each seat's side."""
        boons = {token: harm for token, harm in _harms(rules).items() if harm < 0}
        self._danger = [
            boons | self._use[rules.targets(rules.start(), s)[0]] for s in range(len(self._use))
        ]
        self._most_targets = [_MOST_WEIGHED // max(1, len(known)) for known in self._known]
        self._best_on = remembered(self._weigh_attacks)
        self._attacks = remembered(self._attacks_on)
        self._attack = remembered(self._appraise)
        self._split_pick = remembered(rules.split_pick)

    def pick(self, state: State, seat: Seat) -> Choice:
        rules, attempt = self._rules, state.attempt
        if attempt and attempt.hand:
            die = best_die(rules.resolver, attempt, attempt.hand)
            return Choice("use_weapon") if die is None else Choice.of("take_die", face=die)
        if attempt and state.phase is Phase.BACKLASH:
            return self._split_pick("backlash", self.backlash(state, seat))
        if rules.turns.chooses_shed(state, seat):
            return self._split_pick("shed", rules.turns.usual_shed(state, seat))
        return self.maneuver(state, seat)

    def backlash(self, state: State, seat: Seat) -> Tokens:
        """All of a kind that does not stick, or else of that which the fewest procs can spend."""
        tokens, count = self._rules.turns.to_split(state, seat)
        immunities, procs = self._rules.sheets[seat].immunities, self._rules.maneuvers.values()
        safest = min(
            tokens.counts,
            key=lambda it: (it not in immunities, sum(it in proc.spends for proc in procs)),
        )
        return Tokens({safest: count})

    def maneuver(self, state: State, seat: Seat, only: Seat | None = None) -> Choice:
        """The best for a fighter who has no shedding to choose; if given, on `only` that foe."""
        order, fighters = state.order, state.fighters
        foes = order.reach[seat]["foe"] if only is None else (only,)
        weakest = min([(fighters[foe].health, foe) for foe in foes])[1]
        if len(foes) > (most := self._most_targets[seat]):
            laden = sorted(foes, key=lambda foe: -fighters[foe].tokens.total)[:most]
            foes = tuple(foe for foe in foes if foe == weakest or foe in laden)
        top, best = _NOTHING
        has_modifiers = self._rules.turns.modifiers.matter(state)
        for foe in foes:
            changes = self._changes(state, seat, foe) if has_modifiers else _UNCHANGED
            worth, pick = self._best_on(
                seat, foe, fighters[foe], foe == weakest, len(order.up) == 1, changes
            )
            if worth > top:
                top, best = worth, pick
        for key in self._sweeps[seat] if only is None else ():
            if (worth := self._weigh_sweep(state, seat, key)) > top:
                top, best = worth, Choice(key)
        if self._helps[seat] and only is None:
            for pick, worth in self._help(state, seat):
                if worth > max(top, 0.0):
                    top, best = worth, pick
        return best

    def _changes(self, state: State, seat: Seat, target: Seat) -> _Changes:
        attempt = self._rules.turns.modifiers.primed(state, Attempt(seat, "", target))
        return attempt.dice, attempt.edge

    def _weigh_sweep(self, state: State, seat: Seat, key: str) -> float:
        """A maneuver on all foes is worth what it is on each, with its cost counted once."""
        worth = damage = cost = 0.0
        for foe in state.order.reach[seat]["foe"]:
            attack = self._attack(seat, key, foe, NO_TOKENS, self._changes(state, seat, foe))
            health, tokens, _ = state.fighters[foe]
            lasting = tokens.total - self._rules.turns.shed_rates[foe]
            worth += _worth(attack._replace(cost=0.0), health, lasting)
            damage, cost = damage + attack.damage, max(cost, attack.cost)
        return worth - cost if worth > cost else -1 / (1 + damage)

    def _weigh_attacks(
        self,
        seat: Seat,
        foe: Seat,
        target: Fighter,
        is_weakest: bool,
        is_last: bool,
        changes: _Changes,
    ) -> tuple[float, Choice]:
        """The best one with its worth. Setups are kept for the weakest foe."""
        # The last of a side to act sees the target shed before any ally can spend.
        lasting = target.tokens.total - (self._rules.turns.shed_rates[foe] if is_last else 0)
        top, best = _NOTHING
        for attack in self._attacks(seat, foe, target.tokens, is_weakest, changes):
            worth = _worth(attack, target.health, lasting)
            # Of those not worth their cost, the hardest at least brings the end nearer.
            worth = worth if worth > 0 else -1 / (1 + attack.damage)
            if worth > top:
                top, best = worth, attack.pick
        return top, best

    def _attacks_on(
        self, seat: Seat, foe: Seat, held: Tokens, with_setups: bool, changes: _Changes
    ) -> list[_Attack]:
        return [
            self._attack(seat, key, foe, spent, changes)
            for key, it in self._known[seat].items()
            if it.aim == "foe"
            and ((spent := held.only(it.spends)) or (with_setups and not it.spends))
        ]

    def _appraise(
        self, seat: Seat, key: str, foe: Seat, spent: Tokens, changes: _Changes
    ) -> _Attack:
        rates = self._use[seat]
        attempt = Attempt(seat, key, foe, spent.total, dice=changes[0], edge=changes[1])
        found = forecast(self._rules.turns, attempt)
        placed = {token: count for token, count in found.placed.items() if token in rates}
        gained = sum(placed.values()) - spent.total
        moved: Mapping[Token, float] = placed if gained > 0 else spent.counts
        return _Attack(
            self._rules.pick(key, foe, spent),
            found.odds.mean_damage,
            gained,
            _valued(moved, rates) / sum(moved.values()) if gained else 1.0,
            found.mean_cost * _TOKEN_ON_SELF + found.odds.mean_healing,
        )

    def _help(self, state: State, seat: Seat) -> Iterator[tuple[Choice, float]]:
        """Each way to help those of this side who are hurt or hold tokens, with its worth."""
        for key, maneuver in self._helps[seat].items():
            friends = self._rules.targets(state, seat, maneuver.aim)
            neediest = sorted(friends, key=lambda it: state.fighters[it].health)
            helps = (
                self._help_for(state, seat, key, it) for it in neediest[: self._most_targets[seat]]
            )
            if not maneuver.aims_at_all:
                yield from filter(None, helps)
            elif worths := [worth for _, worth in filter(None, helps)]:
                yield Choice(key), sum(worths)

    def _help_for(
        self, state: State, seat: Seat, key: str, friend: Seat
    ) -> tuple[Choice, float] | None:
        rules, danger, maneuver = self._rules, self._danger[seat], self._helps[seat][key]
        held, full = rules.turns.spendable(state, seat, friend), rules.sheets[friend].health
        spent, lost = held.only(maneuver.spends), full - state.fighters[friend].health
        # A token that does its holder good is worth giving once, or nobody would ever attack.
        boons = [it for it in maneuver.places if danger.get(it, 0) < 0]
        if (maneuver.spends and not spent) or (lost <= 0 and not held and not boons):
            return None
        declared = with_tokens(state.fighters, friend, held - spent)
        attempt = rules.turns.modifiers.primed(state, Attempt(seat, key, friend, spent.total))
        found = forecast(rules.turns, attempt, declared)
        placed = {it: n for it, n in found.placed.items() if not (it in boons and held[it])}
        relief = _valued(found.removed, danger) + _valued(spent.counts, danger)
        worth = (
            min(found.odds.mean_healing, max(lost, 0)) * _HEALING * lost / full
            + (relief - _valued(placed, danger)) * _TOKEN_SPENT
            - found.odds.mean_damage
            - found.mean_cost * _TOKEN_ON_SELF
        )
        return rules.pick(key, friend, spent), worth

    def _rates_of(self, side: tuple[Seat, ...]) -> dict[Token, float]:
        rates = {token: harm for token, harm in _harms(self._rules).items() if harm > 0}
        for proc in {key: it for seat in side for key, it in self._known[seat].items()}.values():
            if proc.spends and proc.aim == "foe" and (proc.deals_damage or proc.places):
                rate = _damage_of_a_token(proc) / _YARDSTICK.mean
                rates |= {token: max(rate, rates.get(token, 0.0)) for token in proc.spends}
        return rates


@lru_cache(maxsize=4)
def sensible_bot(rules: Combo) -> SensibleBot:
    return SensibleBot(rules)


def _worth(attack: _Attack, health: int, lasting: int) -> float:
    """`lasting` counts the target's tokens less those that it will shed first, even below 0."""
    _, damage, gained, rate, cost = attack
    if damage >= health:
        return health + _FELLING - cost
    kept = lasting if lasting > 0 else 0
    gained = (lasting + gained if lasting + gained > 0 else 0) - kept
    if gained <= 0:
        return damage + gained * rate * _TOKEN_SPENT - cost
    # More tokens than would fell the target are of no use.
    wanted = max(health / (rate * _TOKEN_PLACED) - kept, 0)
    return damage + min(gained, wanted) * rate * _TOKEN_PLACED - cost


def _harms(rules: Combo) -> dict[Token, float]:
    """What each token with an effect of its own costs its holder, against the yardstick."""
    return {
        token: -(it.roll / 2 + it.damage + it.armour + it.health) / _TOKEN_PLACED
        for token, it in rules.edition.token_effects.items()
    }


def _valued(tokens: Mapping[Token, float], rates: Mapping[Token, float]) -> float:
    return sum(count * rates.get(token, 0.0) for token, count in tokens.items())


def _damage_of_a_token(proc: Maneuver) -> float:
    """What the first adds to a plain blow or the second adds to the first, and at least 1."""

    def dealt(spent: int) -> float:
        damages = (damage_of(effect, spent, _YARDSTICK) for effect in proc.effects)
        _, median, _ = sorted(damage.mean if damage else 0.0 for damage in damages)
        return median

    return max(dealt(1) - _YARDSTICK.mean, dealt(2) - dealt(1), 1.0)
