"""A character's ledger: how each fight ended for them, and which of its wounds are on the sheet.

The sheet's wear is derived from the ledger, so a fight counts once and is taken back exactly.
Wear that the ledger cannot account for was set by hand, which settles every fight before it.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Literal, Self

from pydantic import Field

from fightcard.core.editions.lineage import Renames
from fightcard.core.models import Model, Sheet
from fightcard.core.protocol import Seat
from fightcard.core.wear import (
    DEAD,
    Wear,
    Wearing,
    WornSheet,
    added,
    less,
    wear_on,
    wear_renamed,
)
from fightcard.fight.fight import Fight
from fightcard.fight.header import Id

Result = Literal["won", "lost", "neither"]
State = Literal["offered", "written", "settled"]
"""A settled fight's wounds can be neither written nor taken back."""

_MOST_REPLACED = 6


class Outcome(Model):
    """What one fight did to one fighter."""

    result: Result = "neither"
    cost: dict[str, int] = Field(default_factory=dict, max_length=100)

    @classmethod
    def of(cls, fight: Fight, seat: Seat) -> "Outcome":
        """A fight that goes on has neither a result nor a cost."""
        if fight.ending is None:
            return cls()
        rules, winners = fight.rules, fight.ending.winners
        cost = {}
        if isinstance(rules, Wearing):
            cost = less(rules.wear(fight.now.state, seat), rules.sheets[seat].wear)
        result: Result = "won" if seat in winners else "lost" if winners else "neither"
        return cls(result=result, cost=cost)


class Entry(Model):
    result: Result | None = None
    """The result. None where only the stored fight can tell, as in an entry of an older version."""
    cost: dict[str, int] = Field(default_factory=dict)
    state: State = "offered"
    is_rested: bool = False
    """A rest came before the fight was written, so only its death counts."""
    is_taken_back: bool = False
    """Whether somebody took it off the sheet. Any other offer yields to a copy that wrote it."""
    corrections: int = Field(0, ge=0)
    """How often it was carried over, taken back, ended anew or awarded."""
    bout: Id | None = None
    """The bout of a tournament that it decided. Two devices may each fight one bout."""

    @property
    def rank(self) -> tuple[bool, int]:
        """Of two copies, the higher stands. A tournament's word outranks the fight's own ending."""
        return bool(self.bout), self.corrections

    @property
    def is_decided(self) -> bool:
        return self.result in ("won", "lost")

    @property
    def due(self) -> Wear:
        """What writing the fight adds to the sheet."""
        return {key: it for key, it in self.cost.items() if key == DEAD or not self.is_rested}

    @property
    def is_unanswered(self) -> bool:
        """Whether its wounds are on offer, and nobody has said yes or no."""
        return self.state == "offered" and bool(self.cost) and not self.is_taken_back

    def merged(self, other: "Entry") -> "Entry":
        """What two copies of it come to. This one stands where nothing tells them apart."""
        later, earlier = (other, self) if other.rank > self.rank else (self, other)
        if "settled" in (self.state, other.state):
            return later.settled().model_copy(update={"result": later.result or earlier.result})
        is_answered = later.is_unanswered and not later.is_rested and later.cost == earlier.cost
        return earlier if is_answered else later

    def settled(self) -> "Entry":
        return Entry(
            result=self.result, state="settled", corrections=self.corrections, bout=self.bout
        )


class Ledger(Model):
    entries: dict[Id, Entry] = Field(default_factory=dict)
    """The entries by the id in each fight's header, in order of ending. None is ever dropped."""
    before: dict[str, int] = Field(default_factory=dict)
    """The wear that the written fights are added to."""
    settlements: int = Field(0, ge=0)
    """How often a rest or an edit has replaced `before`. Of two copies, the higher is the later."""
    replaced: list[str] = Field(default_factory=list, max_length=_MOST_REPLACED)
    """The `mark` of each of the latest amounts that a rest or an edit has replaced."""
    stated: dict[str, int] = Field(default_factory=dict)
    """The wounds that it began with, if they came without the fights that dealt them."""

    @property
    def has_wounds(self) -> bool:
        return bool(self.before) or any(it.state == "written" for it in self.entries.values())

    @property
    def mark(self) -> str:
        """Tells this `before` from any other, even an equal one that was set at another time."""
        return sha256(repr((self.settlements, sorted(self.before.items()))).encode()).hexdigest()[
            :8
        ]

    @classmethod
    def from_version_2(
        cls, sheet: Sheet, carried: Mapping[str, Wear], results: Mapping[str, Result]
    ) -> Self:
        """Build a ledger from the two fields that a character's record had in version 2."""
        entries, before = {}, dict(wear_on(sheet))
        for id, written in carried.items():
            cost = {key: it for key, it in written.items() if key not in ("rested", "passed_over")}
            if cost:
                entries[id] = Entry(cost=cost, state="written", is_rested="passed_over" in written)
                before = less(before, cost)
            elif "passed_over" in written:
                entries[id] = Entry(is_rested=True)
            else:
                entries[id] = Entry(state="settled")
        for id, result in results.items():
            entries[id] = entries.get(id, Entry()).model_copy(update={"result": result})
        before = {key: it for key, it in before.items() if it > 0}
        # They may have come by a link, which held no fights then.
        return cls(entries=entries, before=before, stated={} if carried else before)

    def renamed(self, steps: Sequence[Renames]) -> Self:
        """A copy with each wound under its rating's new name."""
        if not steps:
            return self
        entries = {
            id: it.model_copy(update={"cost": wear_renamed(it.cost, steps)})
            for id, it in self.entries.items()
        }
        before, stated = wear_renamed(self.before, steps), wear_renamed(self.stated, steps)
        return self.model_copy(update={"entries": entries, "before": before, "stated": stated})


@dataclass(frozen=True, slots=True)
class Career:
    """A sheet with its ledger. Each change gives a new pair, in which the two agree."""

    sheet: Sheet
    ledger: Ledger

    @classmethod
    def of(cls, sheet: Sheet, ledger: Ledger) -> Self:
        """With the sheet's numbers, and the wounds that the ledger comes to."""
        return cls(_worn(sheet, ledger), ledger)

    def entry(self, fight_id: str) -> Entry | None:
        return self.reconciled().entries.get(fight_id)

    def entered(self, fight_id: str, outcome: Outcome, *, write: bool) -> "Career":
        """A copy with a fight's outcome in place of any earlier one. A repeat changes nothing.

        An empty outcome withdraws a fight whose ending was undone.
        """
        entry = self.entry(fight_id) or Entry()
        if entry.bout:  # Its bracket speaks for it.
            return self
        changes: dict[str, object] = {"result": outcome.result}
        is_due = write and entry.is_unanswered and not entry.is_rested
        is_anew = entry.result not in (None, outcome.result)
        if entry.state != "settled" and (entry.cost != outcome.cost or is_due):
            is_written = outcome.cost and (write or entry.state == "written")
            changes |= {"cost": outcome.cost, "state": "written" if is_written else "offered"}
            changes["is_taken_back"] = False
            is_anew |= bool(entry.cost or entry.corrections) and entry.cost != outcome.cost
        changes["corrections"] = entry.corrections + is_anew
        return self._with(fight_id, entry.model_copy(update=changes))

    def awarded(self, fight_id: str, result: Result, bout: str | None = None) -> "Career":
        """A copy with a tournament's result, which leaves no wounds.

        It outranks whatever this ledger has had for the bout.
        """
        old = self.entry(fight_id) or Entry()
        entry = old.settled().model_copy(update={"result": result, "bout": bout or old.bout})
        if result != old.result:
            rivals = (it for it in self.ledger.entries.values() if bout and it.bout == bout)
            corrections = 1 + max(it.corrections for it in (old, *rivals))
            entry = entry.model_copy(update={"corrections": corrections})
        return self._with(fight_id, entry)

    def remembering(self, fight_id: str, result: Result) -> "Career":
        """A copy with the result of a fight that an older version ended, unless it has one."""
        entry = self.entry(fight_id) or Entry()
        if entry.result:
            return self
        return self._with(fight_id, entry.model_copy(update={"result": result}))

    def carried(self, fight_id: str) -> "Career":
        return self._moved(fight_id, "written")

    def taken_back(self, fight_id: str) -> "Career":
        return self._moved(fight_id, "offered")

    def rested(self, ended: Iterable[str] = ()) -> "Career":
        """Every earlier fight is settled, apart from a death that is still to be written.

        `ended` may name fights that were never entered, because an older version ended them.
        """
        if not isinstance(self.sheet, WornSheet):
            return self
        sheet, ledger = self.sheet.rested(), self.reconciled()
        deaths = {
            id: entry.model_copy(update={"is_rested": True})
            for id, entry in ledger.entries.items()
            if entry.state == "offered" and entry.cost.get(DEAD)
        }
        unknown = {id: Entry(is_rested=True) for id in ended if id not in ledger.entries}
        return Career(sheet, _settled(ledger, sheet.wear, but=deaths | unknown))

    def rebuilt(self, sheet: Sheet) -> "Career":
        """A copy with another sheet's numbers, and the same wounds."""
        return Career.of(sheet, self.reconciled())

    def reconciled(self) -> Ledger:
        """The ledger, once it has taken in any wounds that were set by hand."""
        wear = wear_on(self.sheet)
        is_edited = wear_on(_worn(self.sheet, self.ledger)) != wear
        return _settled(self.ledger, wear, but={}) if is_edited else self.ledger

    def _moved(self, fight_id: str, state: State) -> "Career":
        entry = self.entry(fight_id)
        if entry is None or entry.state in ("settled", state):
            return self
        changes: dict[str, object] = {"state": state, "is_taken_back": state == "offered"}
        changes["corrections"] = entry.corrections + 1
        return self._with(fight_id, entry.model_copy(update=changes))

    def _with(self, fight_id: str, entry: Entry) -> "Career":
        ledger = self.reconciled()
        entries = each_bout_once(ledger.entries | {fight_id: entry}, {fight_id: entry})
        return Career.of(self.sheet, ledger.model_copy(update={"entries": entries}))


def each_bout_once(entries: dict[str, Entry], favoured: Mapping[str, Entry]) -> dict[str, Entry]:
    """Of a bout's results, only the one that ranks highest counts. The `favoured` wins a tie."""
    decided = {id: it for id, it in entries.items() if it.bout and it.is_decided}
    ranked = sorted(decided, key=lambda id: (decided[id].rank, favoured.get(id) == decided[id]))
    counted = {decided[id].bout: id for id in ranked}
    return entries | {
        id: it.model_copy(update={"result": "neither"})
        for id, it in decided.items()
        if counted[it.bout] != id
    }


def _worn(sheet: Sheet, ledger: Ledger) -> Sheet:
    """The sheet with the wear that the ledger comes to. No step takes more than there is."""
    if not isinstance(sheet, WornSheet):
        return sheet
    worn = sheet.with_wear(ledger.before)
    for entry in ledger.entries.values():
        if entry.state == "written":
            worn = worn.with_wear(added(worn.wear, entry.due))
    return worn


def _settled(ledger: Ledger, wear: Wear, but: Mapping[str, Entry]) -> Ledger:
    """An entry with no cost has nothing to settle, and its fight may yet end otherwise."""
    entries = {id: it.settled() if it.cost else it for id, it in ledger.entries.items()} | dict(but)
    if entries == ledger.entries and wear == ledger.before:
        return ledger
    replaced = [*ledger.replaced, ledger.mark] if ledger.before else ledger.replaced
    return Ledger(
        entries=entries,
        before=dict(wear),
        settlements=ledger.settlements + 1,
        replaced=replaced[-_MOST_REPLACED:],
        stated=ledger.stated,
    )
