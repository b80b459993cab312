"""The leaner code draws what Jinja2's own does."""

from enum import IntEnum, StrEnum

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from jinja2.compiler import CodeGenerator
from markupsafe import Markup, escape

from fightcard.core import registry
from fightcard_web.shell import rendering
from fightcard_web.shell.template_code import escaped
from support.app import Phone
from support.play import played_out, table_of
from support.seeded import seeded

HOSTILE = """<b a='1' c="2">&amp;"""


@settings(derandomize=True, database=None, deadline=None)
@given(st.text() | st.text("<>&'\"a;") | st.integers() | st.floats() | st.none() | st.booleans())
@example(Markup(HOSTILE))
@example([HOSTILE])
@example(StrEnum("Word", {"it": HOSTILE}).it)
@example(IntEnum("Number", "it").it)
def test_a_value_is_escaped_as_markupsafe_does(value):
    assert escaped(value) == escape(value)


@pytest.mark.parametrize("system_id", registry.listings())
def test_screens_are_the_same_under_either_code(system_id, monkeypatch):
    def screens(environment):
        monkeypatch.setattr(rendering, "_running_environment", lambda: environment)
        first, *others = registry.system(system_id).example
        fighters = [first.model_copy(update={"name": HOSTILE}), *others]
        with seeded(system_id):
            phone = Phone()
            tables = (played_out(table_of(system_id, fighters), most_moves=n) for n in (0, 5, 500))
            routes = [f"#/fight/{phone.app.repository.add_table(table)}" for table in tables]
            routes += [f"#/{name}/{system_id}" for name in ("build", "rules", "new")]
            return [phone.open(route).host.html for route in routes]

    stock = rendering.source_environment()
    stock.code_generator_class = CodeGenerator
    lean = screens(rendering.source_environment())
    assert lean == screens(stock)
    assert escape(HOSTILE) in lean[0]
