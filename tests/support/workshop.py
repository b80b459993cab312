"""Reaching the workshop's screens."""

from support.app import Phone


def editing(system_id):
    """A phone on a fresh copy of the author's rules."""
    return Phone(f"#/workshop/{system_id}").tap("New edition")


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
