"""On the fight screen: the one next thing to do, when the others are on other devices."""

from markupsafe import Markup

from fightcard.by_post import Next
from fightcard.events import Revealed
from fightcard.facts import listed
from fightcard.log import status
from fightcard.markup import FORMATS
from fightcard_web.by_post import seats
from fightcard_web.by_post.custom import custom_of
from fightcard_web.extras import Extra
from fightcard_web.rendering import macro
from fightcard_web.tracker.stage import Stage
from fightcard_web.tracker.view import View

_STAGES = "by_post/stages.html"
_PANELS = "by_post/panels.html"
_RECENT = 50


class ByPost(Extra):
    order = 10

    def stage(self, view: View, usual: Stage) -> Stage:
        table = view.table
        # A pasted recovery code, like an open fold, must not be kept for the next first paint.
        secret = bool(view.form.text("pasted")) or view.form.flag("fold.sealed")
        if table.private.plays == () and not view.fight.ending:
            return _recovering(view, secret) if view.now.to_reveal else _joining(view)
        if table.next is Next.RECOVER:
            return _recovering(view, secret)
        if table.next is Next.SEND:
            return _sending(view, usual, secret)
        if table.next is Next.WAIT:
            reply = custom_of(view.system).reply
            body = macro(_STAGES, "waiting", view, _movers(view), reply, _sealed(view))
            return Stage(body, macro(_STAGES, "paste_bar", view, "the reply"), secret)
        return usual

    def before_rematch(self, old: View, new: View) -> None:
        new.table.play_as(old.table.private.plays or None)
        new.table.private.post_format = old.table.private.post_format

    def panel(self, view: View) -> Markup:
        ours = macro(_PANELS, "panel", view, seats.played_here(view), _unverified(view))
        return custom_of(view.system).panel(view) + ours

    def settings(self, view: View) -> Markup:
        return macro(_PANELS, "settings", view, _sealed(view))


def _movers(view: View) -> str:
    return status(view.now, view.names, view.table.movers)


def _joining(view: View) -> Stage:
    chosen = seats.proposed(view)
    names = listed([view.names[seat] for seat in chosen]) if len(chosen) < 3 else "these fighters"
    body = macro(_STAGES, "joining", view, _movers(view), chosen)
    return Stage(body, macro(_STAGES, "join_bar", view, chosen, names))


def _recovering(view: View, secret: bool) -> Stage:
    owners = listed([view.names[seat] for seat in view.now.to_reveal])
    body = macro(_STAGES, "recovering", view, owners)
    return Stage(body, macro(_STAGES, "paste_bar", view, "the code"), secret)


def _sending(view: View, usual: Stage, secret: bool) -> Stage:
    format_name = view.table.private.post_format
    if format_name not in FORMATS:
        format_name = ""
    bar = macro(_STAGES, "send_bar", format_name, bool(view.fight.ending))
    if view.fight.ending:
        return Stage(usual.body, bar)
    return Stage(macro(_STAGES, "sending", view, _movers(view), _sealed(view)), bar, secret)


def _sealed(view: View) -> Markup:
    """This device's closed seals, with their recovery code."""
    secrets = view.table.secrets
    if not secrets:
        return Markup()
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


EXTRA = ByPost()
