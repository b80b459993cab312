"""Whoever flees or yields, nothing says that a pairing was won which was not fought out."""

import re
from random import Random

import pytest

from fightcard.core.choices import Choice
from fightcard.core.protocol import Fate
from fightcard.fight.fight import Fight
from fightcard.rulesets.besm.rules import ACCEPT, FLEE
from fightcard.table.by_post import PostTable
from fightcard.text.posts import write_post
from support.app import Phone, Screen
from support.line_ups import random_header
from support.play import random_choice

NAME = r"Dan \d"
DEFEATS = (
    rf"{NAME} (?:beats|wears|tests) (?P<loser>{NAME})",
    rf"One flurry from {NAME}, and (?P<loser>{NAME})",
    rf"(?P<loser>{NAME}) (?:makes a real fight of it, but|has barely moved when) {NAME}",
)


WINNERS = rf"((?:{NAME}(?:, | and )?)+) wins?\b(?! by)"
WON_PAIRING = rf"v ({NAME}) {NAME} wins by"


def fight_with_leavers(seed):
    random = Random(seed)
    header = random_header("besm", random)
    rulings = header.rulings.model_dump() | {"long_margin": random.choice([4, 9])}
    table = PostTable(Fight(header.varied(rulings=rulings)))
    while not table.fight.ending:
        offer = random.choice(table.to_pick)
        if not table.fight.now.state.pairings:
            table.pick(offer.seat, random_choice(offer.options, random))
        elif random.random() < 0.1:
            table.intervene(offer.seat, Choice("yield"))
        else:
            picks = [ACCEPT, ACCEPT, FLEE, random_choice(offer.options, random)]
            table.pick(offer.seat, random.choice(picks))
    return table


def fighting(table):
    phone = Phone()
    return phone.open(f"#/fight/{phone.app.repository.add_table(table)}")


def screens(table):
    """With each pairing in turn on show."""
    phone = fighting(table)
    yield phone.host.html
    for label, control in phone.screen.controls:
        if re.match(r"-?\d+–-?\d+ v ", label):
            yield phone.press(control).host.html


@pytest.mark.parametrize("seed", range(40))
def test_only_those_who_fell_are_said_to_be_beaten(seed):
    table = fight_with_leavers(seed)
    fight = table.fight
    fates = dict(zip(fight.names, fight.ending.fates, strict=True))
    pages = list(screens(table))
    for text in (write_post(fight), *(Screen(page).text for page in pages)):
        for claim in (it for pattern in DEFEATS for it in re.finditer(pattern, text)):
            assert fates[claim["loser"]] is Fate.OUT, claim[0]
        for winners in re.findall(WINNERS, text):
            assert {fates[name] for name in re.findall(NAME, winners)} == {Fate.STANDING}
        for attacker in re.findall(WON_PAIRING, text):
            assert fates[attacker] in (Fate.STANDING, Fate.OUT)
        if Fate.OUT not in fates.values():
            assert not any(Screen(page).shows("margin.final") for page in pages)
    for seat, fate in enumerate(fight.ending.fates):
        has_won = fate is Fate.STANDING and seat in fight.ending.winners
        assert (f"winner.{seat}" in Screen(pages[0]).keys) == has_won


def test_each_kind_of_claim_is_still_worded_as_it_is_searched_for():
    unseen = {*DEFEATS, WINNERS, WON_PAIRING}
    for seed in range(40):
        if unseen:
            table = fight_with_leavers(seed)
            text = write_post(table.fight) + fighting(table).text
            unseen -= {it for it in unseen if re.search(it, text)}
    assert not unseen


def review_of(leaving):
    table = Phone("#/example/besm").tap("Lock in", "Ready", "Announce").table
    if leaving == "yield":
        table.intervene(1, Choice("yield"))
    else:
        table.pick(1, leaving)
        table.pick(0, ACCEPT)
    phone = fighting(table)
    return phone.open(f"#/review/{phone.app.route_args[0]}").wait()


@pytest.mark.parametrize("leaving", [FLEE, "yield"], ids=["flee", "yield"])
def test_the_review_of_a_duel_that_was_broken_off_says_so(leaving):
    phone, fought_out = review_of(leaving), review_of(ACCEPT)
    assert phone.gist("finding-summary") == "Tabitha +7 +3 Detective"
    assert fought_out.part("finding-summary") not in phone.part("finding-summary")
    assert phone.gist("bars") == fought_out.gist("bars")
    assert phone.part("bars") != fought_out.part("bars")
