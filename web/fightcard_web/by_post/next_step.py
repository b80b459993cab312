"""On the fight screen: the one next thing to do, when the others are on other devices."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from fightcard.core.facts import listed
from fightcard.fight.events import Intervened, Narrated, Revealed
from fightcard.table.by_post import Next
from fightcard.text.markup import FORMATS
from fightcard.text.transcript import lines, status
from fightcard_web.by_post.greeting import greeting, watching, welcome
from fightcard_web.by_post.receiving import NEWS, title_of
from fightcard_web.fight import narration
from fightcard_web.fight.add_ons import AddOn
from fightcard_web.fight.stage import Stage
from fightcard_web.seam.manifest import screens_of, tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.app import App
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro, render
from fightcard_web.shell.routing import action

_STAGES = "by_post/stages.html"
_PANELS = "by_post/panels.html"
_RECENT = 50
_SHARE_LABELS = {Next.MOVE: "Send now", Next.WAIT: "Send again"}


class ByPost(AddOn):
    def stage(self, view: View, usual: Stage) -> Stage:
        stage = _next_step(view, usual)
        if stage.covers or view.fight.ending:
            return stage
        return replace(stage, body=_news(view) + stage.body)

    def before_rematch(self, old: View, new: View) -> None:
        seats = range(len(new.fight.names))
        new.table.play_as([it for it in old.table.played_here or () if it in seats] or None)
        new.table.learn_identities(old.table.identities)
        new.table.outbox.unsent = new.table.by_post
        new.table.outbox.post_format = old.table.outbox.post_format

    def tools(self, view: View) -> Markup:
        return screens_of(view.system).by_post.tools(view)

    def panel(self, view: View) -> Markup:
        return render("fight/unverified.html") if _unverified(view) else NOTHING

    def links(self, view: View) -> Markup:
        table = view.table
        may_begin = not (table.by_post or view.fight.ending or table.hides_anything or table.night)
        label, may_paste = "Play by post" if may_begin else "Send", False
        if table.played_here and not view.fight.ending:
            label, may_paste = _SHARE_LABELS.get(table.next, label), table.next is not Next.WAIT
        return macro(_PANELS, "links", view, label, may_paste)

    def settings(self, view: View) -> Markup:
        if view.table.night:
            return NOTHING
        return macro(_PANELS, "settings", view, _sealed(view))


def _next_step(view: View, usual: Stage) -> Stage:
    table = view.table
    if reading := screens_of(view.system).by_post.reading(view):
        return Stage(*reading)
    # An open fold shows the recovery code, which must not be kept for the next first paint.
    secret = view.form.flag("fold.sealed")
    if table.is_watching:
        if view.fight.ending:
            return replace(usual, body=usual.body + welcome(view))
        if not table.is_undecided:
            return watching(view)
        return _recovering(view, secret) if view.now.to_reveal else greeting(view, _news(view))
    if table.next is Next.RECOVER:
        return _recovering(view, secret)
    if table.next is Next.SEND:
        return _sending(view, usual, secret)
    if table.next is Next.WAIT:
        reply = screens_of(view.system).by_post.reply
        body = macro(_STAGES, "waiting", view, _movers(view), reply, _sealed(view))
        return Stage(body, macro(_STAGES, "paste_bar", view, "the reply"), secret)
    if table.played_here and table.owes_a_round and not (table.outbox.offered or usual.covers):
        return replace(usual, body=macro(_STAGES, "unsent_round") + usual.body)
    return usual


def _news(view: View) -> Markup:
    """All that the last link brought, until the next move. The tracker shows only its end."""
    start, arrived_at = view.form.memory.get(NEWS) or (0, None)
    if arrived_at is not view.now or start >= len(view.fight.events):
        return NOTHING
    start = max(start, len(view.fight.events) - _RECENT)
    told, events = list(lines(view.fight, start)), view.fight.events
    unasked = [it for it in told if isinstance(events[it.number - 1], Narrated | Intervened)]
    return macro(_PANELS, "news", view, tracker_of(view.system).corners(view), told, unasked)


def _movers(view: View) -> str:
    return status(view.now, view.names, view.table.movers)


def _recovering(view: View, secret: bool) -> Stage:
    owners = listed([view.names[seat] for seat in view.now.to_reveal])
    body = macro(_STAGES, "recovering", view, owners)
    return Stage(body, macro(_STAGES, "paste_bar", view, "the code"), secret)


def _sending(view: View, usual: Stage, secret: bool) -> Stage:
    format_name = view.table.outbox.post_format
    if format_name not in FORMATS:
        format_name = ""
    bar = macro(_STAGES, "send_bar", format_name, bool(view.fight.ending))
    if view.fight.ending:
        return Stage(usual.body, bar)
    has_written = bool(view.form.text(narration.BOX).strip())
    body = macro(
        _STAGES, "sending", view, title_of(view), _movers(view), _sealed(view), has_written
    )
    return Stage(body, bar, secret)


def _sealed(view: View) -> Markup:
    """This device's closed seals, with their recovery code."""
    secrets = view.table.shown_secrets
    if not secrets:
        return NOTHING
    code = ""
    if view.form.flag("fold.sealed"):
        from fightcard.links import encode_recovery  # Most fights never need the codec.

        code = encode_recovery(view.fight.header, secrets)
    picks = [
        f"{view.names[it.seat]} {view.rules.describe(view.state, it.seat, it.choice)}."
        for it in secrets
    ]
    return macro(_PANELS, "sealed", view.form, picks, code)


def _unverified(view: View) -> bool:
    """Whether the latest reveal is one that this device could not check."""
    reveals = [event for event in view.fight.events[-_RECENT:] if isinstance(event, Revealed)]
    return bool(reveals) and view.table.is_unverified(reveals[-1])


@action
def write(app: App) -> None:
    """Go to the narration box, which on a phone is far below."""
    app.after_draw(partial(app.host.bring_into_view, "log"))
    app.after_draw(partial(app.host.select_text, f"field-{narration.BOX}"))
