"""The loop: a route or a tap comes in, one screen goes out."""

import traceback
from collections.abc import Callable
from functools import partial

from fightcard.errors import Refusal
from fightcard_web.saved.repository import Repository
from fightcard_web.shell import routing
from fightcard_web.shell.form import Form
from fightcard_web.shell.host import Host
from fightcard_web.shell.page import Notice, Page, Redirect
from fightcard_web.shell.rendering import render

_FORMS_KEPT = 8


class App:
    def __init__(self, host: Host, repository: Repository) -> None:
        self.host = host
        self.repository = repository
        self.route = "#/"
        self.notice: Notice | None = None
        self._forms: dict[str, Form] = {}
        self._drawn_route: str | None = None
        self._after_draw: list[Callable[[], None]] = []
        self._leaving = False
        self._crashed = False

    @property
    def form(self) -> Form:
        return self.form_of(self.route)

    @property
    def route_args(self) -> list[str]:
        return routing.split(self.route)[1]

    def form_of(self, route: str) -> Form:
        """Recent screens keep their forms, so a look at the rules loses nothing."""
        form = self._forms[route] = self._forms.pop(route, Form())
        if len(self._forms) > _FORMS_KEPT:
            del self._forms[next(iter(self._forms))]
        return form

    def forget_form(self) -> None:
        self._forms.pop(self.route, None)

    def open(self, route: str) -> None:
        """The address changed."""
        if not self._leaving:
            self.notice = None
        self._leaving = self._crashed = False
        self.route = route if route.strip("#/") else "#/"
        self.draw()

    def act(self, action: str, /, **args: object) -> None:
        """A button was tapped."""
        if self._leaving:
            return
        self.notice, self._crashed = None, False
        self.form.problems.clear()
        self.run(lambda: routing.find_action(action)(self, **args))

    def edit(self, name: str, value: str) -> None:
        """A field was typed in."""
        self.act("ui.fields.put", name=name, value=value)

    def run(self, work: Callable[[], None]) -> None:
        """Do something and redraw. Callbacks from the host come in here too."""
        try:
            work()
        except Refusal as refusal:
            self.form.problems[refusal.field] = str(refusal)
            self.host.announce(str(refusal))
            self.after_draw(partial(self.host.bring_into_view, f"problem-{refusal.field}"))
        except Exception:
            self._crash()
        if not self._leaving:
            self.draw()

    def go(self, route: str, *, replace: bool = False) -> None:
        self.route = route
        self.host.go(route, replace=replace)

    def back(self, parent: str) -> None:
        """Return to the screen before this one, or to `parent` if this was the first."""
        self._leaving = self.host.back()
        if not self._leaving:
            self.go(parent, replace=True)

    def tell(self, text: str, button: str = "", action: str = "") -> None:
        self.notice = Notice(text, button, action)
        self.host.announce(text)

    def after_draw(self, callback: Callable[[], None]) -> None:
        self._after_draw.append(callback)

    def draw(self) -> None:
        page = self._page()
        unplaced = self.form.unplaced_problems()
        notice = Notice(unplaced[0], is_problem=True) if unplaced else self.notice
        frame = partial(render, "shell/layout.html", page=page, trouble=self.repository.trouble)
        html = frame(notice=notice)
        self.host.draw(html, page.title, new_screen=self.route != self._drawn_route)
        self._drawn_route = self.route
        self.host.stay_awake(page.awake)
        if not page.secret:
            self.host.keep_screen(self.route, frame(notice=None) if notice else html)
        while self._after_draw:
            self._after_draw.pop(0)()

    def _page(self) -> Page:
        try:
            while not self._crashed:
                show, args = routing.find_screen(self.route)
                page = show(self, *args)
                if not isinstance(page, Redirect):
                    return page
                self.go(page.route, replace=True)
        except Refusal as refusal:
            return Page("Cannot open this", render("shell/refused.html", reason=str(refusal)))
        except Exception:
            self._crash()
        return Page("Something went wrong", render("shell/crashed.html"), secret=True)

    def _crash(self) -> None:
        self.host.report(traceback.format_exc())
        self._crashed = True
