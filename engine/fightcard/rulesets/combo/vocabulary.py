"""Words that links write as numbers. Only ever append: a word's place is its code for good."""

WORDS = (
    "", "name", "amend", "gauge", "value", "yield", "abilities", "str", "dex", "con", "int", "wis",
    "cha", "def", "weapon", "health", "challenge", "immunities", "vulnerable", "strain", "torment",
    "bands", "exact", "near_miss", "within_one", "overpower_judgment", "target_loses",
    "target_gains", "user_gains", "heroes_shed", "pick_a_die", "torment_name", "Torment", "Woe",
    "overpower", "expose", "mockery", "feint", "pummel", "target", "pass", "shed", "backlash",
    "take_die", "face", "use_weapon", "improvise", "damage", "d4", "d6", "d8", "d10", "d12",
)  # fmt: skip
