"""Two phones that differ only in a locked pick must stay alike, wherever the next player taps."""

import json
import re
from collections import deque
from copy import deepcopy

import pytest

from fightcard.fight.events import Picked, Revealed
from fightcard.fight.fight import Fight
from fightcard.links import decode_fight, decode_recovery
from fightcard.table.by_post import PostTable
from support.app import Phone
from support.play import table_of
from support.posting import SEAL, hosting

FIGHTS = {"shonen": {}, "shonen-classic": {}, "besm": {}, "facility": {"picks": "secret"}}
OWN_SCREENS = ("#/fight/", "#/settings/", "#/share/", "#/gm/", "#/replay/")
# These vary with the seal's salt or with the clock, and the links are compared once decoded.
NOISE = re.compile(
    r'[0-9a-f]{64}|these [\d,]+ characters|<div class="qr".*?</div>|\d{4}-\d\d-\d\dT[\d:.]+Z'
)
FIGHT_CODE = re.compile(r"FC\df[0-9A-Za-z]+")
RECOVERY_CODE = re.compile(r"FC\dr[0-9A-Za-z]+")


def at_hand_over(system_id):
    fight = table_of(system_id, **FIGHTS[system_id]).fight
    offer = fight.now.to_pick[0]
    first, *_, last = offer.choices()
    phones = []
    for choice in (first, last):
        table, phone = PostTable(Fight(fight.header)), Phone()
        table.pick(offer.seat, choice)
        phones.append(phone.open(f"#/fight/{phone.app.repository.add_table(table)}"))
        assert phone.shows("pass-to")
    return phones


def all_that_shows(phone):
    host = phone.host
    text = "\n".join([host.html, host.announced, host.copied, *host.downloads.values()])
    text = RECOVERY_CODE.sub(lambda code: str(decode_recovery(code[0])[1][0].choice), text)
    return NOISE.sub("", FIGHT_CODE.sub(lambda code: str(decode_fight(code[0]).events), text))


def after_tapping(phone, control):
    twin = Phone(phone.app.route, deepcopy(phone.storage))
    twin.app.form.values = dict(phone.app.form.values)
    return twin.press(control)


def table_on(phone):
    return phone.table if phone.app.route.startswith(OWN_SCREENS) else None


def kind_of_tap(phone, control):
    """Each is tried once on each screen, for each way in which the pick can be kept."""
    private, args = phone.table.private, json.loads(control.get("data-args", "{}"))
    kept = private.seating.plays, bool(private.picks.held)
    what = control.get("href") or control["data-do"], args.get("name"), str(args.get("seats"))
    return phone.app.route, kept, what


@pytest.mark.parametrize("system_id", FIGHTS)
def test_no_path_of_taps_from_a_hand_over_shows_the_locked_pick(system_id):
    pairs, tried = deque([(at_hand_over(system_id), [])]), set()
    while pairs:
        phones, path = pairs.popleft()
        for label, control in phones[0].screen.controls:
            tap = kind_of_tap(phones[0], control)
            stays = control.get("href", OWN_SCREENS[0]).startswith(OWN_SCREENS)
            if tap in tried or not stays or label == "Rematch" or control.get("aria-disabled"):
                continue
            tried.add(tap)
            one, other = (after_tapping(phone, control) for phone in phones)
            table = table_on(one)
            if table and any(isinstance(it, Picked | Revealed) for it in table.fight.events):
                continue
            assert all_that_shows(one) == all_that_shows(other), [*path, label]
            if table and (table.private.picks.held or table.secrets):
                pairs.append(((one, other), [*path, label]))
    assert {kept[0] for _, kept, _ in tried} == {None, (0,), (1,), (0, 1)}


def test_a_pick_sealed_by_post_is_hidden_for_good_once_the_phone_is_shared():
    phone = hosting("shonen", "Noriko").tap(*SEAL, "Fight settings")
    assert "secret-pick" in phone.screen.keys
    assert "secret-pick" not in phone.tap("Everyone", "Noriko").screen.keys
    assert "secret-pick" not in phone.reloaded().screen.keys
