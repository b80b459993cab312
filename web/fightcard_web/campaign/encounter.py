"""Preparing an encounter: `#/encounter/CAMPAIGN/KEY`, or `new` in place of the key."""

from functools import cached_property

from fightcard.core.facts import isolated
from fightcard.core.models import MAX_NAME, Sheet, checked
from fightcard.errors import Refusal
from fightcard_web.campaign import screen
from fightcard_web.campaign.grading import graded
from fightcard_web.campaign.picking import Outsiders
from fightcard_web.campaign.running import Running
from fightcard_web.saved.models.campaign import MAX_SIDE, Encounter, Foe
from fightcard_web.setup.fighters.picker import Candidate, times
from fightcard_web.shell.app import App
from fightcard_web.shell.memory import Slot
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action
from fightcard_web.ui.drafting import version_1
from fightcard_web.ui.drafting.field import Field, Shape, required
from fightcard_web.ui.drafting.opening import follow
from fightcard_web.ui.drafting.walker import shape_of

_NEW = "new"
_COPY = " (copy)"
_FOE = shape_of(Foe).having(sheet=Shape())
_SHAPE = shape_of(Encounter).having(key=Shape(), id=Shape()).adjusted("foes", row=_FOE)
_DELETED = Slot[tuple[int, Encounter]]()


def show(app: App, id: str, key: str) -> Page:
    candidates, form = picker(app, id, key), app.form
    running, draft = candidates.running, Field.whole(form, _SHAPE)
    stored, foes = _stored(running, key), _foes(draft)
    so_far = Encounter(
        key=0, name="Draft", foes=tuple(it for _, it in foes), champion=_champion(running, draft)
    )
    body = render(
        "campaign/encounter.html",
        form=form,
        running=running,
        stored=stored,
        foes=foes,
        champion=running.champion(so_far),
        graded=graded(app, running, [so_far])[0],
        picker=candidates,
    )
    bar = macro("ui/controls.html", "button", "Save", "campaign.encounter.save", "primary")
    title = "Encounter" if stored else "New encounter"
    return Page(title, body, bar, parent=running.route, system=running.system.id, wide=True)


def _foes(draft: Field) -> list[tuple[Field, Foe]]:
    """Each foe after its row. Half-typed copies count as one."""
    foes = []
    for row in draft["foes"].rows:
        copies = min(max(1, draft.form.number(row["copies"].name, 1)), MAX_SIDE)
        foes.append((row, checked(Foe, row.read() | {"copies": copies})))
    return foes


def _champion(running: Running, draft: Field) -> str | None:
    return draft["champion"].text if draft["champion"].text in running.party_ids else None


class _Foes(Outsiders):
    takes_one_offs = True

    def take(self, candidate: Candidate) -> None:
        draft, sheet = Field.whole(self.form, _SHAPE), candidate.preset or candidate.sheet
        foe = Foe(
            character=candidate.roster_id or None,
            sheet=sheet.model_dump(mode="json"),
            is_one_off=candidate.origin == "one-off",
        )
        foes, same = _foes(draft), foe.character or foe.sheet
        if not self.running.is_duels and sum(it.copies for _, it in foes) >= MAX_SIDE:
            raise Refusal(f"An encounter can have at most {MAX_SIDE} foes.")
        rows = [] if self.running.is_duels else draft["foes"].entry
        for row, it in foes:
            if (it.character or it.sheet) == same:
                copies = 1 if self.running.is_duels else it.copies + 1
                row.fill(dict(foe) | {"copies": copies, "showing": it.showing})
                return
        draft.draft.put("foes", [*rows, _FOE.drafted(dict(foe), {})])

    def mark(self, candidate: Candidate) -> str:
        return times(sum(copies for sheet, copies in self._chosen if sheet == candidate.sheet))

    @cached_property
    def _chosen(self) -> list[tuple[Sheet, int]]:
        foes = _foes(Field.whole(self.form, _SHAPE))
        return [(self.running.sheet_of(it), it.copies) for _, it in foes]


def picker(app: App, id: str, key: str) -> _Foes:
    """The picker of foes. Its form is filled from the stored encounter, unless it holds edits."""
    foes = _Foes(app, f"#/encounter/{id}/{key}", Running(app, id))
    stored = _stored(foes.running, key)
    version_1.upgrade_encounter(foes.form, _SHAPE)
    written = stored.model_dump(mode="json", exclude={"id"}) if stored else {}
    follow(foes.form, lambda: _SHAPE.tree(written))
    return foes


def _stored(running: Running, key: str) -> Encounter | None:
    return None if key == _NEW else running.campaign.encounter(key)


def _saved(app: App, *, is_for_sending: bool = False) -> Encounter:
    running, draft, key = Running.shown(app), Field.whole(app.form, _SHAPE), app.route_args[1]
    campaign, stored = running.campaign, _stored(running, key)
    number = stored.key if stored else campaign.free_key
    settled = {
        "key": number,
        "id": stored.id if stored else None,
        "name": draft["name"].text.strip() or f"Encounter {number + 1}",
        "champion": _champion(running, draft),
    }
    typed = required(*draft.check(Encounter, lambda it: it.read() | settled))
    foes = map(running.up_to_date, typed.foes) if is_for_sending else typed.foes
    encounter = typed.model_copy(update={"foes": tuple(map(running.as_offered, foes))})
    if key == _NEW:
        running.save(encounters=campaign.with_encounter(encounter).encounters)
    else:
        others = (encounter if it.key == number else it for it in campaign.encounters)
        running.save(encounters=tuple(others))
    return encounter


@action
def save(app: App) -> None:
    encounter, route = _saved(app), Running.shown(app).route
    app.forget_form()
    app.back(route)
    app.tell_saved(f"{isolated(encounter.name)} is saved.")


@action
def start(app: App) -> None:
    """Save it and fight it now, whether or not it was fought before."""
    encounter, route = _saved(app), app.route
    screen.start(app, app.route_args[0], encounter.key)
    app.drafts.forget(route)


@action
def duplicate(app: App) -> None:
    """Save it, and go on to a copy that comes just after it."""
    with app.repository.together():
        original, running = _saved(app), Running.shown(app)
        campaign, name = running.campaign, original.name[: MAX_NAME - len(_COPY)].rstrip() + _COPY
        place = campaign.encounters.index(campaign.encounter(original.key)) + 1
        copied = campaign.with_encounter(original.model_copy(update={"name": name}), place)
        running.save(encounters=copied.encounters)
    app.forget_form()
    app.go(f"#/encounter/{running.id}/{campaign.free_key}", replace=True)
    app.tell_saved(f"This is the copy of {isolated(original.name)}.")


@action
def send(app: App) -> None:
    encounter = _saved(app, is_for_sending=True)
    app.forget_form()
    app.go(f"#/send-campaign/{app.route_args[0]}/{encounter.key}")


@action
def delete(app: App) -> None:
    running = Running.shown(app)
    encounters = running.campaign.encounters
    encounter = running.campaign.encounter(app.route_args[1])
    running.save(encounters=tuple(it for it in encounters if it != encounter))
    app.forget_form()
    app.form_of(running.route).memory[_DELETED] = encounters.index(encounter), encounter
    app.back(running.route)
    app.tell(f"{isolated(encounter.name)} is deleted.", "Undo", "campaign.encounter.undelete")


@action
def undelete(app: App) -> None:
    running = Running.shown(app)
    if deleted := app.form.memory.pop(_DELETED):
        (place, encounter), encounters = deleted, running.campaign.encounters
        running.save(encounters=(*encounters[:place], encounter, *encounters[place:]))
