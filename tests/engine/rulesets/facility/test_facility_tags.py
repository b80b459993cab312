from fightcard import enter_post
from fightcard.core.choices import Choice
from fightcard.rulesets.facility.tags import tags_of
from support.play import table_of

HARRY, NINJA = 0, 1


def play(table, *tags):
    for seat, tag in enumerate(tags):
        enter_post(table, seat, tag, force=True)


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
        "[Last round: won 11-6, outwitted Electroninja, Electroninja must roll intelligence. "
        "Stat: physical, 3. Roll: 4 +1]",
        "[Last round: lost 6-11, outwitted by Harry. Stat: intelligence, 4. Roll: 4]",
    ]
    play(table, "Stat: energy Roll: 1")
    assert latest_tags(table)[HARRY] == "[Last round: tied 8-8. Stat: energy, 8. Roll: 1]"


def test_a_consequence_is_told():
    table = table_of("facility")
    play(table, "Stat: energy Roll: 9", "Stat: energy Roll: 5")
    table.pick(NINJA, Choice.of("consequence", stat="energy"))
    play(table, "Stat: energy Roll: 1")
    assert (
        "won 17-12, Electroninja took a consequence (energy 7 to 3)." in latest_tags(table)[HARRY]
    )
