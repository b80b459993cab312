"""A tournament's bouts as fights: making one, and finding the one that is under way."""

from fightcard.fight.brackets import Pair
from fightcard_web.saved.models.tournament import Meeting, Tournament
from fightcard_web.saved.repository import Repository
from fightcard_web.saved.series import Hiding
from fightcard_web.seam.manifest import builder_of
from fightcard_web.setup.line_up import Fighter, LineUp
from fightcard_web.shell.form import Form


def line_up_of(tournament: Tournament, pair: Pair, bot: str, hiding: Hiding) -> LineUp:
    """A bout's line-up, with the parts that set-up would give two fighters."""
    rules, sheets = tournament.rules, tournament.sheets
    builder, both = builder_of(tournament.system, rules), {f"f{it}": sheets[it] for it in pair}
    fighters = []
    for key, entrant in zip(both, pair, strict=True):
        id = tournament.entrants[entrant].character or ""
        showing = hiding.of_characters.get(id, hiding.of_foes)
        fighters.append(Fighter(builder.in_role(Form(), key, both), id, bot, showing))
    return LineUp.new(tournament.system, fighters, tournament.rulings, rules)


def running(repository: Repository, meeting: Meeting | None) -> str | None:
    """The id of its fight, while that goes on and counts."""
    if meeting and meeting.fight and meeting.verdict is None:
        return meeting.fight if repository.fight_summary(meeting.fight) else None
    return None
