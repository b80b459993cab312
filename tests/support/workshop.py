"""Reaching the workshop's screens."""

from fightcard.core import registry
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.links import encode_edition
from fightcard.table.table import Table
from fightcard_web.backup import exports
from support.app import Phone


def editing(system_id):
    """A phone on a fresh copy of the author's rules."""
    return Phone(f"#/workshop/{system_id}").tap("Change a rule")


def with_edition(system_id, **fields):
    """A phone on the page of a stored edition."""
    phone = Phone("#/workshop")
    record = phone.app.repository.save_edition(system_id, {"name": "Draft", **fields})
    return phone.open(f"#/edition/{system_id}/{record.id}")


def only_edition(phone):
    (record,) = phone.app.repository.editions()
    return record.edition


def saved(phone):
    """Save the editor's draft, and give the edition that was stored."""
    phone.tap("Save")
    assert phone.app.route.startswith("#/edition/"), phone.app.form.problems
    return phone.app.repository.edition(phone.app.route_args[1]).edition


def changes_in(edition):
    """Its written form, without what the workshop adds to tell its versions apart."""
    return {key: value for key, value in edition.written().items() if key != "lineage"}


def designer(system_id="shonen"):
    phone = editing(system_id)
    saved(phone.tap("Die: more") if system_id == "shonen" else phone)
    return phone


def revised(phone, *removals, **names):
    """Save the next version. Each keyword is a row, such as `tactical_1`."""
    (record,) = phone.app.repository.editions()
    phone.open(f"#/edit-edition/{record.system}/{record.id}")
    for row, name in names.items():
        phone.type(row.replace("_", "."), name)
    return saved(phone.tap(*(f"Remove {name}" for name in removals)))


def backup_of(phone):
    return exports.everything(phone.app.repository).text.encode()


def mira(phone, edition):
    styles = {"rash": 4, "quick": 3, "evasive": 1, "blade": 2}
    sheet = {"name": "Mira", "styles": styles}
    return phone.app.repository.save_character("shonen", sheet, edition=edition)


def differences(phone):
    return [key for key in phone.screen.keys if key.startswith("difference.")]


def tour(gallery, phone, system_id, name):
    """Show a gallery the workshop's screens, with `name` wherever a user's text goes."""
    phone.open(f"#/edit-edition/{system_id}/authors/copy").type("name", name).type("notes", name)
    for field in [it for it in phone.screen.fields if it.endswith(".0")]:
        phone.type(field, field[:3] + name[3:])
    if system_id == "combo":
        phone.tap("Add a proc").type("maneuvers.5.title", name)
        for label in ("Odds for", "Add or drop an effect", "Half damage", "A fixed number"):
            gallery.look(phone.tap(label))
    gallery.look(phone.tap("Changes so far"))
    edition = saved(phone)
    page = phone.app.route
    fighters = [edition.adapted(it) for it in registry.system(system_id).example]
    fight = phone.app.repository.add_table(
        Table(Fight(Header.new(system_id, fighters, None, edition)))
    )
    phone.app.repository.save_character(system_id, fighters[0], edition=edition)
    saved(phone.open(page.replace("edition", "edit-edition")).type("notes", "The next version"))
    gallery.look(phone.open(f"#/update/{phone.app.route_args[1]}"))
    for route, taps in {
        "#/workshop": 0,
        f"#/workshop/{system_id}": 0,
        f"#/fight/{fight}": 0,
        f"#/settings/{fight}": 0,
        f"#/edition/{system_id}/fight-{fight}": 0,
        f"#/e/{encode_edition(system_id, edition)}": 0,
        page.replace("edition", "share-edition"): 3,
        page.replace("edition", "edit-edition"): 25,
        page: 8,
    }.items():
        gallery.wander(phone, route, taps)
