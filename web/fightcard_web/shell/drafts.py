"""Each screen's form, and the stored drafts that bring one back after a reload."""

from copy import deepcopy
from dataclasses import asdict

from fightcard.links import Kind, mentions_code
from fightcard_web.saved.drafts import LONGEST_DRAFT, Draft, DraftStore
from fightcard_web.saved.repository import Repository
from fightcard_web.shell import routing
from fightcard_web.shell.form import Form, typed
from fightcard_web.shell.memory import Memory
from fightcard_web.shell.model_draft import MODEL

_FORMS_KEPT = 8
_TOO_LONG = (
    f"Not saved in full: a screen keeps about {LONGEST_DRAFT:,} characters. "
    "A reload would lose the rest."
)
_WAS_TOO_LONG = "Not saved in full: what was entered here was too long, so its end is missing."


class Drafts:
    def __init__(self, repository: Repository) -> None:
        self._store = DraftStore(repository)
        self._forms: dict[str, Form] = {}
        self._used: set[str] = set()
        self._written: dict[str, Draft] = {}
        """What this tab last stored or read. Only a change is written, so an idle tab is silent."""
        self._troubles: dict[str, str] = {}

    def form(self, route: str) -> Form:
        """A screen's form. Recent ones are kept whole, so a look at the rules loses nothing."""
        form = self._forms.pop(route) if route in self._forms else self._restored(route)
        self._forms[route] = form
        self._used.add(route)
        if len(self._forms) > _FORMS_KEPT:
            self._drop(next(iter(self._forms)))
        return form

    def trouble(self, route: str) -> str | None:
        """Why this screen's draft is not whole, if it is not."""
        return self._troubles.get(route)

    def too_long(self) -> dict[str, Draft]:
        """The whole of each draft that storage holds only the start of, by its route."""
        return {route: it for route, it in self._written.items() if route in self._troubles}

    def replace(self, route: str, form: Form) -> None:
        self._forms[route] = form

    def forget(self, route: str) -> None:
        self._drop(route)
        if routing.keeps_draft(route):
            self._store.remove(route)

    def reread(self, route: str) -> None:
        """Read this screen's draft afresh, since an import has stored one."""
        self._drop(route)

    def store(self) -> None:
        """Bring the drafts of the forms that were used since the last call up to date."""
        used, self._used = self._used, set()
        for route in used & self._forms.keys():
            if routing.keeps_draft(route):
                self._write(route, _draft_of(self._forms[route]))

    def sweep(self) -> None:
        """Remove the drafts whose records are gone, from the bin too."""
        for route in self._store.orphans():
            self._store.remove(route)
            self._written.pop(route, None)

    def _drop(self, route: str) -> None:
        for by_route in (self._forms, self._written, self._troubles):
            by_route.pop(route, None)

    def _restored(self, route: str) -> Form:
        it = self._store.get(route) if routing.keeps_draft(route) else None
        if it is None:
            return Form()
        form = Form(dict(it.values), dict(it.initial), memory=Memory(it.slots), is_untried=True)
        self._written[route] = deepcopy(_draft_of(form) or it)
        if it.is_shortened:
            self._troubles[route] = _WAS_TOO_LONG
        return form

    def _write(self, route: str, draft: Draft | None) -> None:
        if draft == self._written.get(route):
            return
        self._troubles.pop(route, None)
        if draft is None:
            del self._written[route]
            self._store.remove(route)
            return
        self._written[route] = draft
        if self._store.save(route, draft).is_shortened:
            self._troubles[route] = _TOO_LONG


def _draft_of(form: Form) -> Draft | None:
    """What may be stored of a form, or nothing if it holds no work."""
    codes = _recovery_codes(form)
    values = {
        name: value
        for name, value in form.values.items()
        if name not in form.secrets and value not in codes
    }
    if typed(values) == typed(form.initial) and not form.memory.holds_work:
        return None
    slots = form.memory.stored()
    if codes and form.draft:
        slots[MODEL.name] = asdict(form.draft.without(codes))
    return Draft(values, dict(form.initial), slots)


def holds_recovery_code(form: Form) -> bool:
    return bool(_recovery_codes(form))


def _recovery_codes(form: Form) -> list[str]:
    """The texts that are a recovery code, part of one, or a message with one in it."""
    draft = form.draft
    texts = (*form.values.values(), *(draft.texts() if draft else ()))
    return [it for it in texts if "F" in it and "C" in it and mentions_code(it, Kind.RECOVERY)]
