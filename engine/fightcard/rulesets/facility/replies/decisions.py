"""The decisions that a post gives in words: a consequence, a pulled blow, a forced stat."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from fightcard.core.choices import Choice
from fightcard.core.protocol import Offer, Seat
from fightcard.rulesets.facility.play.state import Phase, State
from fightcard.rulesets.facility.replies.last_round import (
    CON,
    CONSEQUENCE,
    INJURY,
    NOT,
    is_told,
    mention,
)
from fightcard.rulesets.facility.replies.parsing.fields import Tag
from fightcard.rulesets.facility.replies.parsing.plain_text import Span, plain
from fightcard.rulesets.facility.replies.parsing.stat_words import StatWords
from fightcard.rulesets.facility.rules import Facility

_TAKES_IT = r"\b(?:takes?|took|taking) (?:the |\d+ )(?:\d+ )?(?:damage|dmg)\b"
_IN_A_STORY = {
    "endure": _TAKES_IT,
    "consequence": CONSEQUENCE,
    "pull": r"\bpull(?:s|ed|ing)? (?:\w+ ){1,2}(?:blow|punch)",
}
"""The game's own terms. In a story, people flee and die without deciding anything."""
_IN_A_TAG = {
    "endure": rf"{_TAKES_IT}|\b(?:takes?|took|taking) (?:it|the hit)|\d {CON}|\d left\b"
    rf"|\b{CON}:? (?:now |to |is )?-?\d|{NOT}consequence",
    "consequence": INJURY,
    "pull": rf"\bpull|\bspar(?:e|ing)|\bknock\w* (?:\w+ )?out|\b(?:holds?|held) back|{NOT}kill",
    "kill": rf"\bkill|\bdies\b|\bdead\b|{NOT}(?:pull|hold(?:ing)? back)",
    "escape": r"\bescap|\bfle(?:e|d\b)|\b(?:runs?|ran|gets?|got) away|\bbreak for it",
    "press": r"\bpress|\bforc|\bmust\b|\bstay|\bha(?:s|ve) to\b"
    r"|\bma(?:kes?|king|de) (?:\w+ ){1,3}(?:roll|use)",
}
_FORCING = r"\b(?:forc\w*|must|rolls?|use|picks?|chooses?|mak\w+|made)\b"
_BRACKETED = r"\[[^\[\]]{1,300}\]"
_ASIDE = re.compile(rf"{_BRACKETED}|\booc\b[^\n]{{1,300}}")
_CLAUSE_END = re.compile(r"(?<=[,.;]) ")
_BARE_ANSWER = 40
"""A reply no longer than this is no story."""


def asides_of(text: str, decided: Choice) -> list[Span]:
    """A decision in square brackets, such as [escapes], is a tag and no part of the story."""
    terms = _IN_A_TAG[decided.action]
    return [it.span() for it in re.finditer(_BRACKETED, text) if mention(terms, it[0])]


@dataclass(frozen=True, slots=True)
class Decision:
    """One that a fighter owes. Every text that it is given is plain."""

    rules: Facility
    state: State
    offer: Offer

    def by_its_writer(self, tag: Tag, story: str) -> Choice | None:
        choices = list(self.offer.choices())
        if len(choices) == 1:
            return choices[0]
        asides = story if len(story) <= _BARE_ANSWER else " ".join(_ASIDE.findall(story))
        said = (
            self._said(self._without_others(tag.outcome), _IN_A_TAG)
            or (None if tag.names_stats else self._said(asides, _IN_A_TAG))
            or self._said(story, _IN_A_STORY)
        )
        if said and said.action == "escape" and tag.names_stats:
            return None
        return said or (self._implied(tag, story) if tag.names_stats else None)

    def by_another(self, tag: Tag) -> Choice | None:
        """Where a last round tells it under the fighter's name."""
        if self.state.phase is not Phase.CONSEQUENCE:
            return None
        clauses = _CLAUSE_END.split(tag.outcome)
        theirs = (clause for clause in clauses if self._names(clause, self.offer.seat))
        return self._said(" ".join(theirs), _IN_A_TAG)

    def _said(self, text: str, terms: Mapping[str, str]) -> Choice | None:
        actions = {option.action for option in self.offer.options} & terms.keys()
        said = {action: found for action in actions if (found := mention(terms[action], text))}
        # A tag may give the damage that its consequence cancels.
        if terms is _IN_A_TAG and "consequence" in said:
            said.pop("endure", None)
        if len(said) != 1:
            return None
        ((action, cue),) = said.items()
        choices = [choice for choice in self.offer.choices() if choice.action == action]
        if not dict(choices[0].args).get("stat"):
            return choices[0]
        if action == "press":
            cue = re.search(_FORCING, text) or cue
        after = re.split(r"[.;\n]", text[cue.end() :], maxsplit=1)[0]
        before = re.split(r"[.,;\n]", text[: cue.start()])[-1]
        named = self._stats(after)[:1] or self._stats(before)
        return next((choice for choice in choices if [choice.text("stat")] == named), None)

    def _implied(self, tag: Tag, story: str) -> Choice | None:
        """What a writer must have decided, to attack like this."""
        rules, state, seat = self.rules, self.state, self.offer.seat
        if state.phase is Phase.OUTWIT:
            presses = [choice for choice in self.offer.choices() if choice.action == "press"]
            return presses[0] if len(presses) == 1 else None
        if state.phase is not Phase.CONSEQUENCE:
            return None
        value = rules.stats(state, seat)[tag.stats[0]] if len(tag.stats) == 1 else 0
        if value and tag.ratings == (rules.aftermath.reduced(value),):
            return Choice.of("consequence", stat=tag.stats[0])
        # A consequence has to be declared, so a loss that is reported without one was taken.
        hints = mention(INJURY, self._without_others(tag.outcome))
        is_plain_loss = is_told(tag.outcome) and not (hints or mention(CONSEQUENCE, story))
        return Choice("endure") if is_plain_loss and state.left(seat) > 0 else None

    def _stats(self, text: str) -> list[str]:
        """The stats named, of the fighter whose stat is at stake."""
        is_forcing = self.state.phase is Phase.OUTWIT
        seat = self.state.openings[0].target if is_forcing else self.offer.seat
        words = StatWords(self.rules.stat_names[seat]).named(text)
        return [word.stat for word in words if word.stat]

    def _without_others(self, outcome: str) -> str:
        """An outcome without the clauses that tell of harm done to the others of a group."""
        seats, own = range(len(self.rules.names)), self.offer.seat
        if len(seats) == 2 or self.state.phase is not Phase.CONSEQUENCE:
            return outcome
        return " ".join(
            clause
            for clause in _CLAUSE_END.split(outcome)
            if self._names(clause, own) or not any(self._names(clause, seat) for seat in seats)
        )

    def _names(self, text: str, seat: Seat) -> bool:
        name = plain(self.rules.sheets[seat].name)
        return bool(name and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
