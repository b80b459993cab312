"""Drawing a tournament, and reading its results."""

from fightcard.core import registry
from fightcard_web.backup import exports
from fightcard_web.saved.models.tournament import Tournament
from fightcard_web.saved.outcomes import results
from support.app import Phone
from support.characters import arrive

FOUR = ("Ann", "Bob", "Cy", "Dee")


def awarded(phone, *verdicts):
    for verdict in verdicts:
        phone.tap("Award", verdict)
    return phone


def creating(names=("Ann", "Bob", "Cy"), system_id="facility"):
    phone, sheet = Phone(), registry.system(system_id).example[0]
    for name in names:
        phone.app.repository.save_character(system_id, sheet.model_copy(update={"name": name}))
    return phone.open("#/tournaments").open(f"#/new-tournament/{system_id}").tap(*names)


def drawn(*args, **kwargs):
    return creating(*args, **kwargs).tap("Draw the bouts")


def stored(phone):
    return phone.app.repository.documents.all(Tournament)[0].document


def tally(phone):
    """The wins and losses of those who have any."""
    repository = phone.app.repository
    found = results(repository)
    both = {it.name: (found.won[it.id], found.lost[it.id]) for it in repository.characters()}
    return {name: it for name, it in both.items() if any(it)}


def won_by_yield(phone, loser):
    phone.tap("GM’s tools", f"{loser} yields")
    return phone.tap("Back to the tournament")


def given(phone, backup):
    return arrive(phone, backup.encode())


def previewing(phone, other):
    return given(phone, exports.everything(other.app.repository).text)


def on_its_page(phone):
    (record,) = phone.app.repository.documents.all(Tournament)
    return phone.open(f"#/tournament/{record.id}")


def merged(phone, other, *taps):
    return on_its_page(previewing(phone, other).tap(*taps, "Import"))


def both(phone):
    other = merged(Phone(), phone)
    return on_its_page(phone), other


def clashes(phone):
    return [it for it in phone.screen.keys if it.startswith("clash.")]
