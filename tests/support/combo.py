"""Short ways to stage a Combo fight."""

from random import Random

from fightcard.core.choices import Choice
from fightcard.fight.fight import Fight
from fightcard.fight.header import Header
from fightcard.rulesets.combo.edition import MAX_MANEUVERS
from fightcard.rulesets.combo.maneuvers.model import (
    AUTHORS_MANEUVERS,
    MAX_BACKLASH,
    MAX_DIE,
    MAX_WEAPONS,
    Outcome,
)
from fightcard.rulesets.combo.tokens import AUTHORS_TOKENS, MAX_STACK, MAX_TOKENS, Tokens
from fightcard.table.table import Table
from support.play import table_of

SAMPLE = {"str": 2, "dex": 3, "con": 2, "int": 3, "wis": 2, "cha": 2}
HERO, BANDIT = 0, 1


def hero(name="Hero", **fields):
    return {"name": name, "abilities": SAMPLE} | fields


def adversary(name="Bandit", **fields):
    return hero(name, challenge=1) | fields


def staged(*fighters, **rulings):
    """By default, the author's sample stats on both sides."""
    return table_of("combo", fighters or (hero(), adversary()), **rulings)


def under(edition, *fighters, **rulings):
    header = Header.new("combo", fighters or (hero(), adversary()), rulings, edition)
    return Table(Fight(header), random=Random(0))


def stacks(*counts):
    """So many Vulnerable, Strain and Torment."""
    return Tokens(dict(zip(AUTHORS_TOKENS, counts, strict=False)))


def amend(table, seat, **gauges):
    for gauge, value in gauges.items():
        table.intervene(seat, Choice.of("amend", gauge=gauge, value=value))


def pick(table, seat, action, **args):
    table.pick(seat, Choice.of(action, **args))


def use(table, seat, maneuver, target, *rolls, **spent):
    """Declare a maneuver and type in each of its rolls."""
    table.pick(seat, table.fight.rules.pick(maneuver, target, Tokens(spent)))
    for faces in rolls:
        table.enter_dice({seat: faces})


def fighter(table, seat):
    return table.fight.now.state.fighters[seat]


def largest(**rulings):
    """A fight at every limit of an edition, in which both fighters hold all that they can."""
    tokens = [f"token {number}" for number in range(MAX_TOKENS)]
    effect = {"weapons_per_token": MAX_WEAPONS, "die_per_token": MAX_DIE, "halved": True}
    effect |= {"backlash": MAX_BACKLASH, "target_per_step": dict.fromkeys(tokens, MAX_STACK)}
    proc = {"pool": ["str", "dex"], "against": 20, "spends": tokens}
    proc |= dict.fromkeys(map(str, Outcome), effect)
    maneuvers = dict.fromkeys(AUTHORS_MANEUVERS) | {f"m{n}": proc for n in range(MAX_MANEUVERS)}
    edition = {"die": MAX_DIE, "success_from": 50, "tokens": tokens, "maneuvers": maneuvers}
    giant = {"abilities": dict.fromkeys(SAMPLE, 20), "weapon": "20d100", "health": 9_999}
    table = under(edition, hero(**giant), adversary(challenge=20, **giant), **rulings)
    for seat in (HERO, BANDIT):
        amend(table, seat, **dict.fromkeys(tokens, MAX_STACK))
    return table
