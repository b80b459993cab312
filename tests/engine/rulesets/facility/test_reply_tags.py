"""Finding the stat, the die and the story in a post, however it is typed."""

import pytest

from fightcard import enter_post
from fightcard.rulesets.facility.replies.entering import play, read_post
from support.facility import play_round
from support.play import table_of
from support.replies import HARRY, NINJA, entered, move_of, refused, stories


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
