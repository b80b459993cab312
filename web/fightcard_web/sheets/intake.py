"""What saving each character that was read would do to the roster."""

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

    @property
    def is_news(self) -> bool:
        """Whether there is anything to save. An older copy would undo what has been done since."""
        return self.arrival.standing not in (Standing.SAME, Standing.OLDER)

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

    def __init__(self, repository: Repository) -> None:
        self._arrivals, self._now = Arrivals(repository), repository.clock()

    def row(self, system_id: str, character: Character) -> Row:
        copy = CharacterRecord.unidentified(
            system_id, character.sheet, character.edition, self._now
        )
        copy = replace(copy, details=character.details)
        return Row(
            character, self._arrivals.of_sheet(copy, character.reference, character.laid_over)
        )
