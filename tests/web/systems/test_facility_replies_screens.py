"""Playing by post against a writer who has no app."""

from fightcard import enter_post
from fightcard.links import encode_fight
from fightcard.rulesets.facility.play.facts import Beat, Injured
from fightcard.text.transcript import SOURCES, lines
from support.app import Phone
from support.facility import attack, phone_at, play_round
from support.facts import facts, holding
from support.odds import brawler
from support.play import table_of
from support.posting import as_a_post, pasted
from support.replies import stories

HARRY, NINJA = 0, 1


def waiting(die=6, table=None, target=NINJA):
    """Harry has posted his first tag."""
    table = table or table_of("facility")
    attack(table, HARRY, "energy", target)
    table.enter_dice({HARRY: str(die)})
    return phone_at(table, [HARRY])


def roll(phone, die):
    if "faces.0" not in phone.screen.fields:
        phone.tap("My dice")
    return phone.type("faces.0", str(die)).tap("Enter")


def post_of(phone):
    post = as_a_post(phone, "BBCode").tap("Copy the post").wait().host.copied
    phone.tap("Back")
    return post


def kinds(phone):
    return [event.kind for event in phone.table.fight.events]


def uses(phone):
    return [it["data-use"] for _, it in phone.screen.controls if "data-use" in it]


def last_blow(phone):
    blow = facts(phone.table, Beat)[-1]
    assert phone.tells(blow)
    return blow.seat, blow.total, blow.against


def may_play(phone):
    return phone.control("Play it").get("aria-disabled") != "true"


def test_what_was_read_is_shown_before_it_counts():
    harry = pasted(waiting(), "He kicks!\n[Stat: phys, 5. Roll: 1d10 = 9]")
    assert harry.gist("told", "physical") == "Electroninja physical 5 Electroninja 9"
    assert uses(harry) == ["prose", "value"]
    assert (kinds(harry), harry.host.in_view) == (["pick", "roll"], "stage")
    harry = harry.wait().reloaded().tap("Read wrongly?", "8", "Play it")
    assert last_blow(harry) == (HARRY, 14, 13)
    assert kinds(harry.tap("Undo")) == ["pick", "roll"]


def test_a_piece_is_changed_by_a_tap_and_the_narration_can_be_edited():
    post = "Top\nHe kicks!\nBuy my book!\n[Stat: energy. Roll: 9]\n> He lands."
    harry = pasted(waiting(), post)
    assert uses(harry) == ["unused", "prose", "prose", "value", "unused"]
    harry.tap("Top", "Narration", "Their narration")
    assert "Top He kicks! Buy my book!" in harry.text.partition("As it will be kept")[2]
    harry.type("reply.story", "He kicks, hard!\nBuy my book!")
    harry = harry.tap("Buy my book!", "Leave out").reloaded().tap("> He lands.", "Narration")
    assert uses(harry) == ["prose", "prose", "unused", "value", "prose"]
    assert stories(harry.tap("Play it").table) == [(NINJA, "He kicks, hard!\n\n> He lands.")]


def test_narration_that_is_cleared_stays_cleared():
    harry = pasted(waiting(), "He kicks!\n[Stat: energy. Roll: 9]").tap("Their narration")
    assert stories(harry.type("reply.story", "").reloaded().tap("Play it").table) == []


def test_cancelling_plays_nothing():
    harry = pasted(waiting(), "[Stat: energy. Roll: 9]").tap("Cancel")
    assert uses(harry) == []
    assert kinds(harry) == ["pick", "roll"]


def test_a_die_in_doubt_is_asked_for():
    harry = pasted(waiting(), "[Stat: energy, 7. Roll: 13]")
    assert harry.gist("doubt.die") == "d10 13 13 6"
    assert not may_play(harry)
    assert last_blow(harry.tap("6", "Play it")) == (HARRY, 14, 13)


def test_buttons_stand_in_for_a_tag():
    harry = pasted(waiting(), "He throws a lightning kick, lucky number seven.")
    assert harry.shows("doubt.")
    assert not may_play(harry)
    harry.tap("Physical", "Energy").tap("7")
    assert harry.gist("told", "energy", "physical").startswith(
        "Electroninja energy 7 Electroninja 7"
    )
    harry = waiting().tap("Enter their move by hand", "Physical", "2", "Play it")
    harry.tap(
        "Enter their decision", "Use buttons instead", "Takes a consequence on energy", "Play it"
    )
    (injury,) = facts(harry.table, Injured)
    assert (injury.stat, injury.before, injury.after, harry.tells(injury)) == ("energy", 7, 3, True)


def test_my_own_tag_left_on_the_clipboard_is_not_taken_for_theirs():
    harry = waiting().tap("Copy Harry’s tag").wait()
    assert harry.host.copied == "[Stat: energy, 8. Roll: 6]"
    assert "own tag" in harry.tap("Paste the reply").wait().text
    assert kinds(harry) == ["pick", "roll"]


def test_a_post_out_of_turn_stays_in_its_box():
    table = table_of("facility")
    play_round(table, ("energy", NINJA, 1), ("energy", HARRY, 5))
    harry = phone_at(table, [HARRY]).tap("Paste a tag")
    harry.host.copied = "[Last round: won 12-9. Stat: energy. Roll: 2]"
    harry.tap("Paste their post").wait().tap("Open it")
    assert holding("Harry", "decide").search(harry.screen.problems["pasted"])
    assert harry.back().tap("Take it", "Type it in", "Open it").control("Play it")


def test_with_two_writers_to_post_the_writer_is_guessed_or_asked():
    crowd = [brawler("Harry", 9, 3, 8), brawler("Dan", 9, 5, 7), brawler("Eve", 9, 6, 2)]
    harry = pasted(waiting(table=table_of("facility", crowd)), "[Stat: energy. Roll: 9]")
    assert harry.gist("reply-heading") == ""
    assert len(harry.screen.offers("systems.facility.replies.choose_writer")) == 2
    assert harry.tap("Dan").shows("doubt.target")
    pasted(harry.tap("Cancel"), "[Stat: physical, 6. Roll: 9. Target: Harry]")
    assert harry.gist("told", "physical").startswith("Eve physical 6 Harry")


def test_a_whole_thread():
    harry = waiting()
    pasted(harry, "[quote]Fire![/quote]A kick!\n[Stat: physical, 5. Roll: 1d10 = 8]").tap("Play it")
    # The wrong post was pasted.
    pasted(harry.tap("Undo"), "A kick!\n(energy, 7. rolled a 4)")
    post = post_of(harry.tap("Play it"))
    assert holding("Electroninja", "decision", 3).search(post)
    assert {it.remark for it in lines(harry.table.fight)} <= {"", *SOURCES.values()}
    assert "A kick!" not in post
    assert "[Stat" not in post

    pasted(harry, f"[quote=Harry]{post}[/quote]Ow.\n[Stat: energy, 7. Roll: 4]")
    assert harry.shows("doubt.decision")
    pasted(harry.tap("Cancel"), "A kick!\n(energy, 7. rolled a 4)")
    assert "last tag again" in harry.text
    pasted(harry.tap("Cancel"), "Ow. [Last round: lost 11-14, -2 Con. Stat: energy, 7. Roll: 1]")
    assert harry.gist("reply-warning") == "-2 11 14 Electroninja -3 3"
    roll(harry.tap("Play it anyway", "Declare"), 9)
    post = post_of(harry)
    assert "Last round: won 14-11, Electroninja -3 Con (3 left). Stat: energy, 8. Roll: 9]" in post

    pasted(harry, "He takes the damage, and falls.\n-- \nNinja for hire").tap("Play it", "Pull it")
    fight = harry.table.fight
    assert fight.ending.winners == (HARRY,)
    stories = [event.text for event in fight.events if event.kind == "narrate"]
    assert [story.split("\n")[0] for story in stories] == [
        "A kick!",
        "Ow.",
        "He takes the damage, and falls.",
    ]


def test_a_turn_that_spans_two_rounds_posts_both_tags():
    table = table_of("facility")
    enter_post(table, HARRY, "[Stat: energy. Roll: 1]")
    ninja = Phone(f"#/f/{encode_fight(table.fight)}").tap("Play as", "Declare", "My dice")
    ninja.type("faces.1", "2").tap("Enter", "Declare").type("faces.1", "3").tap("Enter")
    tags = ninja.tap("Copy Electroninja’s tag").wait().host.copied
    assert tags.splitlines() == [
        "[Stat: energy, 7. Roll: 2]",
        "[Last round: tied 9-9. Stat: energy, 7. Roll: 3]",
    ]
    enter_post(table, NINJA, tags)
    assert table.fight.now.faces == {NINJA: (3,)}


def test_a_sealed_pick_is_answered_by_a_stat_alone():
    harry = phone_at(table_of("facility", picks="secret"), [HARRY]).tap("Lock in")
    assert holding("only", "stat").search(post_of(harry))
    pasted(harry, "He kicks. [Stat: physical]").tap("Play it")
    assert kinds(harry)[-3:] == ["reveal", "roll", "roll"]


def test_undoing_a_wrong_paste_goes_back_to_waiting():
    harry = waiting().tap("Copy Harry’s tag").wait()
    pasted(harry, "[Stat: energy. Roll: 1]").tap("Play it", "Undo")
    assert not harry.shows("unsent")
    assert last_blow(pasted(harry, "[Stat: energy. Roll: 2]").tap("Play it")) == (HARRY, 14, 9)
    assert harry.shows("unsent")


def test_a_tag_that_has_been_answered_is_not_offered_again():
    harry = waiting().tap("Copy Harry’s tag").wait()
    pasted(harry, "[Stat: energy. Roll: 3]").tap("Play it", "Copy Harry’s tag").wait()
    assert holding("Electroninja", "decision").search(harry.host.copied)
    assert "Roll: 6" not in harry.host.copied
    pasted(harry, "[Last round: lost 10-14. Stat: energy. Roll: 9]").tap("Play it")
    assert not harry.shows("fold.tags")


def test_a_copied_tag_pings_nobody():
    crowd = [brawler("Harry", 9, 3, 8), brawler("@everyone", 9, 5, 7), brawler("Eve", 9, 6, 2)]
    harry = waiting(table=table_of("facility", crowd)).tap("Copy Harry’s tag").wait()
    assert "@\N{ZERO WIDTH SPACE}everyone" in harry.host.copied
