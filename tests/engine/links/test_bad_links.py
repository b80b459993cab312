"""Links come from strangers: any text is a legal fight or a clear refusal."""

import textwrap
import tracemalloc
import zlib
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.errors import Refusal
from fightcard.fight.events import Picked
from fightcard.fight.fight import Fight
from fightcard.links import (
    Kind,
    decode_character,
    decode_fight,
    decode_recovery,
    encode_character,
    encode_fight,
    find_code,
)
from fightcard.links.encoding import base62, envelope
from fightcard.links.encoding.packing import MAX_BYTES, Reader, Writer
from fightcard.links.fights import LinkedFight, encode_linked_fight
from fightcard.table.briefing import Briefing
from fightcard.text.posts import write_post
from support import causes
from support.by_post import devices, finish_by_post
from support.combo import amend
from support.facts import holding
from support.play import played_out, table_of

FIGHTS = [finish_by_post(devices(system_id))[0].fight for system_id in ("shonen", "besm")]
FIGHTS += [finish_by_post(devices("facility"))[0].fight]
FIGHTS += [finish_by_post(devices("combo", ([0, 1, 2], [3, 4])))[0].fight]
FIGHT = FIGHTS[0]
CODE = encode_fight(FIGHT)
LINK = f"https://example.org/fightcard/#/f/{CODE}"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=400)


def opened(fight):
    """The counts in front of a fight's code, and its inflated bytes."""
    body = envelope.unwrap(Kind.FIGHT, encode_fight(fight))
    reader, front = Reader(body), Writer()
    numbers = [reader.number() for _ in range(3)]
    front.number(*numbers)
    return *numbers[:2], zlib.decompress(body[len(front.data) :], wbits=-15)


def forged(fighters, events, inner, size=None):
    """A code with a good checksum around any contents."""
    front = Writer()
    front.number(fighters, events, len(inner) if size is None else size)
    return envelope.wrap(Kind.FIGHT, bytes(front.data) + zlib.compress(inner, wbits=-15))


def test_a_link_cut_anywhere_is_refused():
    for length in range(len(LINK)):
        with pytest.raises(Refusal, match=causes.DAMAGED):
            decode_fight(LINK[:length] + " and then some more words" * 40)
        with pytest.raises(Refusal, match=causes.DAMAGED):
            decode_fight(LINK[:length])


def test_any_one_changed_or_lost_character_is_refused():
    for place, letter in enumerate(CODE):
        for other in {letter.swapcase(), "0", "z", "-", ""} - {letter}:
            with pytest.raises(Refusal, match=causes.DAMAGED):
                decode_fight(CODE[:place] + other + CODE[place + 1 :])


@pytest.mark.parametrize(
    "text",
    [
        CODE,
        f"Your move! {LINK} Good luck with that.",
        f"It went like UFC 1 for Leeds FC 2 weeks ago: {LINK}",
        f"<{LINK}>",
        f"({LINK})",
        f"{LINK}.",
        f"[the fight]({LINK})",
        f"[url={LINK}]{LINK[:60]}...{LINK[-10:]}[/url]",
        f'<a href="{LINK}">{LINK}</a>',
        "\n".join(textwrap.wrap(LINK, 37)),
        "> " + "\r\n> ".join(textwrap.wrap(LINK, 72)),
        "<wbr>".join(textwrap.wrap(LINK, 40)),
        "\N{ZERO WIDTH SPACE}".join(textwrap.wrap(LINK, 40)),
        "%0A".join(textwrap.wrap(LINK, 40)),
        f"https://redirect.example/?to={quote(LINK, safe='')}&from=mail",
        *(write_post(FIGHT, name, url=LINK) for name in ("text", "markdown", "bbcode", "html")),
    ],
    ids=lambda text: text[:12],
)
def test_a_link_opens_however_it_is_pasted(text):
    assert decode_fight(text).events == FIGHT.events


def test_codes_hold_only_letters_and_digits():
    for fight in FIGHTS:
        code = encode_fight(fight)
        assert code.isascii()
        assert code.isalnum()


@pytest.mark.parametrize("size", range(70))
def test_base62_spells_every_length(size):
    for data in (bytes(size), b"\xff" * size):
        assert base62.decode(base62.encode(data)) == data


def test_two_links_are_not_guessed_between():
    other = encode_fight(FIGHTS[1])
    with pytest.raises(Refusal, match="several different links"):
        decode_fight(f"{CODE} {other}")
    with pytest.raises(Refusal, match=causes.DAMAGED):
        decode_fight(f"{CODE} {other[:-9]}")


def test_each_kind_of_code_is_named():
    character = encode_character("shonen", registry.system("shonen").example[0])
    assert find_code(character) == (Kind.CHARACTER, character)
    assert find_code(LINK) == (Kind.FIGHT, CODE)
    with pytest.raises(Refusal, match=holding("character", "fight")):
        decode_fight(character)


def test_a_newer_version_asks_for_an_update():
    code = envelope.wrap(Kind.FIGHT, envelope.unwrap(Kind.FIGHT, CODE), version=9)
    with pytest.raises(Refusal, match=causes.NEWER):
        decode_fight(code)


@pytest.mark.parametrize(
    ("fighters", "events", "size", "message"),
    [
        (25, 0, 10, holding(causes.AT_MOST, 24, "fighters")),
        (2, 20_001, 10, holding(causes.AT_MOST, "20,000", "events")),
        (2, 0, MAX_BYTES + 1, holding(causes.AT_MOST, "1,000,000", "bytes")),
    ],
)
def test_limits_are_checked_before_inflating(monkeypatch, fighters, events, size, message):
    code = forged(fighters, events, bytes(10), size)
    monkeypatch.delattr(zlib, "decompressobj")
    with pytest.raises(Refusal, match=message):
        decode_fight(code)


def test_a_link_that_lies_about_its_size_is_not_inflated():
    code = forged(2, 0, bytes(20 * MAX_BYTES), size=100)
    tracemalloc.start()
    with pytest.raises(Refusal, match=causes.DAMAGED):
        decode_fight(code)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < MAX_BYTES


def test_deep_nesting_and_endless_text_are_refused():
    inner = Writer()
    inner.system("shonen")
    inner.number(1, *[0] * 8, *[6, 1] * 5_000)
    with pytest.raises(Refusal, match="levels of nesting"):
        decode_fight(forged(2, 0, bytes(inner.data)))
    with pytest.raises(Refusal, match="too long"):
        decode_fight("x" * (envelope.MAX_TEXT + 1))


def test_a_fight_too_big_for_a_link_says_so():
    table = table_of("facility")
    for _ in range(260):
        table.narrate("x" * 4_000)
    with pytest.raises(Refusal, match=holding(causes.AT_MOST, "1,000,000", "bytes")):
        encode_fight(table.fight)
    assert decode_fight(encode_fight(table.fight, narration=False)).events == []


def test_every_event_is_checked_against_the_rules():
    fight = played_out(table_of("facility")).fight
    fight.events[0] = Picked.of(0, Choice.of("attack", stat="luck", second="", target=1))
    with pytest.raises(Refusal, match=holding("Event", 1, "luck")):
        decode_fight(encode_fight(fight))


def crowd(system_id, *groups):
    return table_of(system_id, [{"name": "Dan", **sheet} for group in groups for sheet in group])


@pytest.mark.parametrize("crowded_by", ["stats", "procs", "shedding"])
def test_a_short_link_of_amendments_in_a_crowd_does_not_fill_the_memory(crowded_by):
    if crowded_by == "stats":
        stats = {f"stat {number}": 1 for number in range(9)}
        table = crowd("facility", [{"constitution": 9, "stats": stats}] * 24)
    else:
        heroes = 12 if crowded_by == "procs" else 1
        table = crowd("combo", [{}] * heroes, [{"challenge": 20}] * (24 - heroes))
        for seat in range(heroes, 24):
            amend(table, seat, vulnerable=99, strain=99, torment=99)
        table.pick(0, Choice("pass"))
    gauge = table.fight.rules.gauges(table.fight.now.state, 0)[0].key
    tracemalloc.start()
    for value in range(1, 21):
        amend(table, 0, **{gauge: value})
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held / 20 < 20_000


@pytest.mark.parametrize("rating", [-1, 9_999_999, None, "2.5"])
def test_a_sheet_in_a_link_is_checked(rating):
    inner = Writer()
    inner.system("shonen")
    inner.number(1, *[0] * 8)
    for value in ({}, {"name": "A", "styles": {"rash": rating}}, {"name": "B"}):
        inner.value(value)
    with pytest.raises(Refusal, match=holding("Fighter", 1, "Rash")):
        decode_fight(forged(2, 0, bytes(inner.data)))


def assert_legal_or_refused(text):
    with suppress(Refusal):
        fight = decode_fight(text)
        assert Fight(fight.header, fight.events).now == fight.now
        assert decode_fight(encode_fight(fight)).events == fight.events
        assert write_post(fight)


@seeded
@given(st.text(), st.sampled_from(["", "FC1f", "FC1f0001", CODE[:-3]]), st.text())
def test_any_text(before, middle, after):
    assert_legal_or_refused(before + middle + after)


@seeded
@given(st.sampled_from([b"", b"\x06shonen", b"\x02\x00"]), st.binary())
def test_any_body(start, rest):
    assert_legal_or_refused(envelope.wrap(Kind.FIGHT, start + rest))
    for kind, decode in ((Kind.CHARACTER, decode_character), (Kind.RECOVERY, decode_recovery)):
        with suppress(Refusal):
            decode(envelope.wrap(kind, start + rest))


@seeded
@given(st.sampled_from([opened(fight) for fight in FIGHTS]), st.data())
def test_any_tampering_inside(parts, data):
    fighters, events, inner = parts
    place = data.draw(st.integers(0, len(inner) - 1))
    patch = data.draw(st.lists(st.integers(0, 20) | st.integers(0, 255), max_size=3).map(bytes))
    rest = inner[place + data.draw(st.sampled_from([len(patch), 0, 1])) :]
    assert_legal_or_refused(forged(fighters, events, inner[:place] + patch + rest))


@pytest.mark.parametrize(
    "ending",
    [b"\x02\x00", b"\x00\x04" + bytes(8), b"\x00\x03" + bytes(8), b"\x00\x01" + bytes(9), b""],
    ids=["unknown flag", "no such seat", "an id short", "a byte over", "missing"],
)
def test_identities_that_do_not_fit_the_fight_are_refused(ending):
    harmless = encode_linked_fight(LinkedFight(FIGHT, Briefing(leaves_wounds=False)))
    reader, inner, outer = Reader(envelope.unwrap(Kind.FIGHT, harmless)), Writer(), Writer()
    outer.number(reader.number(), reader.number())
    inner.data += reader.inflate().rest()[:-2] + ending
    outer.deflate(inner)
    with pytest.raises(Refusal):
        decode_fight(envelope.wrap(Kind.FIGHT, bytes(outer.data), envelope.WITH_IDENTITY))
