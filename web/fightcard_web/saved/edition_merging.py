"""Joining two copies of an edition that was changed in two places."""

from collections.abc import Collection
from dataclasses import replace

from fightcard.core.editions.versions import chosen_over, first_version
from fightcard.formats.records import EditionRecord
from fightcard.formats.records.ancestry import Age, united, with_state
from fightcard.formats.records.changes import Change, told
from fightcard.formats.records.merging import Merge

WHOLE_EDITION = "edition"
"""The key of the one clash. Rules are balanced against each other, so two sets are not mixed."""


class EditionMerge(Merge[EditionRecord]):
    """The version that is chosen follows both, and the other joins the earlier ones."""

    @property
    def clashes(self) -> list[Change]:
        if self.age is not Age.DIVERGED:
            return []
        ours, theirs = self.stored.edition, self.copy.edition
        texts = [it.text for it in theirs.differences(ours)]
        for label, old, new in (
            ("Name", ours.name, theirs.name),
            ("Notes", ours.notes, theirs.notes),
        ):
            if old != new:
                texts.append(f"{label}: {told(old)} → {told(new)}.")
        label = "The other stays among its earlier versions"
        after = " ".join(texts) or "The rules are the same."
        return [Change(WHOLE_EDITION, label, f"Version {ours.version}, as it is here", after)]

    def result(self, taken: Collection[str] = ()) -> EditionRecord | None:
        return self.choosing(WHOLE_EDITION in taken) if self.clashes else super().result()

    def choosing(self, theirs: bool) -> EditionRecord:
        stored, copy = self.stored, self.copy
        chosen, other = (copy, stored) if theirs else (stored, copy)
        identity = (stored if stored.edition.lineage else copy).edition.identity
        edition = chosen_over(chosen.edition, other.edition, identity)
        record = replace(stored, updated=self.now, edition=edition).after(copy).after(stored)
        marks = united(stored.marks, copy.marks)
        return replace(record, ancestry=with_state(marks, record.digest, self.now))

    def apart(self) -> EditionRecord:
        copy = self.copy
        edition = first_version(copy.edition, copy.edition)
        return replace(copy, updated=self.now, edition=edition, earlier=(), ancestry=copy.marks)
