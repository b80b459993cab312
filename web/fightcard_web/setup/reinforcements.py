"""`#/join/ID`: bringing more fighters into a fight that has begun."""

from collections.abc import Sequence

from fightcard.analysis.bots.bots import SENSIBLE
from fightcard.core import registry
from fightcard.errors import Refusal
from fightcard.table.showing import Showing
from fightcard_web.fight.moves import catch_up, move
from fightcard_web.seam.manifest import builder_of, tracker_of
from fightcard_web.seam.tracker import Role
from fightcard_web.seam.view import View
from fightcard_web.setup.fighters.building import read_sheet
from fightcard_web.setup.fighters.picker import Candidate, Picker
from fightcard_web.setup.line_up import Fighter, likeness, showing_named
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro

_TEMPLATE = "setup/reinforcements.html"


class Arrivals(Picker):
    verb = ""
    takes_one_offs = True

    def __init__(self, view: View) -> None:
        super().__init__(view.app, f"#/join/{view.id}", view.system, view.fight.header.edition)
        self._table = view.table

    @property
    def chosen(self) -> Candidate | None:
        key, typed_in = self.form.text("who"), self.form.text("one_off")
        if key == "one-off" and typed_in:
            return Candidate(key, read_sheet(self.system.id, typed_in), "one-off")
        return self.find(key)

    def take(self, candidate: Candidate) -> None:
        self.form.values["who"] = candidate.key
        self.form.values.pop("role", None)
        if candidate.origin == "one-off":
            self.form.values["one_off"] = candidate.sheet.model_dump_json()

    def candidates(self) -> list[Candidate]:
        """More of those who are here already come first: a GM's reinforcements are mostly that."""
        seats = reversed(range(len(self._table.fight.names)))
        here = {f"seat-{seat}": Fighter.at(self._table, seat) for seat in seats}
        present = [Candidate(key, it.sheet, "fight", it.roster_id) for key, it in here.items()]
        distinct: dict[str, Candidate] = {}
        ids = self._table.roster_ids.values()
        others = (it for it in super().candidates() if it.roster_id not in ids)
        for candidate in (*present, *others):
            is_own = candidate.origin == "roster"
            distinct.setdefault(candidate.key if is_own else likeness(candidate.sheet), candidate)
        return list(distinct.values())


def picker(app: App, record_id: str) -> Arrivals:
    return Arrivals(View.of(app, record_id))


def show(app: App, record_id: str) -> Page:
    view = View.of(app, record_id)
    catch_up(view)
    arrivals, bar = Arrivals(view), macro("fight/frame.html", "return_bar", view)
    if reason := view.table.why_not_join():
        body = macro(_TEMPLATE, "refused", reason)
    elif chosen := arrivals.chosen:
        summary = builder_of(view.system, arrivals.edition).summary(chosen.sheet)
        roles = tracker_of(view.system).arrival_roles(view)
        labels, usual = list(enumerate(it.label for it in roles)), _usual_role(roles, chosen)
        choices = labels, usual, _room(view), _showing(view)
        body = macro(_TEMPLATE, "arrival", view.form, chosen.sheet, summary, *choices)
        bar = macro(_TEMPLATE, "bar", view.form.number("copies", 1))
    else:
        body = macro(_TEMPLATE, "choosing", arrivals.draw())
    parent = f"#/fight/{view.id}"
    return Page("Reinforcements", body, bar, parent=parent, system=view.system, awake=True)


def _room(view: View) -> int:
    return registry.system(view.system).fighters[-1] - len(view.names)


def _usual_role(roles: Sequence[Role], chosen: Candidate) -> int:
    """The first, unless the sheet says which side it is on: then the one that changes least."""
    if chosen.origin not in ("fight", "one-off"):
        return 0
    changes = [
        sum(getattr(chosen.sheet, key) != it for key, it in role.fields.items()) for role in roles
    ]
    return changes.index(min(changes)) if changes else 0


def _showing(view: View) -> Showing | None:
    """What players see of an arrival: by default nothing, if anything is hidden. None by post."""
    if view.table.by_post:
        return None
    usual: Showing = "nothing" if view.table.hides_anything else "numbers"
    return showing_named(view.form.text("showing"), usual)


@move
def join(view: View) -> None:
    form, table, chosen = view.form, view.table, Arrivals(view).chosen
    if chosen is None:
        raise Refusal("Choose who joins first.")
    copies = form.required_number("copies", "The number of copies", 1)
    if not 1 <= copies <= _room(view):
        raise Refusal(f"There is room for 1 to {_room(view)} more.", "copies")
    roles = tracker_of(view.system).arrival_roles(view)
    role = dict(enumerate(roles)).get(form.number("role", _usual_role(roles, chosen)))
    sheet = chosen.sheet.model_copy(update=role.fields if role else {})
    bot, showing = SENSIBLE if form.flag("bot") else "", _showing(view)
    # A double of one who is here already must not cost the original their wounds and their result.
    roster_id = "" if chosen.roster_id in table.roster_ids.values() else chosen.roster_id
    for seat in table.join([sheet] * copies):
        Fighter(sheet, roster_id, bot, showing or table.showing(seat)).take_seat(table, seat)
    view.app.forget_form()
    view.app.back(f"#/fight/{view.id}")
