"""Who is in a fight so far, and the rules that are made for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from fightcard.core import registry
from fightcard.core.models import Sheet, checked
from fightcard.core.protocol import AnyRuleset
from fightcard.fight.header import Header
from fightcard.fight.namesakes import numbered_after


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
        model = registry.system(self.line_up.system).sheet
        return numbered_after(self.names, [checked(model, it) for it in arrivals])
