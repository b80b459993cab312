import pytest

from fightcard.core.typed.notation import parse_dice
from fightcard.core.typed.typed_rolls import parse_faces
from fightcard.errors import Refusal
from support import causes
from support.facts import holding


@pytest.mark.parametrize(
    "typed", ["4 1 6", "4,1,6", "416", "{4, 1, 6)", "4.1.6", "41 6", "４１６", "4-1-6"]
)
def test_faces_however_they_are_typed(typed):
    assert parse_faces(typed, (6, 6, 6)) == (4, 1, 6)


@pytest.mark.parametrize(
    ("typed", "dice", "faces"),
    [
        ("0", (10,), (10,)),
        ("10", (10,), (10,)),
        ("103", (10, 10), (10, 3)),
        ("10", (10, 10), (10,)),
        ("10 5", (10, 10, 10), (10, 5)),
        ("1 0", (10, 10), (1, 10)),
        ("12 3", (20, 6), (12, 3)),
    ],
)
def test_larger_dice(typed, dice, faces):
    assert parse_faces(typed, dice) == faces


@pytest.mark.parametrize(("typed", "named"), [("4 x 6", "“x”"), ("-4 1 6", "“-4”")])
def test_what_is_not_a_face_is_named(typed, named):
    with pytest.raises(Refusal, match=named):
        parse_faces(typed, (6, 6, 6))


@pytest.mark.parametrize(
    ("typed", "tidy", "mean"),
    [("d6", "d6", 3.5), ("2D20 + 1d6", "2d20+d6", 24.5), ("3", "3", 3), ("d8 − 1", "d8-1", 3.5)],
)
def test_expressions(typed, tidy, mean):
    assert (str(parse_dice(typed)), parse_dice(typed).mean) == (tidy, mean)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", causes.NOT_DICE),
        ("2d", causes.NOT_DICE),
        ("2.5", causes.NOT_DICE),
        ("d6-d4", causes.NOT_DICE),
        ("d1", holding(2, "1,000", "sides")),
        ("9999999d6", holding(causes.AT_MOST, 100, "dice")),
        ("9999999", holding(causes.AT_MOST, "1,000")),
        ("d4-2", "below 0"),
    ],
)
def test_a_bad_expression_is_named(typed, message):
    with pytest.raises(Refusal, match=message):
        parse_dice(typed)


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("2W6", "2d6"),
        ("w20 + 1", "d20+1"),
        ("d%", "d100"),
        ("1d8 slashing", "d8"),
        ("1d8+2 (magical slashing)", "d8+2"),
        ("1d8 slashing + 1d6 fire", "d8+d6"),
        ("3 damage", "3"),
    ],
)
def test_expressions_as_other_games_write_them(typed, tidy):
    assert str(parse_dice(typed)) == tidy


@pytest.mark.parametrize(
    "typed", ["4d6 drop lowest", "d20 with advantage", "d6 twice", "2d20 kh", "d6 x 2", "sword"]
)
def test_words_that_would_change_the_roll_are_not_ignored(typed):
    with pytest.raises(Refusal, match=causes.NOT_DICE):
        parse_dice(typed)
