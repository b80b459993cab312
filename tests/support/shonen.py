"""Short ways to write Shonen editions and their fighters."""

from fightcard.rulesets.shonen.editions import GROUPS


def rings(*sizes, **more):
    """An edition with so many Styles in each group, each of which beats the next."""
    groups = {
        group: [f"{group} {number}" for number in range(1, size + 1)]
        for group, size in zip(GROUPS, sizes, strict=True)
    }
    beats = {
        style: [styles[(place + 1) % len(styles)]]
        for styles in groups.values()
        for place, style in enumerate(styles)
        if len(styles) > 2
    }
    return groups | {"beats": beats} | more


def rated(edition, rating):
    """Two fighters, each of whose ratings is `rating()`."""
    styles = [style for group in GROUPS for style in edition[group]]
    return [{"name": name, "styles": {style: rating() for style in styles}} for name in "AB"]
