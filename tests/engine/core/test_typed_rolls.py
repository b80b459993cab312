from itertools import product

import pytest

from fightcard.core.dice import Pool, Successes, Total
from fightcard.core.typed.typed_rolls import read_roll
from fightcard.errors import Refusal
from support.facts import holding


def sum_of(*dice):
    return Pool(0, dice, Total(2))


@pytest.mark.parametrize(
    ("typed", "pool", "read"),
    [
        ("1 2", sum_of(6, 6), (1, 2)),
        ("46", sum_of(6, 6), (4, 6)),
        ("=12", sum_of(6, 6), 12),
        ("＝ 7", sum_of(6, 6), 7),
        ("=7", sum_of(10), (7,)),
        ("12", Pool(0, (6, 6), Successes(5, 6)), (1, 2)),
        ("=0", Pool(0, (6, 6), Successes(5, 6)), 0),
    ],
)
def test_faces_and_totals(typed, pool, read):
    assert read_roll(typed, pool) == read


@pytest.mark.parametrize(
    ("typed", "pool", "message"),
    [
        ("12", sum_of(6, 6), holding(12, 1, 2)),
        ("10", sum_of(10, 10), "Is 10 the total"),
        ("10 5", sum_of(10, 10, 10), holding(3, "dice", 2)),
        ("=13", sum_of(6, 6), holding(2, 12, 13)),
        ("=1", Pool(0, (6, 6), Successes(1, 0)), holding(0, 0, 1)),
    ],
)
def test_what_is_in_doubt_is_never_guessed(typed, pool, message):
    with pytest.raises(Refusal, match=message):
        read_roll(typed, pool)


@pytest.mark.parametrize("dice", [(6,), (4, 8), (2, 6, 10)])
@pytest.mark.parametrize(
    "scoring",
    [Total(), Total(-1), *(Successes(*ends) for ends in ((1, 0), (1, 4), (5, 6), (3, 3)))],
)
def test_every_total_that_can_be_rolled_has_stand_ins(dice, scoring):
    pool = Pool(0, dice, scoring)
    scores = {pool.score(faces) for faces in product(*(range(1, sides + 1) for sides in dice))}
    assert {total + scoring.start for total in pool.totals} == scores
    for total in pool.totals:
        pool.check(pool.stand_ins(total))
        assert pool.score(pool.stand_ins(total)) == total + scoring.start
