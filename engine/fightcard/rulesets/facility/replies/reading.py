"""What a post would do to a fight, worked out before any of it counts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

from fightcard.core.choices import Choice
from fightcard.core.facts import isolated, listed
from fightcard.core.models import MAX_PROSE, checked
from fightcard.core.protocol import Choose, Offer, Seat
from fightcard.errors import Refusal
from fightcard.fight.events import NONCE_BYTES, Event, Narrated, Rolled
from fightcard.fight.fight import Fight
from fightcard.fight.moment import Moment
from fightcard.rulesets.facility.replies import last_round
from fightcard.rulesets.facility.replies.decisions import Decision
from fightcard.rulesets.facility.replies.fields import Tag
from fightcard.rulesets.facility.replies.plain_text import plain
from fightcard.rulesets.facility.replies.reply import Reply
from fightcard.rulesets.facility.replies.rollers import Expected, read_die
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.state import Phase, State
from fightcard.rulesets.facility.tags import decision_due, example_tag, facts_of_round
from fightcard.table import undo_memory
from fightcard.table.private import Private

Kind = Literal["tag", "decision", "stat", "second", "target", "die"]
_NO_NONCE = "0" * 2 * NONCE_BYTES


@dataclass(frozen=True, slots=True)
class Part:
    """One thing that a post has to say. Whoever pasted it may answer for it, under its key."""

    kind: Kind
    key: str
    label: str
    options: Mapping[str, str]
    """Each allowed value, with its label."""
    value: str | None
    doubt: str
    """Why the post alone does not settle it."""
    is_asked: bool
    """It is in doubt, or goes with a part that is."""


@dataclass(slots=True)
class Reading:
    parts: list[Part] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    """The events in words, without what follows from them."""
    story: str = ""
    warnings: list[str] = field(default_factory=list)
    """Reasons to think that the post should not be played."""
    notes: list[str] = field(default_factory=list)

    @property
    def doubts(self) -> list[str]:
        """While there are any, the events are not the whole post."""
        return [part.doubt for part in self.parts if part.value is None]


class Reader:
    """Plays a reply on a copy of the fight's moments."""

    def __init__(
        self,
        fight: Fight[Facility, State],
        reply: Reply,
        answers: Mapping[str, str],
        deciders: Sequence[Seat],
    ) -> None:
        """`deciders` are the others whose decisions a post may report."""
        self._referee, self._rules = fight.referee, fight.rules
        self._moments: list[Moment[State]] = list(fight.moments)
        self._reply, self._answers, self._deciders = reply, answers, deciders
        self._seat, self._name = reply.seat, fight.rules.names[reply.seat]
        self._reading = Reading(
            story=reply.story, warnings=list(reply.warnings), notes=list(reply.notes)
        )

    def read(self) -> Reading:
        reading, story_place = self._reading, None
        for tag in self._tags():
            if not (self._decide(tag) and self._may_attack(tag)):
                break
            self._attack(tag)
            if reading.doubts:
                return reading
            # The story tells of the attempt, so it comes before the die that may end the round.
            story_place = story_place or len(reading.events)
            self._roll(tag)
            if reading.doubts:
                return reading
        place = len(reading.events) if story_place is None else story_place
        reading.events[place:place] = _narration(self._seat, reading.story)
        return reading

    @property
    def _now(self) -> Moment[State]:
        return self._moments[-1]

    def _tags(self) -> Sequence[Tag]:
        """A writer who ends one round may open the next in the same post."""
        tags = self._reply.tags
        ends_a_round = self._now.movers == (self._seat,) and self._now.state.phase is Phase.ATTACK
        if len(tags) == 1 or (
            len(tags) == 2 and ends_a_round and last_round.is_told(tags[1].outcome)
        ):
            return tags
        options = {str(place): isolated(self._reply.text_of(tag)) for place, tag in enumerate(tags)}
        doubt = f"That post has {len(tags)} tags. Only the one for this round can be played."
        chosen = self._ask("tag", "Tag", options, None, doubt)
        return [] if chosen is None else [tags[int(chosen)]]

    def _ask(
        self, kind: Kind, label: str, options: Mapping[str, str], read: str | None, doubt: str = ""
    ) -> str | None:
        parts = self._reading.parts
        key = f"{kind}{sum(part.kind == kind for part in parts)}"
        value = next((it for it in (self._answers.get(key), read) if it in options), None)
        is_asked = read not in options or (kind == "second" and parts[-1].is_asked)
        parts.append(Part(kind, key, label, options, value, doubt if is_asked else "", is_asked))
        return value

    def _add(self, event: Event, told: str) -> None:
        self._moments.append(cast("Moment[State]", self._referee.after(self._now, event)))
        self._reading.events.append(event)
        self._reading.told.append(told)

    def _pick(self, seat: Seat, choice: Choice) -> None:
        # With nothing remembered: mending a wrong paste is no change of the writer's mind.
        event = undo_memory.pick_event(Private(), self._now, seat, choice)
        if self._now.seals:
            event = event.model_copy(update={"nonce": _NO_NONCE})
        words = self._rules.describe_decision(self._now.state, seat, choice)
        self._add(event, f"{self._rules.names[seat]} {words}.")

    def _decide(self, tag: Tag) -> bool:
        """Settle what the last round left open, as far as this post can. False if in doubt."""
        while self._now.state.phase not in (Phase.ATTACK, Phase.ROLL) and self._now.to_pick:
            offer, read = self._next_decision(tag)
            if offer is None:
                break
            state, name, choices = (
                self._now.state,
                self._rules.names[offer.seat],
                [*offer.choices()],
            )
            words = (self._rules.describe_decision(state, offer.seat, it) for it in choices)
            options = {str(place): text[0].upper() + text[1:] for place, text in enumerate(words)}
            doubt = f"{decision_due(self._rules, state, offer)} The post does not say which."
            place = str(choices.index(read)) if read in choices else None
            chosen = self._ask("decision", f"{name}’s decision", options, place, doubt)
            if chosen is None:
                return False
            self._pick(offer.seat, choices[int(chosen)])
        return True

    def _next_decision(self, tag: Tag) -> tuple[Offer | None, Choice | None]:
        rules, state = self._rules, self._now.state
        for offer in sorted(self._now.to_pick, key=lambda offer: offer.seat != self._seat):
            decision = Decision(rules, state, offer)
            if offer.seat == self._seat:
                return offer, decision.by_its_writer(tag, plain(self._reply.story))
            if offer.seat in self._deciders and (read := decision.by_another(tag)):
                return offer, read
        return None, None

    def _may_attack(self, tag: Tag) -> bool:
        now, name, has_played = self._now, self._name, bool(self._reading.events)
        if has_played and not (tag.names_stats or tag.roll):
            return False
        if self._seat in now.movers and self._seat not in now.seals:
            return True
        waiting = listed([self._rules.names[seat] for seat in now.movers])
        if not (now.movers and now.state.fighters[self._seat].standing):
            reason = f"{name} is out of the fight." if now.movers else "The fight is over."
        elif now.state.phase in (Phase.ATTACK, Phase.ROLL):
            reason = f"{name} has already moved this round, and the fight is waiting for {waiting}."
        else:
            reason = f"{waiting} must first decide on the last round. Paste this again after that."
        if has_played:
            self._reading.notes.append(f"The post’s last attack is not played. {reason}")
        elif self._reading.story and not self._reply.has_tag:
            self._reading.notes.append("There is no tag in that, so only its story is kept.")
        else:
            raise Refusal(reason)
        return False

    def _attack(self, tag: Tag) -> None:
        now, rules, seat = self._now, self._rules, self._seat
        if not (isinstance(now.question, Choose) and seat not in now.picks):
            return
        facts = facts_of_round(self._moments, now.round - 1)
        if clash := last_round.contradiction(rules, now.state, seat, facts, tag.outcome):
            self._reading.warnings.append(clash)
        stats, target = self._stats(tag), self._target(tag)
        if self._reading.doubts:
            if rules.rulings.picks == "open" and seat not in now.faces:
                self._die(tag, rules.rating(now.state, seat, stats) if stats else 0)
            return
        rating, bonus = rules.rating(now.state, seat, stats), now.state.fighters[seat].bonus
        is_as_written = set(stats) == set(tag.stats)
        if is_as_written and tag.ratings and not self._fits(tag.ratings, stats, rating, bonus):
            self._reading.warnings.append(
                f"The tag says {tag.ratings[-1]}, but {self._name}’s {'/'.join(stats)} "
                f"is {rating} here."
            )
        self._pick(seat, rules.attack_choice(seat, stats, target))

    def _fits(self, written: Sequence[int], stats: Sequence[str], rating: int, bonus: int) -> bool:
        values = self._rules.stats(self._now.state, self._seat)
        each = sorted(values[stat] for stat in stats)
        return rating in written or rating + bonus in written or sorted(written) == each

    def _stats(self, tag: Tag) -> list[str]:
        state, name = self._now.state, self._name
        values, forced = self._rules.stats(state, self._seat), state.fighters[self._seat].forced
        doubt = ""
        if tag.unknown:
            doubt = f"{name} has no stat called “{isolated(tag.unknown[0][:40])}”."
        elif forced and tag.stats not in ((), (forced,)):
            doubt = f"{name} was outwitted and must roll {forced} alone."
        elif not self._reply.has_tag:
            doubt = f"There is no tag in that. One looks like {example_tag(self._rules.edition)}."
        elif not (forced or tag.stats):
            doubt = "The post names no stat."
        elif len(tag.stats) > 2:
            doubt = "A roll takes one stat, or two to average."
        first, second = (None, "") if doubt else (*(tag.stats or (forced,)), "")[:2]
        options = {stat: stat.capitalize() for stat in ([forced] if forced else values)}
        stat = self._ask("stat", "Stat", options, first, doubt)
        others = {other: label for other, label in options.items() if other != stat}
        if stat and others:
            second = second if second in others else ""
            second = self._ask("second", "Averaged with", {"": "Nothing"} | others, second) or ""
        return [one for one in (stat, second) if one]

    def _target(self, tag: Tag) -> Seat | None:
        rules = self._rules
        enemies = rules.enemies(self._now.state, self._seat)
        if rules.rulings.mode != "rounds" or len(rules.names) == 2:
            return enemies[0]
        named = self._reply.fighter_named(tag.target)
        doubt = "The tag names no target."
        if named is not None:
            doubt = f"{rules.names[named]} is not an enemy who is still in the fight."
        elif written := tag.target.strip(" .;)]}")[:60]:
            doubt = f"Nobody in this fight is called “{isolated(written)}”."
        elif len(enemies) == 1:
            return enemies[0]
        options = {str(enemy): rules.names[enemy] for enemy in enemies}
        chosen = self._ask("target", "Target", options, str(named), doubt)
        return None if chosen is None else int(chosen)

    def _roll(self, tag: Tag) -> None:
        now, seat = self._now, self._seat
        if now.pool(seat) and not now.seed:
            attacks = now.state.attacks or [self._rules.attack(now.state, seat, now.picks[seat])]
            if face := self._die(tag, next(it.rating for it in attacks if it.seat == seat)):
                rolled = Rolled(seat=seat, faces=(face,), source="entered")
                self._add(rolled, f"{self._name} rolls {face}.")
        elif tag.roll and self._rules.rulings.picks == "secret":
            self._reading.warnings.append(
                "Picks are secret in this fight, and dice are rolled once all are in. "
                "Only the post’s stat counts, and not its die."
            )
        elif tag.roll:
            self._reading.notes.append(f"{self._name} has already rolled, and that die stands.")

    def _die(self, tag: Tag, rating: int) -> int | None:
        bonus, edition = self._now.state.fighters[self._seat].bonus, self._rules.edition
        expected = Expected(edition.die, rating, bonus, edition.outwit_bonus)
        die = read_die(tag.roll, expected)
        options = {str(face): str(face) for face in range(1, edition.die + 1)}
        face = self._ask("die", f"The d{edition.die}", options, str(die.face), die.doubt)
        if (
            not self._reading.doubts
            and face == str(die.face)
            and die.added not in expected.additions
        ):
            self._reading.warnings.append(
                f"The tag adds {die.added}, but {self._name}’s stat is {rating} "
                f"and the bonus is {bonus} this round."
            )
        return None if face is None else int(face)


def _narration(seat: Seat, story: str) -> Iterator[Narrated]:
    """A long story is told in several parts, each ending where a paragraph or a word does."""
    while story:
        end = len(story)
        if end > MAX_PROSE:
            breaks = (story.rfind(gap, MAX_PROSE // 2, MAX_PROSE) for gap in ("\n\n", "\n", " "))
            end = next((place for place in breaks if place > 0), MAX_PROSE)
        if any(letter.isprintable() and not letter.isspace() for letter in story[:end]):
            yield checked(Narrated, {"seat": seat, "text": story[:end]})
        story = story[end:].strip()
