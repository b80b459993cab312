import pytest

from fightcard_web.shell.taps import Control, needs_guard

MORE = Control("#/build/facility", "stats.energy")
DELETE = Control("#/fights")


@pytest.mark.parametrize(
    ("tapped", "under_finger", "is_guarded"),
    [
        (MORE, MORE, False),
        (MORE, Control(MORE.route, "constitution"), True),
        (MORE, Control(MORE.route), True),
        (MORE, Control("#/build/combo", MORE.series), True),
        (MORE, None, True),
        (Control(MORE.route), MORE, True),
        (DELETE, DELETE, True),
    ],
)
def test_only_a_run_of_taps_on_one_series_goes_unguarded(tapped, under_finger, is_guarded):
    assert needs_guard(tapped, under_finger) is is_guarded
