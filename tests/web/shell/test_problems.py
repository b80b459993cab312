"""How long a refusal stays on the screen."""

from fightcard_web.shell.form import Form
from support.app import Phone


def test_a_fields_error_goes_with_its_field():
    form = Form(problems={"faces": "Too few dice."})
    assert form.problem("faces") == "Too few dice."
    assert form.unplaced_problems("Round 1") == []
    assert form.unplaced_problems("Round 1") == []
    assert form.problem("faces") == ""


def test_an_error_with_no_field_lasts_until_the_screen_moves_on():
    form = Form(problems={"": "Pick a Style."})
    assert form.unplaced_problems("Round 1") == ["Pick a Style."]
    assert form.unplaced_problems("Round 1") == ["Pick a Style."]
    assert form.unplaced_problems("Final") == []


def test_a_dice_error_is_gone_once_another_tab_ends_the_fight():
    phone = Phone("#/example/shonen")
    phone.tap("Rash and Quick", "Lock in", "Ready", "Rash and Quick", "Lock in", "My dice")
    phone.type("faces.0", "x").tap("Enter")
    (message,) = phone.app.form.problems.values()
    assert message in phone.text
    phone.reloaded().tap("GM’s tools", "End it")
    phone.app.stored_elsewhere(a_record=True)
    assert phone.shows("ending-verdict")
    assert message not in phone.text


def test_an_error_does_not_wait_for_the_next_visit():
    phone = Phone("#/build/facility").tap("Save")
    assert phone.screen.problems.keys() == {"name"}
    assert not phone.open("#/").back().screen.problems
