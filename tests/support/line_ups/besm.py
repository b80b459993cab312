def edition(system_id, random):
    return {
        "name": "Draft",
        "damage_per_point": random.choice([3, 6, 10, 25]),
        "health_per_point": random.choice([7, 14, 20, 50]),
        "energy_per_point": random.choice([4, 10, 15, 50]),
        "attack_bonus": random.randint(0, 3),
        "reroll_bonus": random.randint(0, 3),
    }


def line_up(system_id, rulings, random, edition=None):
    """Fighters who are close enough for long combats to be common. They fit any edition."""
    fighters = [
        {
            "name": "Dan",
            "combat_value": random.randint(5, 7),
            "health": random.randint(30, 65),
            "energy": random.choice([0, 15, 40]),
            "rerolls": random.choice([0, 0, 2]),
            "armour": random.choice([0, 0, 12]),
            "extra_attacks": random.choice([0, 0, 1]),
            "extra_defences": random.choice([0, 0, 1]),
            "ranged_combat": random.randint(0, 1),
            "weapons": [
                {"level": random.randint(1, 4), "kind": random.choice(["melee", "ranged"])}
                for _ in range(random.randint(0, 3))
            ],
            "npc": random.choice([None, True, False]),
        }
        for _ in range(random.choice([2, 2, 3, 5, 6]))
    ]
    if random.random() < 0.4:
        for place, fighter in enumerate(fighters):
            fighter["side"] = "ab"[place] if place < 2 else random.choice("ab")
    else:
        random.choice(fighters)["defender"] = random.random() < 0.7
    return fighters
