"""The options of a turn. There can be hundreds, and a fight keeps every question that it has
asked, so they are cached and shared."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from fightcard.core.choices import Choice, Option, Values
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.tokens import Token, TokenKinds, Tokens

MOST_SPLITS = 256
"""Only so many are listed, though any is legal. The author's tokens split 231 ways at most."""
PASS = Option("pass")


@lru_cache(maxsize=1_024)
def maneuver_options(
    key: str, spends: tuple[Token, ...], targets: tuple[tuple[Seat, Tokens], ...]
) -> tuple[Option, ...]:
    """A setup on any of these targets, or a proc on those who hold its tokens."""
    if spends:
        return tuple(it for target in targets for it in _proc_options(key, spends, *target))
    return (Option.of(key, target=tuple(seat for seat, _ in targets)),) if targets else ()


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
