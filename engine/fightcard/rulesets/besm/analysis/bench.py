"""Diceless BESM in the lab. Nothing is left to chance, so it shows margins instead of rates."""

from collections.abc import Collection, Iterator
from itertools import groupby
from math import nan

from fightcard.analysis.lab.bench import Bench, SheetData, Stat
from fightcard.analysis.lab.findings import Chart, Figure, Finding, Kind, signed
from fightcard.analysis.lab.gains import Variant
from fightcard.analysis.lab.subject import Subject
from fightcard.core.choices import Choice
from fightcard.core.facts import isolated, listed
from fightcard.core.protocol import Done, Seat
from fightcard.core.work import Work, ready
from fightcard.fight.fight import Fight
from fightcard.rulesets.besm.analysis.analyst import BesmAnalyst
from fightcard.rulesets.besm.analysis.playing import Opening, paired_off, played_out, spending
from fightcard.rulesets.besm.analysis.trials import BesmTrials
from fightcard.rulesets.besm.break_evens import Assumption, break_evens, lead
from fightcard.rulesets.besm.play.facts import Compared
from fightcard.rulesets.besm.play.lengths import length_of
from fightcard.rulesets.besm.play.state import State
from fightcard.rulesets.besm.rules import Besm
from fightcard.rulesets.besm.sheet import Stats
from fightcard.text.transcript import fates_text, verdict

_Side = tuple[str, Collection[Seat]]
_MARGIN = "margin"
_EXACT = "Exact, as there are no dice. Everyone uses their best weapon and facing."
_DECIDED = "wins", "loses"
_UNDECIDED = "leads", "trails"
_MIGHT_HAVE = "would have led", "would have trailed"
_PLAIN_STATS = (
    Stat("Extra Attacks", ("extra_attacks",)),
    Stat("Extra Defences", ("extra_defences",)),
    Stat("Re-rolls", ("rerolls",)),
    Stat("Combat Mastery", ("combat_mastery",)),
    Stat("Melee Combat", ("melee_combat",)),
    Stat("Ranged Combat", ("ranged_combat",)),
)


class BesmBench(Bench[Besm, State]):
    trials = BesmTrials()
    telling_switch = "long_margin"

    def stats(self, rules: Besm, seat: Seat) -> list[Stat]:
        """The stats to study. Each reaches as far as the edition's rate, which buys a point."""
        sheet, edition = rules.sheets[seat], rules.edition
        damage = edition.damage_per_point
        stats = [Stat(key.title(), ("stats", key), 3) for key in Stats.model_fields if sheet.stats]
        for place, weapon in enumerate(sheet.weapons):
            stats.append(
                Stat(f"{isolated(weapon.name)} level", ("weapons", place, "level"), damage)
            )
        return [
            *stats,
            Stat("Combat Value", ("combat_value",)),
            Stat("Health", ("health",), edition.health_per_point),
            Stat("Energy", ("energy",), edition.energy_per_point),
            Stat("Damage Multiplier", ("damage_multiplier",), damage),
            Stat("Armour", ("armour",), damage),
            *_PLAIN_STATS,
        ]

    def add(self, sheet: SheetData, stat: Stat, points: int) -> None:
        before = Stats(**sheet["stats"]).derived if stat.path[0] == "stats" else {}
        super().add(sheet, stat, points)
        for key, old in before.items():
            sheet[key] += Stats.model_construct(**sheet["stats"]).derived[key] - old

    def pick_names(self, rules: Besm, choice: Choice) -> list[str]:
        if choice.action not in ("commit", "burn"):
            return {"accept": ["Accepting the result"], "flee": ["Fleeing"]}.get(choice.action, [])
        spent = {"Burning Energy": choice["energy"], "Applying re-rolls": choice["rerolls"]}
        return [name for name, amount in spent.items() if amount] or ["Spending nothing"]

    def outcome(self, subject: Subject) -> Work[Finding]:
        rules: Besm = subject.rules
        if rules.sides.is_brawl:
            return (yield from _brawl(subject))
        defender, *attackers = rules.start().clashes[0].seats
        name, played = rules.names[defender], _as_played(subject)
        others = rules.names[attackers[0]] if len(attackers) == 1 else "the other side"
        margins: tuple[Figure, ...] = ()
        for key, label, opening in _openings(subject, (name, [defender]), (others, attackers)):
            margin = lead(rules, _opened(rules, opening), defender)
            margins += (_margin(rules, key, label, margin, defender),)
            yield len(margins) / 6
        caption = "How far ahead or behind" + (", in the worst pairing." if attackers[1:] else ".")
        charts = [Chart("margins", Kind.CHANGES, f"{name}’s margin", margins, _EXACT, caption)]
        if attackers[1:]:
            each = tuple(
                _margin(
                    rules,
                    str(seat),
                    f"Against {rules.names[seat]}",
                    lead(rules, played, defender, seat),
                    defender,
                )
                for seat in attackers
            )
            charts.append(Chart("pairings", Kind.CHANGES, "Each pairing", each, _manner(subject)))
        charts += _break_evens(rules, defender)
        return Finding(
            _verdict(rules, played), f"{margins[0].label}: {margins[0].note}.", tuple(charts)
        )

    def gains(self, base: Subject, variant: Variant, seat: Seat) -> Work[list[Chart]]:
        before, after = (lead(it.rules, _as_played(it), seat) for it in (base, variant.subject))
        figure = Figure(
            variant.key, variant.label, after - before, signed(after - before, 0), _MARGIN
        )
        caption = (
            "The change in the margin, in the worst pairing. Terms round down, so where one point "
            "of a stat does nothing, the least raise that counts is shown."
        )
        return ready([Chart("margin", Kind.CHANGES, "Margin", (figure,), _manner(base), caption)])

    def review(self, fight: Fight[Besm, State]) -> Work[Finding]:
        rules, done = fight.rules, fight.ending
        seat = done.winners[0] if done and done.winners else 0
        name, best = rules.names[seat], lead(rules, _spent(rules, (0, 1)), seat)
        facts = (fact for moment in fight.moments for fact in moment.facts)
        compared = (fact.pairing for fact in facts if isinstance(fact, Compared))
        # An exchange in which both accept only settles the one before.
        pairings = [
            [*same][-1] for _, same in groupby(compared, lambda it: (it.attack, it.defence))
        ]
        figures = [_margin(rules, "all-out", "Had both gone all out", best, seat, _MIGHT_HAVE)]
        for number, pairing in enumerate(pairings, 1):
            verbs = _DECIDED if pairing.final else _UNDECIDED
            figures.append(
                _margin(rules, str(number), f"Exchange {number}", pairing.lead(seat), seat, verbs)
            )
        summary = f"All out from the start, {name}’s margin would have been {signed(best, 0)}."
        if pairings:
            last = signed(pairings[-1].lead(seat), 0)
            summary += f" It {'ended' if pairings[-1].final else 'was broken off'} at {last}."
        if done and not (pairings and pairings[-1].final):
            summary = f"{summary} {fates_text(done, rules.names)}".rstrip()
        chart = Chart("margins", Kind.CHANGES, f"{name}’s margin", tuple(figures), _EXACT)
        return ready(Finding("No dice, only choices", summary, (chart,)))


def _all_out_by(rules: Besm, spenders: Collection[Seat]) -> Opening:
    return lambda state, seat: spending(rules, state, seat, seat in spenders)


def _opened(rules: Besm, opening: Opening) -> State:
    """The state after the first picks, before their totals are compared."""
    state = start = paired_off(rules)
    picks = {seat: opening(start, seat) for seat in start.fighting}
    for seat, pick in picks.items():
        state = rules.after_pick(state, seat, pick)
    return rules.after_calls(state, picks)[0]


def _spent(rules: Besm, spenders: Collection[Seat]) -> State:
    """The state after an opening in which these go all out and the rest spend nothing."""
    return _opened(rules, _all_out_by(rules, spenders))


def _planned(subject: Subject) -> Opening:
    assert isinstance(subject.analyst, BesmAnalyst)
    return subject.analyst.opening


def _as_played(subject: Subject) -> State:
    return _opened(subject.rules, _planned(subject))


def _openings(subject: Subject, ours: _Side, theirs: _Side) -> list[tuple[str, str, Opening]]:
    """The ways of spending that are worth comparing, each with its key and label."""
    rules, (us, our_seats), (them, their_seats) = subject.rules, ours, theirs
    return [
        *([("planned", "As planned", _planned(subject))] if subject.analyst.plans else []),
        ("all", "Everyone goes all out", _all_out_by(rules, [*our_seats, *their_seats])),
        ("none", "Nobody spends anything", _all_out_by(rules, ())),
        ("ours", f"Only {us} goes all out", _all_out_by(rules, our_seats)),
        ("theirs", f"Only {them} goes all out", _all_out_by(rules, their_seats)),
    ]


def _brawl(subject: Subject) -> Work[Finding]:
    """Who is left standing, for each way of spending."""
    rules: Besm = subject.rules
    ours, theirs = sorted(rules.sides.seats)
    us, them = (f"{rules.names[side[0]]}’s side" for side in (ours, theirs))
    cases = _openings(subject, (us, ours), (them, theirs))
    figures: list[Figure] = []
    for key, label, opening in cases:
        for state, _ in played_out(rules, opening):
            done = rules.ask(state)
            yield len(figures) / len(cases)
        assert isinstance(done, Done)
        left = sum(1 if seat in ours else -1 for seat in state.standing)
        note = verdict(done, rules.names)
        figures.append(
            Figure(key, label, left, signed(left, 0), "fighters", None, note, int(left < 0))
        )
    manner = f"{_EXACT} The fighters are spread evenly, and whoever goes all out does so at once."
    caption = f"How many more of {us} than of {them} are left standing."
    chart = Chart("standing", Kind.CHANGES, "Left standing", tuple(figures), manner, caption)
    return Finding(figures[0].note, f"{figures[0].label}: {figures[0].note}.", (chart,))


def _manner(subject: Subject) -> str:
    planless = "Those without a plan go" if subject.analyst.plans else "Everyone goes"
    return f"Exact, as there are no dice. {planless} all out."


def _margin(
    rules: Besm, key: str, label: str, margin: int, seat: Seat, verbs: tuple[str, str] = _DECIDED
) -> Figure:
    length = length_of(abs(margin), rules.rulings.dramatic).name
    result = f"{rules.names[seat]} {verbs[margin < 0]} ({length})"
    is_first_side = rules.sides.of(seat) == rules.sides.of(0)
    corner = int(is_first_side != (margin > 0))
    return Figure(
        key, label, margin, signed(margin, 0), _MARGIN, None, result if margin else length, corner
    )


def _verdict(rules: Besm, state: State) -> str:
    defender, *attackers = state.clashes[0].seats
    margin = lead(rules, state, defender)
    if not margin:
        return "A stalemate"
    winners = [rules.names[s] for s in ((defender,) if margin > 0 else attackers)]
    return f"{listed(winners) if len(winners) < 3 else 'The attackers'} by {abs(margin)}"


def _break_evens(rules: Besm, defender: Seat) -> Iterator[Chart]:
    start = rules.start()
    for seat in range(2) if len(rules.names) == 2 else (defender,):
        rerolls = start.fighters[seat].rerolls
        evens = break_evens(rules, start, seat, Assumption.ALL_OUT, rerolls)
        aims = (
            ("tie", "To tie", evens.tie),
            ("win", "To win", evens.win),
            ("quick", "To end it quickly", evens.quick),
        )
        figures = tuple(
            Figure(key, aim, nan, "Cannot", "Energy")
            if need is None
            else Figure(key, aim, need, str(need), "Energy")
            for key, aim, need in aims
        )
        caption = "With every re-roll applied, if the other side goes all out."
        yield Chart(
            f"energy-{seat}",
            Kind.NUMBERS,
            f"Energy that {rules.names[seat]} needs",
            figures,
            _EXACT,
            caption,
        )
