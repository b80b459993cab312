from fightcard.rulesets.combo.sheet import ABILITIES
from fightcard.rulesets.combo.tokens import TOKENS


def line_up(system_id, rulings, random):
    heroes = [None] * random.randint(1, 3)
    adversaries = random.choices([0, 1, 1, 2, 3], k=random.randint(1, 2))
    challenges = heroes + adversaries
    random.shuffle(challenges)
    return [
        {
            "name": "Dan",
            "abilities": {ability: random.randint(0, 4) for ability in ABILITIES},
            "weapon": random.choice(["d6", "d6", "2d4+1", "d4-1", 3, 0]),
            "health": random.randint(1, 25),
            "challenge": challenge,
            "immunities": random.sample(TOKENS, random.choice([0, 0, 0, 1, 2, 3])),
        }
        for challenge in challenges
    ]
