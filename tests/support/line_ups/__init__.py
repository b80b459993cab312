"""Random line-ups: one module a ruleset folder, each with `line_up(system_id, rulings, random)`."""

from importlib import import_module

from fightcard.core import registry
from fightcard.core.switches import switches


def random_rulings(system_id, random):
    rulings = registry.system(system_id).rulings
    return {switch.key: random.choice(switch.settings)[0] for switch in switches(rulings)}


def random_line_up(system_id, rulings, random):
    module = import_module(f"{__name__}.{registry.listing(system_id).folder}")
    return module.line_up(system_id, rulings, random)
