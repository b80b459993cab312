"""Playing by post through the screens."""

from fightcard.table.by_post import PostTable
from support.app import Phone

SEAL = ("Rash and Quick", "Pick and seal")


def route_of(link):
    return link[link.index("#") :]


def hosting(system_id, name):
    return Phone(f"#/example/{system_id}").tap("Play by post", name, "Make your move")


def sent(phone):
    return phone.tap("Send the").wait().host.copied


def holding(fight):
    phone = Phone()
    return phone.open(f"#/fight/{phone.app.repository.add_table(PostTable(fight))}")


def kinds(phone):
    return [event.kind for event in phone.table.fight.events]


def attack(phone, die):
    """A Facility attack with a real die. With energy, Harry's 5 ties with Electroninja's 6."""
    phone.tap("Declare")
    if "My dice" in phone.text:
        phone.tap("My dice")
    return phone.type(f"faces.{phone.table.private.plays[0]}", str(die)).tap("Enter")


def facility_duel():
    """Harry has attacked and sent, and Electroninja has opened the link and taken his seat."""
    harry = attack(hosting("facility", "Harry"), 5)
    link = sent(harry)
    return harry, Phone(route_of(link)).tap("Play as Electroninja"), link


def next_step(phone):
    return phone.screen.controls[-1][0]
