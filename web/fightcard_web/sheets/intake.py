"""What saving each character that was read would do to the roster."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from fightcard.core.wear import WornSheet
from fightcard.formats.records import CharacterRecord
from fightcard.formats.spreadsheets.reading import Character
from fightcard_web.saved.arrivals import Arrival, Arrivals, Standing
from fightcard_web.saved.repository import Repository
from fightcard_web.sharing.arrival import taken
from fightcard_web.shell.app import App


@dataclass(frozen=True, slots=True)
class Row:
    character: Character
    arrival: Arrival
    is_superseded: bool = False
    """Whether a later row has the same id and name, as when a table is edited and pasted again."""

    @property
    def is_news(self) -> bool:
        """Whether there is anything to save. An older copy would undo what has been done since."""
        is_known = self.arrival.standing in (Standing.SAME, Standing.OLDER)
        return not (is_known or self.is_superseded)

    @property
    def gives_other_wounds(self) -> bool:
        """Whether it states wounds that an update would not take, since fights keep that count."""
        sheet = self.character.sheet
        if not (isinstance(sheet, WornSheet) and sheet.wear and self.arrival.stored):
            return False
        return sheet.wear != self.arrival.updated().wear

    def save(self, app: App, *, updating_namesakes: bool) -> None:
        arrival = self.arrival
        if arrival.stored and (arrival.standing is Standing.UPDATE or updating_namesakes):
            arrival.update(app.repository, taken(app.form, arrival.stored.id, arrival.clashes))
        else:
            arrival.add(app.repository)


class Intake:
    """The rows being taken in. Each stored character answers for one row at most."""

    def __init__(self, repository: Repository, coming: Iterable[Character]) -> None:
        self._arrivals, self._now = Arrivals(repository), repository.clock()
        self._to_come = Counter(map(_identity, coming))

    def row(self, system_id: str, character: Character) -> Row:
        copy = CharacterRecord.unidentified(
            system_id, character.sheet, character.edition, self._now
        )
        copy = replace(copy, details=character.details)
        self._to_come[_identity(character)] -= 1
        if character.reference and self._to_come[_identity(character)] > 0:
            return Row(character, Arrival(copy), is_superseded=True)
        return Row(
            character, self._arrivals.of_sheet(copy, character.reference, character.laid_over)
        )


def _identity(character: Character) -> tuple[str, str]:
    """A row that was copied and given another name is somebody else, whatever its id."""
    return character.reference.partition("-")[0], character.sheet.name.casefold()
