"""A fight's stand-in: rules and a state with blanks for what is hidden, and no past."""

from collections.abc import Mapping
from functools import cache, lru_cache
from json import dumps, loads
from typing import Any

from pydantic import TypeAdapter

from fightcard.core import registry
from fightcard.core.masking import SomeMasking
from fightcard.core.models import checked
from fightcard.core.protocol import Choose
from fightcard.fight.cast import Cast
from fightcard.fight.events import Chosen
from fightcard.fight.header import Header
from fightcard.fight.moment import Moment
from fightcard.night.views import HostedView, StandIn


def stand_in_of(now: Moment, masking: SomeMasking) -> StandIn | None:
    """The moment as a phone may play it. None if the system needs what is hidden to show it."""
    sight = masking.sight
    snapshot = masking.snapshot(now.state)
    if snapshot is None or masking.snapshot_type is None:
        return None
    sheets = ((masking.sheet(now.state, seat), sight.names[seat]) for seat in sight.seats)
    picks = () if now.has_secrets else now.picks.items()
    return StandIn(
        sheets=tuple(
            sheet.model_dump(mode="json", exclude_defaults=True) | {"name": name}
            for sheet, name in sheets
        ),
        masked=sight.places(sorted(sight.masked)),
        snapshot=_adapter(masking.snapshot_type).dump_python(
            snapshot, mode="json", exclude_defaults=True
        ),
        picks=tuple(
            Chosen.of(sight.place(seat), seen)
            for seat, pick in picks
            if sight.knows(seat) and (seen := masking.by_place(pick))
        ),
        faces=tuple((sight.place(seat), it) for seat, it in now.faces.items() if sight.knows(seat)),
    )


def moment_of(view: HostedView) -> Moment | None:
    """Where the view's stand-in stands, if it has one that the rules can play."""
    stand_in, masking = view.stand_in, registry.system(view.board.system).masking
    if stand_in is None or masking.snapshot_type is None:
        return None
    header = {
        "id": view.fight,
        "system": view.board.system,
        "revision": view.revision,
        "edition": view.edition,
        "rulings": view.rulings,
        "fighters": stand_in.sheets,
    }
    try:
        cast = _cast(dumps(header))
        snapshot = _adapter(masking.snapshot_type).validate_python(stand_in.snapshot)
        state = masking.restored(cast.rules, snapshot)
        question = cast.rules.ask(state)
    except (ValueError, LookupError):
        # With fighters left out, it may be no legal line-up: a party without an adversary.
        return None
    picks = {it.seat: it.choice for it in stand_in.picks}
    return Moment(cast, state, question, view.round, picks=picks, faces=dict(stand_in.faces))


def goes_alone(now: Moment) -> bool:
    """Whether one pick answers the whole question."""
    return isinstance(now.question, Choose) and (
        now.question.any_one or len(now.question.offers) == 1
    )


@lru_cache(maxsize=2)
def _cast(header_json: str) -> Cast:
    """The sheets seldom change between views, and rules keep what they have worked out."""
    fields: Mapping[str, object] = loads(header_json)
    return Cast.of(checked(Header, fields))


@cache
def _adapter(snapshot_type: type) -> TypeAdapter[Any]:
    return TypeAdapter(snapshot_type)
