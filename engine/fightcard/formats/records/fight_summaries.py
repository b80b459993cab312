"""What a list of fights shows. It is stored in a fight's record, so reading it takes no replay."""

from datetime import datetime
from typing import Self

from pydantic import AwareDatetime, Field, model_validator
from pydantic_core import from_json

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.core.models import Model
from fightcard.core.protocol import Fate, Seat
from fightcard.fight.fight import Fight
from fightcard.formats.records.versions import Json, version
from fightcard.table.by_post import Next, PostTable
from fightcard.table.ledger import Result
from fightcard.table.sending import whose_move

SUMMARY_LENGTH = 1_000
"""This many characters of a record hold its summary, unless the fight has very many names."""
_RECORDS_OWN_FIELDS = {"id", "updated", "started", "title", "series"}


class FightSummary(Model):
    id: str
    updated: AwareDatetime
    started: AwareDatetime
    title: str
    """The fight's title, which is blank unless somebody has given it one."""
    series: str
    """An id shared by a campaign's fights, a tournament's bouts, or a fight and its rematches."""
    fight_id: str
    """Copies of one fight that went different ways share this, and differ in `id`."""
    system: str
    names: tuple[str, ...] = Field(min_length=2)
    status: str
    round: int
    finished: bool
    score: str = ""
    winners: tuple[Seat, ...] = ()
    won: tuple[str, ...] = ()
    """The roster ids of the winners and, in `lost`, of the others. A draw has neither."""
    lost: tuple[str, ...] = ()
    holds_work: bool = False
    """Whether the fight uses the roster or is by post, and so is more than a trial of the app."""
    waits_elsewhere: bool = False
    """Whether there is nothing to do here until another device has moved."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.system not in registry.listings():
            raise ValueError("names no system")
        if not all(0 <= seat < len(self.names) for seat in self.winners):
            raise ValueError("has a winner who did not fight")
        return self

    @classmethod
    def of(
        cls,
        record_id: str,
        table: PostTable,
        updated: datetime,
        started: datetime,
        title: str,
        series: str,
    ) -> "FightSummary":
        fight, origins = table.fight, table.roster_ids
        winners = fight.ending.winners if fight.ending else ()
        won = {id for seat, id in origins.items() if seat in winners}
        lost = {id for seat, id in origins.items() if winners and seat not in winners}
        return cls(
            id=record_id,
            updated=updated,
            started=started,
            title=title,
            series=series or record_id,
            fight_id=fight.header.id,
            system=fight.header.system,
            names=tuple(fight.names),
            status=whose_move(table),
            round=fight.now.round,
            finished=fight.ending is not None,
            score=_score(fight),
            winners=winners,
            won=tuple(sorted(won)),
            lost=tuple(sorted(lost)),
            holds_work=bool(origins) or table.by_post,
            waits_elsewhere=table.next is Next.WAIT,
        )

    @classmethod
    def read(cls, record_id: str, text: str) -> Self | None:
        """Read it from a stored record, or from a beginning that reaches the record's header."""
        try:
            data = from_json(text, allow_partial=True)
            keys = list(data)
            is_complete = keys.index("summary") < keys.index("header")
            if not is_complete or data["version"] not in range(1, version("fight") + 1):
                return None
            defaults = {"started": data["updated"], "title": "", "series": record_id}
            own = {key: data[key] for key in _RECORDS_OWN_FIELDS & data.keys()}
            return cls.model_validate(data["summary"] | defaults | own | {"id": record_id})
        except (ValueError, TypeError, KeyError):
            return None

    @property
    def is_whole(self) -> bool:
        """Whether it names the winners. A summary of version 1 stops at `finished`."""
        return "score" in self.model_fields_set

    @property
    def caption(self) -> str:
        return self.title or " v ".join(map(isolated, self.names))

    @property
    def results(self) -> dict[str, Result]:
        """Each character's result by roster id.

        One who fought on both sides counts as having won.
        """
        return {id: "won" if id in self.won else "lost" for id in (*self.won, *self.lost)}

    def written(self) -> Json:
        unused = {key for key in ("winners", "won", "lost", "holds_work") if not vars(self)[key]}
        return self.model_dump(exclude=_RECORDS_OWN_FIELDS | unused)


def _score(fight: Fight) -> str:
    """A duel's first gauges, or how many of a group are left."""
    rules, state, seats = fight.rules, fight.now.state, range(len(fight.names))
    if len(seats) == 2 and all(gauges := [rules.gauges(state, seat) for seat in seats]):
        first, second = (it[0] for it in gauges)
        return f"{first.label} {first.value}–{second.value}"
    standing = sum(rules.fate(state, seat) is Fate.STANDING for seat in seats)
    return f"{standing} of {len(seats)} standing"
