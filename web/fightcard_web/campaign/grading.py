"""An encounter's difficulty for the party as it stands, worked out after the paint."""

from dataclasses import dataclass

from fightcard.analysis.questions.difficulty import Difficulty, difficulty
from fightcard.errors import Refusal
from fightcard_web.campaign.running import Running
from fightcard_web.saved.models.campaign import Encounter
from fightcard_web.shell import background
from fightcard_web.shell.app import App


@dataclass(frozen=True, slots=True)
class Graded:
    encounter: Encounter
    difficulty: Difficulty | None = None
    """The encounter's difficulty, or None while it is being worked out."""
    obstacle: str = ""
    """Why it cannot be fought now."""


def graded(app: App, running: Running, encounters: list[Encounter]) -> list[Graded]:
    """Each encounter with its difficulty. They are worked out one at a time, in order."""
    found, is_busy = [], False
    for encounter in encounters:
        one = Graded(encounter) if is_busy else _graded(app, running, encounter)
        is_busy = not (one.difficulty or one.obstacle)
        found.append(one)
    return found


def _graded(app: App, running: Running, encounter: Encounter) -> Graded:
    try:
        header = running.line_up(encounter).header
    except Refusal as refusal:
        return Graded(encounter, obstacle=str(refusal))
    party = range(len(header.fighters) - sum(foe.copies for foe in encounter.foes))
    job = background.job(
        app,
        f"difficulty-{encounter.key}",
        (header.fighters, header.rulings, header.edition),
        lambda: difficulty(header, party),
    )
    return Graded(encounter, job.result if job.done else None)
