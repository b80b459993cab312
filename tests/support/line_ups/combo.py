from fightcard.core.models import checked
from fightcard.rulesets.combo.edition import ComboEdition
from fightcard.rulesets.combo.maneuvers.model import AUTHORS_MANEUVERS, COUNT_FIELDS, Outcome
from fightcard.rulesets.combo.sheet import ABILITIES
from fightcard.rulesets.combo.tokens import AUTHORS_TOKENS

NEW_TOKENS = ["burn", "Frost bite", "毒", "<b>woe & co.", "total"]
NEW_KEYS = ["ignite", "m.1", "Second wind", "<i>祈"]


def edition(system_id, random):
    """It always has a setup that deals damage, and heals little, so that its fights end."""
    die = random.choice([2, 4, 6, 6, 10, 20])
    keeps_authors = random.random() < 0.7
    tokens = list(AUTHORS_TOKENS) if keeps_authors else random.sample(AUTHORS_TOKENS, 1)
    tokens += random.sample(NEW_TOKENS, random.randint(0, 3))
    random.shuffle(tokens)
    maneuvers = dict.fromkeys(AUTHORS_MANEUVERS)
    if keeps_authors:
        changes = [None, {"fortune": _effect(tokens, random)}, {"against": 1}, {"cost": {}}]
        maneuvers = {key: random.choice(changes) for key in random.sample(list(maneuvers), 2)}
    for key in random.sample(NEW_KEYS, random.randint(1, 3)):
        maneuvers[key] = _maneuver(key, tokens, random)
    blow = {"damage_per_token": 1, "weapons": 2, "halved": True, "target": {tokens[0]: 1}}
    maneuvers["strike"] = {"pool": ["str"], "against": 1} | dict.fromkeys(map(str, Outcome), blow)
    return {
        "name": "A draft",
        "die": die,
        "success_from": random.randint(1, die),
        "step": random.randint(1, 3),
        "tokens": tokens,
        "maneuvers": maneuvers,
    }


def _maneuver(key, tokens, random):
    aim = random.choice(["foe", "foe", "ally", "self", "ally_or_self"])
    roll = random.choice([{"against": random.randint(0, 3)}, {"defences": ["dex", "wis"]}])
    return roll | {
        "title": f"The {key}",
        "aim": aim,
        "pool": random.sample(ABILITIES, random.randint(1, 2)),
        "spends": random.sample(tokens, random.randint(0, min(3, len(tokens)))),
        "cost": _counts(tokens, random),
        **{str(outcome): _effect(tokens, random, helps=aim != "foe") for outcome in Outcome},
    }


def _effect(tokens, random, helps=False):
    harm = {"weapons": 1, "halved": True, "weapons_per_token": 1, "damage_per_token": 2}
    harm |= {"die_per_token": random.choice([1, 3, 8])}
    rest = {"heal": 1, "heal_per_step": 1, "heal_per_token": 1, "clear": 2, "backlash": 2}
    fields = [*harm.items(), *rest.items()]
    chosen = {
        field: value
        for field, value in fields
        if random.random() < (0.4 if (field in harm) != helps else 0.1)
    }
    return chosen | {field: _counts(tokens, random) for field in random.sample(COUNT_FIELDS, 2)}


def _counts(tokens, random):
    return {
        random.choice(tokens): random.choice([-2, -1, 1, 1, 2]) for _ in range(random.randint(0, 2))
    }


def line_up(system_id, rulings, random, edition=None):
    rules = checked(ComboEdition, edition or {})
    heroes = [None] * random.randint(1, 3)
    adversaries = random.choices([0, 1, 1, 2, 3], k=random.randint(1, 2))
    challenges = heroes + adversaries
    random.shuffle(challenges)
    sheets = [
        {
            "name": "Dan",
            "abilities": {ability: random.randint(0, 4) for ability in ABILITIES},
            "weapon": random.choice(["d6", "d6", "2d4+1", "d4-1", 3, 0]),
            "health": random.randint(1, 25),
            "challenge": challenge,
            "immunities": random.sample(
                rules.tokens, min(len(rules.tokens), random.choice([0, 0, 0, 1, 2, 3]))
            ),
        }
        for challenge in challenges
    ]
    if "strike" in rules.maneuvers:
        random.choice(sheets)["maneuvers"] = ["strike", random.choice(list(rules.maneuvers))]
    return sheets
