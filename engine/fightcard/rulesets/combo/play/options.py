"""The options of a turn. There can be hundreds, and a fight keeps every question that it has
asked, so they are cached and shared."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice

from fightcard.core.choices import Choice, Option, Values
from fightcard.core.powers.calls import with_calls
from fightcard.core.protocol import Offer, Seat
from fightcard.rulesets.combo.maneuvers.model import Maneuver
from fightcard.rulesets.combo.play.order import reach_of
from fightcard.rulesets.combo.tokens import Token, TokenKinds, Tokens

MOST_SPLITS = 256
"""The most splits that are listed, though any is legal. The author's tokens have 231 at most."""
_PASS = Option("pass")

Holders = tuple[tuple[Seat, Tokens], ...]
"""Standing fighters, each with the tokens that could be spent from them."""


def turn_offer(
    known: Sequence[Mapping[str, Maneuver]],
    seat: Seat,
    foes: Holders,
    friends: Holders,
    calls: tuple[str, ...] = (),
) -> Offer:
    """Each setup on any target, each proc on those who hold its tokens, and passing."""
    holders = dict(foes + friends)
    reach = reach_of(seat, tuple(dict(friends)), tuple(dict(foes)))
    options: list[Option] = []
    for key, maneuver in known[seat].items():
        targets = reach[maneuver.aim]
        if maneuver.spends:
            for target in targets:
                options += _proc_options(key, maneuver.spends, target, holders[target])
        elif targets:
            options.append(Option(key) if maneuver.aims_at_all else _setup_option(key, targets))
    return Offer(seat, with_calls((*options, _PASS), calls))


@lru_cache(maxsize=256)
def split_options(action: str, kinds: TokenKinds, tokens: Tokens, count: int) -> tuple[Option, ...]:
    """The ways to take `count` of these tokens, always with all of one kind and the
    one from the largest stacks, which are what bots pick."""
    splits = [*islice(kinds.splits(tokens, count), MOST_SPLITS), kinds.from_largest(tokens, count)]
    splits += [Tokens({token: count}) for token, held in kinds.stacks(tokens) if held >= count]
    return tuple(_exactly(action, kinds.names, split) for split in dict.fromkeys(splits))


def is_split(choice: Choice, kinds: TokenKinds, tokens: Tokens, count: int) -> bool:
    """Whether an unchecked choice takes `count` of these tokens."""
    within: dict[str, Values] = {token: range(tokens[token] + 1) for token in kinds.names}
    is_held = not Option.of(choice.action, **within).misfits(choice)
    return is_held and kinds.named_in(choice).total == count


@lru_cache(maxsize=2_048)
def _exactly(action: str, names: tuple[Token, ...], tokens: Tokens) -> Option:
    return Option.of(action, **{token: (tokens[token],) for token in names})


@lru_cache(maxsize=256)
def _setup_option(key: str, targets: tuple[Seat, ...]) -> Option:
    return Option.of(key, target=targets)


@lru_cache(maxsize=2_048)
def _proc_options(
    key: str, spends: tuple[Token, ...], target: Seat, held: Tokens
) -> tuple[Option, ...]:
    return tuple(Option.of(key, target=(target,), **mix) for mix in _mixes(spends, held))


def _mixes(spends: tuple[Token, ...], held: Tokens) -> Iterator[dict[str, Values]]:
    """Every mix of at least one token, grouped by the first kind that it draws on."""
    counts: dict[str, Values] = {token: range(held[token] + 1) for token in spends}
    for token in spends:
        if held[token]:
            at_least_one: dict[str, Values] = {token: range(1, held[token] + 1)}
            yield counts | at_least_one
        counts[token] = (0,)
