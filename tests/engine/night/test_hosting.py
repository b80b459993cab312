"""What the host makes of each kind of move, and what players learn of it."""

from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.fight.events import Narrated, Picked
from fightcard.fight.fight import Fight
from fightcard.formats.records.fight_data import table_data
from fightcard.links.encoding.envelope import unwrap, wrap
from fightcard.links.kinds import Kind
from fightcard.night import codes
from fightcard.night.host import playing, seats, showing
from fightcard.night.moves import Step
from fightcard.night.turn import Turn
from fightcard.table.by_post import PostTable
from support.hiding import table_with_secrets
from support.night import Gm, Player
from support.play import random_move, table_of

PASS = Choice("pass")
PARTY = ("Bard", "Knight", "Duelist")
BANDIT = 3


def mock(target):
    return Choice.of("mockery", target=target)


def amend(gm, seat, value):
    gm.table.intervene(seat, Choice.of("amend", gauge="health", value=value))


def picks(gm):
    return [(it.seat, it.action) for it in gm.table.fight.events if isinstance(it, Picked)]


def stored(gm):
    return list(gm.table.fight.events), table_data(gm.table)["private"]


def test_heroes_who_move_at_once_are_played_in_the_order_of_arrival():
    gm = Gm(table_of("combo"))
    bard, knight, duelist = gm.seated(*PARTY)
    gm.hear(*(it.pick(mock(BANDIT), finishes=True) for it in (duelist, bard, knight)))
    assert [seat for seat, action in picks(gm) if action == "mockery"] == [2, 0, 1]
    assert set(gm.table.movers) <= {3, 4}
    assert not any(it.guest.outbox or it.guest.refusal for it in (bard, knight, duelist))


def test_a_move_waits_while_another_hero_rolls_real_dice():
    gm = Gm(table_of("combo"))
    bard, knight = gm.seated("Bard", "Knight")
    gm.hear(bard.pick(mock(BANDIT), own_dice=True), knight.pick(PASS))
    assert (knight.guest.receipt.waiting, knight.guest.asked) == ((2,), [])
    while (turn := Turn(bard.guest)).pools:
        turn.enter_dice({0: " ".join("1" * len(turn.pools[0].dice))})
        bard.guest.move(turn.steps, own_dice=True, finishes=True)
        gm.hear(bard, knight)
    assert picks(gm)[-1] == (1, "pass")
    assert knight.guest.outbox == []


def test_one_message_claims_a_seat_and_moves():
    gm = Gm(table_of("combo"))
    first, second = Player(gm.code), Player(gm.code)
    for player in (first, second):
        player.guest.claim(0)
        player.pick(PASS, "I bide my time.")
    gm.hear(first, second)
    assert picks(gm) == [(0, "pass")]
    assert (first.guest.places, second.guest.places) == ((0,), ())
    assert (second.guest.refusal, second.guest.returned) == ("taken", "I bide my time.")


@pytest.mark.parametrize(
    ("meanwhile", "why"),
    [
        (lambda gm: amend(gm, BANDIT, 0), "gone"),
        (lambda gm: gm.table.show([BANDIT], "nothing"), "gone"),
        (lambda gm: playing.pass_turn(gm.table, 0), "answered"),
        (lambda gm: [playing.pass_turn(gm.table, it) for it in range(5)], "late"),
        (lambda gm: seats.keep_seat(gm.table, 0), "not_yours"),
        (lambda gm: gm.table.end(), "over"),
    ],
)
def test_a_late_move_is_refused_with_its_cause_and_keeps_its_narration(meanwhile, why):
    gm = Gm(table_of("combo"))
    [bard] = gm.seated("Bard")
    bard.pick(mock(BANDIT), "A cutting verse.")
    meanwhile(gm)
    events = list(gm.table.fight.events)
    gm.hear(bard)
    assert gm.table.fight.events == events
    assert (bard.guest.refusal, bard.guest.returned) == (why, "A cutting verse.")


def test_a_move_hits_whom_it_aimed_at_though_an_ambusher_has_taken_their_place():
    gm = Gm(table_with_secrets("combo"))
    [hero] = gm.seated("Hero A")
    hero.pick(mock(hero.guest.view.names.index("Boss")))
    gm.table.show([0], "word")
    gm.hear(hero)
    assert gm.table.fight.events[0].args["target"] == gm.table.fight.names.index("Boss")


def test_a_move_that_was_undone_is_asked_again_and_not_replayed():
    gm = Gm(table_of("combo"))
    [bard] = gm.seated("Bard")
    code = bard.pick(mock(BANDIT), finishes=True).code
    gm.hear(bard)
    gm.table.undo()
    gm.take(code)
    gm.hear(bard)
    assert (picks(gm), [it.place for it in bard.guest.asked]) == ([], [0])


@pytest.mark.parametrize(
    "step",
    [
        Step("pick", 1, "pass"),
        Step("pick", BANDIT, "pass"),
        Step("intervene", 0, "amend", {"gauge": "health", "value": 99}),
        Step("pick", 0, "mockery", {"target": "x"}),
        Step("pick", 0, "mockery", {"target": 99}),
        Step("pick", 0, "no such thing"),
    ],
)
def test_a_phone_moves_only_its_own_fighter_and_only_by_the_rules(step):
    gm = Gm(table_of("combo"))
    bard, _ = gm.seated("Bard", "Knight")
    bard.guest.move([step])
    gm.hear(bard)
    assert (list(gm.table.fight.events), bool(bard.guest.refusal)) == ([], True)


def test_a_secret_pick_shows_in_neither_the_view_nor_the_length_of_its_move():
    gm = Gm(table_of("shonen"))
    noriko, zen = gm.seated("Noriko", "Zen")
    seen, table, guest = set(), gm.table, noriko.guest
    for choice in Turn(guest).offers[0].choices():
        gm.table, noriko.guest = table.copy(), guest.model_copy(deep=True)
        code = noriko.pick(choice, "I ready my best move.").code
        gm.take(code)
        seen.add((len(code), gm.view.model_dump_json()))
    assert len(seen) == 1
    assert (list(gm.table.fight.events), gm.view.locked_in) == ([], (0,))
    gm.hear(zen.pick(next(Turn(zen.guest).offers[0].choices())))
    assert gm.table.fight.now.round == 2
    assert isinstance(gm.table.fight.events[-1], Narrated)


@pytest.mark.parametrize("system_id", registry.listings())
def test_an_invitation_is_the_same_whatever_is_hidden(system_id):
    secretive = table_with_secrets(system_id)
    header, other = secretive.fight.header, registry.system(system_id).example[-1]
    role = header.fighters[-1].model_dump(include={"name", "side", "npc"})
    boss = other.model_copy(update=role)
    # In BESM a second foe makes a brawl, which begins differently, so there one stays hidden.
    lurkers = [boss.model_copy(update={"name": "Spy"})] * (system_id == "besm")
    fighters = [*lurkers, *header.fighters[len(secretive.hidden) : -1], boss]
    plain = PostTable(Fight(header.varied(fighters).model_copy(update={"id": header.id})))
    plain.show(range(len(lurkers)), "nothing")
    plain.show([len(fighters) - 1], "word")
    assert Gm(secretive).view == Gm(plain).view


def altered(kind, code, place):
    body = bytearray(unwrap(kind, code))
    body[place] ^= 1
    return wrap(kind, bytes(body))


def test_a_damaged_foreign_or_oversized_move_is_refused_and_changes_nothing():
    gm = Gm(table_of("combo"))
    [bard], [stranger] = gm.seated("Bard"), Gm(table_of("combo")).seated("Bard")
    code, before = bard.pick(PASS).code, stored(gm)
    wrecks = [code[:-1], stranger.pick(PASS).code, gm.code, wrap(Kind.MOVE, bytes(200_001))]
    wrecks += [wrap(Kind.MOVE, unwrap(Kind.MOVE, code)[:size]) for size in (0, 40, 90)]
    wrecks += [altered(Kind.MOVE, code, place) for place in (0, 20, 80, 100, -1)]
    for wreck in wrecks:
        with pytest.raises(Refusal):
            gm.take(wreck)
    assert stored(gm) == before


def test_a_phone_keeps_its_view_against_a_stale_changed_or_foreign_one():
    gm = Gm(table_of("combo"))
    old = gm.code
    [bard] = gm.seated("Bard")
    latest = bard.guest.code
    assert (bard.take(old), bard.take(gm.code)) == ("older", "same")
    amend(gm, 0, 1)
    wrecks = [altered(Kind.HOSTED_VIEW, gm.code, place) for place in (0, 70, 140, -9)]
    for wreck in (*wrecks, gm.code[:-1], Gm(table_of("combo")).code):
        with pytest.raises(Refusal):
            bard.take(wreck)
    assert bard.guest.code == latest


def test_a_host_restored_from_a_backup_is_heard_again():
    gm = Gm(table_of("combo"))
    [bard] = gm.seated("Bard")
    backup = gm.table.copy()
    for health in range(1, 5):
        amend(gm, 1, health)
        bard.take(gm.code)
    gm.table = backup
    gm.hear(bard.pick(PASS))
    assert bard.guest.view == gm.view


@pytest.mark.parametrize("system_id", registry.listings())
def test_an_own_character_takes_a_ready_ones_place_before_play(system_id):
    gm = Gm(table_of(system_id))
    player, count = Player(gm.code), len(gm.table.fight.names)
    player.guest.bring(registry.system(system_id).example[0].model_copy(update={"name": "Mine"}))
    gm.hear(player)
    gm.reload()
    assert [player.guest.view.names[it] for it in player.guest.places] == ["Mine"]
    assert len(gm.table.fight.names) == count


def test_later_an_own_character_arrives_in_sight_on_the_partys_side():
    gm = Gm(table_with_secrets("combo"))
    gm.table.pick(1, mock(3))
    player = Player(gm.code)
    player.guest.bring(registry.system("combo").example[BANDIT])
    gm.hear(player)
    assert player.guest.places == ()
    while gm.table.why_not_join():
        random_move(gm.table, Random(0))
    playing.follow(gm.table)
    gm.hear(player)
    assert list(gm.table.phone_seats) == [4]
    assert 4 in gm.table.fight.rules.heroes


def test_seats_go_on_to_the_next_fight_with_what_the_last_one_cost():
    gm = Gm(table_of("combo"))
    bard, knight = gm.seated("Bard", "Knight")
    seats.keep_seat(gm.table, 2)
    amend(gm, 0, 11)
    gm.table.end([0])
    old, fighters = gm.table, gm.table.fight.header.fighters
    gm.table = PostTable(table_of("combo", fighters[::-1]).fight)
    seats.carry_night(old, gm.table, gm.table.fight.header.id)
    gm.hear(bard, knight.pick(PASS))
    assert (old.night, bard.guest.places, gm.view.free) == (None, (4,), ())
    assert (knight.guest.refusal, [it.place for it in knight.guest.asked]) == ("over", [3])
    [cost] = bard.guest.receipt.costs
    assert (cost.fight, cost.outcome.cost) == (old.fight.header.id, {"health": 7})


@pytest.mark.parametrize("system_id", ["combo", "facility", "besm"])
def test_a_view_of_four_and_four_fits_a_discord_message(system_id):
    hero, *_, foe = table_with_secrets(system_id).fight.header.fighters[1:]
    names = ("Aldric", "Brienne", "Cassius", "Delphine", "Ogre", "Wraith", "Cultist", "Hound")
    party = [hero if place < 4 else foe for place in range(8)]
    sheets = [it.model_copy(update={"name": name}) for it, name in zip(party, names, strict=True)]
    gm, random = Gm(table_of(system_id, sheets)), Random(0)
    players = gm.seated(*names[:4])
    for _ in range(40):
        if gm.table.fight.ending:
            break
        view = codes.shortened(gm.table.night, showing.with_more_log(gm.table, gm.view), 1_900)
        assert len(view.lines) >= len(gm.view.lines)
        gm.hear(*players)
        for player in players:
            if player.move_at_random(random):
                assert len(player.code) < 600
                player.guest.outbox.clear()
        random_move(gm.table, random)


def test_a_facility_decision_and_the_next_attacks_come_in_one_message_each():
    names = ("Ann", "Bea", "Cy")
    sheets = [{"name": it, "constitution": 99, "stats": {"energy": 5}} for it in names]
    gm = Gm(table_of("facility", sheets))
    players = gm.seated(*names)
    for seat, die in enumerate(("10", "1", "1")):
        gm.table.pick(seat, Choice.of("attack", stat="energy", second="", target=(seat + 1) % 3))
        gm.table.enter_dice({seat: die})
    gm.hear(*players)
    assert gm.table.movers == (1,)
    for player in players:
        while (turn := Turn(player.guest, looks_ahead=True)).offers:
            turn.pick(turn.offers[0].seat, next(turn.offers[0].choices()))
            player.guest.move(turn.steps, is_early=turn.is_early)
    gm.hear(*players)
    assert [action for _, action in picks(gm)[3:]] == ["endure", "attack", "attack", "attack"]
