"""The fighters chosen so far on a system's set-up screen."""

from dataclasses import dataclass
from itertools import count

from fightcard import registry
from fightcard.errors import Refusal
from fightcard.models import Sheet
from fightcard_web.app import App


@dataclass(frozen=True, slots=True)
class Entry:
    key: str
    """Prefixes the names of this entry's fields."""
    character_id: str = ""
    preset: Sheet | None = None


class LineUp:
    def __init__(self, app: App, system_id: str) -> None:
        self._store = app.store
        self.system = registry.system(system_id)
        self.form = app.form_of(f"#/new/{system_id}")
        self._entries: list[Entry] = self.form.memory.setdefault("entries", [])
        self._serials = self.form.memory.setdefault("serials", count())

    @property
    def is_duel(self) -> bool:
        return self.system.fighters[-1] == 2

    def sheets(self) -> dict[str, Sheet]:
        """By key, as the roster has them now. A character deleted meanwhile drops out."""
        sheets = {}
        for entry in self._entries:
            if entry.preset:
                sheets[entry.key] = entry.preset
            elif character := self._store.character(entry.character_id):
                sheets[entry.key] = character.sheet
        return sheets

    def character_id(self, key: str) -> str:
        return next(entry.character_id for entry in self._entries if entry.key == key)

    def copies(self, key: str) -> int:
        field, most = f"{key}.copies", self.system.fighters[-1]
        copies = self.form.required_number(field, "The number of copies", 1)
        if not 1 <= copies <= most:
            raise Refusal(f"The number of copies must be from 1 to {most}.", field)
        return copies

    @property
    def is_full(self) -> bool:
        return len(self.sheets()) >= self.system.fighters[-1]

    def add(self, character_id: str = "", preset: Sheet | None = None, copies: int = 1) -> None:
        if self.is_full:
            raise Refusal(f"This fight takes {self.system.fighters[-1]} at most. Remove one first.")
        entry = Entry(f"fighter{next(self._serials)}", character_id, preset)
        self._entries.append(entry)
        self.form.values[f"{entry.key}.copies"] = str(copies)

    def remove(self, key: str) -> None:
        self._entries[:] = [entry for entry in self._entries if entry.key != key]

    def expect_newcomer(self) -> None:
        self.form.memory["expecting"] = True

    def welcome(self, character_id: str) -> None:
        """A character who was built from the set-up screen joins its fight."""
        if self.form.memory.pop("expecting", False) and not self.is_full:
            self.add(character_id)
