"""`#/s/CODE`: a study that came as a link."""

from fightcard.analysis.lab.study_links import decode_study
from fightcard_web.lab import results
from fightcard_web.lab.screen import loaded
from fightcard_web.shell.app import App
from fightcard_web.shell.page import Redirect


def show(app: App, code: str = "") -> Redirect:
    linked = decode_study(code)
    linked.case.subject(results.SAMPLES[0])  # Plans that cannot be kept are refused here.
    return Redirect(loaded(app, linked.case, linked.settings))
