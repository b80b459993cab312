"""The picker, as a campaign's screens use it."""

from abc import ABC

from markupsafe import Markup

from fightcard.errors import Refusal
from fightcard_web.campaign.running import Running
from fightcard_web.saved.models.campaign import MAX_SIDE, Member
from fightcard_web.setup.fighters.picker import Candidate, Picker
from fightcard_web.shell.app import App
from fightcard_web.shell.rendering import macro


class Outsiders(Picker, ABC):
    """Offers those who are not in the party."""

    def __init__(self, app: App, route: str, running: Running) -> None:
        super().__init__(app, route, running.system.id, running.edition)
        self.running = running

    def candidates(self) -> list[Candidate]:
        party = self.running.party_ids
        return [it for it in super().candidates() if it.roster_id not in party]

    def buttons(self) -> list[Markup]:
        route = f"#/receive/{self.system.id}"
        return [macro("ui/controls.html", "link_button", "From a spreadsheet", route)]


class Recruits(Outsiders):
    def candidates(self) -> list[Candidate]:
        """An example that the roster has already is offered from there, or is in the party."""
        roster = self.app.repository.characters()
        names = {it.name for it in roster if it.system == self.system.id}
        return [it for it in super().candidates() if it.roster_id or it.sheet.name not in names]

    def take(self, candidate: Candidate) -> None:
        """An example joins the roster too, so that its wounds have a sheet to go on."""
        repository, party = self.app.repository, self.running.campaign.party
        if len(party) >= MAX_SIDE:
            raise Refusal(f"A party can have at most {MAX_SIDE} members.")
        self.form.values["fold.recruits"] = "1"
        with repository.together():
            id = candidate.roster_id
            if not id:
                id = repository.save_character(
                    self.system.id, candidate.sheet, edition=self.edition
                ).id
            self.running.save(party=(*party, Member(character=id, name=candidate.sheet.name)))
