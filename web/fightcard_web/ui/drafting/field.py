"""One typed place in a draft, through which it is drawn, read and told its errors."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, zip_longest
from typing import Any, ClassVar
from urllib.parse import quote

from pydantic import ValidationError

from fightcard.core.facts import capitalised
from fightcard.core.models import MAX_NAME, ModelT, refusals
from fightcard.errors import Refusal
from fightcard_web.shell.form import Form
from fightcard_web.shell.model_draft import MODEL, Entry, ModelDraft, child

OWN_ROWS = "+"
"""The key of `Field.own_rows`. No `segment` is spelled so."""


@dataclass(frozen=True, kw_only=True)
class Shape:
    """The type of a field. This base is for types without a control, which pass through as is."""

    control: ClassVar[str] = ""
    """The branch of `controls.html` that draws it."""
    label: str = ""
    hint: str = ""
    default: object = None
    is_optional: bool = False
    among: tuple[str, ...] = ()
    """The lists of names, at the top of the model, to which its values or its keys refer."""

    @property
    def has_switch(self) -> bool:
        """Whether a flag beside it says if it is set, so that it keeps its entry while unset."""
        return False

    def drafted(self, value: Any, model: Mapping[str, Any]) -> Entry:
        """The entry for a value. `model` holds the lists of names that it may refer to."""
        return value

    def read(self, field: "Field") -> object:
        """The entry as unchecked data for the model."""
        return field.entry

    def of(self, key: str) -> "Shape":
        """The shape of one of its parts."""
        raise KeyError(key)

    def parts(self, field: "Field") -> Iterator[tuple[str, "Field"]]:
        """Each field within it, after the key that it has in the model."""
        return iter(())


@dataclass(slots=True)  # A tap makes hundreds, and a frozen one is several times slower to make.
class Field:
    form: Form
    shape: Shape
    name: str
    """The field's dotted path in the draft, which is also the name of its control."""
    entry: Entry

    @classmethod
    def whole(cls, form: Form, shape: Shape) -> "Field":
        """The form's whole draft, as it is now."""
        return cls(form, shape, "", form.memory[MODEL].now)

    @classmethod
    def named(cls, form: Form, shape: Shape, name: str) -> "Field":
        """One place in the form's draft, as it is now."""
        return cls(form, shape, name, form.memory[MODEL].get(name))

    @property
    def draft(self) -> ModelDraft:
        return self.form.memory[MODEL]

    def __getitem__(self, key: str) -> "Field":
        return self.part(segment(key))

    def part(self, key: str) -> "Field":
        """The same as `field[key]`, for a key that is spelled as the draft holds it."""
        name = f"{self.name}.{key}" if self.name else key
        return Field(self.form, self.shape.of(key), name, child(self.entry, key))

    @property
    def key(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def text(self) -> str:
        entry = self.shape.drafted(self.shape.default, {}) if self.entry is None else self.entry
        return str(entry)

    @property
    def is_edited(self) -> bool:
        return bool(self.entry != self.draft.at_start(self.name))

    @property
    def shown(self) -> str:
        """A listed name as it is drawn: with a capital, until the user changes it."""
        return self.text if self.is_edited else capitalised(self.text)

    @property
    def switch(self) -> str:
        """The name of the flag that says whether an optional field is set."""
        return self.name.removesuffix(self.key) + switch_key(self.key)

    @property
    def is_set(self) -> bool:
        return not self.shape.has_switch or self.form.flag(self.switch)

    @property
    def rows(self) -> list["Field"]:
        """The rows of a list that have not been removed."""
        return [self.part(str(n)) for n, row in enumerate(self.entry or ()) if row is not None]

    @property
    def own_rows(self) -> "Field":
        """The list in which a table keeps the rows that its user names."""
        return self.part(OWN_ROWS)

    @property
    def parts(self) -> list[tuple[str, "Field"]]:
        return list(self.shape.parts(self))

    @property
    def names(self) -> dict[str, str]:
        """The names that this field may refer to, as they are typed now, by reference."""
        draft, names = self.draft, dict[str, str]()
        for key in self.shape.among:
            names |= _names_in(key, tuple(draft.now[key]), tuple(draft.start[key]))
        return names

    @property
    def is_at_fault(self) -> bool:
        return any(f"{name}.".startswith(f"{self.name}.") for name in self.form.problems)

    def fill(self, value: object) -> None:
        """Put a value in the draft. This `Field` still holds the entry from before."""
        self.draft.put(self.name, self.shape.drafted(value, {}))

    def read(self) -> Any:
        return self.shape.read(self) if self.is_set else None

    def at(self, path: str) -> "Field":
        """The field that stands for a dotted path in the model, or else the nearest above it."""
        # A user's name may hold a dot, so the longest key that fits is the one meant.
        for key, part in sorted(self.parts, key=lambda it: -len(it[0])):
            if f"{path}.".lower().startswith(f"{key.lower()}."):
                return part.at(path[len(key) + 1 :])
        return self

    def placed(self, faults: Iterable[Refusal]) -> dict[str, str]:
        """The first message for each field, by its name."""
        problems: dict[str, str] = {}
        for fault in faults:
            field = self.at(fault.field)
            problems.setdefault(field.name, field.labelled(str(fault)))
        return problems

    def labelled(self, message: str) -> str:
        """A model's message about this number, with its label in place of its key."""
        key = capitalised(self.key.replace("_", " "))
        is_keyed = self.shape.control == "number" and message.startswith(f"{key} must ")
        return (self.shape.label or key) + message.removeprefix(key) if is_keyed else message

    def check(
        self, model: type[ModelT], data: Callable[["Field"], object] = read
    ) -> tuple[ModelT | None, dict[str, str]]:
        """What the draft amounts to, or else what is wrong with it, by field."""
        try:
            return model.model_validate(data(self)), {}
        except Refusal as refusal:
            return None, {refusal.field: str(refusal)}
        except ValidationError as error:
            return None, self.placed(refusals(error))


def required(found: ModelT | None, problems: Mapping[str, str]) -> ModelT:
    """The model that `check` gave. Without one, its first problem is raised."""
    if found is None:
        name, message = next(iter(problems.items()))
        raise Refusal(message, name)
    return found


def segment(key: str) -> str:
    """A user's name as one step of a field's name, which is an element's id too."""
    return key if key.isascii() and key.isidentifier() else quote(key, safe="").replace(".", "%2E")


def switch_key(key: str) -> str:
    return f"has_{key}"


def reference(list_key: str, place: int | str) -> str:
    """What stands for a listed name: its row, so it follows a rename and ends with a removal."""
    return f"{list_key}-{place}"


@lru_cache(maxsize=16)
def _names_in(key: str, now: tuple[Entry, ...], start: tuple[Entry, ...]) -> dict[str, str]:
    """A list's names by reference. Every field that refers to it asks on every tap."""
    rows = enumerate(zip_longest(now, start))
    return {reference(key, n): name_as_meant(it, was) for n, (it, was) in rows if it is not None}


def name_as_meant(text: str, was: str | None) -> str:
    """A typed name, tidied. Typing back the capital that it was shown with is no change."""
    return was if was and text == capitalised(was) else " ".join(text.split())


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, with the first number after it that makes it unlike those taken."""
    folded = {name.casefold() for name in taken}
    numbered = (f"{wanted[: MAX_NAME - 3]} {n}" if n > 1 else wanted for n in count(1))
    return next(name for name in numbered if name.casefold() not in folded)
