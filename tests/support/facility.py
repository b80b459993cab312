"""Ways for tests to stage Facility fights."""

from fightcard.table.by_post import PostTable
from support.app import Phone


def attack(table, seat, stats, target):
    table.pick(seat, table.fight.rules.attack_choice(seat, stats.split("/"), target))


def play_round(table, *posts):
    """Each post is (stats, target, die), in the order of those still standing."""
    for seat, (stats, target, die) in zip(table.movers, posts, strict=True):
        attack(table, seat, stats, target)
        if die:
            table.enter_dice({seat: str(die)})


def phone_at(table, plays=None):
    phone, table = Phone(), PostTable(table.fight)
    table.play_as(plays)
    return phone.open(f"#/fight/{phone.app.repository.add_table(table)}")
