"""The options of a turn. There can be hundreds, and a fight keeps every question that it has
asked, so they are cached and shared."""

from collections.abc import Iterator
from functools import lru_cache

from fightcard.core.choices import Option, Values
from fightcard.core.protocol import Seat
from fightcard.rulesets.combo.tokens import TOKENS, Token, Tokens

Spending = tuple[str, tuple[Token, ...]]
"""A maneuver's key, and the kinds that it spends."""


@lru_cache(maxsize=256)
def maneuver_options(
    maneuvers: tuple[Spending, ...], targets: tuple[tuple[Seat, Tokens], ...]
) -> tuple[Option, ...]:
    """Each setup on any target, each proc on those who hold its tokens, and passing."""
    options: list[Option] = []
    for key, kinds in maneuvers:
        if kinds:
            for target, held in targets:
                options += _proc_options(key, kinds, target, held)
        else:
            options.append(Option.of(key, target=tuple(target for target, _ in targets)))
    return (*options, Option("pass"))


@lru_cache(maxsize=256)
def split_options(action: str, tokens: Tokens, count: int) -> tuple[Option, ...]:
    """Every way to take `count` of these tokens."""
    return tuple(_exactly(action, split) for split in tokens.splits(count))


@lru_cache(maxsize=2_048)
def _exactly(action: str, tokens: Tokens) -> Option:
    return Option.of(action, **{token: (tokens[token],) for token in TOKENS})


def _proc_options(
    key: str, kinds: tuple[Token, ...], target: Seat, held: Tokens
) -> Iterator[Option]:
    """Every mix of at least one token, grouped by the first kind that it draws on."""
    counts: dict[str, Values] = {token: range(held[token] + 1) for token in kinds}
    for token in kinds:
        if held[token]:
            at_least_one: dict[str, Values] = {token: range(1, held[token] + 1)}
            yield Option.of(key, target=(target,), **counts | at_least_one)
        counts[token] = (0,)
