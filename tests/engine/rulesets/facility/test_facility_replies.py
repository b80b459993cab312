"""Posts as writers without the app type them. Electroninja has physical 5, energy 7, int 4."""

from random import Random

import pytest

from fightcard import enter_post, new_table, transcript
from fightcard.core.choices import Choice
from fightcard.core.protocol import Fate
from fightcard.errors import Refusal
from fightcard.rulesets.facility.replies.entering import likely_writer, play, read_post
from fightcard.rulesets.facility.tags import moves_of, tags_of
from fightcard.text.markup import FORMATS
from fightcard.text.transcript import lines
from support.by_post import devices
from support.facility import attack, play_round
from support.line_ups import facility as random_facility
from support.odds import brawler
from support.play import played_out, random_choice, table_of, told

HARRY, NINJA = 0, 1
CROWD = [brawler("Harry", 9, 3, 8, 6), brawler("Dan", 9, 5, 7, 4), brawler("Daniel", 9, 6, 2, 1)]


def move_of(table, seat=NINJA):
    move = next(moves_of(table.fight, seat))
    return "/".join(move.stats), move.die


def entered(post, **rulings):
    table = table_of("facility", **rulings)
    enter_post(table, NINJA, post)
    return table


def stories(table):
    return [(event.seat, event.text) for event in table.fight.events if event.kind == "narrate"]


def refused(table, seat, post, message):
    before = list(table.fight.events)
    with pytest.raises(Refusal, match=message) as refusal:
        enter_post(table, seat, post)
    assert (refusal.value.field, table.fight.events) == ("tag", before)


def after_round_one(harry, ninja, **rulings):
    table = table_of("facility", **rulings)
    play_round(table, (harry[0], NINJA, harry[1]), (ninja[0], HARRY, ninja[1]))
    return table


def ninja_lost_by_four(**rulings):
    return after_round_one(("energy", 6), ("energy", 3), **rulings)


@pytest.mark.parametrize(
    "roll",
    [
        "Roll: {die}",
        "Roll: 1d10 = {die}",
        "Roll: d10: {die}",
        "Roll (1d10): {die}",
        "Roll: {die} (1d10)",
        "Roll: {die}/10",
        "Roll (1-10): {die}",
        "Roll - {die}",
        "Roll: 1d10 → {die}",
        "Roll: 1d10 -> {die}",
        "Roll: 1W10 = {die}",
        "Roll: 1d10+7 = {total}",
        "Roll: 7 + 1d10 = {total}",
        "Roll: 1d10 + energy = {total}",
        "Roll: {die} + 7 = {total}",
        "Roll: 7 + {die} = {total}",
        "Roll: {die} (d10) + 7 (energy) = {total}",
        "Roll: {die}. Total: {total}",
        "Roll: {die}, for a total of {total}",
        "Roll: 1d10 + 7 ⇒ ({die}) + 7 = {total}",
        "Roll: 1d10+7: [{die}]+7 = {total}",
        "Roll: [u]1d10+7[/u] [b]{total}[/b] [1d10={die}]",
        "Roll: [url=https://dice.example/roll/123456]1d10={die}[/url]",
        "Roll: [{die}](https://dice.example/roll/5)",
        "Roll: [roll0]1d10[/roll0] ({die})[{die}]",
        "Roll: ~~4~~ {die}",
        "Roll: ||{die}||",
        "rolled a {die} on a d10",
        "rolled {total} using 1d10+7",
        "Dice: {die}",
        "Roll: {die}. Con: 6/6",
        "Roll: {die} (one more time!)",
        "d10={die}",
    ],
)
@pytest.mark.parametrize("die", [1, 2, 7, 9, 10])
def test_the_die_is_read_however_it_is_printed(roll, die):
    tag = f"[Stat: energy, 7. {roll.format(die=die, total=die + 7)}]"
    assert move_of(entered(tag)) == ("energy", die)


@pytest.mark.parametrize(
    "line",
    [
        "<@80351110224678912> :game_die:\n**Result**: 1d10 ({die}) + 7\n**Total**: {total}",
        "@Ninja99 🎲\nResult: 1d10 ({die})\nTotal: {die}",
        "🎲 Ninja Request: `[1d10 + 7]` Roll: `[{die}]` Result: `{total}`",
        "` {total} ` ⟵ [{die}] 1d10 + 7",
        "18:44, Today: Electroninja rolled {die} using 1d10.",
        "Rolling 1d10:\n({die}): Total = {die}",
        "Energy attack: 1d10+7: [{die}]+7 = {total}",
        "I rolled a {die}.",
        "Electroninja rolled 1 10-sided dice: {die}",
        "rolling 1d10\n({die})\n= {die}",
        "Roll:\n{die}",
    ],
)
@pytest.mark.parametrize("die", [1, 3, 10])
def test_a_rollers_own_lines_complete_a_tag(line, die):
    table = entered(f"He kicks.\n\n[Stat: energy, 7]\n{line.format(die=die, total=die + 7)}")
    assert move_of(table) == ("energy", die)
    assert stories(table) == [(NINJA, "He kicks.")]


@pytest.mark.parametrize(
    "tag",
    [
        "[Stat: physical/energy, 6. Roll: 10]",
        "[STAT:ENERGY/PHYSICAL,6.ROLL:10]",
        "(  stat :  Energy / Physical ,  6 .\n roll : 0 )",
        "[Stats: physical and energy (6); Rolled: 10]",
        "[stat energy+physical 6 roll 10]",
        "**Stat:** phys/energy, 6. **Roll:** 10",
        "［Ｓｔａｔ：　energy/physical，６．　Ｒｏｌｌ：\N{NO-BREAK SPACE}１０］",
        "[b][Stat:[/b] [color=#ff0000]energy/physical[/color], 6. [b]Roll:[/b] [i]10[/i]]",
        "[size=85][b][Stat: energy/physical, 6. Roll: 10][/b][/size]",
        "[spoiler=Tag]\n[Stat: energy/physical, 6. Roll: 10]\n[/spoiler]",
        "<p><small>&#91;<b>Stat:</b>&nbsp;energy/physical, 6. <b>Roll:</b> 10&#93;</small></p>",
        "\\[Stat: *energy/physical*, 6. Roll: __10__\\]",
        "`[Stat: energy/physical, 6. Roll: 10]`",
        "Stat: energy/physical, 6\nRoll: 10",
        "[Stat=energy/physical] [Roll=10]",
        "[Roll: 10. Stat: energy/physical]",
        "[Stat: E/P. Roll: ten]",
        "[Stat: physical 5/energy 7 = 6. Roll: 10]",
        "(energy/phys, 6. rolled a 10)",
        "((OOC: using energy and physical, rolled a nat 10))",
        "(energy/physical 6 + 10 = 16)",
        "(energy/physical 6 + 1d10 = 16)",
        "{energy/physical, 6, 10}",
        "(rolled a 10 with energy/physical)",
        "energy/physical 6, rolled 10",
        "I’m using energy and physical (6) and I rolled a 10",
        "OOC: [Stat: enrgy/phisical, 6. Roll: 10]",
        "---\n[Electroninja. Stat: energy/physical, 6. Roll: 10]",
    ],
)
def test_a_tag_is_read_however_it_is_typed_and_leaves_only_the_story(tag):
    story = "His stats are no match for *this*. He rolls 3 feet (with all his energy)."
    table = entered(f"{story}\n\n{tag}")
    assert move_of(table) == ("physical/energy", 10)
    assert table.fight.events[-1].source == "entered"
    assert stories(table) == [(NINJA, story)]


@pytest.mark.parametrize(
    ("post", "story"),
    [
        ("He kicks! Stat: energy, 7. Roll: 9. He lands 3 blows.", "He kicks! He lands 3 blows."),
        ("*He kicks.*[Stat: energy. Roll: 9]", "*He kicks.*"),
        ("A kick (energy) lands.\n[Stat: energy. Roll: 9]", "A kick (energy) lands."),
        (
            "<p>One &amp; <i>two</i>.</p><p>Three.<br>[Stat: energy. Roll: 9]</p>",
            "One & <i>two</i>.\n\nThree.",
        ),
        (
            "[quote=Harry]Fire! [Stat: energy, 8. Roll: 6][/quote]Ow.\n[Stat: energy. Roll: 9]",
            "Ow.",
        ),
        ("> Fire!\n> [Stat: energy, 8. Roll: 6]\n\nOw. (energy, 7. rolled a 9)", "Ow."),
        ("Ow.\n[Stat: energy. Roll: 9]\n-- \nStats: physical 5, energy 7. Best roll: 10", "Ow."),
    ],
)
def test_the_story_is_kept_without_quotes_signature_or_tag(post, story):
    table = entered(post)
    assert (move_of(table), stories(table)) == (("energy", 9), [(NINJA, story)])


@pytest.mark.parametrize(
    "story",
    [
        "He rolled 2, then 3 times more.",
        "He grabs a d20 from the shelf and hurls it at the wizard.",
        "He checks his stats: all good. The outcome: pain.",
    ],
)
def test_a_story_may_speak_of_dice(story):
    for post in (f"{story}\n(energy 7, rolled 9)", f"[Stat: energy, 7. Roll: 9]\n{story}"):
        table = entered(post)
        assert (move_of(table), stories(table)) == (("energy", 9), [(NINJA, story)])


def test_a_long_story_is_kept_whole():
    story = "\n\n".join(f"Paragraph {n}: " + "he kicks " * 60 + "again." for n in range(20))
    table = entered(f"{story}\n[Stat: energy. Roll: 9]")
    assert "\n\n".join(text for _, text in stories(table)) == story


def test_a_quote_without_marks_is_known_by_its_tag():
    table = table_of("facility")
    play_round(table, ("energy", NINJA, 6), ("energy", HARRY, None))
    table.undo()
    enter_post(table, NINJA, "Fire!\n[Stat: energy, 8. Roll: 6]\nOw.\n[Stat: energy, 7. Roll: 9]")
    assert (move_of(table), stories(table)) == (("energy", 9), [(NINJA, "Ow.")])


@pytest.mark.parametrize(
    ("post", "message"),
    [
        ("He kicks.", "no tag"),
        ("", "no tag"),
        ("> [Stat: energy, 7. Roll: 6]", "no tag"),
        ("[Stat: luck, 3. Roll: 6]", "no stat called “luck”"),
        ("[Roll: 6]", "names no stat"),
        ("[Stat: energy, 9. Roll: 6]", "says 9, but Electroninja’s energy is 7"),
        ("[Stat: energy, 7. Roll: 13]", "if 13 is the total, the die was 6"),
        ("[Stat: energy, 7. Total: 9]", "9 may be the die, or the total"),
        ("[Stat: energy, 7. Roll: 1d10+7 (9)]", "9 may be the die, or the total"),
        ("[Stat: energy, 7. Roll: -3]", "cannot show -3"),
        ("[Stat: energy, 7. Roll: 3 +1]", "bonus is 0"),
        ("[Stat: energy, 7. Roll: 7 +1]", "7 with a bonus, or 1 after the stat"),
        ("[Stat: energy, 7. Roll: 1d10+5 = 9]", "adds 5"),
        ("[Stat: energy, 7. Roll: 1d10]", "does not show what the die rolled"),
        ("[Stat: energy, 7. Roll: [roll]1d10[/roll]]", "does not show what the die rolled"),
        ("[Stat: energy, 7. Roll: 1d20 = 9]", "not one d10"),
        ("[Stat: energy, 7. Roll: 2d10 = 9]", "not one d10"),
        ("[Stat: energy, 7. Roll: 2 or 9]", "more than one roll"),
        ("[Stat: energy, 7. Roll: 4, 9]", "not clear which number"),
        ("[Stat: energy, 7. Roll: 9 + 7 = 17]", "not clear which number"),
        ("[Stat: energy, 7. Roll: 4]\nResult: 1d10 (9)", "not clear which number"),
        ("[Stat: energy/physical/intelligence. Roll: 3]", "one stat, or two"),
        ("[Stat: energy, 7. Roll: 6] [Stat: energy, 7. Roll: 2]", "has 2 tags"),
        ("[Last round: won 13-12. Stat: energy, 7. Roll: 6]", "no round has been played"),
        ("stat " * 30_000, "Paste only its tag"),
        ("[Stat: energy. Roll: 1]" * 4_000, "too many tags"),
        ("[Stat: energy. Roll: " + "9" * 90_000, "cannot show"),
        ("([" * 45_000, "no tag"),
    ],
    ids=lambda text: text[:40],
)
def test_what_is_in_doubt_is_named_and_changes_nothing(post, message):
    refused(table_of("facility"), NINJA, post, message)


def test_whoever_pastes_may_answer_for_the_post():
    table, post = table_of("facility"), "He kicks. [Stat: lightning. Roll: 13]"
    assert [part.key for part in read_post(table, NINJA, post).parts if not part.value] == [
        "stat0",
        "die0",
    ]
    play(table, read_post(table, NINJA, post, {"stat0": "energy", "die0": "6"}))
    assert (move_of(table), stories(table)) == (("energy", 6), [(NINJA, "He kicks.")])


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
    assert [line.remark for line in lines(table.fight)] == ["", "entered"]


def test_a_post_may_end_one_round_and_open_the_next():
    post = "[Stat: energy. Roll: 9]\nHe spins.\n[Last round: won 16-14. Stat: physical. Roll: 1]"
    table = table_of("facility")
    enter_post(table, HARRY, "[Stat: energy. Roll: 6]")
    assert "Harry must first decide" in enter_post(table, NINJA, post)[0]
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
    assert "Electroninja uses physical/energy 6." in told(harry)


def test_a_die_may_follow_in_a_post_of_its_own():
    table = table_of("facility")
    attack(table, NINJA, "energy", HARRY)
    assert "declared stands" in enter_post(table, NINJA, "(physical, rolled a 4)")[0]
    assert move_of(table) == ("energy", 4)


def test_other_systems_and_seats_are_refused():
    with pytest.raises(Refusal, match="Only Facility"):
        enter_post(new_table("shonen"), 0, "[Stat: energy. Roll: 1]")
    with pytest.raises(Refusal, match="seats are 0 to 1, not -1"):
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
