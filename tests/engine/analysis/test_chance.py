from collections import Counter
from itertools import product

import pytest

from fightcard.analysis.chance import percent, share
from fightcard.analysis.pools import chances, mean, weights
from fightcard.core.dice import Pool, Successes, Total
from fightcard.core.work import finish, portion, ready


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1e-90, "<0.1%"),
        (0.001, "0.1%"),
        (0.4645, "46.5%"),
        (0.9989, "99.9%"),
        (0.999999, ">99.9%"),
        (1, "100%"),
    ],
)
def test_percent_keeps_its_ends_for_impossible_and_certain(chance, text):
    assert percent(chance) == text


def test_whole_percents():
    assert [percent(p, 0) for p in (0.004, 0.5, 0.996)] == ["<1%", "50%", ">99%"]


def test_a_share_is_0_or_1_only_when_it_must_be():
    assert (share(0, 5), share(5, 0), share(1, 3)) == (0, 1, 0.25)
    assert 0 < share(1, 100**200) < share(100**200, 1) < 1


@pytest.mark.parametrize("dice", [(), (6,), (6, 6, 6), (20, 4, 2), (1, 3)])
@pytest.mark.parametrize("scoring", [Total(), Total(-3), Successes(1, 4), Successes(5, 6)])
def test_weights_count_every_roll(dice, scoring):
    pool = Pool(0, dice, scoring)
    rolls = product(*(range(1, sides + 1) for sides in dice))
    assert weights(pool) == Counter(map(pool.score, rolls))


def test_a_hundred_dice():
    pool = Pool(0, (6,) * 100, Total())
    assert mean(pool) == 350
    assert sum(chances(pool).values()) == pytest.approx(1)


def test_a_portion_scales_progress_and_keeps_the_result():
    assert list(portion(ready("x"), 0.25, 0.5)) == [0.5]
    assert finish(portion(ready("x"), 0, 1)) == "x"
