"""What a post says of the last round: its decisions, and whether it agrees with the fight."""

import pytest

from fightcard import enter_post
from fightcard.core.protocol import Fate
from support.facility import play_round
from support.play import table_of
from support.replies import HARRY, NINJA, move_of, refused, stories


def after_round_one(harry, ninja, **rulings):
    table = table_of("facility", **rulings)
    play_round(table, (harry[0], NINJA, harry[1]), (ninja[0], HARRY, ninja[1]))
    return table


def ninja_lost_by_four(**rulings):
    return after_round_one(("energy", 6), ("energy", 3), **rulings)


@pytest.mark.parametrize(
    ("words", "energy", "constitution"),
    [
        ("[Last round: lost 10-14, Electroninja -4 Con (2 left).", 7, 2),
        ("[Last round: lost 10-14.", 7, 2),
        ("[Last round: took the damage, no consequence.", 7, 2),
        ("(lost 10-14, 2 con left.", 7, 2),
        ("He takes the damage and snarls.\n[", 7, 2),
        ("[Last round: lost 10-14, Electroninja took a consequence (energy 7 to 3).", 3, 6),
        ("[Last round: lost with physical. Halved my energy instead of -4 Con.", 3, 6),
        ("Last round: lost, energy halved\n[", 3, 6),
    ],
)
def test_a_decision_is_read_from_the_last_round(words, energy, constitution):
    table = ninja_lost_by_four()
    enter_post(table, NINJA, f"{words} Stat: physical, 5. Roll: 2{']' if '[' in words else ')'}")
    fighter = table.fight.now.state.fighters[NINJA]
    assert (fighter.stats[1], fighter.constitution) == (energy, constitution)
    assert move_of(table) == ("physical", 2)


def test_a_halved_rating_shows_a_consequence():
    table = ninja_lost_by_four()
    enter_post(table, NINJA, "[Stat: energy, 3. Roll: 2]")
    assert table.fight.now.state.fighters[NINJA].took_consequence


@pytest.mark.parametrize("words", ["", "Last round: lost 10-14, took a consequence."])
def test_a_decision_that_is_not_given_is_asked_for(words):
    post = f"[{words} Stat: physical, 5. Roll: 2]"
    refused(ninja_lost_by_four(), NINJA, post, "take the 4 damage, or a consequence")


@pytest.mark.parametrize(
    ("post", "fate"),
    [
        ("At the last instant he pulls the blow, and Harry slumps against the wall.", Fate.OUT),
        ("[Last round: won 17-9, not killing him]", Fate.OUT),
        (
            "He has waited years for this, and the lightning is white.\n[He does not hold back]",
            Fate.DEAD,
        ),
        ("Kill.", Fate.DEAD),
    ],
)
def test_a_post_may_hold_only_a_decision(post, fate):
    table = after_round_one(("energy", 1), ("energy", 10), consequences=False)
    refused(table, NINJA, "He is dead tired, and could kill for a drink of water.", "pull the blow")
    enter_post(table, NINJA, post)
    assert table.fight.ending.fates[HARRY] is fate


@pytest.mark.parametrize(
    ("post", "story"),
    [
        ("Fine. [b][takes the damage][/b]\n\nHe sways. [Rain]", ["Fine.\n\nHe sways. [Rain]"]),
        ("[Consequence on energy]", []),
        ("He takes the damage.", ["He takes the damage."]),
    ],
)
def test_a_decision_in_brackets_is_no_part_of_the_story(post, story):
    table = ninja_lost_by_four()
    enter_post(table, NINJA, post)
    assert ([text for _, text in stories(table)], table.fight.now.round) == (story, 2)


def test_an_outwitter_names_the_forced_stat_or_escapes():
    def outwitted():
        return after_round_one(("energy", 1), ("intelligence", 10))

    table = outwitted()
    refused(table, NINJA, "[Last round: won 14-9. Stat: energy. Roll: 4 +1]", "name the stat")
    enter_post(
        table, NINJA, "[Last round: won with int, Harry must roll phys. Stat: energy. Roll: 4+1]"
    )
    assert table.fight.now.state.fighters[HARRY].forced == "physical"
    refused(table, HARRY, "[Stat: energy, 8. Roll: 4]", "must roll physical alone")
    table = outwitted()
    enter_post(table, NINJA, "Smoke fills the room, and when it clears he is gone. [Escapes]")
    assert table.fight.ending.fates[NINJA] is Fate.ESCAPED


def test_the_winner_may_post_first_if_the_tag_says_what_the_loser_did():
    table = ninja_lost_by_four()
    refused(
        table, HARRY, "[Last round: won 14-10. Stat: energy. Roll: 1]", "Electroninja must first"
    )
    enter_post(table, HARRY, "[Last round: won 14-10, Electroninja -4 Con. Stat: energy. Roll: 1]")
    assert table.fight.now.state.fighters[NINJA].constitution == 2


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("won 14-10", "won"),
        ("lost 11-14", "11-14"),
        ("lost 10-14, -3 Con", "-3 con"),
        ("lost 10-14 (5 left)", "5 left"),
        ("lost, took a consequence", "consequence"),
    ],
)
def test_a_last_round_that_contradicts_the_fight_is_played_only_by_force(words, claim):
    table = ninja_lost_by_four(consequences=False)
    post = f"[Last round: {words}. Stat: energy, 7. Roll: 5]"
    refused(table, NINJA, post, f"“{claim}”, but here it was: lost 10-14, Electroninja -4 Con")
    assert claim in enter_post(table, NINJA, post, force=True)[0]
    assert move_of(table) == ("energy", 5)
