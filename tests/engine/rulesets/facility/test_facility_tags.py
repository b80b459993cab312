import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.rulesets.facility.pasted_tags import record_tag
from fightcard.rulesets.facility.tags import tags_of
from support.play import table_of

HARRY, NINJA = 0, 1


def play(table, *tags):
    for seat, tag in enumerate(tags):
        record_tag(table, seat, tag)


def latest_tags(table):
    seats = range(len(table.fight.names))
    return [next(tags_of(table.fight, seat), (0, None))[1] for seat in seats]


def test_round_one_is_the_authors_example():
    table = table_of("facility")
    table.pick(HARRY, Choice.of("attack", stat="energy", second="", target=NINJA))
    assert latest_tags(table) == [None, None]
    table.enter_dice({HARRY: "6"})
    assert latest_tags(table) == ["[Stat: energy, 8. Roll: 6]", None]


def test_the_previous_outcome_is_told_from_each_side():
    table = table_of("facility", consequences=False)
    play(table, "Stat: energy Roll: 5", "Stat: energy Roll: 5")
    play(table, "Stat: energy/intelligence Roll: 4", "Stat: physical Roll: 1")
    assert latest_tags(table) == [
        "[Last round: won 13-12, Electroninja -1 Con (5 left). "
        "Stat: energy/intelligence, 7. Roll: 4]",
        "[Last round: lost 12-13, Electroninja -1 Con (5 left). Stat: physical, 5. Roll: 1]",
    ]
    table.pick(HARRY, Choice.of("press", stat="intelligence"))
    play(table, "Stat: physical Roll: 4 +1", "Stat: intelligence Roll: 4")
    assert latest_tags(table) == [
        "[Last round: won 11-6, outwitted Electroninja. Stat: physical, 3. Roll: 4 +1]",
        "[Last round: lost 6-11, outwitted by Harry. Stat: intelligence, 4. Roll: 4]",
    ]
    play(table, "Stat: energy Roll: 1")
    assert latest_tags(table)[HARRY] == "[Last round: tied 8-8. Stat: energy, 8. Roll: 1]"


def test_a_consequence_is_told():
    table = table_of("facility")
    play(table, "Stat: energy Roll: 9", "Stat: energy Roll: 5")
    with pytest.raises(Refusal, match="has a decision to make"):
        record_tag(table, NINJA, "Stat: energy Roll: 5")
    table.pick(NINJA, Choice.of("consequence", stat="energy"))
    play(table, "Stat: energy Roll: 1")
    assert (
        "won 17-12, Electroninja took a consequence (energy 7 to 3)." in latest_tags(table)[HARRY]
    )


@pytest.mark.parametrize(
    "post",
    [
        "[Stat: physical/energy, 6. Roll: 10]",
        "[STAT:ENERGY/PHYSICAL,6.ROLL:10]",
        "(  stat :  Energy / Physical ,  6 .\n roll : 0 )",
        "[Stats: physical and energy (6); Rolled: 10]",
        "[stat energy+physical 6 roll 10]",
        "**Stat:** phys/energy, 6. **Roll:** 10",
        "［Ｓｔａｔ：　energy/physical，６．　Ｒｏｌｌ：\N{NO-BREAK SPACE}１０］",
        "His stats are no match for a roll 3 feet away.\n\n[Stat: energy/physical. Roll: 10]",
        "[Last round: won 13-12, Harry -1 Con (4 left). Stat: energy/physical, 6. Roll: 10]",
    ],
)
def test_a_tag_is_read_however_it_is_typed(post):
    table = table_of("facility")
    record_tag(table, NINJA, post)
    assert latest_tags(table)[NINJA] == "[Stat: physical/energy, 6. Roll: 10]"
    assert table.fight.events[-1].source == "entered"


@pytest.mark.parametrize(
    ("post", "message"),
    [
        ("He kicks.", "no tag"),
        ("[Stat: luck, 3. Roll: 6]", "no stat called “luck”"),
        ("[Stat: energy, 9. Roll: 6]", "says 9, but Electroninja’s energy is 7"),
        ("[Stat: energy, 7. Roll: 13]", "bare die"),
        ("[Stat: energy, 7. Roll: -3]", "cannot show -3"),
        ("[Stat: energy, 7. Roll: 3 +1]", "bonus is 0"),
        ("[Stat: energy/physical/intelligence. Roll: 3]", "one stat, or two"),
        ("[Stat: energy, 8. Roll: 6] [Stat: energy, 7. Roll: 2]", "has 2 tags"),
        ("stat " * 30_000, "Paste only its tag"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_tag_is_named_and_changes_nothing(post, message):
    table = table_of("facility")
    with pytest.raises(Refusal, match=message) as refusal:
        record_tag(table, NINJA, post)
    assert (refusal.value.field, table.fight.events) == ("tag", [])


def test_in_a_group_the_tag_names_its_target():
    sheet = registry.system("facility").example[0]
    names = ("Harry", "Dan", "Daniel")
    table = table_of("facility", [sheet.model_copy(update={"name": name}) for name in names])
    with pytest.raises(Refusal, match="names no target"):
        record_tag(table, 0, "[Stat: energy, 8. Roll: 6]")
    record_tag(table, 0, "[Stat: energy, 8. Roll: 6. Target: daniel]")
    record_tag(table, 1, "[Stat: energy, 8. Roll: 2]", target=0)
    assert latest_tags(table)[:2] == [
        "[Stat: energy, 8. Roll: 6. Target: Daniel]",
        "[Stat: energy, 8. Roll: 2. Target: Harry]",
    ]
