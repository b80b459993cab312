from fightcard.rulesets.facility.edition import FacilityEdition

STATS = ["physical", "energy", "intelligence", "Sleight of Hand", "気", "<b>will & co."]


def edition(system_id, random):
    stats = random.sample(STATS, random.randint(2, 4))
    return {
        "name": "A draft",
        "die": random.choice([2, 4, 6, 10, 12, 20]),
        "stats": stats,
        "outwit_stat": random.choice([*stats, None]),
        "outwit_bonus": random.randint(0, 4),
    }


def line_up(system_id, rulings, random, edition=None):
    usual = FacilityEdition.model_validate(edition or {}).stats
    stats = [*usual, "luck"]
    sides = ["red", None, *random.choices(["red", "blue", None], k=random.choice([0, 0, 1, 3]))]
    return [
        {
            "name": "Dan",
            "stats": {
                stat: random.randint(0, 9)
                for stat in stats[: random.randint(len(usual), len(stats))]
            },
            "constitution": random.randint(1, 9),
            "side": side,
        }
        for side in sides
    ]
