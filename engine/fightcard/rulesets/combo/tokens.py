"""Condition tokens: their names, and stacks of them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import ClassVar
from weakref import WeakValueDictionary

from fightcard.core.choices import Choice
from fightcard.core.facts import capitalised, isolated, listed

Token = str
"""A token's name in its edition. Picks use it as the name of an argument."""

AUTHORS_TOKENS: tuple[Token, ...] = ("vulnerable", "strain", "torment")
MAX_TOKENS = 12
MAX_STACK = 99


def token_label(token: Token) -> str:
    """A token's name, fit for use in a sentence."""
    return isolated(capitalised(token))


def spelled(name: str, known: Iterable[str]) -> str:
    """The known name that differs from this one only in case, or else this one."""
    folded = name.casefold()
    return next((it for it in known if it.casefold() == folded), name)


class Tokens:
    """A count of each token: what a fighter holds, or a change to that. It is immutable.

    Equal counts are one object, so states and cache keys are compared and hashed by identity.
    """

    __slots__ = ("__weakref__", "counts", "total")
    _made: ClassVar["WeakValueDictionary[frozenset[tuple[Token, int]], Tokens]"] = (
        WeakValueDictionary()
    )
    counts: Mapping[Token, int]
    """The stacks that are not empty, by name."""
    total: int

    def __new__(cls, counts: Mapping[Token, int] | None = None, /, **named: int) -> "Tokens":
        key = frozenset(pair for pair in (counts or named).items() if pair[1])
        tokens = cls._made.get(key)
        if tokens is None:
            tokens = cls._made[key] = super().__new__(cls)
            tokens.counts = MappingProxyType(dict(sorted(key)))
            tokens.total = sum(tokens.counts.values())
        return tokens

    def __reduce__(self) -> tuple[type["Tokens"], tuple[dict[Token, int]]]:
        return Tokens, (dict(self.counts),)

    def __repr__(self) -> str:
        return f"Tokens({dict(self.counts)})"

    def __getitem__(self, token: Token) -> int:
        return self.counts.get(token, 0)

    def __bool__(self) -> bool:
        return self is not NO_TOKENS

    def __add__(self, other: "Tokens") -> "Tokens":
        return _sum(self, other, 1)

    def __sub__(self, other: "Tokens") -> "Tokens":
        return _sum(self, other, -1)

    def __mul__(self, times: int) -> "Tokens":
        return _sum(NO_TOKENS, self, times)

    def only(self, kinds: Collection[Token]) -> "Tokens":
        return Tokens({token: n for token, n in self.counts.items() if token in kinds})

    def clamped(self) -> "Tokens":
        """These tokens with each stack kept between 0 and its limit."""
        return Tokens({token: min(n, MAX_STACK) for token, n in self.counts.items() if n > 0})

    def as_args(self, kinds: Sequence[Token]) -> dict[str, int]:
        return {token: self[token] for token in kinds}


NO_TOKENS = Tokens()


@lru_cache(maxsize=4_096)
def _sum(first: Tokens, second: Tokens, times: int) -> Tokens:
    kinds = first.counts.keys() | second.counts.keys()
    return Tokens({token: first[token] + second[token] * times for token in kinds})


@dataclass(frozen=True, slots=True)
class TokenKinds:
    """The tokens that one fight plays with, in their order and under its switches."""

    names: tuple[Token, ...]
    torment_name: str = "Torment"

    def label(self, token: Token) -> str:
        is_free = spelled(self.torment_name, self.names) not in self.names
        return self.torment_name if token == "torment" and is_free else token_label(token)

    def stacks(self, tokens: Tokens) -> list[tuple[Token, int]]:
        """The stacks that are not empty, in the edition's order."""
        return [(token, tokens[token]) for token in self.names if token in tokens.counts]

    def told(self, tokens: Tokens) -> str:
        return listed([f"{n} {self.label(token)}" for token, n in self.stacks(tokens)])

    def either(self, tokens: Iterable[Token]) -> str:
        return " or ".join(map(self.label, tokens))

    def named_in(self, choice: Choice) -> Tokens:
        return Tokens({name: int(count) for name, count in choice.args if name in self.names})

    def splits(self, tokens: Tokens, count: int) -> Iterator[Tokens]:
        """Every way to take `count` of these tokens. There can be millions."""
        if not 0 < count < tokens.total:
            yield tokens if count else NO_TOKENS
            return
        first, held = self.stacks(tokens)[0]
        rest = tokens - Tokens({first: held})
        for taken in range(max(0, count - rest.total), min(held, count) + 1):
            for split in self.splits(rest, count - taken):
                yield split + Tokens({first: taken})

    def from_largest(self, tokens: Tokens, count: int) -> Tokens:
        """`count` of these tokens, each taken from the largest stack that is left."""
        if count >= tokens.total:
            return tokens
        left = dict(self.stacks(tokens))
        for _ in range(count):
            left[max(left, key=left.__getitem__)] -= 1
        return tokens - Tokens(left)
