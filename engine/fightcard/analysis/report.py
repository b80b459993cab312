"""What `fightcard odds` says of a match-up."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Report:
    figures: Mapping[str, object]
    """The figures that `--json` prints, from the first fighter's side."""
    lines: tuple[str, ...]
    """The report in words."""
    assumption: str
    """How everyone is taken to play."""
    exact: bool = True

    def as_json(self) -> dict[str, object]:
        method = "exact" if self.exact else "simulated"
        return {"method": method, "assumption": self.assumption, **self.figures}

    def as_text(self) -> str:
        return "\n".join([*self.lines, self.assumption])
