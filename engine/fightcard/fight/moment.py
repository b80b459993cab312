"""Where a fight stands after some of its log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from fightcard.core.choices import Choice
from fightcard.core.dice import Pool
from fightcard.core.facts import Fact
from fightcard.core.protocol import AnyRuleset, Choose, Offer, Question, Roll, Seat, SomeState
from fightcard.fight.cast import Cast
from fightcard.fight.events import Event


@dataclass(frozen=True, slots=True)
class Moment(Generic[SomeState]):
    cast: Cast = field(compare=False, repr=False)
    state: SomeState
    question: Question
    round: int = 1
    """The round that the next event belongs to."""
    event: Event | None = None
    """What led here; nothing at the start."""
    facts: tuple[Fact, ...] = ()
    """What followed from the event that led to this moment."""

    # The rules take whole answers, so the parts wait here.
    picks: Mapping[Seat, Choice] = field(default_factory=dict)
    faces: Mapping[Seat, tuple[int, ...]] = field(default_factory=dict)
    lapsed: Mapping[Seat, Choice] = field(default_factory=dict)
    """Picks that an intervention made illegal. Dice that were rolled for them stand."""
    seals: Mapping[Seat, str] = field(default_factory=dict)
    """Commitments that have not been revealed."""
    shares: Mapping[Seat, str] = field(default_factory=dict)
    """The salts and nonces given so far for a sealed question."""
    seed: str | None = None
    """The seed that a sealed round's dice must come from, once every pick is revealed."""
    yielding: tuple[Seat, ...] = ()
    """The seats that yield as soon as the blow that is undecided has landed."""

    @property
    def rules(self) -> AnyRuleset:
        """Reinforcements change them, and a state means something only to its own."""
        return self.cast.rules

    @property
    def topic(self) -> str:
        """What is being picked, if anything is."""
        return self.question.topic if isinstance(self.question, Choose) else ""

    @property
    def takes_turns(self) -> bool:
        """Whether any one fighter's pick answers the question."""
        return isinstance(self.question, Choose) and self.question.any_one

    @property
    def has_secrets(self) -> bool:
        return isinstance(self.question, Choose) and any(it.secret for it in self.question.offers)

    @property
    def unanswered(self) -> tuple[Offer, ...]:
        """The offers that have neither a pick nor a seal."""
        if not isinstance(self.question, Choose):
            return ()
        answered = self.picks.keys() | self.seals.keys()
        return tuple(offer for offer in self.question.offers if offer.seat not in answered)

    @property
    def to_pick(self) -> tuple[Offer, ...]:
        """The offers that may be answered now."""
        return earliest(self.unanswered)

    @property
    def to_reveal(self) -> tuple[Seat, ...]:
        return () if self.unanswered else tuple(self.seals)

    @property
    def to_roll(self) -> tuple[Pool, ...]:
        """The pools that may be rolled now, early ones included."""
        pools: tuple[Pool, ...] = ()
        if isinstance(self.question, Roll):
            pools = self.question.pools
        elif isinstance(self.question, Choose):
            offers = self.question.offers
            pools = tuple(o.early_roll for o in offers if o.early_roll and o.seat in self.picks)
        return tuple(pool for pool in pools if pool.dice and pool.seat not in self.faces)

    @property
    def movers(self) -> tuple[Seat, ...]:
        """Whose move it is."""
        seats = {offer.seat for offer in self.to_pick} | {pool.seat for pool in self.to_roll}
        return tuple(sorted(seats.union(self.to_reveal)))

    def pool(self, seat: Seat) -> Pool | None:
        return next((pool for pool in self.to_roll if pool.seat == seat), None)


def earliest(offers: tuple[Offer, ...]) -> tuple[Offer, ...]:
    """The offers at the lowest stage."""
    stage = min((offer.stage for offer in offers), default=0)
    return tuple(offer for offer in offers if offer.stage == stage)
