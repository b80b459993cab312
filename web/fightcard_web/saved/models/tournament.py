"""A tournament as it is stored. It keeps its own sheets and results, whatever is deleted."""

from typing import ClassVar, Literal, Self

from pydantic import Field, JsonValue, ValidationInfo, model_validator

from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.facts import isolated
from fightcard.core.models import Model, Sheet, checked
from fightcard.errors import Refusal
from fightcard.fight import brackets
from fightcard.fight.brackets import Bout, Pair, Results, Verdict
from fightcard.fight.header import Id
from fightcard.formats.records import Document, RecordId
from fightcard.formats.records.base import id_from
from fightcard.formats.records.versions import Json, only_additions
from fightcard.table.ledger import Result

Format = Literal["knock-out", "round-robin"]
FORMATS: dict[Format, str] = {"knock-out": "Knock-out", "round-robin": "Round robin"}
MOST_ENTRANTS: dict[Format, int] = {"knock-out": 32, "round-robin": 12}
_LAST_ROUNDS = ("Final", "Semi-finals", "Quarter-finals")


def part_key(pair: Pair) -> str:
    return f"bout.{pair[0]}-{pair[1]}"


class Entrant(Model):
    sheet: dict[str, JsonValue]
    character: RecordId | None = None

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        # A bracket shows names far too often to read each sheet for them.
        if not isinstance(self.sheet.get("name"), str):
            raise Refusal("An entrant’s sheet needs a “name”.", "entrants")
        return self


class Meeting(Model):
    """A bout that has been started or awarded."""

    pair: Pair
    fight: RecordId | None = None
    """The id of the bout's fight. Where that went two ways, it is the copy that ended last."""
    header_id: Id | None = None
    """The id in its fight's header, where that is not the record's. See also `ledger_key`."""
    is_over: bool = False
    winner: int | None = None
    is_forfeit: bool = False
    is_overruled: bool = False
    """The organiser has decided it, and that stands however its fight ends."""

    @model_validator(mode="before")
    @classmethod
    def _stays_one_fight(cls, data: object, info: ValidationInfo) -> object:
        """An import may give the fight's record another id, but its header keeps the old one."""
        if info.context and isinstance(data, dict):
            id = data.get("fight")
            if info.context.get(id, id) != id:
                return data | {"header_id": data.get("header_id") or id}
        return data

    def ledger_key(self, tournament_id: str) -> str:
        """What its entrants' ledgers know it by.

        An award has no fight. In a copy under another id, `header_id` holds the key that it had.
        """
        return self.fight_id or self.bout_id(tournament_id)

    def bout_id(self, tournament_id: str) -> str:
        """The same on every device, whichever fight or award decides the bout there."""
        return id_from(f"{tournament_id} {self.pair}")

    @property
    def fight_id(self) -> str | None:
        """What all copies of its fight share, and the entrants' ledgers know it by."""
        return self.header_id or self.fight

    @property
    def is_awarded(self) -> bool:
        return self.is_overruled or self.fight is None

    @property
    def verdict(self) -> Verdict | None:
        if not self.is_over:
            return None
        return "forfeit" if self.is_forfeit else "draw" if self.winner is None else self.winner

    def with_verdict(self, verdict: Verdict | None, *, is_overruled: bool = False) -> Self:
        changes = {
            "is_over": verdict is not None,
            "winner": verdict if isinstance(verdict, int) else None,
            "is_forfeit": verdict == "forfeit",
            "is_overruled": is_overruled,
        }
        return self.model_copy(update=changes)

    def result_for(self, entrant: int) -> Result:
        if self.verdict in (None, "draw"):
            return "neither"
        return "won" if self.verdict == entrant else "lost"


class Tournament(Document):
    kind: ClassVar = "tournament"
    migrations: ClassVar = (only_additions,)

    format: Format
    entrants: tuple[Entrant, ...]
    edition: dict[str, JsonValue] = Field(default_factory=dict)
    rulings: dict[str, JsonValue] = Field(default_factory=dict)
    meetings: tuple[Meeting, ...] = ()
    has_third_place: bool = False
    """Whether the beaten semi-finalists meet, in a knock-out of four or more."""

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        most, count = MOST_ENTRANTS[self.format], len(self.entrants)
        if not 2 <= count <= most:
            name = FORMATS[self.format].lower()
            raise Refusal(f"A {name} takes 2 to {most} entrants, not {count}.", "entrants")
        checked(registry.system(self.system).rulings, self.rulings)
        rules = self.rules
        for sheet in self.sheets:
            if misfits := rules.misfits(sheet):
                raise Refusal(f"{isolated(sheet.name)}: {misfits[0]}", "entrants")
        for it in self.meetings:
            if not 0 <= it.pair[0] < it.pair[1] < count or it.winner not in (None, *it.pair):
                raise Refusal("A bout names somebody who is not in it.", "meetings")
        if len({it.pair for it in self.meetings}) < len(self.meetings):
            raise Refusal("A bout is listed twice.", "meetings")
        return self

    @property
    def rules(self) -> Edition:
        return checked(registry.system(self.system).edition, self.edition)

    @property
    def sheets(self) -> list[Sheet]:
        return [checked(registry.system(self.system).sheet, it.sheet) for it in self.entrants]

    @property
    def names(self) -> list[str]:
        return [isolated(str(it.sheet["name"])) for it in self.entrants]

    @property
    def results(self) -> Results:
        return {it.pair: it.verdict for it in self.meetings if it.verdict is not None}

    @property
    def rounds(self) -> list[tuple[str, list[Bout]]]:
        """Each round with its title. The bout for third place is in none."""
        if self.format == "round-robin":
            rounds = brackets.round_robin(len(self.entrants))
            return [(f"Round {number}", bouts) for number, bouts in enumerate(rounds, 1)]
        rounds = brackets.knock_out(len(self.entrants), self.results)
        titles = dict(zip(range(len(rounds), 0, -1), _LAST_ROUNDS, strict=False))
        return [(titles.get(n, f"Round {n}"), bouts) for n, bouts in enumerate(rounds, 1)]

    @property
    def standings(self) -> list[brackets.Standing]:
        """A round robin's table. A knock-out has none."""
        is_league = self.format == "round-robin"
        return brackets.standings(len(self.entrants), self.results) if is_league else []

    @property
    def third_place(self) -> Bout | None:
        if not (self.has_third_place and self.format == "knock-out" and len(self.entrants) > 3):
            return None
        return brackets.third_place(self.rounds[-2][1], self.results)

    @property
    def stages(self) -> list[tuple[str, list[Bout]]]:
        """The rounds, with any bout for third place before the final."""
        *earlier, last = self.rounds
        third = [("Third place", [bout])] if (bout := self.third_place) else []
        return [*earlier, *third, last]

    @property
    def pairs(self) -> list[Pair]:
        """The bouts whose entrants are both known, in the order of fighting."""
        return [bout.pair for _, bouts in self.stages for bout in bouts if bout.pair]

    @property
    def due(self) -> list[Pair]:
        """The bouts that can be fought now, in order. In a knock-out a draw is fought again."""
        results, undecided = self.results, (None, "draw") if self.format == "knock-out" else (None,)
        return [pair for pair in self.pairs if results.get(pair) in undecided]

    @property
    def champions(self) -> list[int]:
        if self.format == "round-robin":
            return [] if self.due else [it.entrant for it in self.standings if it.place == 1]
        winner = self.rounds[-1][1][0].winner(self.results)
        return [] if winner is None else [winner]

    @property
    def draw(self) -> Json:
        """All that is fixed once the bouts are drawn."""
        return self.model_dump(exclude={"meetings": True, "entrants": {"__all__": {"character"}}})

    def parts(self) -> Json:
        bouts = {
            part_key(it.pair): [it.fight and it.fight_id, it.verdict, it.is_overruled]
            for it in self.meetings
        }
        return {"name": self.name, **bouts}

    def meeting(self, pair: Pair | None) -> Meeting | None:
        return next((it for it in self.meetings if it.pair == pair), None)

    def with_meeting(self, pair: Pair, meeting: Meeting | None) -> Self:
        """A copy with a bout replaced or cleared, and without later ones that no longer happen."""
        others = [it for it in self._pruned().meetings if it.pair != pair]
        meetings = (*others, meeting) if meeting else tuple(others)
        return self.model_copy(update={"meetings": meetings})._pruned()

    def voided_by(self, pair: Pair, meeting: Meeting | None) -> list[Meeting]:
        """The later bouts, begun or decided, that `with_meeting` would drop."""
        kept = self.with_meeting(pair, meeting).meetings
        return [it for it in self._pruned().meetings if it.pair != pair and it not in kept]

    def _pruned(self) -> Self:
        pairs = set(self.pairs)
        meetings = tuple(
            it for it in self.meetings if it.pair in pairs and (it.fight or it.is_over)
        )
        return self.model_copy(update={"meetings": meetings})
