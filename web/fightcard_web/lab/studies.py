"""A designer's questions, and the studies that answer them for a match-up, with their controls."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

from markupsafe import Markup

from fightcard.analysis.builds.space import MAX_BUDGET, has_builds
from fightcard.analysis.lab.bench import Study, bench_of, fitted, outcome_of
from fightcard.analysis.lab.cases import MAX_ENTRANTS, Case, refused
from fightcard.analysis.lab.studies.best_builds import best_builds, usual_budget
from fightcard.analysis.lab.studies.comparisons import side_by_side, under_edition
from fightcard.analysis.lab.studies.league import league
from fightcard.analysis.lab.studies.mirror import strongest_options
from fightcard.analysis.lab.studies.playtest import playtest
from fightcard.analysis.lab.studies.powers import powers_study
from fightcard.analysis.lab.studies.stat_worths import stat_worths
from fightcard.analysis.lab.studies.stronger_play import stronger_play
from fightcard.analysis.lab.subject import Subject
from fightcard.core import registry
from fightcard.core.editions.edition import Edition
from fightcard.core.models import Sheet, checked
from fightcard.errors import Refusal
from fightcard.links import encode_edition
from fightcard_web.seam.editions import (
    KeyedEdition,
    Origin,
    edition_by_key,
    editions_of,
    sheet_under,
)
from fightcard_web.setup.switches import choosable, switches_in
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro
from fightcard_web.ui.drafting.field import Field
from fightcard_web.ui.searching import search

_CONTROLS = "lab/controls.html"


QUESTIONS = {
    "fair": "Is it fair?",
    "strong": "What is too strong?",
    "change": "What did my change do?",
}


@dataclass(frozen=True, slots=True)
class Asked:
    """A study, with its controls as they are set."""

    study: Study
    """The study to run. It goes to the worker, so it is an engine function with plain arguments."""
    controls: Markup = NOTHING
    details: Hashable = None
    """What the controls are set to."""
    rival: Edition | None = None
    entrants: Sequence[Sheet] = ()
    """The rival and the entrants come from this device, so a link has to carry them."""


@dataclass(frozen=True, slots=True)
class Offered:
    key: str
    """The study's key, which drafts and links hold."""
    question: str
    """The key of the one of `QUESTIONS` that it is listed under."""
    label: str
    asks: str
    ask: Callable[[], Asked]


@dataclass(frozen=True, slots=True)
class Studies:
    app: App
    case: Case
    subject: Subject

    def offered(self) -> list[Offered]:
        """The studies that suit this match-up. Under each question, the first answers it."""
        header, bench = self.case.header, bench_of(self.case.header.system)
        own = [
            Offered(it.key, "strong", it.label, it.asks, partial(Asked, it.run))
            for it in bench.own_studies()
        ]
        is_possible: dict[str, object] = {
            "fit": bench.trials.grades,
            "bots": self.subject.analyst.has_dice,
            "options": not own,
            "powers": any(dict(it).get("powers") for it in (*header.fighters, header.edition)),
            "stats": bench.stats(self.subject.rules, 0),
            "builds": len(header.fighters) == 2 and has_builds(header.system),
            "editions": not header.edition.is_authors or self.app.form.text("rival"),
            "switches": choosable(type(header.rulings)),
        }
        outcome, options = partial(Asked, outcome_of), partial(Asked, strongest_options)
        every = [
            Offered("outcome", "fair", "Outcome", "Who wins, how soon, and how?", outcome),
            Offered(
                "everyone", "fair", "Everyone", "Who in the roster beats whom?", self._everyone
            ),
            Offered("fit", "fair", "Fit", "What would make it easier or harder?", self._fit),
            Offered("bots", "fair", "Bots", "Do stronger players get another result?", self._bots),
            Offered("report", "fair", "Report", "Going first, luck, length and more", self._report),
            *own,
            Offered("options", "strong", "Options", "Which are dead or dominant?", options),
            Offered(
                "powers", "strong", "Powers", "Which decide fights?", partial(Asked, powers_study)
            ),
            Offered("stats", "strong", "Stats", "What is one more point worth?", self._stats),
            Offered("builds", "strong", "Builds", "What is the best way to spend?", self._builds),
            Offered("editions", "change", "Editions", "These rules beside others", self._editions),
            Offered("switches", "change", "House rules", "One set beside another", self._switches),
        ]
        return [it for it in every if is_possible.get(it.key, True)]

    def _report(self) -> Asked:
        rivals = self._rivals()
        rival = next((it.edition for it in rivals if it.key == self.app.form.text("rival")), None)
        controls = macro(_CONTROLS, "beside", self.app.form, rivals, rival) if rivals else NOTHING
        return Asked(partial(playtest, other=rival), controls, repr(rival), rival)

    def _stats(self) -> Asked:
        form, names = self.app.form, self.subject.rules.names
        seat = form.number("seat") % len(names)
        controls = macro(_CONTROLS, "whose_stats", form, list(enumerate(names)))
        return Asked(partial(stat_worths, seat=seat), controls, seat)

    def _switches(self) -> Asked:
        own, side_b = self.case.header.rulings, switches_of_b(self.app, self.case)
        rulings = dict(own) | side_b.read()
        controls = macro(_CONTROLS, "other_switches", own, side_b)
        return Asked(partial(side_by_side, rulings=rulings), controls, tuple(rulings.values()))

    def _editions(self) -> Asked:
        form, rivals = self.app.form, self._rivals()
        if not rivals:
            return Asked(partial(refused, reason="There is no other edition to compare with."))
        rival = next((it for it in rivals if it.key == form.text("rival")), rivals[0]).edition
        controls = macro(_CONTROLS, "edition_b", form, rivals, rival) if rivals[1:] else NOTHING
        return Asked(partial(under_edition, edition=rival), controls, repr(rival), rival)

    def _fit(self) -> Asked:
        grades = bench_of(self.case.header.system).trials.grades
        key = self.app.form.text("grade").lower()  # Version 1 drafts and FC2 links capitalise it.
        grade = next((it for it in grades if it.key == key), grades[len(grades) // 2])
        controls = macro(_CONTROLS, "wanted_grade", grades, grade)
        return Asked(partial(fitted, grade=grade), controls, grade)

    def _builds(self) -> Asked:
        usual = usual_budget(self.subject)
        controls = macro(_CONTROLS, "budget", self.app.form, usual, MAX_BUDGET)
        try:
            budget = self.app.form.required_number("budget", "The budget", usual)
        except Refusal as refusal:
            return Asked(partial(refused, reason=str(refusal)), controls, str(refusal))
        return Asked(partial(best_builds, budget=budget), controls, budget)

    def _bots(self) -> Asked:
        return Asked(stronger_play, NOTHING if self.subject.solver else macro(_CONTROLS, "slow"))

    def _everyone(self) -> Asked:
        form, candidates = self.app.form, self._candidates()
        usual = list(candidates)[:MAX_ENTRANTS]
        chosen = dict.fromkeys(form.text("entrants", " ".join(usual)).split())
        keys = [it for it in chosen if it in candidates]
        entrants = [candidates[key] for key in keys]
        found = search(form, list(candidates.items()), lambda it: it[1].name)
        controls = macro(_CONTROLS, "entrants", form, found, keys, MAX_ENTRANTS)
        details = tuple(sheet.model_dump_json() for sheet in entrants)
        return Asked(partial(league, entrants=entrants), controls, details, entrants=entrants)

    def _candidates(self) -> dict[str, Sheet]:
        """The roster's that fit these rules, or the examples if it has too few."""
        header = self.case.header
        system, edition = registry.system(header.system), header.edition
        if self.case.entrants:
            return {str(n): checked(system.sheet, it) for n, it in enumerate(self.case.entrants)}
        roster = (it for it in self.app.repository.characters() if it.system == system.id)
        sheets = {it.id: sheet_under(it, edition) for it in roster}
        found = {id: sheet for id, sheet in sheets.items() if not edition.misfits(sheet)}
        if len(found) < 2:
            found |= {str(n): edition.adapted(it) for n, it in enumerate(system.presets)}
        return found

    def _rivals(self) -> list[KeyedEdition]:
        """The other editions on this device, after any that came in the study's link."""
        header, key = self.case.header, self.app.form.text("rival")
        found = editions_of(self.app.repository, header.system)
        if key.startswith(f"{Origin.LINK}-"):
            guest = edition_by_key(self.app.repository, header.system, key)
            found = [guest, *(it for it in found if it.edition != guest.edition)]
        return [it for it in found if it.edition != header.edition]


def rival_key(system_id: str, edition: Edition) -> str:
    """A key that holds the edition itself, so that any device can read it."""
    return f"{Origin.LINK}-{encode_edition(system_id, edition)}"


def switches_of_b(app: App, case: Case) -> Field:
    """Side B's switches. One begins moved on, so that the comparison starts with a difference."""
    own, key = case.header.rulings, bench_of(case.header.system).telling_switch
    switches = choosable(type(own))
    key = key if key in switches else next(iter(switches))
    values = [value for value, _ in switches[key].values]
    following = values[(values.index(getattr(own, key)) + 1) % len(values)]
    return switches_in(app.form, own.model_copy(update={key: following}), "b")
