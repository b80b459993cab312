"""The loop: a route or a tap comes in, one screen goes out."""

import traceback
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from fightcard.errors import Refusal
from fightcard_web.saved.repository import Repository
from fightcard_web.shell import routing
from fightcard_web.shell.drafts import Drafts, holds_recovery_code
from fightcard_web.shell.form import Form
from fightcard_web.shell.host import Host
from fightcard_web.shell.page import Notice, Page, Redirect, StillArriving
from fightcard_web.shell.rendering import render


class App:
    def __init__(
        self,
        host: Host,
        repository: Repository,
        routes: routing.Routes,
        add_ons: Callable[[], Sequence[object]],
    ) -> None:
        self.host = host
        self.repository = repository
        self.routes = routes
        self.add_ons = add_ons
        """Loads the features that join every fight. The shell only passes them on."""
        self.drafts = Drafts(repository)
        self.route = "#/"
        self.notice: Notice | None = None
        self._drawn_route: str | None = None
        self._after_draw: list[Callable[[], None]] = []
        self._saved_as_typed: Mapping[str, str] = {}
        self._saves_at_last_draw = repository.saves
        self._leaving = False
        self._finished = False
        self._crashed = False
        self._waiting = False
        self._draw_can_wait = self._is_draw_due = False

    @property
    def form(self) -> Form:
        return self.form_of(self.route)

    @property
    def route_args(self) -> list[str]:
        return routing.split(self.route)[1]

    def form_of(self, route: str) -> Form:
        return self.drafts.form(route)

    def forget_form(self) -> None:
        """Drop all that was typed on this screen, and its draft."""
        self.drafts.forget(self.route)

    def open(self, route: str, *, backwards: bool = False) -> None:
        """The address changed: by Back, if `backwards`."""
        if not self._leaving:
            self.notice, self._finished = None, False
        self._leaving = self._crashed = False
        self.route = route if route.strip("#/") else "#/"
        page = self._page()
        if backwards and self._is_spent(page):
            self._go_back(1, page.parent or "#/")
            if self._leaving:
                return
            page = self._page()
        self._show(page)

    def act(self, action: str, /, **args: object) -> None:
        """A button was tapped."""
        if self._leaving:
            return
        self.notice, self._crashed = None, False
        self.form.clear_problems()
        self.run(lambda: routing.find_action(action)(self, **args))

    def edit(self, name: str, value: str) -> None:
        """A field was typed in."""
        self.act(self._saved_as_typed.get(name, "ui.fields.put"), name=name, value=value)

    def stored_elsewhere(self, *, a_record: bool) -> None:
        """Another tab changed storage, which may have made room for what is not saved."""
        trouble = self.repository.trouble
        if trouble:
            self.repository.storage.retry()
        if (a_record or trouble != self.repository.trouble) and not self._leaving:
            self.draw()

    def run(self, work: Callable[[], None]) -> None:
        """Do something and redraw. Callbacks from the host come in here too."""
        self._draw_can_wait = False
        try:
            work()
        except Refusal as refusal:
            self.form.problems[refusal.field] = str(refusal)
            self.host.announce(str(refusal))
            self.after_draw(partial(self.host.bring_into_view, f"problem-{refusal.field}"))
        except StillArriving as missing:
            self.tell("One moment: that part of the app is still downloading.")
            self.host.load_bundle(missing.bundle, partial(self._resume, work, self.route))
        except Exception:
            self._crash()
        if not (self._leaving or self._draw_can_wait):
            self.draw()

    def draw_later(self, milliseconds: int = 0) -> None:
        """Redraw after the next paint, and not when this work ends. One draw serves all who ask."""
        self._draw_can_wait = True
        if not self._is_draw_due:
            self._is_draw_due = True
            self.host.later(self._draw_if_due, milliseconds)

    def go(self, route: str, *, replace: bool = False) -> None:
        self.route = route
        self.host.go(route, replace=replace)

    def back(self, parent: str) -> None:
        """Return to `parent`: through history if it is there, or else in this screen's place."""
        earlier = list(reversed(self.host.trail))
        self._go_back(earlier.index(parent) + 1 if parent in earlier else 0, parent)

    def step_back(self, parent: str, *, finished: bool = False) -> None:
        """Return to the screen before this one, or to `parent` if this was the first.

        Once this screen's task is `finished`, a screen that only led up to it is passed over.
        """
        self._finished = finished
        self._go_back(1, parent)

    def tell(self, text: str, button: str = "", action: str = "", /, **args: object) -> None:
        """Show a notice. Further keywords go to its button's action."""
        self.notice = Notice(text, button, action, args)
        self.host.announce(text)

    def tell_saved(self, text: str, button: str = "", action: str = "", /) -> None:
        """Say that something is now kept on this device, unless storage says otherwise."""
        if trouble := self.repository.trouble:
            self.host.announce(trouble)
        else:
            self.tell(text, button, action)

    def tell_deleted(self, text: str, button: str = "Undo") -> None:
        """Say that a record has gone to the bin, with a button that brings it back."""
        self.tell(text, button, "backup.bin_screen.undo")

    def after_draw(self, callback: Callable[[], None]) -> None:
        self._after_draw.append(callback)

    def draw(self) -> None:
        self._show(self._page())

    def _draw_if_due(self) -> None:
        if self._is_draw_due and not self._leaving:
            self.draw()

    def _resume(self, work: Callable[[], None], route: str) -> None:
        """Do the work that lacked a bundle, unless the user has left its screen."""
        if self.route == route and not self._leaving:
            self.notice = None
            self.run(work)

    def _stop_waiting(self) -> None:
        if self._waiting and not self._leaving:
            self._drawn_route = None
            self.draw()

    def _go_back(self, steps: int, otherwise: str) -> None:
        self._leaving = 0 < steps <= len(self.host.trail)
        if self._leaving:
            self.host.back(steps, partial(self._stay, otherwise))
        else:
            self.go(otherwise, replace=True)

    def _stay(self, route: str) -> None:
        """The browser could not go back, so this screen gives its place to `route`."""
        self._leaving = False
        self.run(partial(self.go, route, replace=True))

    def _is_spent(self, page: Page) -> bool:
        """Whether Back should pass over this screen."""
        left = self._drawn_route or ""
        if self.route == left:
            return bool(self.host.trail)
        return page.passing and (self._finished or not left.startswith(f"{self.route}/"))

    def _show(self, page: Page) -> None:
        form, is_new = self.form, self.route != self._drawn_route
        self._is_draw_due = False
        form.mark_secrets(page.secret, page.harmless)
        self.drafts.store()
        trouble = self._trouble()
        unplaced = form.unplaced_problems(page.title)
        notice = Notice(unplaced[0], is_problem=True) if unplaced else self.notice
        frame = partial(render, "shell/layout.html", page=page, trouble=trouble)
        field = next((name for name, text in form.problems.items() if [text] == unplaced[:1]), "")
        html = frame(notice=notice, field=field)
        self.host.draw(html, page.title, new_screen=is_new)
        self._drawn_route, self._saved_as_typed = self.route, page.saved_as_typed
        self.host.stay_awake(page.awake)
        if not page.secret and not holds_recovery_code(form):
            self.host.keep_screen(self.route, frame(notice=None) if notice else html)
        if is_new:
            self.drafts.sweep()
            self.repository.save_upgrades()
        while self._after_draw:
            self._after_draw.pop(0)()

    def _trouble(self) -> str | None:
        """Why something is not saved. A notice that came with a refused save is withdrawn."""
        repository = self.repository
        if repository.trouble and self.notice and repository.saves != self._saves_at_last_draw:
            self.notice = None
            self.host.announce(repository.trouble)
        self._saves_at_last_draw = repository.saves
        of_the_bin = repository.bin.take_trouble()
        return repository.trouble or of_the_bin or self.drafts.trouble(self.route)

    def _page(self) -> Page:
        self._waiting = False
        try:
            while not self._crashed:
                if self.route != self._drawn_route and not self._arrive():
                    continue
                page = self._screen()
                if not isinstance(page, Redirect):
                    return page
                self.go(page.route, replace=True)
        except Refusal as refusal:
            body = render("shell/refused.html", reason=str(refusal))
            return Page("Cannot open this", body, passing=True)
        except StillArriving as missing:
            self._waiting = True
            self.host.load_bundle(missing.bundle, self._stop_waiting)
            return self._stand_in("One moment", "shell/arriving.html")
        except Exception:
            self._crash()
        return self._stand_in("Something went wrong", "shell/crashed.html")

    def _arrive(self) -> bool:
        """Do what opening this screen asks for. Gives False if that has led to another."""
        route = self.route
        self.form.arrive()
        if arrive := routing.find_screen(self.routes, route).arrive:
            arrive(self, *self.route_args)
        return self.route == route

    def _stand_in(self, title: str, template: str) -> Page:
        """A page in place of the real one. It is not stored, and leaves that one's draft alone."""
        harmless = self.form.values.keys() - self.form.secrets
        return Page(title, render(template), secret=True, harmless=harmless)

    def _screen(self) -> Page | Redirect:
        """A stored draft that the screen cannot draw is dropped, if it draws without it."""
        route, form = self.route, self.form
        show, args = routing.find_screen(self.routes, route).show, self.route_args
        if not form.is_untried:
            return show(self, *args)
        try:
            page = show(self, *args)
        except StillArriving:
            raise
        except Exception:
            self.drafts.replace(route, Form())
            try:
                page = show(self, *args)
            except Exception:
                self.drafts.replace(route, form)
                raise
            self.tell("What was left unfinished here could not be brought back.")
        form.is_untried = False
        return page

    def _crash(self) -> None:
        self.host.report(traceback.format_exc())
        self._crashed = True
