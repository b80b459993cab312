"""Real dice, narration, the GM's tools and the rules, on the screen."""

import pytest

from fightcard.core.choices import Choice
from fightcard.core.switches import switches
from fightcard.rulesets.facility.rulings import FacilityRulings
from fightcard.table.by_post import PostTable
from fightcard.text.transcript import lines
from fightcard_web.backup import exports
from support.app import Phone
from support.facts import gist
from support.play import played_out, table_of


def phone_at(table):
    phone = Phone()
    return phone.open(f"#/fight/{phone.app.repository.add_table(PostTable(table.fight))}")


def rolling(dice):
    sheets = [{"name": name, "styles": {"Mine": dice}} for name in ("Ann", "Bo")]
    table = table_of("shonen-classic", sheets, any_dice=True)
    for seat in (0, 1):
        table.pick(seat, Choice.of("style", style="Mine"))
    return phone_at(table).tap("My dice")


def rolled(phone):
    event = phone.table.fight.events[-1]
    return event.faces or event.total


@pytest.mark.parametrize(
    ("answer", "roll"), [("The total is 12", 12), ("The dice are 1 and 2", (1, 2))]
)
def test_a_number_that_could_be_a_total_is_asked_about(answer, roll):
    phone = rolling("2d6").type("faces.0", "12").tap("Enter")
    assert len(phone.table.fight.events) == 2
    assert rolled(phone.tap(answer, "Enter")) == roll


def test_what_was_understood_shows_before_it_counts():
    phone = rolling("3d10+2").tap("10", "5")
    assert phone.gist("understood") == "10 5 1"
    assert gist(phone.tap("Enter").screen.problems["faces.0"]) == "3 2"
    assert "10 5 7 22 + 2 = 24" in phone.tap("3", "Delete", "7").text
    assert rolled(phone.tap("Enter")) == (10, 5, 7)


@pytest.mark.parametrize(
    ("dice", "keys", "faces"),
    [
        ("2d20", ("20", "13"), (20, 13)),
        ("2d100", ("4", "3", "Delete", "2", "Next die", "7"), (42, 7)),
        ("d100", ("9", "0"), (90,)),
    ],
)
def test_every_size_of_die_has_keys(dice, keys, faces):
    assert rolled(rolling(dice).tap(*keys, "Enter")) == faces


def test_the_total_alone_will_do_and_that_choice_is_remembered():
    phone = rolling("8d6").tap("1", "Just the total", "3", "1", "Enter")
    assert rolled(phone) == 31
    assert (
        phone.screen.offers("fight.dice_entry.set_mode", by_total=True)[0]["aria-pressed"] == "true"
    )
    assert phone.tap("8", "Enter").gist("outcome") == "Ann 31 8"


def shonen_round(phone, *successes):
    phone.tap("Rash and Quick", "Lock in", "Ready", "Rash and Quick", "Lock in")
    if "faces.0" not in phone.screen.fields:
        phone.tap("My dice")
    return (
        phone.type("faces.0", f"={successes[0]}").type("faces.1", f"={successes[1]}").tap("Enter")
    )


def stories(phone):
    told = (line for line in lines(phone.table.fight) if line.kind == "narration")
    return [(line.round, line.seat, line.text) for line in told]


def test_narration_keeps_its_teller_and_round_while_play_goes_on():
    phone = shonen_round(Phone("#/example/shonen"), 0, 2).type("narration", "A flash")
    shonen_round(phone, 3, 0)
    assert phone.gist_of(phone.screen.around["narration"]) == "Zen 1"
    assert stories(phone.tap("Add to the log")) == [(1, 1, "A flash")]
    assert phone.gist_of(phone.screen.around["narration"]) == "Noriko"


def test_narrating_leaves_typed_dice_alone():
    phone = rolling("2d6").tap("3", "4").type("narration", "Hup!").tap("Add to the log")
    assert rolled(phone.tap("Enter")) == (3, 4)


def test_narration_that_is_too_long_for_one_entry_is_split_and_kept_whole():
    phone = Phone("#/example/shonen").type("narration", "a" * 4_001).tap("Add to the log")
    assert [len(event.text) for event in phone.table.fight.events] == [4_000, 1]
    assert not phone.screen.problems


def two_changes_and_a_note():
    phone = Phone("#/example/facility").tap("GM’s tools").type("text", "Rocks fall.")
    return phone.type("gauge.0.constitution", "0").type("gauge.1.constitution", "2")


def constitutions(phone):
    return [fighter.constitution for fighter in phone.table.fight.now.state.fighters]


def test_one_set_leaves_the_other_numbers_and_the_note():
    phone = two_changes_and_a_note().tap("Set Constitution to 2")
    assert constitutions(phone) == [5, 2]
    assert phone.control("Set Constitution to 0")
    assert "Rocks fall." in phone.text


def test_leaving_by_the_big_button_applies_everything_as_one_action():
    phone = two_changes_and_a_note().tap("Apply and go back")
    assert phone.app.route.startswith("#/fight/")
    assert (constitutions(phone), stories(phone)) == ([0, 2], [(1, None, "Rocks fall.")])
    assert not phone.tap("Undo").table.fight.events


def test_one_bad_number_applies_nothing():
    phone = two_changes_and_a_note().type("gauge.1.constitution", "x").tap("Apply and go back")
    assert "gauge.1.constitution" in phone.screen.problems
    assert not phone.table.fight.events


def test_a_number_that_was_left_unset_is_marked_and_can_be_discarded():
    phone = two_changes_and_a_note().tap("Back", "GM’s tools")
    assert gist(phone.screen.around["gauge.0.constitution"]) == "5"
    assert phone.tap("Discard").screen.fields["gauge.0.constitution"] == "5"


def test_a_locked_pick_that_an_amendment_voids_is_not_dropped_in_silence():
    phone = Phone("#/example/besm").tap("All out", "Lock in", "Fight settings", "GM’s tools")
    phone.type("gauge.1.energy", "10").tap("Set Energy")
    assert phone.notice_gist() == "Detective 40 10 Detective"


def test_a_long_combat_goes_back_to_the_gm_with_its_result_on_show():
    phone = Phone("#/example/besm").tap("Lock in", "Ready", "Announce")
    assert phone.gist("margin.open") == "Tabitha 3"
    assert phone.gist("pass-to") == ""
    assert phone.shows("holder")
    assert not phone.shows("squad-")
    assert phone.press(phone.screen.controls[-1][1]).shows("squad-1")


def test_the_rules_opened_from_a_fight_give_its_switches():
    labels = dict(next(it for it in switches(FacilityRulings) if it.key == "consequences").settings)
    phone = phone_at(table_of("facility", consequences=False)).tap("Rules")
    assert gist(phone.part("ruling.consequences"), *labels.values()) == labels[False]
    assert not Phone("#/rules/facility").shows("ruling.")


def test_a_private_note_is_in_no_link_post_or_export():
    phone = Phone("#/example/combo").tap("GM’s tools", "Only me")
    phone.type("text", "The chief flees at 10 health.").tap("Add the note")
    id = phone.app.route_args[0]
    assert phone.reloaded().gist("private-note", "chief") == "1 chief 10"
    assert not phone.table.fight.events
    assert "chief" not in exports.fight(phone.app.repository, id).text
    assert "chief" in exports.everything(phone.app.repository).text
    assert "chief" not in phone.open(f"#/share/{id}").text


def test_a_private_note_can_be_taken_back_to_the_box():
    phone = Phone("#/example/combo").tap("GM’s tools", "Only me")
    phone.type("text", "A trap.").tap("Add the note", "Edit or remove")
    assert (phone.table.private.gm.notes, phone.app.form.text("text")) == ([], "A trap.")
    again = phone.reloaded().type("text", "No trap.").tap("Discard")
    assert [note.text for note in again.reloaded().table.private.gm.notes] == ["A trap."]


def test_only_a_new_result_is_revealed():
    phone = shonen_round(Phone("#/example/shonen"), 0, 2)
    assert phone.shows("reveal")
    assert 'id="reveal-4"' in phone.type("narration", "Zap.").tap("Add to the log").host.html
    assert not phone.tap("Undo").shows("reveal")


def test_a_replay_plays_itself_to_the_end_unless_it_is_paused():
    phone = phone_at(played_out(table_of("shonen")))
    phone.open(f"#/replay/{phone.app.route_args[0]}").tap("Play", "Pause").wait()
    assert phone.screen.fields["step"] == "0"
    assert phone.tap("Play").wait().shows("line-ending")
    assert phone.control("From the start")
