from fightcard.core import registry
from fightcard.core.models import checked

_NAMES = ["Feral", "iron WILL", "Zoë 悟空", "<b>x</b>", "a.b", "דנה", "7", "{{7*7}}", "Évasive"]


def edition(system_id, random):
    """Small enough to solve, with the author's Styles and awkward new ones in any group."""
    written = {
        "name": "Draft",
        "die": random.choice([2, 4, 6, 10, 20]),
        "budget": random.choice([None, 5, 30]),
    }
    if system_id == "shonen-classic":
        return written | {"styles": random.sample(_NAMES, random.randint(1, 4))}
    names = [*_NAMES, "cunning", "rash", "quick", "blade"]
    random.shuffle(names)
    groups = {
        group: [names.pop() for _ in range(random.randint(1, most))]
        for group, most in (("tactical", 4), ("physical", 3), ("weapon", 3))
    }
    beats = {
        style: [other for other in styles if other != style and random.random() < 0.4]
        for styles in groups.values()
        for style in styles
    }
    numbers = {"max_rating": random.randint(1, 7), "penalty": random.randint(0, 3)}
    return written | groups | numbers | {"beats": beats}


def line_up(system_id, rulings, random, edition=None):
    rules = checked(registry.system(system_id).edition, edition or {})
    if system_id == "shonen":
        return [
            {"name": name, "styles": {s: random.randint(0, rules.max_rating) for s in rules.labels}}
            for name in "AB"
        ]
    ratings = [0, 1, 3, 12, *(["2d20+d6", "d4-1"] if rulings["any_dice"] else [])]
    styles = rules.styles if edition else "XYZ"
    return [{"name": name, "styles": {s: random.choice(ratings) for s in styles}} for name in "AB"]
