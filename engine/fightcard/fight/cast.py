"""Who is in a fight so far, and the rules that are made for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from fightcard.core import registry
from fightcard.core.models import MAX_NAME, Sheet, checked
from fightcard.core.protocol import AnyRuleset
from fightcard.fight.header import Header


@dataclass(frozen=True, slots=True)
class Cast:
    line_up: Header
    """The fight's header, with any reinforcements after the first fighters."""
    rules: AnyRuleset
    names: tuple[str, ...]

    @classmethod
    def of(cls, header: Header) -> "Cast":
        return cls(header, header.rules(), tuple(sheet.name for sheet in header.fighters))

    def joined_by(self, sheets: Sequence[Sheet | Mapping[str, object]]) -> "Cast":
        fighters = (*self.line_up.fighters, *sheets)
        return Cast.of(checked(Header, dict(self.line_up) | {"fighters": fighters}))

    def told_apart(self, arrivals: Sequence[Sheet | Mapping[str, object]]) -> list[Sheet]:
        """Their sheets, numbered where a name is shared. Nobody who is here already is renamed."""
        sheets = [checked(registry.system(self.line_up.system).sheet, it) for it in arrivals]
        taken, copies = {name.casefold() for name in self.names}, []
        for sheet in sheets:
            stem = sheet.name.rstrip("0123456789")[: MAX_NAME - 3].rstrip() or sheet.name[:1]
            kin = {sheet.name.casefold(), f"{stem} 1".casefold()}
            name = sheet.name
            if kin & taken or sum(other.name == name for other in sheets) > 1:
                numbered = (f"{stem} {n}" for n in count(2 if stem.casefold() in taken else 1))
                name = next(free for free in numbered if free.casefold() not in taken)
            taken.add(name.casefold())
            copies.append(sheet.model_copy(update={"name": name}))
        return copies
