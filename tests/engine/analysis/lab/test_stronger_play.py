"""Whether the outcome changes with the bot."""

from fightcard.analysis.lab.studies.playtest import playtest
from fightcard.analysis.lab.studies.stronger_play import stronger_play
from fightcard.analysis.lab.subject import Subject
from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.work import finish
from fightcard.fight.header import Header
from support.facts import gist
from support.lab import chart, subject_of
from support.odds import brawler

BARD, *_, BANDIT, _ = registry.system("combo").example


def brawl(constitution, fights, **rulings):
    fighters = [
        brawler(name, constitution, 5, side=side) for name, side in zip("ABC", "XXY", strict=True)
    ]
    return subject_of("facility", fighters, fights=fights, **rulings)


def test_a_group_is_checked_by_searching_and_shown_as_it_goes():
    subject, seen = brawl(1, 10, mode="single_roll"), []
    subject.show = seen.append
    found = finish(stronger_play(subject))
    assert [gist(it.headline) for it in seen] == ["5 10", "10 10"]
    assert "not clearly" in found.headline
    assert gist(found.summary, "A", "C").startswith("A ")
    low, high = found.charts[0].figures[1].interval
    assert f"{low:.0f}% {high:.0f}%" in gist(found.summary)


def test_a_blunder_of_the_sensible_bot_is_found_out(monkeypatch):
    hero = BARD.model_copy(update={"health": 1, "weapon": "d4+20"})
    foe = BANDIT.model_copy(update={"health": 1})
    subject = Subject(Header.new("combo", [hero, foe]), fights=10)
    maneuver = subject.analyst.bot.maneuver

    def idle_hero(state, seat):
        return maneuver(state, seat) if seat else Choice("pass")

    monkeypatch.setattr(subject.analyst.bot, "maneuver", idle_hero)
    found = finish(stronger_play(subject))
    assert "odds change" in found.headline
    assert chart(found, "health").figures[0].interval[0] > 0


def test_a_fight_too_long_to_search_says_so():
    found = finish(stronger_play(brawl(200, 2)))
    assert (found.charts, "too long" in found.summary) == ((), True)


def test_the_report_searches_only_when_asked():
    subject = brawl(1, 2, mode="single_roll")
    usual, searched = (finish(playtest(subject, may_search=it)).parts[-1] for it in (False, True))
    assert usual.charts == ()
    assert [(it.key, bool(it.fights)) for it in searched.charts[0].figures] == [
        ("sensible", True),
        ("stronger", True),
    ]
