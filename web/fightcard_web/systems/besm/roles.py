"""At set-up: who is an NPC, and who stands alone against the rest."""

from collections.abc import Sequence

from markupsafe import Markup

from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro


def _copies(form: Form, key: str) -> int:
    return form.number(f"{key}.copies", 1)


def _singles(form: Form, keys: Sequence[str]) -> list[str]:
    """The entries that are one fighter each or, failing that, the first."""
    return [key for key in keys if _copies(form, key) == 1] or [keys[0]]


def is_npc(form: Form, key: str, keys: Sequence[str]) -> bool:
    return form.flag(f"{key}.npc", key != _singles(form, keys)[0])


def defender(form: Form, keys: Sequence[str]) -> str | None:
    """The one chosen, or else a lone player or a lone NPC. A duel needs none."""
    if len(keys) < 2 or sum(_copies(form, key) for key in keys) <= 2:
        return None
    if form.text("defender") in _singles(form, keys):
        return form.text("defender")
    npcs = [is_npc(form, key, keys) for key in keys]
    return min(_singles(form, keys), key=lambda key: npcs.count(is_npc(form, key, keys)))


def fields(form: Form, key: str, keys: Sequence[str]) -> Markup:
    role = is_npc(form, key, keys), defender(form, keys) if key in _singles(form, keys) else None
    return macro("systems/besm/sheet.html", "role", form, key, *role)
