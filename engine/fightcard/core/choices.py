"""What a fighter may choose, and the check that a choice was on offer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from fightcard.core.models import MAX_NAME, clean_name
from fightcard.errors import Refusal

Value = str | int


@dataclass(frozen=True, slots=True)
class Choice:
    """An action and its arguments. Stored fights and links hold both, so they never change."""

    action: str
    args: tuple[tuple[str, Value], ...] = ()

    @classmethod
    def of(cls, action: str, /, **args: Value) -> "Choice":
        return cls(action, tuple(sorted(args.items())))

    def __getitem__(self, name: str) -> Value:
        for key, value in self.args:
            if key == name:
                return value
        raise KeyError(name)

    def text(self, name: str) -> str:
        return str(self[name])

    def number(self, name: str) -> int:
        return int(self[name])


@dataclass(frozen=True, slots=True)
class FreeText:
    """A parameter that takes any one short, tidy line. Listing it gives only its example."""

    example: str

    def __contains__(self, value: object) -> bool:
        try:
            return isinstance(value, str) and clean_name(value) == value
        except ValueError:
            return False

    def __iter__(self) -> Iterator[str]:
        yield self.example


Values = Sequence[Value] | FreeText


@dataclass(frozen=True, slots=True)
class Option:
    """An action with every mix of its parameters. List it again where one depends on another."""

    action: str
    params: tuple[tuple[str, Values], ...] = ()

    @classmethod
    def of(cls, action: str, /, **params: Values) -> "Option":
        return cls(action, tuple(sorted(params.items())))

    def choices(self) -> Iterator[Choice]:
        names = [name for name, _ in self.params]
        for values in product(*(values for _, values in self.params)):
            yield Choice(self.action, tuple(zip(names, values, strict=True)))

    def misfits(self, choice: Choice) -> list[str]:
        """The names of the arguments that are missing, unknown or out of range."""
        given: Mapping[str, Value] = dict(choice.args)
        wrong = [name for name, values in self.params if given.get(name) not in values]
        return wrong + sorted(given.keys() - dict(self.params).keys())


def allows(options: Sequence[Option], choice: Choice) -> bool:
    return any(o.action == choice.action and not o.misfits(choice) for o in options)


def refusal_of(options: Sequence[Option], choice: Choice) -> Refusal:
    """Say how a choice differs from the nearest option."""
    alike = [option for option in options if option.action == choice.action]
    if not alike:
        return Refusal(f"“{choice.action}” is not on offer now.", "action")
    nearest = min(alike, key=lambda option: len(option.misfits(choice)))
    name = nearest.misfits(choice)[0]
    values = dict(nearest.params).get(name)
    given = dict(choice.args).get(name)
    label = name.replace("_", " ")
    if values is None:
        return Refusal(f"“{choice.action}” takes no {label}.", name)
    if given is None:
        return Refusal(f"Choose the {label} first.", name)
    return Refusal(f"The {label} must be {_spell(values)}, not “{given}”.", name)


def _spell(values: Values) -> str:
    if isinstance(values, FreeText):
        return f"one line of 1 to {MAX_NAME} characters"
    if isinstance(values, range) and len(values) > 1:
        steps = f" in steps of {values.step}" if values.step > 1 else ""
        return f"from {values[0]} to {values[-1]}{steps}"
    return " or ".join(str(value) if value != "" else "none" for value in values)
