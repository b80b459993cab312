"""Merging two copies of one campaign, or one encounter into the campaign that has it."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from itertools import count

from fightcard.core.models import checked
from fightcard.errors import Refusal
from fightcard.formats.records import DocumentRecord
from fightcard.formats.records.ancestry import Age, Ancestry, proven_age, united, with_state
from fightcard.formats.records.changes import Change
from fightcard.formats.records.merging import Merge
from fightcard.formats.records.parts import Parts, pruned
from fightcard_web.saved.campaigns.changes import ENCOUNTER_FIELDS, differing_parts, told_parts
from fightcard_web.saved.models.campaign import MAX_FIGHTS, Campaign, Encounter, Played

Stored = DocumentRecord[Campaign]


class CampaignMerge(Merge[Stored]):
    """Each part goes by the side that changed it. Every fight that either knows was played."""

    def __init__(self, copy: Stored, stored: Stored, now: datetime) -> None:
        super().__init__(copy, stored, now)
        # Where the whole would be ordered by clocks or by a likeness, its parts decide.
        if copy.ancestry and self.age is not Age.SAME:
            self.age = proven_age(copy.marks, stored.marks)
        self._ours = Parts(stored.document.parts(), stored.part_ancestries)
        self._theirs = Parts(copy.document.parts(), copy.part_ancestries)
        if self.age is Age.DIVERGED and not self._has_news:
            self.age = Age.OLDER if self._ages else Age.SAME

    @property
    def clashes(self) -> list[Change]:
        keys = [key for key, age in self._ages.items() if age is Age.DIVERGED]
        return told_parts(keys, self.stored.document, self.copy.document)

    @property
    def changes(self) -> list[Change]:
        before, after = self.stored.document, (self.result() or self.stored).document
        found = told_parts(differing_parts(before, after), before, after)
        old, new = (str(sum(it.is_over for it in side.fights)) for side in (before, after))
        return found if old == new else [*found, Change("fights", "Fights played", old, new)]

    def result(self, taken: Collection[str] = ()) -> Stored | None:
        """Nothing, if the two together would be past a campaign's limits."""
        if self.age in (Age.SAME, Age.OLDER):
            return self.stored
        theirs = {
            key
            for key, age in self._ages.items()
            if age is Age.NEWER or (age is Age.DIVERGED and key in taken)
        }
        try:
            campaign = checked(Campaign, self._joined(theirs).model_dump(mode="json"))
        except Refusal:
            return None
        values, ancestries = campaign.parts(), {}
        for key in {*values, *self._ours.ancestries, *self._theirs.ancestries, *self._ages}:
            is_theirs = key in theirs or values.get(key) != self._ours.values.get(key)
            winner, loser = (self._theirs, self._ours) if is_theirs else (self._ours, self._theirs)
            ancestries[key] = winner.prevailing(loser, key, self.now)
        parts = pruned(ancestries, values)
        record = replace(self.stored, updated=self.now, document=campaign, part_ancestries=parts)
        marks = united(self.stored.marks, self.copy.marks)
        return replace(record, ancestry=with_state(marks, record.digest, self.now))

    @property
    def _has_news(self) -> bool:
        ours, theirs = (
            {(it.fight, ended) for it in side.document.fights for ended in (False, it.is_over)}
            for side in (self.stored, self.copy)
        )
        return bool(theirs - ours or set(self._ages.values()) - {Age.OLDER})

    @cached_property
    def _ages(self) -> dict[str, Age]:
        """How each part that differs stands to ours."""
        keys = differing_parts(self.stored.document, self.copy.document)
        if self.age is not Age.DIVERGED:
            return dict.fromkeys(keys, self.age)
        return {key: self._theirs.age_beside(self._ours, key) for key in keys}

    def _joined(self, taken: Collection[str]) -> Campaign:
        """Our campaign, with these parts of theirs."""
        ours, theirs = self.stored.document, self.copy.document
        if "edition" in taken:
            ours = ours.under(theirs.played_edition())
        elif ours.edition != theirs.edition:
            theirs = theirs.under(ours.played_edition())

        def side(key: str) -> Campaign:
            return theirs if key in taken else ours

        rulings = ((key, side(f"rulings.{key}").rulings) for key in ours.rulings | theirs.rulings)
        members = {it.character: it for it in (*ours.party, *theirs.party)}
        party = (it for id, it in members.items() if id in _party_ids(side(f"party.{id}")))
        keys = _keys_here(ours, theirs)
        rekeyed = (it.model_copy(update={"key": keys[it.key]}) for it in theirs.encounters)
        theirs = theirs.model_copy(update={"encounters": tuple(rekeyed)})
        encounters = (_encounter(id, ours, theirs, taken) for id in _order(ours, theirs, taken))
        return ours.model_copy(
            update={
                "name": side("name").name,
                "arrangement": side("order").arrangement,
                "rulings": {key: chosen[key] for key, chosen in rulings if key in chosen},
                "party": tuple(party),
                "encounters": tuple(filter(None, encounters)),
                "fights": self._fights(keys),
            }
        )

    def _fights(self, keys: dict[int, int]) -> tuple[Played, ...]:
        """One that is still going on here stays last, where the campaign looks for it."""
        ours = {it.fight: it for it in self.stored.document.fights}
        fights = dict(ours)
        for it in self.copy.document.fights:
            here = ours.get(it.fight) or it.model_copy(update={"encounter": keys[it.encounter]})
            fights[it.fight] = here.model_copy(update={"is_over": here.is_over or it.is_over})
        if ours and not fights[last := list(ours)[-1]].is_over:
            fights[last] = fights.pop(last)
        return tuple(fights.values())[-MAX_FIGHTS:]


def marks_of(encounter: Encounter, record: Stored) -> dict[str, Ancestry]:
    """The ancestries of its fields. Who fights it is each campaign's own affair."""
    keys = (f"encounter.{encounter.id}.{name}" for name in ENCOUNTER_FIELDS if name != "champion")
    return {key: record.part_ancestries[key] for key in keys if key in record.part_ancestries}


def encounter_merge(
    encounter: Encounter, sent: Stored, home: Stored, now: datetime
) -> CampaignMerge:
    """For an encounter that was sent by itself: as if its sender had our campaign besides."""
    own = marks_of(encounter, home)
    ancestries = {key: it for key, it in home.part_ancestries.items() if key not in own}
    ancestries |= marks_of(encounter, sent)
    encounters = tuple(
        encounter.model_copy(update={"key": it.key, "champion": it.champion})
        if it.id == encounter.id
        else it
        for it in home.document.encounters
    )
    document = home.document.model_copy(update={"encounters": encounters})
    # With our own ancestry it is neither older nor newer as a whole, so its parts decide.
    copy = replace(home, document=document, ancestry=home.marks, part_ancestries=ancestries)
    return CampaignMerge(copy, home, now)


def _party_ids(campaign: Campaign) -> list[str]:
    return [it.character for it in campaign.party]


def _by_id(campaign: Campaign) -> dict[str | None, Encounter]:
    return {it.id: it for it in campaign.encounters}


def _order(ours: Campaign, theirs: Campaign, taken: Collection[str]) -> list[str | None]:
    """The order of one side, with each of the other's own after the one that it follows there."""
    first, second = (theirs, ours) if "order" in taken else (ours, theirs)
    order, others, place = list(_by_id(first)), _by_id(second), 0
    for id in others:
        if id not in order:
            while place < len(order) and order[place] not in others:
                place += 1
            order.insert(place, id)
        place = order.index(id) + 1
    return order


def _encounter(
    id: str | None, ours: Campaign, theirs: Campaign, taken: Collection[str]
) -> Encounter | None:
    mine, other = _by_id(ours).get(id), _by_id(theirs).get(id)
    if mine is None or other is None:
        return other if f"encounter.{id}" in taken else mine
    fields = (name for name in ENCOUNTER_FIELDS if f"encounter.{id}.{name}" in taken)
    return mine.model_copy(update={name: getattr(other, name) for name in fields})


def _keys_here(ours: Campaign, theirs: Campaign) -> dict[int, int]:
    """Our key for each of theirs. Both may have given one key to different encounters."""
    mine, played = _by_id(ours), {it.fight: it.encounter for it in ours.fights}
    keys = {it.encounter: played[it.fight] for it in theirs.fights if it.fight in played}
    keys |= {it.key: mine[it.id].key for it in theirs.encounters if it.id in mine}
    used = {*played.values(), *(it.key for it in ours.encounters)}
    spare = count(max(ours.free_key, theirs.free_key))
    for key in (*(it.key for it in theirs.encounters), *(it.encounter for it in theirs.fights)):
        if key not in keys:
            keys[key] = next(spare) if key in used else key
    return keys
