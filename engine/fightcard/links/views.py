"""The players' view as a code. It holds the projection, and nothing of the fight behind it."""

from fightcard.core.models import checked
from fightcard.links.encoding.envelope import WITH_EDITION, WITH_IDENTITY, damaged
from fightcard.links.encoding.packing import pack, unpack
from fightcard.links.kinds import Kind
from fightcard.table.players.view import PlayersView, SeenRoll


def encode_view(view: PlayersView) -> str:
    fields = view.model_dump(mode="json", exclude={"system"}, exclude_defaults=True)
    has_dice = any(isinstance(it, SeenRoll) for it in view.told)
    is_newer = has_dice or any(card.conditions for card in view.cards)
    return pack(Kind.VIEW, view.system, fields, version=WITH_IDENTITY if is_newer else WITH_EDITION)


def decode_view(text: str) -> PlayersView:
    system_id, fields = unpack(Kind.VIEW, text)
    if not isinstance(fields, dict):
        raise damaged()
    return checked(PlayersView, fields | {"system": system_id})
