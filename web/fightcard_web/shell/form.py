"""What has been typed and tapped on one screen, and what is wrong with it."""

from dataclasses import dataclass, field

from fightcard.errors import Refusal
from fightcard_web.shell.memory import Memory


@dataclass
class Form:
    values: dict[str, str] = field(default_factory=dict)
    """By field name. A field that has not been touched is absent and shows its default."""
    problems: dict[str, str] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)
    _placed: set[str] = field(default_factory=set)

    def text(self, name: str, default: object = "") -> str:
        return self.values.get(name, str(default))

    def flag(self, name: str, default: bool = False) -> bool:
        return self.text(name, int(default)) == "1"

    def number(self, name: str, default: int = 0) -> int:
        """For drawing: a half-typed number counts as the default."""
        try:
            return self.required_number(name, name, default)
        except Refusal:
            return default

    def required_number(self, name: str, label: str, default: int = 0) -> int:
        """For acting: anything but a whole number is refused, beside its field."""
        try:
            return int(self.text(name, default).replace("−", "-")[:100])
        except ValueError:
            raise Refusal(f"{label} must be a whole number.", name) from None

    def problem(self, name: str) -> str:
        """The message to draw beside a field."""
        self._placed.add(name)
        return self.problems.get(name, "")

    def unplaced_problems(self) -> list[str]:
        """The messages that no field has drawn since the last call."""
        unplaced = [text for name, text in self.problems.items() if name not in self._placed]
        self._placed.clear()
        return unplaced
