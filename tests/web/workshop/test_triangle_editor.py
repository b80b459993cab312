from support.workshop import editing, saved


def test_a_renamed_style_keeps_its_place_in_the_triangle():
    beats = saved(editing("shonen").type("tactical.1", "Wild Fury")).beats
    assert (beats["cunning"], beats["wild fury"]) == (("wild fury",), ("cautious",))


def test_a_removed_style_leaves_the_triangle():
    phone = editing("shonen").tap("Remove Rash")
    assert phone.shows("warnings")
    assert saved(phone).beats.keys() == {"cautious", "evasive", "forceful", "quick"}


def test_a_fourth_style_joins_the_ring_in_one_tap():
    phone = editing("shonen").tap("Add Tactical Style").type("tactical.3", "Feral")
    beats = saved(phone.tap("Tactical triangle", "Each beats the next")).beats
    assert (beats["cautious"], beats["feral"]) == (("feral",), ("cunning",))


def test_one_win_is_set_by_a_chip():
    phone = editing("shonen").tap("Weapon triangle", "Projectile")
    assert saved(phone).beats["blade"] == ("projectile",)


def test_a_name_from_another_group_is_refused_at_its_row():
    phone = editing("shonen").type("weapon.4", "quick").tap("Save")
    assert phone.screen.problems.keys() == {"weapon.4"}
    assert "Quick" in phone.screen.problems["weapon.4"]
