import pytest

from fightcard.core.choices import Choice
from fightcard.core.models import checked
from fightcard.core.protocol import Fate
from fightcard.errors import Refusal
from fightcard.rulesets.shonen.duel import RoundDecided
from fightcard.rulesets.shonen.sheets import CLASSIC_STYLES, ModelOneSheet
from support import causes
from support.facts import facts, gists, holding
from support.play import table_of


def styles(words):
    tactical, physical, weapon = words.split()
    return Choice.of("styles", tactical=tactical, physical=physical, weapon=weapon)


def play_round(table, noriko, zen, *dice):
    picks = {0: styles(noriko), 1: styles(zen)}
    while picks:
        seat = table.to_pick[0].seat
        table.pick(seat, picks.pop(seat))
    table.enter_dice(dict(enumerate(dice)))


def result_of(table):
    (result,) = facts(table, RoundDecided)
    return result.winner, result.scores


def authors_round(table):
    play_round(table, "cunning quick blade", "cautious evasive magic", "4 1 6 2 1", "2 2 3 5 3 1")


def test_the_authors_example():
    table = table_of("shonen")
    authors_round(table)
    styles = ("Cunning", "Quick", "Blade", "Cautious", "Evasive", "Magic")
    assert gists(table, *styles) == [
        "Noriko Cunning 2 Quick 3 Blade 4",
        "Zen Cautious 3 Evasive 3 Magic 3",
        "Noriko",
        "Zen",
        "Cautious Cunning Noriko -1",
        "Quick Evasive Zen -1",
        "Zen 4 3",
    ]
    assert (table.fight.now.state.wins, table.fight.now.round) == ((0, 1), 2)


@pytest.mark.parametrize("wins_needed", [1, 2, 5])
def test_the_fight_ends_at_the_wins_needed(wins_needed):
    table = table_of("shonen", wins_needed=wins_needed)
    for _ in range(wins_needed):
        assert not table.fight.ending
        authors_round(table)
    assert table.fight.ending.winners == (1,)
    assert table.fight.ending.fates == (Fate.OUT, Fate.STANDING)


def test_one_fighter_can_lose_both_triangles():
    table = table_of("shonen")
    play_round(table, "rash quick blade", "cautious evasive magic", "166666", "111166")
    assert result_of(table) == (1, (1, 2))


@pytest.mark.parametrize(
    ("rulings", "result"),
    [
        ({}, (None, (0, 0))),
        ({"negative_successes": True}, (0, (0, -2))),
        ({"ties": "advantage"}, (0, (0, 0))),
    ],
)
def test_a_round_with_no_successes(rulings, result):
    table = table_of("shonen", **rulings)
    play_round(table, "rash quick blade", "cautious evasive magic", "666666", "666666")
    assert result_of(table) == result
    assert gists(table)[-1].endswith("{} {}".format(*result[1]))


def test_equal_triangles_leave_a_tie_even_under_advantage():
    table = table_of("shonen", ties="advantage")
    play_round(table, "cunning quick blade", "cautious evasive magic", "11666", "116666")
    assert table.fight.now.state.wins == (0, 0)


def test_in_the_open_the_last_winner_declares_first():
    table = table_of("shonen", picks="open")
    assert table.movers == (0,)
    authors_round(table)
    assert table.movers == (1,)
    play_round(table, "cunning quick blade", "cautious evasive magic", "66666", "666666")
    assert table.movers == (0,)


def test_an_empty_pool_rolls_nothing():
    table = table_of("shonen", [{"name": "Nobody"}, {"name": "Blank"}])
    table.pick(0, styles("rash quick blade"))
    table.pick(1, styles("rash quick blade"))
    assert result_of(table) == (None, (0, 0))


@pytest.mark.parametrize(
    ("system_id", "rulings", "never_ends"),
    [
        ("shonen", {}, True),
        ("shonen", {"ties": "advantage"}, False),
        ("shonen", {"negative_successes": True}, False),
        ("shonen-classic", {}, True),
    ],
)
def test_a_fight_that_nobody_can_score_in_is_warned_of(system_id, rulings, never_ends):
    table = table_of(system_id, [{"name": "A"}, {"name": "B"}], **rulings)
    assert bool(table.fight.rules.warnings()) == never_ends
    assert not table_of(system_id).fight.rules.warnings()


@pytest.mark.parametrize(
    ("rating", "message"),
    [
        (-1, holding("Rash", causes.AT_LEAST, 0)),
        (6, holding("Rash", causes.AT_MOST, 5)),
        (9999999, holding("Rash", causes.AT_MOST, 50)),
        ("", holding("Rash", causes.NOT_WHOLE)),
        (2.5, holding("Rash", causes.NOT_WHOLE)),
    ],
)
def test_an_illegal_rating_is_named(rating, message):
    with pytest.raises(Refusal, match=message) as refused:
        table_of("shonen", [{"name": "A", "styles": {"rash": rating}}, {"name": "B"}])
    assert refused.value.field.endswith("styles.rash")


def test_an_unknown_style_is_named():
    with pytest.raises(Refusal, match="no Style called “sneaky”"):
        table_of("shonen", [{"name": "A", "styles": {"sneaky": 1}}, {"name": "B"}])


def test_classic_adds_up_its_dice():
    fighters = [{"name": "Goro", "styles": {"Fists": 3}}, {"name": "Mei", "styles": {"Hax": 2}}]
    table = table_of("shonen-classic", fighters)
    table.pick(0, Choice.of("style", style="Fists"))
    table.pick(1, Choice.of("style", style="Hax"))
    table.enter_dice({0: "1 2 3", 1: "6 5"})
    assert result_of(table) == (1, (6, 11))


def test_classic_styles_list_their_own_dice_only_under_the_switch():
    fighters = [{"name": "A", "styles": {"X": "2D20 + d6"}}, {"name": "B", "styles": {"X": 1}}]
    with pytest.raises(Refusal, match="Any dice"):
        table_of("shonen-classic", fighters)
    table = table_of("shonen-classic", fighters, any_dice=True)
    for seat in (0, 1):
        table.pick(seat, Choice.of("style", style="X"))
    assert table.fight.now.pool(0).dice == (20, 20, 6)


@pytest.mark.parametrize("rating", [-1, 101, 2.5, "", True, None, 9999999])
def test_an_illegal_classic_rating_is_refused(rating):
    with pytest.raises(Refusal, match=holding("X", causes.NOT_WHOLE, 0, 100)):
        checked(ModelOneSheet, {"name": "A", "styles": {"X": rating}})


def test_classic_starts_with_the_original_eight():
    header = table_of("shonen-classic", [{"name": "A"}, {"name": "B"}]).fight.header
    assert header.fighters[0].styles == dict.fromkeys(CLASSIC_STYLES, 0)
