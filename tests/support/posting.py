"""Playing by post through the screens."""

from fightcard.core import registry
from fightcard.table.by_post import PostTable
from support.app import Phone

SEAL = ("Rash and Quick", "Lock in")


def route_of(link):
    return link[link.index("#") :]


def hosting(system_id, name):
    return Phone(f"#/example/{system_id}").tap("Play by post", name, "Make your move")


def sent(phone):
    return phone.tap("Send the").wait().host.copied


def pasted(phone, text):
    """On a fight that waits, by its big button."""
    if phone.app.route.startswith("#/receive/"):
        phone.back()
    phone.host.copied = text
    return phone.tap("Paste the").wait()


def received(phone, text):
    """Paste it into Receive, and open the first thing that it holds."""
    return phone.open("#/receive").type("pasted", text).tap("Open ")


def as_a_post(phone, format_label):
    """From a fight: its Send screen, with a post in that format on show."""
    if "post" not in phone.tap("Send").screen.keys:
        phone.tap("As a post")
    return phone.tap(format_label)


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
    return phone.type(f"faces.{phone.table.private.seating.plays[0]}", str(die)).tap("Enter")


def facility_duel():
    """Harry has attacked and sent, and Electroninja has opened the link and taken his seat."""
    harry = attack(hosting("facility", "Harry"), 5)
    link = sent(harry)
    return harry, Phone(route_of(link)).tap("Play as Electroninja"), link


def next_step(phone):
    return phone.screen.controls[-1][0]


def tour(gallery, phone, system_id, name):
    """Challenges, the players' view and tournaments, for the checks that every screen must pass."""
    first = registry.system(system_id).example[0].name
    phone.open(f"#/new/{system_id}").app.forget_form()
    phone.open(f"#/new/{system_id}").tap(
        f"Add Example {first}", "Who is playing", "By post", "Send as an open challenge"
    )
    gallery.look(phone)
    gallery.look(Phone(phone.app.route))

    gallery.look(phone.open(f"#/example/{system_id}").tap("Fight settings", "What players see"))
    window = phone.tap("A word", place=-1).control("Open the second window")["href"]
    gallery.look(phone.tap("Send a link for watching", "Copy the link"))
    gallery.look(Phone(route_of(phone.host.copied)))
    gallery.look(phone.open(window))

    gallery.look(phone.open("#/tournaments"))
    if "Draw the bouts" in phone.open(f"#/new-tournament/{system_id}").text:
        entrants = [it for _, it in phone.screen.controls if "choose" in it.get("data-do", "")]
        for control in entrants[:3]:
            phone.press(control)
        gallery.look(phone.type("name", name).tap("Round robin", "House rules"))
        gallery.look(phone.tap("Draw the bouts", "Award"))
        gallery.look(phone.tap("Send the standings"))
        phone.open(f"#/new-tournament/{system_id}")
        for control in entrants[:3]:
            phone.press(control)
        gallery.look(phone.tap("Knock-out", "Draw the bouts"))
        assert 'class="bracket' in phone.host.html
