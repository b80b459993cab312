"""What the page can show before Python is up: the screens that are the same for everybody."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from fightcard_build.site.cache import cached_bytes, digest, digest_files, progress


def first_screens(app: Mapping[str, bytes]) -> dict[str, object]:
    """`screens` by route, and the words that a link's poster needs for each of the `systems`."""
    key = digest(Path(__file__).read_bytes(), digest_files(app))
    return dict(json.loads(cached_bytes(key, _draw)))


def _draw() -> bytes:
    progress("Drawing Home and the rules")
    # Imported here so that a build from the cache need not load the app.
    from fightcard.core import registry
    from fightcard_build.site.warm_up import drawn

    listings = registry.listings().values()
    routes = ["#/", "#/rules", *(f"#/rules/{it.id}" for it in listings)]
    screens = {route: re.sub(r"\n\s+", "\n", drawn(route)) for route in routes}
    systems = {
        it.id: {"title": it.title, "tagline": it.tagline, "round": it.round_name} for it in listings
    }
    return json.dumps({"screens": screens, "systems": systems}).encode()
