from fightcard.rulesets.shonen.sheets import STYLES


def line_up(system_id, rulings, random):
    if system_id == "shonen":
        return [
            {"name": name, "styles": {s: random.randint(0, 5) for s in STYLES}} for name in "AB"
        ]
    ratings = [0, 1, 3, 12, *(["2d20+d6", "d4-1"] if rulings["any_dice"] else [])]
    return [{"name": name, "styles": {s: random.choice(ratings) for s in "XYZ"}} for name in "AB"]
