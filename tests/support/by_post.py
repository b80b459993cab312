"""Ways for tests to play one fight on several devices."""

from math import inf
from random import Random

from fightcard.fight.fight import Fight
from fightcard.links import decode_fight, encode_fight
from fightcard.table import merging
from fightcard.table.by_post import Next, PostTable
from support.play import random_choice, table_of


def link_of(table):
    table.expose()
    table.private.outbox.unsent = False
    return encode_fight(table.fight)


def joined(link, seats, seed=0):
    table = merging.arrived(decode_fight(link))
    table.random = Random(f"guest {seats} {seed}")
    table.play_as(seats)
    return table


def devices(system_id, seats=([0], [1]), fighters=None, seed=0, **rulings):
    """One table for each group of seats, all at the start of one fight."""
    header = table_of(system_id, fighters, **rulings).fight.header
    # Sealed dice depend on the fight's id.
    fight = Fight(header.model_copy(update={"id": f"{seed:016x}"}))
    host = PostTable(fight, random=Random(f"host {seed}"))
    host.play_as(seats[0])
    link = encode_fight(host.fight)
    return [host, *(joined(link, group, seed) for group in seats[1:])]


def deliver(link, table):
    incoming = decode_fight(link)
    relation = merging.compare(table.fight, incoming)
    if relation in (merging.Relation.CONTINUES, merging.Relation.CROSSED):
        merging.advance(table, incoming)
    return relation


def send(sender, receiver):
    return deliver(link_of(sender), receiver)


def move(table, random):
    if table.to_roll:
        table.roll()
    else:
        offer = random.choice(table.to_pick)
        table.pick(offer.seat, random_choice(offer.options, random))


def take_turn(table, random):
    while table.next is Next.MOVE:
        move(table, random)


def finish_by_post(tables, seed=0, last_round=inf):
    random = Random(seed)
    for _ in range(500):
        for table in tables:
            take_turn(table, random)
            link = link_of(table)
            for other in tables:
                assert other is table or deliver(link, other) is not merging.Relation.DIFFERS
        if all(table.fight.ending or table.fight.now.round > last_round for table in tables):
            return tables
    raise AssertionError("The fight did not end.")
