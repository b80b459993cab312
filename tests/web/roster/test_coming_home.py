"""The end of a duel by post reaches each player's own sheet, once."""

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.links import encode_fight
from fightcard.table.by_post import PostTable
from fightcard_web.backup import exports
from fightcard_web.saved.outcomes import results
from support.app import Phone
from support.characters import MIRA, accept, owner_of_mira, roster

RIVAL = registry.system("facility").example[0]


def hurt_and_winning(header):
    """The link of a duel in which Mira has lost 3 and her rival has yielded."""
    table = PostTable(Fight(header))
    table.intervene(1, Choice.of("amend", gauge="constitution", value=17))
    table.intervene(0, Choice.of("yield"))
    return table


def standing(phone):
    [mira] = roster(phone)
    return mira.sheet.constitution_lost, results(phone.app.repository).won[mira.id]


def test_a_character_who_was_entered_from_the_roster_takes_the_wounds_at_once():
    (phone, id), header = owner_of_mira(), Header.new("facility", [RIVAL, MIRA])
    table = PostTable(Fight(header))
    table.play_as([1])
    table.set_roster_id(1, id)
    table.intervene(1, Choice.of("amend", gauge="constitution", value=17))
    fight = phone.app.repository.add_table(table)
    end = f"#/f/{encode_fight(hurt_and_winning(header).fight)}"
    assert standing(phone.open(end)) == standing(phone.reloaded().open(end)) == (3, 1)
    phone.app.repository.delete_fight(fight)
    assert standing(phone.open(end)) == (3, 1)
    assert standing(phone.tap("Take back").open(end)) == (0, 1)


def test_a_link_that_names_nobody_offers_the_fight_to_the_namesake_of_whom_you_play():
    (phone, id), header = owner_of_mira(), Header.new("facility", [RIVAL, MIRA])
    phone.open(f"#/f/{encode_fight(Fight(header))}").app.act("by_post.seats.play_as", seats=[1])
    table = phone.table
    table.intervene(1, Choice.of("amend", gauge="constitution", value=17))
    phone.app.repository.save_table(phone.app.route_args[0], table)
    end = f"#/f/{encode_fight(hurt_and_winning(header).fight)}"
    assert standing(phone.open(end)) == (0, 0)
    assert standing(phone.tap("Count it").open(end)) == (3, 1)
    assert f"uncounted-{id}" not in phone.screen.keys


def test_the_end_may_come_in_the_rivals_file():
    (phone, id), rival, header = owner_of_mira(), Phone(), Header.new("facility", [RIVAL, MIRA])
    table = PostTable(Fight(header))
    table.play_as([1])
    table.set_roster_id(1, id)
    table.intervene(1, Choice.of("amend", gauge="constitution", value=17))
    phone.app.repository.add_table(table)
    theirs = rival.app.repository.add_table(hurt_and_winning(header))
    end = exports.fight(rival.app.repository, theirs).text.encode()
    assert standing(accept(phone, end)) == standing(accept(phone, end)) == (3, 1)
