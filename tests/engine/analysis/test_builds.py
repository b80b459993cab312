from itertools import product
from random import Random

import pytest

from fightcard.analysis.analysts import new_analyst
from fightcard.analysis.builds import best_answers, has_builds, search, solve_metagame
from fightcard.analysis.builds.space import space_of
from fightcard.core import registry
from fightcard.core.work import finish
from fightcard.errors import Refusal
from fightcard.fight.header import Header
from support.facts import holding

CHAMPION = {"rash": 1, "cautious": 2, "evasive": 2, "forceful": 2, "magic": 3}
THIN = {"name": "Thin", "stats": {"physical": 3, "intelligence": 2}, "constitution": 1}
WEAPON_TRIANGLE = {"beats": {"blade": ["unarmed"], "unarmed": ["magic"], "rash": ["cautious"]}}


def shonen(styles=CHAMPION, edition=None, **rulings):
    fighters = [{"name": "Challenger"}, {"name": "Champion", "styles": styles}]
    return Header.new("shonen", fighters, rulings, edition)


def solved(header, fields):
    analyst = new_analyst(header.varied([{"name": "A", **fields}, header.fighters[1]]))
    start = analyst.rules.start()
    return finish(analyst.solver(start).outlook(start)).worth


def test_the_best_eight_points_against_a_champion_need_few_fights_solved():
    ranking = finish(best_answers(shonen(), 8))
    assert ranking.best[0].win == pytest.approx(0.9429658952434359, abs=1e-9)
    assert ranking.exhaustive
    assert ranking.solved < 10 < 1_000 < ranking.candidates
    wins = [build.win for build in ranking.best]
    assert wins == sorted(wins, reverse=True)
    for build in ranking.best:
        assert sum(build.fields["styles"].values()) == 8
        assert solved(shonen(), build.fields) == pytest.approx(build.win)


@pytest.mark.parametrize(
    "header",
    [
        shonen({"rash": 1, "quick": 1, "blade": 2}),
        shonen({"rash": 1, "quick": 1, "blade": 2}, picks="open"),
        shonen({"rash": 1}),
    ],
)
def test_it_finds_what_solving_every_sheet_finds(header):
    styles = [*header.edition.tactical, *header.edition.physical, "blade"]
    sheets = (it for it in product(range(4), repeat=len(styles)) if sum(it) == 3 and it[-1])
    wins = [solved(header, {"styles": dict(zip(styles, it, strict=True))}) for it in sheets]
    found = [build.win for build in finish(best_answers(header, 3)).best]
    assert found == pytest.approx(sorted(wins, reverse=True)[:5], abs=1e-8)


@pytest.mark.parametrize(
    "header",
    [
        shonen(),
        shonen(picks="open", wins_needed=3),
        shonen(ties="advantage", negative_successes=True, wins_needed=1),
        shonen(edition=WEAPON_TRIANGLE | {"penalty": 2, "die": 8}),
    ],
)
def test_no_bound_is_below_the_truth_and_the_last_meets_it(header):
    space = space_of(header, 7)
    rival = space.rival(header.fighters[1])
    for points in Random(1).sample(space.every_build(), 8):
        win, ceilings = finish(rival.win(points)), list(rival.ceilings(points))
        assert min(ceilings) == pytest.approx(win, abs=1e-7)


def test_too_many_builds_are_climbed_and_not_called_exhaustive(monkeypatch):
    monkeypatch.setattr(search, "MOST_LISTED", 100)
    ranking = finish(best_answers(shonen(), 8))
    assert not ranking.exhaustive
    assert ranking.best[0].win > 0.9


def test_a_search_that_runs_out_of_effort_says_so(monkeypatch):
    monkeypatch.setattr(search, "MOST_EFFORT", 0)
    ranking = finish(best_answers(shonen(), 8))
    assert (len(ranking.best), ranking.exhaustive) == (1, False)


def test_a_budget_beyond_every_limit_buys_everything():
    ranking = finish(best_answers(shonen(), 2_500))
    assert ranking.exhaustive
    assert [build.label.count(" 5") for build in ranking.best] == [7]


def test_classic_puts_every_point_in_one_style():
    header = Header.new("shonen-classic", registry.system("shonen-classic").example)
    (build,) = finish(best_answers(header, 4)).best
    assert (list(build.fields["styles"].values()), build.win) == ([4], pytest.approx(0.5))


def test_a_small_facility_budget_is_searched_whole_and_a_climb_finds_the_same(monkeypatch):
    header = Header.new("facility", [THIN, THIN])
    sheets = (it for it in product(range(4), repeat=3) if sum(it) < 4)
    stats = header.edition.stats
    best = max(
        solved(header, {"stats": dict(zip(stats, it, strict=True)), "constitution": 4 - sum(it)})
        for it in sheets
    )
    whole = finish(best_answers(header, 4))
    monkeypatch.setattr(search, "MOST_WITHOUT_BOUNDS", 0)
    climbed = finish(best_answers(header, 4))
    assert (whole.exhaustive, climbed.exhaustive) == (True, False)
    assert [whole.best[0].win, climbed.best[0].win] == pytest.approx([best, best])


def test_no_build_beats_the_ruling_mix():
    meta = finish(solve_metagame(shonen(), 3))
    assert meta.exhaustive
    assert meta.worst_case == pytest.approx(0.5)
    assert sum(build.win for build in meta.builds) == pytest.approx(1)
    space = space_of(shonen(), 3)
    for points in Random(1).sample([it for it in space.every_build() if it[-1] in (1, 2)], 10):
        fields = space.fields(points)
        wins = (it.win * solved(shonen(it.fields["styles"]), fields) for it in meta.builds)
        assert sum(wins) <= 0.5 + 1e-8


def test_triangles_make_builds_counter_each_other_and_without_them_one_rules():
    meta = finish(solve_metagame(shonen(), 8))
    assert len(meta.builds) > 1
    assert max(map(max, meta.table)) > 0.6
    plain = finish(solve_metagame(shonen(edition={"beats": {}}), 8))
    assert (len(plain.builds), plain.table, plain.exhaustive) == (1, ((0.5,),), True)


@pytest.mark.parametrize(
    ("header", "budget", "cause"),
    [
        (shonen(), 0, holding(1, "2,500")),
        (shonen(), 10**9, holding(1, "2,500")),
        (Header.new("besm", registry.system("besm").example), 8, "only in: .*Facility"),
        (Header.new("facility", [THIN] * 3), 8, "two fighters"),
    ],
)
def test_what_cannot_be_searched_is_refused(header, budget, cause):
    with pytest.raises(Refusal, match=cause):
        finish(best_answers(header, budget))
    assert has_builds(header.system) is (header.system != "besm")


def test_builds_keep_the_first_fighter_s_powers_and_take_no_shortcut_round_them():
    power = {"name": "Zeal", "when": "start", "roll": 1}
    fighters = [{"name": "A", "powers": [power]}, {"name": "B", "styles": {"rash": 1, "blade": 1}}]
    header = Header.new("shonen", fighters, {"wins_needed": 1})
    ranking = finish(best_answers(header, 1, count=1))
    (best,) = ranking.best
    analyst = new_analyst(header.varied([{"name": "A", **best.fields}, fighters[1]]))
    start = analyst.rules.start()
    assert analyst.rules.sheets[0].powers == header.fighters[0].powers
    assert best.win == pytest.approx(finish(analyst.solver(start).outlook(start)).worth)
    assert ranking.solved == ranking.candidates == 11
