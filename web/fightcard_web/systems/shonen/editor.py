"""Shonen's own part of the edition editor: which Style beats which."""

from collections.abc import Mapping

from markupsafe import Markup

from fightcard.core.facts import isolated
from fightcard.rulesets.shonen.editions import GROUPS, ModelTwoEdition
from fightcard_web.seam.editor import Editor
from fightcard_web.seam.editor_names import listed, picked, rows_of, written_names
from fightcard_web.shell.app import App
from fightcard_web.shell.form import Form
from fightcard_web.shell.rendering import macro
from fightcard_web.shell.routing import action


class ShonenEditor(Editor[ModelTwoEdition]):
    def values(self, edition: ModelTwoEdition) -> dict[str, str]:
        values = super().values(edition)
        for group, styles in edition.groups.items():
            rows = rows_of(group, styles)
            for style, row in rows.items():
                values[f"{row}.beats"] = " ".join(rows[it] for it in edition.beats.get(style, ()))
        return values

    def data(self, form: Form) -> dict[str, object]:
        beats: dict[str, list[str]] = {}
        for group in GROUPS:
            names = written_names(form, group)
            beats |= {name: picked(form, f"{row}.beats", names) for row, name in names.items()}
        return super().data(form) | {"beats": beats}

    def below_list(self, form: Form, key: str, names: Mapping[str, str]) -> Markup:
        wins = sum(len(picked(form, f"{row}.beats", names)) for row in names)
        shown = {row: isolated(name) for row, name in names.items()}
        return macro("systems/shonen/editor.html", "triangles", form, key, shown, wins)


@action
def set_ring(app: App, group: str, is_ring: bool) -> None:
    """Each Style beats the next and the last beats the first; or else none beats any."""
    rows = listed(app.form, group)
    for row, following in zip(rows, [*rows[1:], *rows[:1]], strict=True):
        app.form.values[f"{row}.beats"] = following if is_ring else ""
