"""The host plays the phones' moves: each once, in the order of arrival, if it still fits."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from fightcard.analysis.analysts import shared_analyst
from fightcard.core.choices import Choice, allows
from fightcard.core.models import checked
from fightcard.core.protocol import Fate, Offer, Seat
from fightcard.errors import Refusal
from fightcard.fight.events import Picked
from fightcard.night.codes import phone_id
from fightcard.night.host import seats
from fightcard.night.host.fighters import UnfitError, Verdict, choice_of, seat_of
from fightcard.night.host.seats import night_of
from fightcard.night.host.showing import answers_of
from fightcard.night.moves import MOST_MOVES, Move, Parcel, Step
from fightcard.night.stand_in import goes_alone
from fightcard.night.views import MOST_PHONES
from fightcard.table.players.sight import masking_of
from fightcard.table.private.hosting import Phone
from fightcard.table.table import Table
from fightcard.text.narration import in_parts

_PASS = Choice("pass")


def unheard(table: Table, key: str, parcel: Parcel) -> list[Move]:
    """The moves of a parcel that have not arrived before."""
    phone = night_of(table).phones.get(phone_id(key))
    fresh = {it.number: it for it in parcel.moves if it.number > (phone.heard if phone else 0)}
    return [fresh[number] for number in sorted(fresh)]


def take(table: Table, key: str, parcel: Parcel) -> None:
    """Take a parcel that is proven to come from the phone with this public key."""
    night, id, moves = night_of(table), phone_id(key), unheard(table, key, parcel)
    if id not in night.phones and len(night.phones) >= MOST_PHONES:
        raise Refusal(f"A night can have at most {MOST_PHONES} phones.")
    if sum(phone == id for phone, _ in night.waiting) + len(moves) > MOST_MOVES:
        raise Refusal(f"A phone can have at most {MOST_MOVES} moves waiting.")
    if id in night.phones and night.phones[id].key != key:
        raise Refusal("This move comes from a phone that passes itself off as another.")
    if parcel.seen > night.serial:
        # The host was restored from a backup. Its next view must still count as newer.
        night.serial, night.digest = parcel.seen, ""
    if moves:
        phone = night.phones.setdefault(id, Phone(key=key))
        oldest = min(move.number for move in parcel.moves)
        phone.refused = {number: why for number, why in phone.refused.items() if number >= oldest}
        phone.heard = moves[-1].number
        night.waiting += [(id, it.model_dump(mode="json", exclude_defaults=True)) for it in moves]
        follow(table)


def follow(table: Table) -> None:
    """Do all that is due: roll the host's dice for phones, and play the moves that were waiting."""
    _roll_for_phones(table)
    while _play_next(table):
        pass


def after_undo(table: Table) -> None:
    """Narration that waited for a secret pick goes back to its player if the pick is undone."""
    night = night_of(table)
    still_held = {table.phone_seats.get(seat) for seat in table.locked_in}
    for id, move in list(night.waiting):
        if move.get("is_secret") and not move.get("steps") and id not in still_held:
            night.waiting.remove((id, move))
            night.phones[id].refused[move["number"]] = "undone"


def pass_turn(table: Table, seat: Seat) -> None:
    """Go on without a silent player. Where the game has no passing, they pick as a bot would."""
    if seat not in table.movers:
        raise Refusal(f"The fight is not waiting for {table.fight.rules.names[seat]}.")
    with table.one_action():
        if offer := _offer(table, seat):
            table.pick(seat, _PASS if allows(offer.options, _PASS) else _sensible(table, offer))
        if (offer := _offer(table, seat)) and _is_mid_turn(table, seat):
            table.pick(seat, _PASS if allows(offer.options, _PASS) else _sensible(table, offer))
        if table.fight.now.pool(seat):
            table.roll([seat])


def _play_next(table: Table) -> bool:
    """Settle the earliest move that need not wait. Was there one?"""
    night, held_up = night_of(table), set[str]()
    for place, (id, written) in enumerate(night.waiting):
        try:
            move = checked(Move, written)
        except Refusal:  # It was stored wrongly.
            move = Move(number=0, fight="0" * 16, round=0)
        if id in held_up and move.steps:
            continue
        with table.one_action():
            verdict = _play(table, id, move)
            if verdict == "played" and move.narration and _is_still_secret(table, move):
                # Words could give a secret pick away, so they wait for its reveal.
                if not move.steps:
                    continue
                night.waiting[place] = id, written | {"steps": [], "answers": []}
                return True
            if verdict == "played":
                _narrate(table, move)
        if verdict == "waits":
            # An early move must not hold up a decision that its own round still waits for.
            held_up |= set() if move.is_early else {id}
            continue
        if verdict != "played":
            night.phones[id].refused[written["number"]] = verdict
        del night.waiting[place]
        return True
    return False


def _play(table: Table, id: str, move: Move) -> Verdict:
    try:
        if move.fight != table.fight.header.id:
            raise UnfitError("over")
        if move.claim is not None or move.sheet is not None:
            _join(table, id, move)
        for fighter in (move.teller, *(step.fighter for step in move.steps)):
            if fighter is not None and table.phone_seats.get(seat_of(table, fighter)) != id:
                raise UnfitError("not_yours")
        if move.steps:
            _check(table, move)
            _take_steps(table, night_of(table).phones[id], move)
    except UnfitError as unfit:
        return unfit.verdict
    except Refusal:
        return "no_room" if move.sheet is not None else "illegal"
    return "played"


def _join(table: Table, id: str, move: Move) -> None:
    if move.steps or move.narration or move.teller is not None:
        raise UnfitError("illegal")
    if move.sheet is not None:
        if id in table.phone_seats.values():
            raise UnfitError("no_room")
        if (seat := seats.seat_newcomer(table, move.sheet)) is None:
            raise UnfitError("waits")
        seats.give_seat(table, seat, id, move.character)
    elif (seat := seat_of(table, move.claim or 0)) in seats.free_seats(table):
        seats.give_seat(table, seat, id)
    elif table.phone_seats.get(seat) != id:
        raise UnfitError("taken")


def _check(table: Table, move: Move) -> None:
    """A move is played only if it answers the offer that is open, and its picks are all legal."""
    fight, first = table.fight, move.steps[0]
    seat = seat_of(table, first.fighter)
    if fight.ending:
        raise UnfitError("over")
    if first.kind == "intervene":
        return
    if move.is_early and move.round == fight.now.round + 1:
        raise UnfitError("waits")
    may_be_asked = seat in table.movers or fight.rules.fate(fight.now.state, seat) is Fate.STANDING
    if move.round != fight.now.round or not may_be_asked:
        raise UnfitError("late")
    if {it for it, _ in move.answers} != {step.fighter for step in move.steps}:
        raise UnfitError("illegal")
    if any(answers_of(table, seat_of(table, it)) != count for it, count in move.answers):
        raise UnfitError("answered")
    if not (_offer(table, seat) if first.kind == "pick" else fight.now.pool(seat)):
        raise UnfitError("waits")
    _check_picks(table, list(takewhile(lambda step: step.kind == "pick", move.steps)))


def _check_picks(table: Table, picks: Sequence[Step]) -> None:
    referee, now, offers = table.fight.referee, table.fight.now, table.to_pick
    for step in picks:
        seat, choice = seat_of(table, step.fighter), choice_of(table, step)
        try:
            now.rules.check(now.state, seat, referee.open_offer(now, seat, offers).options, choice)
        except Refusal:
            aims = (int(it) for name, it in choice.args if name in masking_of(table).seat_args)
            is_gone = any(now.rules.fate(now.state, it) != Fate.STANDING for it in aims)
            raise UnfitError("gone" if is_gone else "illegal") from None
        if goes_alone(now):
            now = referee.after(now, Picked.of(seat, choice))
            offers = now.to_pick
        else:
            offers = tuple(offer for offer in offers if offer.seat != seat)


def _take_steps(table: Table, phone: Phone, move: Move) -> None:
    """Play a move's steps. After the first, one that no longer fits is dropped and asked again."""
    first, *rest = move.steps
    now = table.fight.now
    _take_step(table, first)
    with suppress(Refusal, UnfitError):
        for step in takewhile(lambda _: table.fight.now.round == now.round, rest):
            _take_step(table, step)
    if first.kind == "intervene":
        return
    phone.own_dice = move.own_dice
    _roll_for_phones(table)
    if move.finishes and now.takes_turns:
        _finish_turn(table, seat_of(table, first.fighter))


def _take_step(table: Table, step: Step) -> None:
    seat = seat_of(table, step.fighter)
    match step.kind:
        case "pick":
            table.pick(seat, choice_of(table, step))
        case "roll":
            table.roll([seat])
        case "dice":
            table.enter_dice({seat: step.text})
        case "intervene" if step.text in masking_of(table).players_may:
            table.intervene(seat, choice_of(table, step))
        case _:
            raise UnfitError("illegal")


def _finish_turn(table: Table, seat: Seat) -> None:
    """Finish a turn sensibly. By post, each question in it would hold everyone up for a day."""
    while _is_mid_turn(table, seat) and not table.fight.now.takes_turns:
        if offer := _offer(table, seat):
            table.pick(seat, _sensible(table, offer))
        else:
            table.roll([seat])


def _is_mid_turn(table: Table, seat: Seat) -> bool:
    """Whether, where fighters take turns, this one has begun theirs and is still asked."""
    takes_turns = table.fight.moments[0].takes_turns
    return takes_turns and table.movers == (seat,) and answers_of(table, seat) > 0


def _roll_for_phones(table: Table) -> None:
    phones, held = night_of(table).phones, table.phone_seats
    rolled_for = {seat for seat, id in held.items() if not phones[id].own_dice}
    while due := [pool.seat for pool in table.to_roll if pool.seat in rolled_for]:
        table.roll(due)


def _is_still_secret(table: Table, move: Move) -> bool:
    unrevealed = (*table.locked_in, *table.fight.now.seals)
    return move.teller is not None and seat_of(table, move.teller) in unrevealed


def _narrate(table: Table, move: Move) -> None:
    if move.teller is not None and move.narration.strip():
        with suppress(Refusal):  # The log is full.
            table.record(*in_parts(move.narration, seat_of(table, move.teller)))


def _offer(table: Table, seat: Seat) -> Offer | None:
    return next((offer for offer in table.to_pick if offer.seat == seat), None)


def _sensible(table: Table, offer: Offer) -> Choice:
    fight = table.fight
    return shared_analyst(fight.line_up).sensible(fight.now.state, offer, table.random)
