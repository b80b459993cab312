"""Random line-ups: one module a ruleset folder, each with `line_up` and `edition`."""

from importlib import import_module

from fightcard.core import registry
from fightcard.core.switches import switches
from fightcard.fight.header import Header


def random_rulings(system_id, random):
    rulings = registry.system(system_id).rulings
    return {switch.key: random.choice(switch.settings)[0] for switch in switches(rulings)}


def random_line_up(system_id, rulings, random, *edition):
    return _module(system_id).line_up(system_id, rulings, random, *edition)


def random_edition(system_id, random):
    """As a match-up file would write it."""
    return _module(system_id).edition(system_id, random)


def random_header(system_id, random):
    edition, rulings = random_edition(system_id, random), random_rulings(system_id, random)
    return Header.new(
        system_id, random_line_up(system_id, rulings, random, edition), rulings, edition
    )


def _module(system_id):
    return import_module(f"{__name__}.{registry.listing(system_id).folder}")
