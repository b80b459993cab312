"""The fold: check one event against the rules and work out the next moment."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from fightcard.core.choices import allows
from fightcard.core.facts import ROUND_OVER, Fact, WillYield, listed
from fightcard.core.protocol import (
    YIELD,
    YIELD_AFTER_BLOW,
    Answer,
    Choose,
    Done,
    Fate,
    Offer,
    Roll,
    Seat,
)
from fightcard.errors import Refusal
from fightcard.fight import seals
from fightcard.fight.cast import Cast
from fightcard.fight.events import (
    Ended,
    Event,
    Intervened,
    Joined,
    Narrated,
    Picked,
    Revealed,
    Rolled,
    Sealed,
)
from fightcard.fight.header import Header
from fightcard.fight.moment import Moment

SOME_HAVE_PICKED = "Some have picked already. Play that out first, or undo it."


class Referee:
    def __init__(self, header: Header) -> None:
        self._header = header
        self._fight_id = header.id

    def opening(self) -> Moment:
        cast = Cast.of(self._header)
        state = cast.rules.start()
        facts = cast.rules.entrance(range(len(cast.names)))
        return self._settled(Moment(cast, state, cast.rules.ask(state), facts=facts))

    def after(self, before: Moment, event: Event) -> Moment:
        self._check_seats(before, event)
        now = replace(before, event=event, facts=())
        if isinstance(event, Narrated):
            if (event.round or 0) > now.round:
                raise Refusal(f"Round {event.round} has not been played, so it cannot be told.")
            return now
        if isinstance(now.question, Done):
            raise Refusal("The fight is over.")
        match event:
            case Picked():
                now = self._pick(now, event)
            case Rolled():
                now = self._roll(now, event)
            case Sealed():
                now = self._seal(now, event)
            case Revealed():
                now = self._reveal(now, event)
            case Intervened() if event.choice == YIELD_AFTER_BLOW:
                now = self._hold_yield(now, event.seat)
            case Intervened():
                now = self._intervene(now, event)
            case Joined():
                now = self._join(now, event)
            case Ended():
                now = self._end(now, event)
        return self._settled(now)

    def check_sealed(self, now: Moment, secret: Revealed) -> None:
        """Check a pick as it is revealed, since nobody could while it was sealed."""
        offers = now.question.offers if isinstance(now.question, Choose) else ()
        offer = self.open_offer(now, secret.seat, offers)
        now.rules.check(now.state, secret.seat, offer.options, secret.choice)

    def open_offer(self, now: Moment, seat: Seat, offers: Sequence[Offer]) -> Offer:
        for offer in offers:
            if offer.seat == seat:
                return offer
        if not now.movers:
            raise Refusal("The fight is over.")
        seats = [offer.seat for offer in offers] or now.movers
        waiting = listed([now.rules.names[mover] for mover in seats])
        raise Refusal(f"That pick is out of turn: the fight is waiting for {waiting}.")

    def _check_seats(self, now: Moment, event: Event) -> None:
        for seat in event.winners if isinstance(event, Ended) else (event.seat,):
            if seat is not None and seat >= len(now.rules.names):
                raise Refusal(f"This fight has no fighter number {seat + 1}.")

    def _pick(self, now: Moment, event: Picked) -> Moment:
        offer = self.open_offer(now, event.seat, now.to_pick)
        choice = event.choice
        now.rules.check(now.state, event.seat, offer.options, choice)
        if bool(now.seals) != bool(event.nonce):
            raise Refusal("A pick carries a share of randomness exactly when it answers a secret.")
        shares = {**now.shares, event.seat: event.nonce} if event.nonce else now.shares
        return replace(now, picks={**now.picks, event.seat: choice}, shares=shares)

    def _roll(self, now: Moment, event: Rolled) -> Moment:
        pool = now.pool(event.seat)
        if pool is None:
            raise Refusal(f"{now.rules.names[event.seat]} has nothing to roll now.")
        if event.total is not None and (event.faces or event.source != "entered"):
            raise Refusal("Only real dice can be given as a total, and then without faces.")
        faces = event.faces if event.total is None else pool.stand_ins(event.total)
        pool.check(faces)
        if now.seed is None:
            if event.source == "sealed":
                raise Refusal("These dice claim to follow a secret pick, but none was made.")
        elif event.source != "sealed" or event.changed:
            raise Refusal("After a secret pick by post, the app rolls that round’s dice.", "faces")
        elif event.faces != seals.sealed_faces(now.seed, pool):
            raise Refusal("These dice are not the ones that the secret pick fixed.")
        return replace(now, faces={**now.faces, event.seat: faces})

    def _seal(self, now: Moment, event: Sealed) -> Moment:
        if not self.open_offer(now, event.seat, now.to_pick).secret:
            raise Refusal("This pick is made in the open, and cannot be sent as a secret.")
        # A sealer who had seen an answer's nonce could try salts until the dice suited.
        if now.picks:
            raise Refusal("A secret pick must come before any open pick of its round.")
        return replace(now, seals={**now.seals, event.seat: event.digest})

    def _reveal(self, now: Moment, event: Revealed) -> Moment:
        seat, choice = event.seat, event.choice
        if seat not in now.to_reveal:
            raise Refusal(f"{now.rules.names[seat]} has no secret pick to reveal yet.")
        if now.seals[seat] != seals.seal_of(self._fight_id, now.round, event).digest:
            raise Refusal(f"{now.rules.names[seat]}’s reveal is not the pick that was locked in.")
        self.check_sealed(now, event)
        return replace(
            now,
            picks={**now.picks, seat: choice},
            seals={other: digest for other, digest in now.seals.items() if other != seat},
            shares={**now.shares, seat: event.salt},
        )

    def _intervene(self, before: Moment, event: Intervened) -> Moment:
        seat, choice = event.seat, event.choice
        before.rules.check(
            before.state, seat, before.rules.interventions(before.state, seat), choice
        )
        now = self._stepped(before, *before.rules.intervene(before.state, seat, choice))
        asked, asks = before.question, now.question
        if now.round != before.round or isinstance(asks, Done):
            return now
        now = replace(now, faces=before.faces)
        if isinstance(asked, Roll) and isinstance(asks, Roll):
            for pool in asks.pools:
                if pool.seat in before.faces and pool not in asked.pools:
                    raise Refusal(
                        f"{now.rules.names[pool.seat]} has rolled already. Finish the round first, "
                        "or undo that roll."
                    )
        if isinstance(asked, Choose) and isinstance(asks, Choose) and asks.topic == asked.topic:
            return _with_standing_answers(now, asks, before, asked)
        return now

    def _hold_yield(self, now: Moment, seat: Seat) -> Moment:
        now.rules.check(now.state, seat, now.rules.interventions(now.state, seat), YIELD)
        if seat in now.yielding:
            raise Refusal(f"{now.rules.names[seat]} has given up already.")
        if not now.rules.is_blow_undecided(now.state):
            raise Refusal("There is no blow for that yield to wait for.")
        return replace(now, yielding=(*now.yielding, seat), facts=(WillYield(seat),))

    def _join(self, before: Moment, event: Joined) -> Moment:
        if reason := why_not_join(before):
            raise Refusal(reason)
        cast, state = before.cast.joined_by(event.sheets), before.state
        seats = range(len(before.cast.names), len(cast.names))
        for seat in seats:
            state = cast.rules.welcome(state, seat)
        return self._stepped(replace(before, cast=cast), state, cast.rules.entrance(seats))

    def _end(self, now: Moment, event: Ended) -> Moment:
        fates = tuple(now.rules.fate(now.state, seat) for seat in range(len(now.rules.names)))
        return Moment(
            now.cast, now.state, Done(tuple(sorted(set(event.winners))), fates), now.round, event
        )

    def _settled(self, now: Moment) -> Moment:
        """Hand the rules every answer that is complete."""
        while (answer := _whole_answer(now)) is not None:
            early_faces = now.faces if isinstance(now.question, Choose) else {}
            if now.shares:
                now = replace(now, seed=seals.shared_seed(self._fight_id, now.round, now.shares))
            now = self._stepped(now, *now.rules.apply(now.state, answer))
            if early_faces and isinstance(now.question, Roll):
                now = replace(now, faces=early_faces)
        return now

    def _stepped(self, now: Moment, state: Hashable, facts: tuple[Fact, ...]) -> Moment:
        rounds_over = facts.count(ROUND_OVER)
        question = now.rules.ask(state)
        if now.yielding and not now.rules.is_blow_undecided(state):
            seat, now = now.yielding[0], replace(now, yielding=now.yielding[1:])
            if not isinstance(question, Done) and now.rules.fate(state, seat) is Fate.STANDING:
                state, yielded = now.rules.intervene(state, seat, YIELD)
                facts += yielded
            return self._stepped(now, state, facts)
        # The seed is public, so it ends before anyone could choose knowing the dice to come.
        still_sealed = isinstance(question, Roll) and not rounds_over
        return Moment(
            now.cast,
            state,
            question,
            now.round + rounds_over,
            now.event,
            now.facts + facts,
            seed=now.seed if still_sealed else None,
            yielding=now.yielding,
        )


def why_not_join(now: Moment) -> str | None:
    if isinstance(now.question, Done):
        return "The fight is over."
    reason = now.rules.why_not_join(now.state)
    if not reason and (now.picks or now.seals or now.faces):
        return SOME_HAVE_PICKED
    return reason


def _with_standing_answers(now: Moment, asks: Choose, before: Moment, asked: Choose) -> Moment:
    """After an intervention, picks stand while they are legal, and seals while they are asked."""
    picks = {
        seat: pick
        for seat, pick in before.picks.items()
        if (offer := asks.offer(seat)) and allows(offer.options, pick)
    }
    closed = {seat: digest for seat, digest in before.seals.items() if asks.offer(seat)}
    if any(asks.offer(seat) != asked.offer(seat) for seat in closed):
        raise Refusal("That would change what a secret pick may be. Reveal it first.")
    shares = {seat: share for seat, share in before.shares.items() if closed and seat in picks}
    lapsed = {seat: pick for seat, pick in before.picks.items() if seat not in picks}
    return replace(
        now, picks=picks, seals=closed, shares=shares, lapsed={**before.lapsed, **lapsed}
    )


def _whole_answer(now: Moment) -> Answer | None:
    question = now.question
    if isinstance(question, Choose):
        needed = 1 if question.any_one else len(question.offers)
        return now.picks if len(now.picks) == needed else None
    if isinstance(question, Roll) and not now.to_roll:
        return {pool.seat: pool.score(now.faces.get(pool.seat, ())) for pool in question.pools}
    return None
