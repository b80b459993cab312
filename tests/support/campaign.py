"""Ways for tests to run a campaign."""

from fightcard.core import registry
from fightcard_web.saved.models.campaign import Campaign
from support.app import Phone
from support.play import played_out
from support.posting import route_of


def begun(system_id, phone=None, name="The long road"):
    phone = (phone or Phone()).open("#/campaigns")
    if "name" not in phone.screen.fields:
        phone.tap("New campaign")
    return phone.type("name", name).tap(registry.listing(system_id).title, "Begin it")


def prepared(phone, name, *foes):
    return phone.tap("Prepare an").type("name", name).tap(*(f"Add {foe}" for foe in foes), "Save")


def campaign_of(phone):
    return phone.app.repository.documents.all(Campaign)[0].document


def fought_out(phone, seed=0):
    played_out(phone.table, seed)
    phone.app.repository.save_table(phone.app.route_args[0], phone.table)
    phone.app.draw()
    return phone


def tour(gallery, phone, system_id, name):
    """A campaign's screens, for the checks that every screen must pass."""
    foe = f"Example {registry.system(system_id).example[-1].name}"
    gallery.look(phone.open("#/campaigns"))
    controls = begun(system_id, phone, name).screen.controls
    first = next(it for _, it in controls if it.get("data-do") == "setup.fighters.picker.choose")
    gallery.look(phone.press(first))
    route = phone.app.route
    gallery.look(phone.tap("Prepare an").tap(f"Add {foe}"))
    phone.tap("Save")
    gallery.look(prepared(phone, name, foe).tap("House rules"))
    gallery.look(fought_out(phone.tap("Next:")))
    gallery.look(phone.open(route).tap("Rename, send", "Past encounters"))
    gallery.look(phone.tap("Encounter 1"))
    gallery.look(phone.open("#/campaigns"))
    gallery.look(phone.open(route).tap("Prepare an", "A one-off foe"))
    for sent in (route, f"{route}/0"):
        gallery.look(phone.open(sent.replace("campaign", "send-campaign")))
        gallery.look(phone.open(route_of(phone.tap("Copy the link").wait().host.copied)))
