"""Seals: nobody can read, change, foresee, retry or take back a sealed round."""

from collections import Counter
from random import Random

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.core.dice import Pool, Total
from fightcard.errors import Refusal
from fightcard.fight import seals
from fightcard.fight.events import Revealed, Rolled, Sealed
from fightcard.fight.fight import Fight
from fightcard.formats.records.fight_data import table_data
from fightcard.links import decode_fight, decode_recovery, encode_fight, encode_recovery
from fightcard.table import merging
from fightcard.table.by_post import Next, PostTable
from fightcard.table.merging import Relation
from fightcard.table.private import Private
from fightcard.text.transcript import SOURCES, lines
from support.by_post import deliver, devices, finish_by_post, joined, link_of, send
from support.facts import holding
from support.play import table_of

CUNNING = Choice.of("styles", tactical="cunning", physical="quick", weapon="blade")
CAUTIOUS = Choice.of("styles", tactical="cautious", physical="evasive", weapon="magic")
RASH = Choice.of("styles", tactical="rash", physical="forceful", weapon="blade")


def kinds(table):
    return [event.kind for event in table.fight.events]


@pytest.fixture
def sealed():
    """Noriko has sealed, and Zen has her link."""
    noriko, zen = devices("shonen")
    noriko.pick(0, CUNNING)
    send(noriko, zen)
    return noriko, zen


@pytest.fixture
def answered(sealed):
    sealed[1].pick(1, CAUTIOUS)
    return sealed


def test_one_seals_the_other_answers_and_the_rest_follows_by_itself():
    noriko, zen = devices("shonen")
    noriko.pick(0, CUNNING)
    assert (kinds(noriko), noriko.next) == (["seal"], Next.SEND)
    send(noriko, zen)
    assert (noriko.next, zen.next) == (Next.WAIT, Next.MOVE)
    zen.pick(1, CAUTIOUS)
    send(zen, noriko)
    assert kinds(noriko) == ["seal", "pick", "reveal", "roll", "roll"]

    noriko.pick(0, RASH)
    assert send(noriko, zen) is Relation.CONTINUES
    assert kinds(zen) == ["seal", "pick", "reveal", "roll", "roll", "seal"]
    assert [line.remark for line in lines(zen.fight) if line.dice] == [SOURCES["sealed"]] * 2
    assert not any(map(zen.is_unverified, zen.fight.events))


@pytest.mark.parametrize(
    ("system_id", "seats"),
    [
        ("shonen", ([0], [1])),
        ("shonen-classic", ([1], [0])),
        ("facility", ([0], [1])),
        ("besm", ([0], [1])),
        ("combo", ([3, 4], [0, 2], [1])),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_every_system_finishes_by_links(system_id, seats, seed):
    first, *others = finish_by_post(devices(system_id, seats, seed=seed), seed)
    for other in others:
        assert other.fight.events == first.fight.events
        assert (other.next, other.private.seals.secrets) == (Next.NOTHING, {})


def test_the_secret_is_absent_from_the_link():
    logs = []
    for choice in (CUNNING, CAUTIOUS):
        noriko, _ = devices("shonen")
        noriko.pick(0, choice)
        logs.append(decode_fight(link_of(noriko)).events)
    assert [[type(event) for event in log] for log in logs] == [[Sealed], [Sealed]]


def test_a_seal_is_bound_to_its_fight_round_fighter_pick_and_salt():
    secret = Revealed.of(0, CUNNING, salt="00" * 16)
    variants = [
        ("a", 1, secret),
        ("b", 1, secret),
        ("a", 2, secret),
        ("a", 1, Revealed.of(1, CUNNING, salt=secret.salt)),
        ("a", 1, Revealed.of(0, RASH, salt=secret.salt)),
        ("a", 1, Revealed.of(0, CUNNING, salt="01" * 16)),
    ]
    assert len({seals.seal_of(*variant).digest for variant in variants}) == len(variants)


def test_a_seal_cannot_be_used_in_a_later_round(answered):
    noriko, zen = answered
    send(zen, noriko)
    seal, answer, reveal = noriko.fight.events[:3]
    with pytest.raises(Refusal, match="not the pick that was locked in"):
        noriko.fight.record(seal, answer, reveal)


def test_a_pick_swapped_after_the_answer_is_caught(answered):
    noriko, zen = answered
    header, answer = noriko.fight.header, zen.fight.events[1]
    swapped = Revealed.of(0, RASH, salt=noriko.secrets[0].salt)
    with pytest.raises(Refusal, match="not the pick that was locked in"):
        Fight(header, [*zen.fight.events, swapped])

    forged = Fight(header, [seals.seal_of(header.id, 1, swapped), answer, swapped])
    assert deliver(encode_fight(forged), zen) is Relation.DIFFERS
    assert holding("Noriko", "secret", 1).search(merging.disagreement(zen.fight, forged))


def test_a_reveal_is_unverified_where_its_seal_was_never_stored(answered):
    noriko, zen = answered
    send(zen, noriko)
    latecomer = joined(link_of(noriko), [])
    assert [e.kind for e in latecomer.fight.events if latecomer.is_unverified(e)] == ["reveal"]


def test_a_second_answer_cannot_retry_the_dice(sealed):
    noriko, zen = sealed
    again = joined(link_of(noriko), [1], seed=1)
    zen.pick(1, CAUTIOUS)
    again.pick(1, CAUTIOUS)
    send(zen, noriko)
    assert noriko.private.seals.secrets == {}
    assert send(again, noriko) is Relation.DIFFERS
    assert "could have known" in merging.disagreement(noriko.fight, again.fight)


def test_the_dice_depend_on_both_sides():
    def seed(salt, nonce):
        return seals.shared_seed("f", 1, {0: salt, 1: nonce})

    assert len({seed("a", "b"), seed("c", "b"), seed("a", "c")}) == 3


def test_sealed_dice_are_fair():
    counts = Counter(seals.sealed_faces("seed", Pool(0, (6,) * 12_000, Total())))
    chi_squared = sum((counts[face] - 2_000) ** 2 / 2_000 for face in range(1, 7))
    assert chi_squared < 20.5  # exceeded once in a thousand by fair dice


def test_a_sealed_round_takes_only_its_own_dice(answered):
    noriko, zen = answered
    send(zen, noriko)
    fight, roll = Fight(noriko.fight.header, noriko.fight.events[:3]), noriko.fight.events[3]
    with pytest.raises(Refusal, match="the app rolls that round"):
        PostTable(fight).enter_dice({0: "1 1 1 1 1"})
    wrong = Rolled(seat=0, faces=(roll.faces[0] % 6 + 1, *roll.faces[1:]), source="sealed")
    with pytest.raises(Refusal, match="not the ones that the secret pick fixed"):
        fight.record(wrong)


def test_an_unsent_seal_can_be_taken_back_but_never_redone():
    noriko, _ = devices("shonen")
    noriko.pick(0, CUNNING)
    noriko.undo()
    assert (kinds(noriko), noriko.private.seals.secrets, noriko.can_redo) == ([], {}, False)


def test_undo_crosses_no_seal_answer_or_reveal(answered):
    noriko, zen = answered
    link = link_of(zen)
    for table in (noriko, zen):
        with pytest.raises(Refusal, match="cannot cross"):
            table.undo()
    deliver(link, noriko)
    assert not noriko.can_undo


def test_sharing_seals_a_pick_held_on_one_phone():
    table = PostTable(table_of("shonen").fight)
    table.pick(0, CUNNING)
    assert (kinds(table), len(table.private.picks.held)) == ([], 1)
    assert [event.kind for event in decode_fight(link_of(table)).events] == ["seal"]
    table.pick(1, CAUTIOUS)
    assert kinds(table) == ["seal", "pick", "reveal", "roll", "roll"]


def test_sealing_an_undone_round_owns_up_to_its_new_dice():
    table = PostTable(table_of("shonen").fight)
    table.pick(0, CUNNING)
    table.pick(1, CAUTIOUS)
    table.roll()
    table.undo()
    table.undo()
    table.play_as([0])
    table.pick(0, CUNNING)
    assert "undone" in table.fight.events[0].text


def test_a_gm_seals_every_npc_before_the_player_answers():
    tabitha, detective = registry.system("besm").example
    player, gm = devices("besm", ([0], [1, 2]), [tabitha, detective, detective])
    for seat in (1, 2):
        gm.pick(seat, Choice.of("commit", energy=10 * seat, rerolls=0))
    send(gm, player)
    player.pick(0, Choice.of("commit", energy=0, rerolls=0, facing=1))
    send(player, gm)
    assert kinds(gm) == ["seal", "seal", "pick", "reveal", "reveal"]


def test_a_device_moves_only_its_own_fighters():
    harry, _ = devices("facility")
    with pytest.raises(Refusal, match=holding("Electroninja", "device")):
        harry.pick(1, Choice.of("attack", stat="energy", second="", target=0))
    with pytest.raises(Refusal, match="not in this fight"):
        harry.play_as([2])


def test_a_recovery_code_opens_the_seal_on_another_device(answered):
    noriko, zen = answered
    code = encode_recovery(noriko.fight.header, noriko.secrets)
    safari = joined(link_of(zen), [0])
    assert safari.next is Next.RECOVER
    safari.recover(*decode_recovery(code))
    send(zen, noriko)
    assert safari.fight.events == noriko.fight.events


def test_a_recovery_code_for_something_else_is_named(sealed):
    noriko, zen = sealed
    with pytest.raises(Refusal, match="another fight"):
        zen.recover("f" * 16, noriko.secrets)
    with pytest.raises(Refusal, match="no pick that is waiting"):
        zen.recover(zen.fight.header.id, [Revealed.of(0, RASH, salt="00" * 16)])


def test_the_private_part_survives_a_reload(answered):
    noriko, zen = answered
    private = Private.read(table_data(noriko)["private"], noriko.fight)
    reloaded = PostTable(noriko.fight, private, Random(0))
    send(zen, reloaded)
    assert reloaded.fight.now.round == 2
