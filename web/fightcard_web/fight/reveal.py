"""The latest result, marked so that CSS plays it out once: see `reveal.css`."""

from markupsafe import Markup

from fightcard.fight.events import Intervened, Narrated
from fightcard_web.seam.manifest import tracker_of
from fightcard_web.seam.view import View
from fightcard_web.shell.page import NOTHING
from fightcard_web.shell.rendering import macro

_LOOK_BACK = 30


def latest(view: View) -> Markup:
    """A new result has a new id, so the browser makes its elements afresh and they animate."""
    told = tracker_of(view.system).latest(view)
    if not told.strip():
        return NOTHING
    # Undo uncovers a result that has been seen already.
    number = 0 if view.table.can_redo else _result_number(view)
    return macro("fight/frame.html", "latest", told, number)


def _result_number(view: View) -> int:
    """The last event with an outcome, unless somebody has picked or the GM has stepped in since."""
    moments = view.fight.moments
    for number in range(len(moments) - 1, max(0, len(moments) - _LOOK_BACK), -1):
        event, facts = moments[number].event, moments[number].facts
        if not isinstance(event, Narrated):
            is_result = any(fact.tell(view.names) for fact in facts)
            return number if is_result and not isinstance(event, Intervened) else 0
    return 0
