"""The verdict on a side's options."""

import pytest

from fightcard.analysis.lab.findings import POINTS, Chart, Figure, Kind
from fightcard.analysis.lab.options import doing_without
from support.facts import gist, holding


def changes(title="Chance to win", unit=POINTS, **options):
    """Each option has its exact change, or the two ends of its interval."""
    for label, it in options.items():
        value, interval = (sum(it) / 2, it) if isinstance(it, tuple) else (it, None)
        yield Chart(
            title,
            Kind.CHANGES,
            title,
            (Figure(label, label, value, "", unit, interval, fights=100 if interval else 0),),
            "",
        )


def verdict(*charts):
    return doing_without(charts, "us", "")


@pytest.mark.parametrize(
    ("loss", "headline"),
    [
        (-25, "Dominant: Kick"),
        ((-40, -30), "Dominant: Kick"),
        ((-34, -20), "Probably dominant: Kick"),
        (-24, "Most missed: Kick"),
        ((-60, 4), "No single option is clearly missed"),
        (0, "No single option is clearly missed"),
    ],
)
def test_an_option_is_dominant_from_25_points(loss, headline):
    assert verdict(*changes(Kick=loss)).headline == headline


def test_a_wide_interval_is_not_called_dead():
    found = verdict(*changes(Kick=(-9, -3), Poke=(-1, 1), Trip=(2, 8), Jab=(-6, 5)))
    options = ("Kick", "Poke", "Trip", "Jab")
    sentences = [gist(it, *options) for it in found.summary.split(". ")]
    assert [it for it in sentences if it] == ["Kick 6", "Poke Trip", "Jab"]
    assert holding("Dead", "Poke", "close", "Jab").search(found.summary)


def test_an_option_that_any_measure_misses_is_not_dead():
    found = verdict(*changes(Kick=(-1, 1)), *changes("Health lead", Kick=(-40, -30)))
    assert found.headline == "Most missed: Kick"
    assert "Kick" not in found.summary.partition(". ")[2]


def test_without_dice_any_lost_margin_is_dominant():
    assert verdict(*changes("Margin", "margin", Kick=-1, Poke=0)).headline == "Dominant: Kick"
