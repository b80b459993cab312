"""Changing a character, and passing it between phones through their screens."""

from fightcard.formats.records import Details
from fightcard.rulesets.facility.sheet import FacilitySheet
from fightcard.table.ledger import Outcome
from fightcard_web.saved.outcomes import bring_home, change
from support.app import Phone
from support.posting import route_of

MIRA = {"name": "Mira", "stats": {"physical": 4, "energy": 6}, "constitution": 20}


def owner_of_mira():
    phone = Phone()
    return phone, phone.app.repository.save_character("facility", MIRA).id


def roster(phone):
    return phone.app.repository.characters()


def edit(phone, id, details=None, **changes):
    """A keyword is a field of the sheet or else a stat."""
    sheet = phone.app.repository.character(id).sheet.model_dump()
    for key, value in changes.items():
        (sheet if key in FacilitySheet.model_fields else sheet["stats"])[key] = value
    phone.app.repository.save_character("facility", sheet, id, details=details)


def wound(phone, id, fight, amount, result="lost"):
    outcome = Outcome(result=result, cost={"constitution": amount})
    bring_home(phone.app.repository, id, f"{fight:016x}", outcome, f"Fight {fight}")


def rest(phone, id):
    change(phone.app.repository, id, lambda it: it.rested(), "A rest")


def link(phone, id):
    return route_of(phone.open(f"#/share-character/{id}").tap("Copy").wait().host.copied)


def file(phone, id=None):
    """Of one character, or a backup of everything."""
    if id:
        phone.app.act("backup.screen.export_character", id=id)
    else:
        phone.app.act("backup.screen.export_all")
    return phone.host.downloads.popitem()[1].encode()


def arrive(phone, sent):
    if isinstance(sent, str):
        return phone.open(sent)
    phone.open("#/roster").app.act("backup.restore.choose", data=sent)
    return phone.wait()


def accept(phone, sent):
    """Open it, and tap the big button if there is anything to decide."""
    if not arrive(phone, sent).app.route.startswith("#/character/"):
        phone.press(phone.screen.controls[-1][1])
    return phone.wait()


def keyed(phone, prefix):
    keys = phone.screen.keys.items()
    return {key.removeprefix(prefix): text for key, text in keys if key.startswith(prefix)}


def tour(gallery, name):
    """Arrivals, a history, filters and the offer of a backup, for the checks on every screen."""
    player, id = owner_of_mira()
    older = link(player, id)
    gm = accept(Phone(), older)
    edit(player, id, name=name, physical=7, constitution=25)
    edit(gm, id, Details(player=name, tags=f"party, {name[:30]}"), name="Mi", constitution=30)
    wound(gm, id, 1, 3)
    for sent in (file(player), link(player, id)):
        gallery.look(arrive(gm, sent))
    gallery.look(gm.tap("Take theirs", "Update"))
    gallery.look(gm.tap("History"))
    gallery.look(gm.open(older))
    for number in range(9):
        gm.app.repository.save_character("facility", MIRA | {"name": f"Guard {number}"})
    gallery.look(gm.open("#/roster").tap("Filter", "party"))
    table = gm.open("#/example/facility").table
    table.end([0])
    gm.app.repository.save_table(gm.app.route_args[0], table)
    gallery.look(gm.open(gm.app.route))


def numbers(phone):
    [mira] = roster(phone)
    return (*mira.sheet.stats.values(), mira.sheet.constitution, mira.sheet.constitution_lost)
