"""Who has which seat of a hosted fight, from the first invitation to the night's last fight."""

from collections.abc import Mapping

from fightcard.core import registry
from fightcard.core.models import checked
from fightcard.core.protocol import Seat
from fightcard.core.wear import WornSheet
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.fight.namesakes import numbered_after
from fightcard.night.views import Cost
from fightcard.table.by_post import PostTable
from fightcard.table.ledger import Outcome
from fightcard.table.players.sight import masking_of
from fightcard.table.private.hosting import Keys, Night
from fightcard.table.table import Table


def night_of(table: Table) -> Night:
    if table.night is None:
        raise Refusal("This fight is not being hosted.")
    return table.night


def check_can_host(table: PostTable) -> None:
    if table.by_post and table.fight.now.seals:
        raise Refusal("A secret pick is waiting to be revealed. Finish this round by post first.")


def begin_hosting(table: PostTable, signing: Keys, agreeing: Keys) -> None:
    """Every seat that could be a player's is free."""
    _install(table, Night(signing=signing, agreeing=agreeing))


def stop_hosting(table: Table) -> None:
    table.private.hosting.night = None


def carry_night(old: Table, new: PostTable, new_record: str) -> None:
    """Host another fight with the same phones, each in the seat of a character that it played."""
    night = night_of(old).model_copy(deep=True)
    for id, phone in night.phones.items():
        phone.costs = [it.model_dump(mode="json") for it in costs_of(old, id)]
    for id, move in night.waiting:
        night.phones[id].refused[move["number"]] = "over"
    kept = {old.fight.names[it] for it in _playable(old) if it not in (*night.free, *night.held)}
    night.known, night.held, night.waiting, night.sent = [], {}, [], (0, 1, 1)
    _install(new, night)
    for seat, name in enumerate(new.fight.names):
        character = new.roster_ids.get(seat)
        for id, phone in night.phones.items():
            is_theirs = name in phone.plays or (character and character in phone.plays.values())
            if is_theirs and seat not in new.bots:
                give_seat(new, seat, id)
        if name in kept and seat in night.free:
            night.free.remove(seat)
    stop_hosting(old)
    old.private.hosting.night_went_to = new_record


def free_seats(table: Table) -> list[Seat]:
    """The seats that a phone can claim now."""
    return [seat for seat in night_of(table).free if seat in table.fit_for_phones]


def give_seat(table: Table, seat: Seat, phone_id: str, character: str | None = None) -> None:
    night, name = night_of(table), table.fight.names[seat]
    character = character or night.phones[phone_id].plays.get(name) or table.roster_ids.get(seat)
    keep_seat(table, seat)
    night.held[seat] = phone_id
    night.phones[phone_id].plays[name] = character


def free_seat(table: Table, seat: Seat) -> None:
    keep_seat(table, seat)
    night_of(table).free.append(seat)


def keep_seat(table: Table, seat: Seat) -> None:
    """Have the host play this fighter."""
    night = night_of(table)
    table.hand_to_bot([seat], "")
    night.free = [other for other in night.free if other != seat]
    night.held.pop(seat, None)
    for phone in night.phones.values():
        phone.plays.pop(table.fight.names[seat], None)


def has_room(table: Table) -> bool:
    """Whether a player could join now, or once this turn is over, with their own character."""
    fight = table.fight
    if not night_of(table).welcomes or fight.ending:
        return False
    is_full = len(fight.names) >= registry.system(fight.header.system).fighters[-1]
    return _placeholder(table) is not None or not is_full


def seat_newcomer(table: Table, written: Mapping[str, object]) -> Seat | None:
    """Seat a player's own character: before play in a ready one's place, and later as an arrival.

    Gives nothing if it must wait for the turn or the round to end.
    """
    fight, masking, night = table.fight, masking_of(table), night_of(table)
    if not has_room(table):
        raise Refusal("This fight has no room for another character.")
    sheet = checked(registry.system(fight.header.system).sheet, written)
    if (seat := _placeholder(table)) is not None:
        fighters = list(fight.header.fighters)
        others = (it.name for it in fighters if it is not fighters[seat])
        [fighters[seat]] = numbered_after(others, [masking.as_ally_of(sheet, seat)])
        table.fight = Fight(checked(Header, dict(fight.header) | {"fighters": fighters}))
        return seat
    if table.why_not_join():
        return None
    ally = next(iter([*table.phone_seats, *night.free, *_playable(table), 0]))
    [seat] = table.join([masking.as_ally_of(sheet, ally)])
    table.show([seat], "numbers")
    return seat


def costs_of(table: Table, phone_id: str) -> list[Cost]:
    """What this fight cost a phone's fighters or, until it is over, what their last one did."""
    fight, phone = table.fight, night_of(table).phones[phone_id]
    held = table.phone_seats if fight.ending else {}
    if not (seats := [seat for seat, holder in held.items() if holder == phone_id]):
        earlier = (checked(Cost, it) for it in phone.costs)
        return [it for it in earlier if it.fight != fight.header.id]
    costs, names = [], masking_of(table).sight.names
    leaves_wounds = night_of(table).leaves_wounds and not table.private.seating.is_harmless
    for seat in seats:
        sheet, outcome = fight.rules.sheets[seat], Outcome.of(fight, seat)
        outcome = outcome if leaves_wounds else Outcome(result=outcome.result)
        costs.append(
            Cost(
                fight=fight.header.id,
                name=names[seat],
                outcome=outcome,
                told=sheet.tell_wear(outcome.cost) if isinstance(sheet, WornSheet) else "",
                character=phone.plays.get(sheet.name),
            )
        )
    return costs


def _install(table: PostTable, night: Night) -> None:
    check_can_host(table)
    table.play_as(None)
    table.private.hosting.night, table.private.hosting.night_went_to = night, None
    night.free = _playable(table)


def _playable(table: Table) -> list[Seat]:
    masking = masking_of(table)
    return [seat for seat in table.fit_for_phones if not masking.is_the_gms(seat)]


def _placeholder(table: Table) -> Seat | None:
    """The last free fighter who is nobody's character, while nothing has been played."""
    if table.fight.events or table.locked_in or table.can_redo:
        return None
    return max((seat for seat in free_seats(table) if seat not in table.roster_ids), default=None)
