"""Posts in their order: repeats, mended pastes, groups, seals and whole threads."""

from random import Random

import pytest

from fightcard import enter_post, new_table, transcript
from fightcard.core.choices import Choice
from fightcard.core.protocol import Fate
from fightcard.errors import Refusal
from fightcard.rulesets.facility.replies.entering import likely_writer
from fightcard.rulesets.facility.tags import moves_of, tags_of
from fightcard.text.markup import FORMATS
from fightcard.text.transcript import SOURCES, lines
from support.by_post import devices
from support.facility import attack
from support.facts import gists, holding
from support.line_ups import facility as random_facility
from support.odds import brawler
from support.play import played_out, random_choice, table_of
from support.replies import HARRY, NINJA, entered, move_of, refused, stories

CROWD = [brawler("Harry", 9, 3, 8, 6), brawler("Dan", 9, 5, 7, 4), brawler("Daniel", 9, 6, 2, 1)]


def test_last_rounds_tag_is_not_played_again_but_the_same_roll_can_be():
    post = "He kicks. [Stat: energy, 7. Roll: 3]"
    table = entered(post, consequences=False)
    refused(table, NINJA, post, "already moved this round")
    enter_post(table, HARRY, "[Stat: energy, 8. Roll: 6]")
    refused(table, NINJA, post, "last tag again")
    refused(table, NINJA, "[Stat: energy, 7. Roll: 3]", "last tag again")
    assert "same as in" in enter_post(table, NINJA, "He spins. [Stat: energy, 7. Roll: 3]")[0]
    table.undo()
    assert enter_post(table, NINJA, "[Last round: lost 10-14. Stat: energy, 7. Roll: 3]") == []


def test_mending_a_wrong_paste_marks_nobody():
    table = entered("[Stat: energy. Roll: 3]")
    table.undo()
    assert table.fight.events == []
    enter_post(table, NINJA, "[Stat: physical. Roll: 8]")
    assert [line.remark for line in lines(table.fight)] == ["", SOURCES["entered"]]


def test_a_post_may_end_one_round_and_open_the_next():
    post = "[Stat: energy. Roll: 9]\nHe spins.\n[Last round: won 16-14. Stat: physical. Roll: 1]"
    table = table_of("facility")
    enter_post(table, HARRY, "[Stat: energy. Roll: 6]")
    assert holding("Harry", "decide").search(enter_post(table, NINJA, post)[0])
    table.pick(HARRY, Choice("endure"))
    enter_post(table, NINJA, post)
    assert [move.die for move in moves_of(table.fight, NINJA)] == [1, 9]
    assert stories(table) == [(NINJA, "He spins.")]


def test_in_a_group_the_tag_names_its_target_and_shows_its_writer():
    table = table_of("facility", CROWD)
    refused(table, 0, "[Stat: energy, 8. Roll: 6]", "names no target")
    refused(table, 0, "[Stat: energy, 8. Roll: 6. Target: Bob]", "Nobody in this fight")
    refused(table, 0, "[Stat: energy, 8. Roll: 6. Target: Harry]", "not an enemy")
    enter_post(table, 0, "[Stat: energy, 8. Roll: 6. Target: daniel]")
    assert next(moves_of(table.fight, 0)).target == 2
    assert likely_writer(table, [1, 2], "(energy 7 vs Harry, rolled a 2)") == 1
    assert likely_writer(table, [1, 2], "[Daniel. Stat: energy. Roll: 2]") == 2
    assert likely_writer(table, [1, 2], "[Stat: energy. Roll: 2]") is None
    enter_post(table, 1, "(energy 7 vs Harry, rolled a 2)")
    assert next(moves_of(table.fight, 1)).target == 0


def test_a_stat_alone_answers_a_seal():
    harry, _ = devices("facility", picks="secret")
    attack(harry, HARRY, "energy", NINJA)
    refused(harry, NINJA, "[Stat: energy. Roll: 10]", "Only the post’s stat counts")
    enter_post(harry, NINJA, "He kicks. (energy/physical)")
    assert [event.source for event in harry.fight.events if event.kind == "roll"] == ["sealed"] * 2
    assert "Electroninja physical/energy 6" in gists(harry, "physical/energy")


def test_a_die_may_follow_in_a_post_of_its_own():
    table = table_of("facility")
    attack(table, NINJA, "energy", HARRY)
    assert "declared stands" in enter_post(table, NINJA, "(physical, rolled a 4)")[0]
    assert move_of(table) == ("energy", 4)


def test_other_systems_and_seats_are_refused():
    with pytest.raises(Refusal, match="Only Facility"):
        enter_post(new_table("shonen"), 0, "[Stat: energy. Roll: 1]")
    with pytest.raises(Refusal, match=holding(0, 1, -1)):
        enter_post(new_table("facility"), -1, "[Stat: energy. Roll: 1]")


def test_a_whole_thread():
    table = new_table("facility")
    thread = [
        (HARRY, "Harry dances back, shooting fire.\n\n[Stat: energy, 8. Roll: 6]"),
        (
            NINJA,
            "[quote=Harry]Harry dances back.\n[Stat: energy, 8. Roll: 6][/quote]\n"
            "A flying lightning kick!\n[b](energy/phys, 6. Roll: 1d10 = 3)[/b]\n"
            "________________\nNinja for hire. Best roll: 10",
        ),
        (
            NINJA,
            "His knee gives way, so he plays a trick.\n"
            "[Last round: lost 9-14, consequence on physical (5 -> 2). Stat: int, 4. Roll: 10]",
        ),
        (HARRY, "> his knee gives way\n\nHarry falls for it. (energy 8, rolled a 2)"),
        (
            NINJA,
            "<p>Now!</p><p>[Last round: won 14-10, you must roll physical. Stat: energy, 7]</p>"
            "<p>Result: 1d10 (9) + 7 + 1</p><p>Total: 17</p>",
        ),
        (HARRY, "He swings his staff. [Last round: lost 10-14. Stat: physical, 3. Roll: 4]"),
        (HARRY, "Harry takes the damage, and the floor comes up to meet him."),
        (NINJA, "Electroninja pulls the final blow, and walks away.\n\nSent from my phone"),
        (HARRY, "He wakes up on Tuesday."),
    ]
    for seat, post in thread:
        enter_post(table, seat, post)
    assert table.fight.ending.fates == (Fate.OUT, Fate.STANDING)
    assert [seat for seat, _ in stories(table)] == [seat for seat, _ in thread]
    story = transcript(table.fight)
    assert story.index("plays a trick") > story.index("Round 2")
    assert not any(junk in story for junk in ("hire", "[b]", "<p>", "Sent from", "Total:"))


@pytest.mark.parametrize("seed", range(12))
def test_every_tag_that_the_app_writes_is_read_back(seed):
    random = Random(seed)
    edition = random_facility.edition("facility", random) if seed % 2 else None
    fighters = random_facility.line_up("facility", {}, random, edition)
    fight = played_out(new_table("facility", fighters, seed=seed, edition=edition), seed, 36).fight
    escape = random.choice([FORMATS["text"], FORMATS["markdown"], FORMATS["bbcode"]]).escape
    for seat in range(len(fighters)):
        for move, (_, tag) in zip(moves_of(fight, seat), tags_of(fight, seat), strict=True):
            start = next(n for n, moment in enumerate(fight.moments) if moment.round == move.round)
            table = new_table("facility", fighters, edition=edition)
            table.record(*fight.events[:start])
            assert enter_post(table, seat, escape(tag)) == [], tag
            assert next(tags_of(table.fight, seat))[1] == tag


@pytest.mark.parametrize("seed", range(10))
def test_a_fight_can_be_followed_from_its_posts_alone(seed):
    random = Random(seed)
    fighters = random_facility.line_up("facility", {}, random)
    played, followed = (new_table("facility", fighters, seed=seed) for _ in range(2))
    for number in range(25):
        if played.fight.ending:
            break
        offer = random.choice(played.to_pick)
        choice, fight = random_choice(offer.options, random), played.fight
        tag = f"[{fight.rules.describe_decision(fight.now.state, offer.seat, choice)}]"
        played.pick(offer.seat, choice)
        if choice.action == "attack":
            played.roll([offer.seat])
            tag = next(tags_of(fight, offer.seat))[1]
        enter_post(followed, offer.seat, f"For time number {number}, he grits his teeth.\n{tag}")
        assert followed.fight.now.state == fight.now.state
