"""A hosted fight under CPython: a host and phones that pass each other codes."""

import json

from fightcard.fight.fight import Fight
from fightcard.formats.records.fight_data import table_data
from fightcard.night import codes
from fightcard.night.guest import Guest
from fightcard.night.host import playing, seats, showing
from fightcard.night.turn import Turn
from fightcard.table.by_post import PostTable
from fightcard.table.private import Private
from support.crypto import LibraryCrypto, result_of
from support.play import random_choice

CRYPTO = LibraryCrypto()


class Gm:
    def __init__(self, table):
        self.table = PostTable(table.fight, table.private, table.random)
        keys = (result_of(CRYPTO.new_keys(use)) for use in ("ECDSA", "ECDH"))
        seats.begin_hosting(self.table, *keys)

    @property
    def view(self):
        return showing.publish(self.table, self.table.fight.header.id, range(24))

    @property
    def code(self):
        return result_of(codes.encode_view(CRYPTO, self.table.night, self.view))

    def take(self, code):
        sealed = codes.decode_parcel(code)
        parcel = result_of(codes.open_parcel(CRYPTO, self.table.night, sealed))
        playing.take(self.table, sealed.sender, parcel)

    def hear(self, *players):
        """Take each one's moves, and send them all the one view."""
        for player in players:
            self.take(player.code)
        code = self.code
        for player in players:
            player.take(code)

    def seated(self, *names):
        players = [Player(self.code) for _ in names]
        for player, name in zip(players, names, strict=True):
            player.guest.claim(player.guest.view.names.index(name))
        self.hear(*players)
        return players

    def reload(self):
        fight = Fight(self.table.fight.header, self.table.fight.events)
        stored = json.loads(json.dumps(table_data(self.table)["private"]))
        self.table = PostTable(fight, Private.read(stored, fight), self.table.random)


class Player:
    def __init__(self, invitation):
        result_of(codes.check_view(CRYPTO, codes.decode_view(invitation)))
        self.guest = Guest(keys=result_of(CRYPTO.new_keys("ECDH")), code=invitation)

    @property
    def code(self):
        guest = self.guest
        return result_of(codes.encode_parcel(CRYPTO, guest.keys, guest.signed, guest.parcel))

    def take(self, code):
        result_of(codes.check_view(CRYPTO, codes.decode_view(code)))
        return self.guest.take(code)

    def pick(self, choice, narration="", **how):
        turn = Turn(self.guest)
        turn.pick(turn.offers[0].seat, choice)
        self.guest.move(turn.steps, narration, **how)
        return self

    def move_at_random(self, random, narration=""):
        """Whether there was anything to do."""
        turn = Turn(self.guest, looks_ahead=random.random() < 0.5)
        own_dice = random.random() < 0.3
        while (turn.offers or turn.pools) and (not turn.steps or (own_dice and turn.goes_on)):
            if turn.pools and (turn.steps or not turn.offers):
                pool = turn.pools[0]
                faces = " ".join(str(random.randint(1, sides)) for sides in pool.dice)
                turn.enter_dice({pool.seat: faces}) if own_dice else turn.roll()
            else:
                offer = turn.offers[0]
                turn.pick(offer.seat, random_choice(offer.options, random))
        if turn.steps:
            how = {"finishes": random.random() < 0.5, "is_early": turn.is_early}
            self.guest.move(turn.steps, narration, own_dice=own_dice, **how)
        return bool(turn.steps)

    def reload(self):
        self.guest = Guest.model_validate_json(self.guest.model_dump_json())
