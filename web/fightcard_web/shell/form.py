"""What has been typed and tapped on one screen, and what is wrong with it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from fightcard.errors import Refusal
from fightcard_web.shell.memory import Memory
from fightcard_web.shell.model_draft import MODEL, Entry, ModelDraft


def typed(values: Mapping[str, str]) -> dict[str, str]:
    """The values that are somebody's work: not blanks, and not which folds are open."""
    return {name: text for name, text in values.items() if text and not name.startswith("fold.")}


@dataclass
class Form:
    values: dict[str, str] = field(default_factory=dict)
    """The fields that belong to no model, by name. One that is untouched shows its default."""
    initial: dict[str, str] = field(default_factory=dict)
    """The values that the screen began with, such as those of the record that it edits."""
    problems: dict[str, str] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)
    secrets: set[str] = field(default_factory=set)
    """The fields that stay out of the stored draft."""
    is_untried: bool = False
    """Whether the form was read from storage, and has yet to be drawn."""
    is_resumed: bool = False
    """Whether the form held edits already when its screen was opened."""
    _placed: set[str] = field(default_factory=set)
    _seen: dict[tuple[str, str], tuple[str, bool]] = field(default_factory=dict)
    """Each problem that was drawn, with the page's title and whether it was beside its field."""

    @property
    def draft(self) -> ModelDraft | None:
        """The model that this screen edits, if it edits one."""
        return self.memory.get(MODEL)

    def start_with(self, values: Mapping[str, str], tree: dict[str, Entry] | None = None) -> None:
        """Fill the form with what is no edit, and so no reason to store a draft."""
        self.values, self.initial, self.is_resumed = dict(values), dict(values), False
        if tree is not None:
            self.memory[MODEL] = ModelDraft.of(tree)

    @property
    def is_edited(self) -> bool:
        draft = self.draft
        return typed(self.values) != typed(self.initial) or bool(draft and draft.is_edited)

    def arrive(self) -> None:
        """Note that the form's screen is being opened, and drop the problems that it has shown."""
        self.is_resumed = self.is_edited
        for name, _ in self._seen:
            self.problems.pop(name, None)
        self._seen.clear()

    def mark_secrets(self, is_secret: bool, harmless: Collection[str]) -> None:
        """A field that was filled on a secret page is a secret until it is cleared."""
        if is_secret:
            self.secrets = {name for name in typed(self.values) if name not in harmless}
        else:
            self.secrets &= self.values.keys()

    def text(self, name: str, default: object = "") -> str:
        draft = self.draft
        text = draft.get(name) if draft and draft.holds(name) else self.values.get(name)
        return str(default if text is None else text)

    def put(self, name: str, text: str) -> None:
        draft = self.draft
        if draft and draft.holds(name):
            draft.put(name, text)
        else:
            self.values[name] = text

    def flag(self, name: str, default: bool = False) -> bool:
        return self.text(name, int(default)) == "1"

    def number(self, name: str, default: int = 0) -> int:
        """A field's number, for drawing. A half-typed one counts as the default."""
        try:
            return self.required_number(name, name, default)
        except Refusal:
            return default

    def required_number(self, name: str, label: str, default: int = 0) -> int:
        """A field's number, for acting. Anything but a whole number is refused beside the field."""
        try:
            return int(self.text(name, default).replace("−", "-")[:100])
        except ValueError:
            raise Refusal(f"{label} must be a whole number.", name) from None

    def problem(self, name: str) -> str:
        """The message to draw beside a field."""
        self._placed.add(name)
        return self.problems.get(name, "")

    def clear_problems(self) -> None:
        self.problems.clear()
        self._seen.clear()

    def unplaced_problems(self, title: str) -> list[str]:
        """The messages that no field showed in the last draw, which need a place of their own.

        One that was shown before is dropped, once its field has gone or the screen has moved on.
        """
        unplaced = []
        for name, text in list(self.problems.items()):
            now = (title, name in self._placed)
            before = self._seen.get((name, text), now)
            self._seen[name, text] = now
            if name in self._placed:
                continue
            if before == now:
                unplaced.append(text)
            else:
                del self.problems[name], self._seen[name, text]
        self._placed.clear()
        return unplaced
