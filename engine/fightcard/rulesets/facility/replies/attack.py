"""A tag's stats, target and die, checked against the fighter who posts it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from fightcard.core.choices import Choice
from fightcard.core.facts import isolated
from fightcard.core.powers.calls import calls_in, with_call
from fightcard.core.protocol import Offer, Seat
from fightcard.rulesets.facility.play.state import State
from fightcard.rulesets.facility.replies.parsing.fields import Tag
from fightcard.rulesets.facility.replies.parsing.plain_text import plain
from fightcard.rulesets.facility.replies.parsing.rollers import Expected, ReadDie, read_die
from fightcard.rulesets.facility.replies.reading import Reading
from fightcard.rulesets.facility.replies.reply import Reply
from fightcard.rulesets.facility.rules import Facility
from fightcard.rulesets.facility.stat_names import stats_text
from fightcard.rulesets.facility.tags import example_tag

_LONGEST_QUOTED = 60


@dataclass(frozen=True, slots=True)
class WrittenAttack:
    """Reads a written attack. Each method adds its parts and its warnings to `reading`."""

    rules: Facility
    state: State
    reply: Reply
    tag: Tag
    reading: Reading
    offer: Offer | None = None
    """What the fighter may pick, while they have yet to."""
    call: str = ""
    """The power that they have called, until it takes effect."""

    def choice(self, *, has_die: bool) -> Choice | None:
        """The attack that was written. While it is in doubt so is any die, to ask all at once."""
        rules, seat, tag = self.rules, self.reply.seat, self.tag
        stats, target = self._stats(), self._target()
        rating = rules.rating(self.state, seat, stats) if stats else 0
        calling = replace(self, call=self._power())
        if self.reading.doubts:
            if has_die:
                calling.face(rating)
            return None
        if set(stats) == set(tag.stats) and tag.ratings and not calling._fits(stats, rating):
            own = f"{self._name}’s {stats_text(stats)} is {rating} here"
            self.reading.warnings.append(f"The tag says {tag.ratings[-1]}, but {own}.")
        return with_call(rules.attack_choice(seat, stats, target), calling.call)

    def face(self, rating: int) -> int | None:
        edition, reading = self.rules.edition, self.reading
        expected = Expected(edition.die, rating, self._bonus, edition.outwit_bonus)
        die = read_die(self.tag.roll, expected)
        if die.face and self.reply.is_mere_talk(self.tag, die.face):
            die = ReadDie(doubt=f"The post speaks of a {die.face}, which may not be this roll.")
        options = {str(face): str(face) for face in range(1, edition.die + 1)}
        face = reading.settle("die", f"The d{edition.die}", options, str(die.face), die.doubt)
        is_as_written = face == str(die.face) and not reading.doubts
        if is_as_written and die.added not in expected.additions:
            own = f"{self._name}’s stat is {rating} and the bonus is {self._bonus} this round"
            reading.warnings.append(f"The tag adds {die.added}, but {own}.")
        return None if face is None else int(face)

    @property
    def _name(self) -> str:
        return self.rules.names[self.reply.seat]

    @property
    def _bonus(self) -> int:
        return self.rules.bonus(self.state, self.reply.seat, self.call)

    def _fits(self, stats: Sequence[str], rating: int) -> bool:
        written, values = self.tag.ratings, self.rules.stats(self.state, self.reply.seat)
        each = sorted(values[stat] for stat in stats)
        return rating in written or rating + self._bonus in written or sorted(written) == each

    def _stats(self) -> list[str]:
        seat, settle = self.reply.seat, self.reading.settle
        forced = self.state.fighters[seat].forced
        doubt = self._doubt_of_the_stats(forced)
        first, second = (None, "") if doubt else (*(self.tag.stats or (forced,)), "")[:2]
        allowed = [forced] if forced else self.rules.stat_names[seat]
        options = {stat: stat.capitalize() for stat in allowed}
        stat = settle("stat", "Stat", options, first, doubt)
        others = {other: label for other, label in options.items() if other != stat}
        if stat and others:
            second = second if second in others else ""
            second = settle("second", "Averaged with", {"": "Nothing"} | others, second) or ""
        return [one for one in (stat, second) if one]

    def _doubt_of_the_stats(self, forced: str) -> str:
        tag = self.tag
        if tag.unknown:
            return f"{self._name} has no stat called {_quoted(tag.unknown[0])}."
        if forced and tag.stats not in ((), (forced,)):
            return f"{self._name} was outwitted and must roll {isolated(forced)} alone."
        if not self.reply.has_tag:
            return f"There is no tag in that. One looks like {example_tag(self.rules.edition)}."
        if not (forced or tag.stats):
            return "The post names no stat."
        return "A roll takes one stat, or two to average." if len(tag.stats) > 2 else ""

    def _power(self) -> str:
        powers = calls_in(self.offer) if self.offer else ()
        written = self.tag.call.strip(" .;)]}")
        if not (powers or written):
            return ""
        by_name = {plain(it).strip(" .;)]}"): it for it in powers}
        read = by_name.get(written, "" if written in ("", "none", "-") else None)
        options = {"": "None"} | {it: isolated(it) for it in powers}
        doubt = f"{self._name} cannot call a power named {_quoted(written)} now."
        return self.reading.settle("call", "Power", options, read, doubt) or ""

    def _target(self) -> Seat | None:
        rules = self.rules
        enemies = rules.enemies(self.state, self.reply.seat)
        if rules.rulings.mode != "rounds" or len(rules.names) == 2:
            return enemies[0]
        named = self.reply.fighter_named(self.tag.target)
        doubt = "The tag names no target."
        if named is not None:
            doubt = f"{rules.names[named]} is not an enemy who is still in the fight."
        elif written := self.tag.target.strip(" .;)]}"):
            doubt = f"Nobody in this fight is called {_quoted(written)}."
        elif len(enemies) == 1:
            return enemies[0]
        options = {str(enemy): rules.names[enemy] for enemy in enemies}
        chosen = self.reading.settle("target", "Target", options, str(named), doubt)
        return None if chosen is None else int(chosen)


def _quoted(written: str) -> str:
    return f"“{isolated(written[:_LONGEST_QUOTED])}”"
