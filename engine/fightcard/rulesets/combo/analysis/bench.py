"""Combo's stats and endings, and how hard an encounter is."""

from collections.abc import Sequence
from dataclasses import replace

from fightcard.analysis.lab.bench import Bench, OwnStudy, Stat
from fightcard.analysis.lab.fight_lengths import Ending
from fightcard.analysis.lab.findings import PERCENT, Chart, Figure, Finding, Kind
from fightcard.analysis.lab.subject import Subject
from fightcard.analysis.questions.difficulty import grades, health_lost
from fightcard.analysis.simulation import Bout, estimate
from fightcard.core.choices import Choice
from fightcard.core.facts import Fact
from fightcard.core.protocol import Done, Seat
from fightcard.core.work import Work, portion
from fightcard.rulesets.combo.analysis.contributions import contributions
from fightcard.rulesets.combo.analysis.health import MEASURES
from fightcard.rulesets.combo.analysis.teamwork import teamwork
from fightcard.rulesets.combo.analysis.trials import ComboTrials
from fightcard.rulesets.combo.play.state import State
from fightcard.rulesets.combo.rules import Combo
from fightcard.rulesets.combo.sheet import ABILITIES

_TO_SETTLE_A_GRADE = 1_000


class ComboBench(Bench[Combo, State]):
    measures = MEASURES
    telling_switch = "bands"
    trials = ComboTrials()

    def stats(self, rules: Combo, seat: Seat) -> list[Stat]:
        stats = [Stat(ability.upper(), ("abilities", ability)) for ability in ABILITIES]
        stats.append(Stat("Health", ("health",)))
        if seat in rules.adversaries:
            stats.append(Stat("Challenge Rating", ("challenge",)))
        return stats

    def side_name(self, rules: Combo, seat: Seat) -> str:
        return "the adversaries" if seat in rules.adversaries else "the party"

    def pick_names(self, rules: Combo, choice: Choice) -> Sequence[str]:
        if choice.action in rules.maneuvers:
            return [rules.maneuvers[choice.action].label]
        return ["Passing"] if choice.action == "pass" else ()

    def ending(self, rules: Combo, state: State, done: Done, facts: Sequence[Fact]) -> Ending:
        if done.winners != rules.heroes:
            return Ending(done.winners, "fallen", "The party falls")
        down = sum(not state.fighters[seat].standing for seat in rules.heroes)
        return Ending(done.winners, f"down-{down}", f"The party wins with {down or 'nobody'} down")

    def outcome(self, subject: Subject) -> Work[Finding]:
        """The match-up's outcome. Where a few fights leave the grade in doubt, it plays more."""
        rules, done = subject.rules, 0.0
        if subject.fights < _TO_SETTLE_A_GRADE:
            done = subject.fights / (subject.fights + _TO_SETTLE_A_GRADE)
            few = yield from portion(subject.bouts(), 0, done)
            if len(grades(rules, few, rules.heroes)) > 1:
                subject = Subject(subject.header, subject.analyst, _TO_SETTLE_A_GRADE)
        finding = yield from portion(super().outcome(subject), done, 1)
        if finding.warning:
            return finding
        bouts = yield from subject.bouts()
        wins, *rest = finding.charts
        won = estimate(bout.winners == rules.heroes for bout in bouts)
        lost = [100 * health_lost(rules, bout.state, rules.heroes) for bout in bouts]
        down = [sum(not b.state.fighters[seat].standing for seat in rules.heroes) for b in bouts]
        cost = (
            Figure.of_mean("health", "Health lost", lost, PERCENT),
            Figure.of_mean("down", "Heroes down", down, "heroes"),
        )
        charts = (
            wins,
            Chart(
                "cost",
                Kind.NUMBERS,
                "What it costs the party",
                cost,
                wins.assumption,
                "On average.",
            ),
            *rest,
            Chart("falls", Kind.BARS, "Who falls", _falls(rules, bouts), wins.assumption),
        )
        summary = (
            f"The party wins {Figure.of_estimate('', '', won).text} of fights and loses "
            f"{cost[0].text} of its health. The grade is ours, not the author’s."
        )
        verdict = [it.label for it in grades(rules, bouts, rules.heroes)]
        if len(verdict) > 1:
            summary += " These fights cannot tell which it is: it lies near the line."
        return replace(
            finding, headline=f"{' to '.join(verdict)} encounter", summary=summary, charts=charts
        )

    def own_studies(self) -> list[OwnStudy]:
        return [
            OwnStudy(
                "maneuvers", "Maneuvers", "Which could the party not do without?", contributions
            ),
            OwnStudy("teamwork", "Teamwork", "Does setting up for each other pay?", teamwork),
        ]


def _falls(rules: Combo, bouts: Sequence[Bout]) -> tuple[Figure, ...]:
    return tuple(
        Figure.of_estimate(
            str(seat),
            f"{name} falls",
            estimate(not bout.state.fighters[seat].standing for bout in bouts),
            corner=int(seat not in rules.side(0)),
        )
        for seat, name in enumerate(rules.names)
    )
