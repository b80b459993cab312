"""What the parts of `Private` have in common."""

from collections.abc import Callable
from typing import Annotated, Any, Self, cast

from pydantic import ConfigDict, Field

from fightcard.core.manifest import MAX_FIGHTERS
from fightcard.core.models import Model

SeatKey = Annotated[int, Field(ge=0, lt=MAX_FIGHTERS)]
"""A seat as a dictionary's key, which JSON holds as text."""


class Part(Model):
    """Guards one promise. Its fields' names are stored, and no two parts may share one."""

    model_config = ConfigDict(frozen=False)

    @classmethod
    def blank(cls) -> Self:
        """Defaults need no checking, so a first visit is spared building the part's validator."""
        # Left to find the defaults, pydantic would inspect each factory's signature every time.
        values: dict[str, Any] = {
            name: cast("Callable[[], object]", it.default_factory)()
            if it.default_factory
            else it.default
            for name, it in cls.__pydantic_fields__.items()
        }
        return cast("Self", cls.model_construct(set(), **values))
