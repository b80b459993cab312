"""Whole nights over a network that loses, doubles, delays and reorders, in every system."""

import re
from collections import Counter
from itertools import count
from random import Random

import pytest

from fightcard.core import registry
from fightcard.fight.events import Narrated, Picked
from fightcard.fight.fight import Fight
from fightcard.formats.records.fight_data import table_data
from fightcard.links.encoding.packing import Reader
from fightcard.night import codes
from fightcard.night.crypto import PUBLIC_BYTES
from fightcard.night.host import playing
from fightcard.night.primer import PRIMER
from fightcard.table.table import Table
from support.hiding import SECRET_NAME, SECRET_NUMBERS, table_with_secrets
from support.line_ups import random_header, random_rulings
from support.night import Gm, Player
from support.play import random_choice
from support.powers import random_powered_header

STEPS = 120


class Evening:
    def __init__(self, table, random):
        self.random, self.gm, self.tokens = random, Gm(table), count()
        self.published, self.in_flight, self.told = {}, [], set()
        self.players = [Player(self.publish()) for _ in range(random.randint(2, 6))]

    def publish(self):
        code, table = self.gm.code, self.gm.table
        signed = codes.decode_view(code)
        assert self.published.setdefault(signed.view.serial, signed.view) == signed.view
        inflated = Reader(signed.signed[2 * PUBLIC_BYTES :]).inflate(primer=PRIMER).rest()
        assert not any(table.fight.names[it] == SECRET_NAME for it in table.hidden) or (
            SECRET_NAME.encode() not in inflated
        )
        if "Boss" in table.fight.names:
            words = signed.view.model_dump_json()
            healths = [it.value for it in table.fight.rules.gauges(table.fight.now.state, -1)[:1]]
            hidden = [*SECRET_NUMBERS, *(str(it) for it in healths if it > 500)]
            assert not re.search(rf"\b({'|'.join(hidden)})\b", words)
        if table.locked_in:
            assert not (signed.view.stand_in and signed.view.stand_in.picks)
        return code

    def send(self, deliver, code):
        self.in_flight += [(deliver, code)] * self.random.choice([0, 1, 1, 1, 2])

    def broadcast(self):
        code = self.publish()
        for player in self.players:
            self.send(player.take, code)

    def to_host(self, code):
        self.gm.take(code)
        before = list(self.gm.table.fight.events), table_data(self.gm.table)["private"]
        self.gm.take(code)
        assert (list(self.gm.table.fight.events), table_data(self.gm.table)["private"]) == before
        self.broadcast()

    def player_acts(self, player):
        guest, token = player.guest, f"token {next(self.tokens)}"
        if not guest.places and guest.view.free:
            guest.claim(self.random.choice(guest.view.free))
        elif player.move_at_random(self.random, token):
            self.told.add(token)
        self.send(self.to_host, player.code)

    def gm_acts(self):
        table, random = self.gm.table, self.random
        own = [it for it in table.to_pick if it.seat not in {*table.phone_seats, *table.night.free}]
        rolls = [it.seat for it in table.to_roll if it.seat not in table.phone_seats]
        if own:
            table.pick(own[0].seat, random_choice(own[0].options, random))
        elif rolls:
            table.roll(rolls)
        elif table.movers and random.random() < 0.3:
            playing.pass_turn(table, random.choice(table.movers))
        playing.follow(table)
        self.broadcast()

    def step(self):
        random, table, chance = self.random, self.gm.table, self.random.random()
        if chance < 0.45:
            for _ in range(min(len(self.in_flight), 6)):
                deliver, code = self.in_flight.pop(random.randrange(len(self.in_flight)))
                deliver(code)
        elif chance < 0.72:
            self.player_acts(random.choice(self.players))
        elif chance < 0.92:
            self.gm_acts()
        elif chance < 0.95:
            random.choice([self.gm, *self.players]).reload()
        elif chance < 0.985 and table.can_undo:
            table.undo()
            self.broadcast()
        elif table.hidden:
            table.show([min(table.hidden)], "word")
            self.broadcast()

    @property
    def has_a_phone_picked(self):
        table = self.gm.table
        return any(
            isinstance(it, Picked) and it.seat in table.night.held for it in table.fight.events
        )

    def play(self):
        # An evening that chance has kept every phone out of goes on until one has played.
        for number in range(10 * STEPS):
            if number >= STEPS and self.has_a_phone_picked:
                break
            serials = [it.guest.view.serial for it in self.players]
            self.step()
            for player, before in zip(self.players, serials, strict=True):
                view = player.guest.view
                assert view.serial >= before
                assert view == self.published[view.serial]
        self.gm.hear(*self.players)
        table = self.gm.table
        assert all(it.guest.view == self.gm.view for it in self.players)
        assert not any(it.guest.unheard for it in self.players)
        assert Fight(table.fight.header, table.fight.events).now == table.fight.now
        narration = Counter(it.text for it in table.fight.events if isinstance(it, Narrated))
        assert set(narration.values()) <= {1}
        places = [place for it in self.players for place in it.guest.places]
        assert len(places) == len(set(places))
        return self


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("system_id", registry.listings())
def test_a_night_with_secrets(system_id, seed):
    random = Random(seed)
    rulings = random_rulings(system_id, random) if seed else {}
    table = table_with_secrets(system_id, random.randint(2, 6), seed, **rulings)
    assert Evening(table, random).play().has_a_phone_picked


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("system_id", registry.listings())
def test_a_night_under_any_edition(system_id, seed):
    random = Random(seed)
    header = (random_powered_header if seed else random_header)(system_id, random)
    table = Table(Fight(header), random=random)
    for seat in range(1, len(table.fight.names)):
        table.show([seat], random.choice(["numbers", "numbers", "word", "nothing"]))
    Evening(table, random).play()
