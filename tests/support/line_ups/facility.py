def line_up(system_id, rulings, random):
    stats = ["physical", "energy", "intelligence", "luck"]
    sides = ["red", None, *random.choices(["red", "blue", None], k=random.choice([0, 0, 1, 3]))]
    return [
        {
            "name": "Dan",
            "stats": {stat: random.randint(0, 9) for stat in stats[: random.randint(3, 4)]},
            "constitution": random.randint(1, 9),
            "side": side,
        }
        for side in sides
    ]
