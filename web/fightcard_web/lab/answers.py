"""A designer's question about an edition, answered in a sentence and a picture on any screen."""

from functools import partial

from markupsafe import Markup

from fightcard.analysis.lab.bench import Study, outcome_of
from fightcard.analysis.lab.cases import answer
from fightcard.analysis.lab.studies.comparisons import under_edition
from fightcard.analysis.lab.studies.mirror import strongest_options
from fightcard.core.editions.edition import Edition
from fightcard_web.lab import results
from fightcard_web.lab.plots import Plot
from fightcard_web.lab.running import opening_colours
from fightcard_web.lab.screen import example_case
from fightcard_web.shell import background
from fightcard_web.shell.app import App
from fightcard_web.shell.rendering import macro


def short_answer(
    app: App, system_id: str, edition: Edition, question: str, rival: Edition | None = None
) -> Markup:
    """The answer for the example fighters, or its progress so far. Call it at each draw.

    `rival` is what a change is measured against, if not the author's rules.
    """
    studies: dict[str, Study] = {
        "fair": outcome_of,
        "strong": strongest_options,
        "change": partial(under_edition, edition=rival or type(edition)()),
    }
    case = example_case(system_id, edition)
    task = partial(answer, case, results.SAMPLES[0], studies[question])
    job = background.long_job(app, f"answer.{question}", (edition, rival), task)
    found = job.result if job.done else None
    charts = found.charts[:1] if found else ()
    plots = [Plot(chart, opening_colours(app, case.header)) for chart in charts]
    return macro("lab/answers.html", "short_answer", app.form, question, job, found, plots)
