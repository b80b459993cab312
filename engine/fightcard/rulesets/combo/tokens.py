"""The three condition tokens, and stacks of them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from fightcard.core.choices import Choice
from fightcard.core.facts import listed

Token = Literal["vulnerable", "strain", "torment"]
TOKENS: tuple[Token, ...] = ("vulnerable", "strain", "torment")
MAX_STACK = 99


def token_label(token: Token, torment_name: str) -> str:
    return torment_name if token == "torment" else token.title()


@dataclass(frozen=True, slots=True)
class Tokens:
    """A count of each token: what a fighter holds, or a change to that."""

    vulnerable: int = 0
    strain: int = 0
    torment: int = 0

    @classmethod
    def named_in(cls, choice: Choice) -> "Tokens":
        return cls(**{name: int(count) for name, count in choice.args if name in TOKENS})

    def __getitem__(self, token: Token) -> int:
        count: int = getattr(self, token)
        return count

    def __bool__(self) -> bool:
        return bool(self.vulnerable or self.strain or self.torment)

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(
            self.vulnerable + other.vulnerable,
            self.strain + other.strain,
            self.torment + other.torment,
        )

    def __mul__(self, times: int) -> "Tokens":
        return Tokens(self.vulnerable * times, self.strain * times, self.torment * times)

    def __sub__(self, other: "Tokens") -> "Tokens":
        return self + other * -1

    @property
    def total(self) -> int:
        return self.vulnerable + self.strain + self.torment

    def items(self) -> list[tuple[Token, int]]:
        """The stacks that are not empty."""
        return [(token, self[token]) for token in TOKENS if self[token]]

    def only(self, kinds: Collection[Token]) -> "Tokens":
        return Tokens(*(self[token] if token in kinds else 0 for token in TOKENS))

    def clamped(self) -> "Tokens":
        """As a fighter could hold them."""
        return Tokens(*(min(max(self[token], 0), MAX_STACK) for token in TOKENS))

    def splits(self, count: int) -> Iterator["Tokens"]:
        """Every way to take `count` tokens from these."""
        for vulnerable in range(min(self.vulnerable, count) + 1):
            rest = count - vulnerable
            for strain in range(max(0, rest - self.torment), min(self.strain, rest) + 1):
                yield Tokens(vulnerable, strain, rest - strain)

    def from_largest(self, count: int) -> "Tokens":
        """`count` of these, each taken from the largest stack that is left."""
        left = self
        for _ in range(min(count, self.total)):
            left -= Tokens(**{max(TOKENS, key=left.__getitem__): 1})
        return self - left

    def as_args(self, kinds: Sequence[Token] = TOKENS) -> dict[str, int]:
        return {token: self[token] for token in kinds}

    def told(self, torment_name: str) -> str:
        return listed([f"{n} {token_label(token, torment_name)}" for token, n in self.items()])


NO_TOKENS = Tokens()
