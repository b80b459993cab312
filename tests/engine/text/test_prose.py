import pytest

from fightcard.text.markup import FORMATS
from fightcard.text.prose import prose_lines

ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"


def written(text, format_name):
    return "\n".join(prose_lines(text, FORMATS[format_name]))


@pytest.mark.parametrize(
    "typed",
    [
        "He is *very* **cross**.",
        "He is _very_ [b]cross[/b].",
        "He is [I]very[/I] <strong>cross</strong>.",
        "He is<em> very</em> <b>cross</b>.",
    ],
)
def test_emphasis_in_any_markup_comes_out_in_the_posts_own(typed):
    assert written(typed, "markdown") == "He is *very* **cross**."
    assert written(typed, "bbcode") == "He is [i]very[/i] [b]cross[/b]."
    assert written(typed, "html") == "He is <i>very</i> <b>cross</b>."
    assert written(typed, "text") == typed


def test_emphasis_nests_and_spans_lines():
    assert written("***No.***", "html") == "<b><i>No.</i></b>"
    assert written("*a **b** c*", "html") == "<i>a <b>b</b> c</i>"
    assert written("[i]One.\n\nTwo.[/i]", "markdown") == "*One.*\n\n*Two.*"


@pytest.mark.parametrize("text", ["2 * 3 * 4", "snake_case_name", "2*3*4", "* * *", "[i]open"])
def test_marks_that_emphasise_nothing_stay(text):
    assert written(text, "html") == text


@pytest.mark.parametrize(
    "url",
    [
        "https://w.example/Cloud_Strife",
        "https://w.example/@name/a_b_c",
        "https://w.example/Cloud_(character)",
    ],
)
@pytest.mark.parametrize(
    "typed",
    ["(See {}).", "(See <{}>).", "(See [url]{}[/url]).", "([url={}]See[/url]).", "([See]({}))."],
)
def test_an_address_stays_whole(url, typed):
    assert written(typed.format(url), "markdown") == f"(See <{url}>)."
    assert written(typed.format(url), "bbcode") == f"(See [url]{url}[/url])."
    assert f'(See <a href="{url}">' in written(typed.format(url), "html")


def test_nobody_is_pinged():
    text = "*@everyone* <@12> https://w.example/@here"
    assert written(text, "markdown") == (
        f"*@{ZERO_WIDTH}everyone* \\<@{ZERO_WIDTH}12\\> <https://w.example/%40here>"
    )
    assert f"@{ZERO_WIDTH}everyone" in written(text, "bbcode")
    assert "@everyone" not in written(text, "html")


def test_other_markup_is_only_text():
    text = '<i><img src=x onerror=f()></i> [/quote] https://w.example/"onclick="f()'
    assert written(text, "html") == (
        "<i>&lt;img src=x onerror=f()&gt;</i> [/quote] "
        '<a href="https://w.example/">https://w.example/</a>&quot;onclick=&quot;f()'
    )
    assert "[/quote]" not in written(text, "bbcode")
