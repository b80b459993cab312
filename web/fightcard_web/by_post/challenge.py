"""`#/v/CODE`: an open challenge. Its author gets the link to send; others choose a fighter."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from fightcard.core import registry
from fightcard.core.facts import isolated
from fightcard.core.models import Sheet
from fightcard.core.switches import switches
from fightcard.errors import Refusal
from fightcard.fight.fight import Fight
from fightcard.links import poster
from fightcard.links.challenge import (
    CHALLENGER,
    RECEIVER,
    Challenge,
    decode_challenge,
    encode_challenge,
)
from fightcard_web.by_post import own_challenges
from fightcard_web.by_post.receiving import copies_of
from fightcard_web.saved.models.challenge import challenge_id
from fightcard_web.seam.manifest import builder_of
from fightcard_web.seam.view import View
from fightcard_web.setup.fighters.edition_choice import rules_route
from fightcard_web.setup.fighters.picker import Candidate, Picker
from fightcard_web.setup.line_up import Fighter, LineUp
from fightcard_web.setup.line_up_form import LineUpForm
from fightcard_web.setup.starting import start_fight
from fightcard_web.sharing.landing import Caption, Landing, link_to
from fightcard_web.sharing.send_page import Sendable, send_page
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.page import Page
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action

_TEMPLATE = "by_post/challenge.html"
_CHOSEN = "fighter"


class _Corner(Picker):
    """Who takes up a challenge: anyone of the roster, or an example who can meet its fighter."""

    verb = ""

    def __init__(self, app: App, route: str, challenge: Challenge) -> None:
        super().__init__(app, route, challenge.system, challenge.edition)
        self._challenge = challenge

    def candidates(self) -> list[Candidate]:
        challenge = self._challenge
        return [
            it
            for it in super().candidates()
            if it.origin == "roster"
            or (it.sheet.name != challenge.sheet.name and _can_meet(challenge, it.sheet))
        ]

    @cached_property
    def chosen(self) -> Candidate | None:
        """The one who was tapped or built, or else the first who can fight."""
        able = (it for it in self.candidates() if _can_meet(self._challenge, it.sheet))
        return self.find(self.form.text(_CHOSEN)) or next(able, None)

    def take(self, candidate: Candidate) -> None:
        self.form.values[_CHOSEN] = candidate.key

    def mark(self, candidate: Candidate) -> str:
        return "Yours" if candidate == self.chosen else ""


class _Challenges(Landing[Challenge]):
    def decode(self, route: str) -> Challenge:
        return decode_challenge(route)

    def caption(self, app: App, it: Challenge) -> Caption:
        return Caption(
            "An open challenge", it.sheet.name, registry.listing(it.system).title, it.system
        )

    def arrive(self, app: App, it: Challenge) -> None:
        if not own_challenges.is_own(app.repository, it) and (answer := _earlier_answer(app, it)):
            app.tell("You have already taken up this challenge.")
            app.go(f"#/fight/{answer.id}", replace=True)

    def show(self, app: App, it: Challenge) -> Page:
        return (_to_send if own_challenges.is_own(app.repository, it) else _to_answer)(app, it)

    def picker(self, app: App, route: str) -> Picker:
        return _Corner(app, route, self.decode(route))


LANDING = _Challenges()


def _earlier_answer(app: App, challenge: Challenge) -> View | None:
    ids = {it.fight_id for it in own_challenges.answers(app.repository, challenge.mark)}
    copies = (view for fight_id in ids for view in copies_of(app, fight_id))
    return next((view for view in copies if view.plays(RECEIVER)), None)


def _poster(challenge: Challenge) -> poster.Poster:
    return poster.of_challenge(challenge.system, [challenge.sheet.name])


def _to_send(app: App, challenge: Challenge) -> Page:
    bare = link_to(app, encode_challenge(challenge))
    it = Sendable(
        f"{isolated(challenge.sheet.name)} takes on all comers",
        "Whoever opens the link brings or builds a fighter, and sends a fight back. Open their "
        "answer in this browser and it will know your fighter.",
        poster.attach(bare, _poster(challenge)),
        scanned=bare,
    )
    answers = own_challenges.answers(app.repository, challenge.mark)
    more = macro(_TEMPLATE, "answers", answers, registry.listings(), challenge_id(challenge.mark))
    page = send_page(app, it, parent="#/fights", system=challenge.system)
    return replace(page, body=page.body + more)


def _to_answer(app: App, challenge: Challenge) -> Page:
    corner, system = _Corner(app, app.route, challenge), registry.system(challenge.system)
    chosen, goal, fault = corner.chosen, "", ""
    try:
        goal = _fight(challenge, chosen.sheet).rules.goal() if chosen else ""
    except Refusal as refusal:
        misfits = challenge.edition.misfits(chosen.sheet) if chosen else []
        chosen, fault = None, str(misfits[0] if misfits else refusal)
    body = macro(
        _TEMPLATE,
        "to_answer",
        app.form,
        challenge=challenge,
        listing=registry.listing(system.id),
        builder=builder_of(system.id, challenge.edition),
        goal=goal,
        rules_route=rules_route(app.repository, system.id, challenge.edition),
        settings=[
            (switch.label, dict(switch.settings)[setting])
            for switch in switches(system.rulings)
            if (setting := getattr(challenge.rulings, switch.key)) != switch.default
        ],
        picker=corner.draw(),
        fault=fault,
        misled=poster.misleads(app.route, _poster(challenge)),
    )
    return Page("Open challenge", body, macro(_TEMPLATE, "bar", chosen), system=system.id)


def _fight(challenge: Challenge, sheet: Sheet) -> Fight:
    builder = builder_of(challenge.system, challenge.edition)
    line_up = {"challenger": challenge.sheet, "receiver": sheet}
    return Fight(challenge.answered_by(builder.in_role(Form(), "receiver", line_up)))


def _can_meet(challenge: Challenge, sheet: Sheet) -> bool:
    with suppress(Refusal):
        return bool(_fight(challenge, sheet))
    return False


@action
def issue(app: App) -> None:
    """Send the one fighter who is in set-up's line-up as an open challenge."""
    line_up = LineUpForm.shown(app)
    keys, system_id, edition = line_up.keys(), line_up.system.id, line_up.edition
    if len(keys) != 1:
        raise Refusal("An open challenge has one fighter. Leave only yours in the line-up.")
    sheet = builder_of(system_id, edition).in_role(line_up.form, keys[0], line_up.sheets())
    challenge = Challenge.new(system_id, sheet, line_up.rulings(), edition)
    challenge = replace(challenge, character=line_up.character_id(keys[0]))
    own_challenges.remember(app.repository, challenge)
    app.forget_form()
    app.go(f"#/v/{encode_challenge(challenge)}", replace=True)


@action
def withdraw(app: App, record_id: str) -> None:
    app.repository.delete_document(record_id)
    app.go("#/fights", replace=True)
    app.tell_deleted("The challenge is deleted. Its fights stay.")


@action
def accept(app: App, key: str) -> None:
    challenge = decode_challenge(app.route)
    chosen = _Corner(app, app.route, challenge).find(key)
    if chosen is None:
        raise Refusal("That character is no longer on this device.")
    header = _fight(challenge, chosen.sheet).header
    receiver = Fighter(chosen.sheet, chosen.roster_id)
    app.forget_form()
    line_up = LineUp(header, (Fighter(challenge.sheet), receiver))
    start_fight(app, line_up, prepare=partial(_as_an_answer, challenge))


def _as_an_answer(challenge: Challenge, view: View) -> None:
    view.table.learn_identities({CHALLENGER: challenge.character} if challenge.character else {})
    view.table.play_as([RECEIVER])
    view.table.outbox.send_again()
