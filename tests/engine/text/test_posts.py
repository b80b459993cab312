import re
from html import unescape
from html.parser import HTMLParser

import pytest

from fightcard.core import registry
from fightcard.core.choices import Choice
from fightcard.text.markup import FORMATS
from fightcard.text.posts import Closing, fits, latest_turn, write_post, write_turn
from fightcard.text.transcript import lines
from support.play import played_out, table_of

ZERO_WIDTH = "\N{ZERO WIDTH SPACE}"
AWKWARD = [
    "Zoë 悟空 🔥",
    "<img src=x onerror=f()>",
    "{{7*7}}",
    "@everyone *x* [b]",
    "<@123> ||a|| `b` ~~c~~ _d_ :skull: &amp; \\",
    "# [x](y) [/quote] {} {0}",
    "100. a",
]


def first_round():
    table = table_of("shonen")
    table.pick(0, Choice.of("styles", tactical="cunning", physical="quick", weapon="blade"))
    table.pick(1, Choice.of("styles", tactical="cautious", physical="evasive", weapon="magic"))
    table.enter_dice({0: "4 1 6 2 1", 1: "2 2 3 5 3 1"})
    return table


def post_about(text, format_name):
    first, second = registry.system("facility").example
    table = table_of("facility", [first.model_copy(update={"name": text}), second])
    table.narrate("A roar.", 0)
    return write_post(played_out(table).fight, format_name, tags=[f"[{text}]"])


def test_a_post_reads_well_without_its_link():
    table = first_round()
    table.narrate("Zen sighs.", 1)
    assert write_post(table.fight).splitlines() == [
        "Noriko v Zen (Fighting Shonen Now)",
        "",
        "Round 1",
        "Noriko picks Cunning 2, Quick 3, Blade 4.",
        "Zen picks Cautious 3, Evasive 3, Magic 3.",
        "Noriko rolls (5d6): 4 1 6 2 1 = 4 successes (entered)",
        "Zen rolls (6d6): 2 2 3 5 3 1 = 5 successes (entered)",
        "Cautious beats Cunning: Noriko -1.",
        "Quick beats Evasive: Zen -1.",
        "Zen takes the round 4-3.",
        "",
        "  Zen: Zen sighs.",
        "",
        "Standing",
        "Noriko: Round wins 0",
        "Zen: Round wins 1",
        "Next: Noriko and Zen to pick.",
    ]


def test_the_latest_turn_is_the_last_round_played_out():
    table = first_round()
    assert latest_turn(table.fight) == 0
    fight = played_out(table).fight
    post = write_post(fight, start=latest_turn(fight))
    assert re.findall(r"^Round (\d+)", post, re.MULTILINE) == [str(fight.now.round - 1)]


def test_where_fighters_act_in_turn_it_is_the_last_of_those():
    table = table_of("combo")
    for seat in (0, 1):
        table.pick(seat, Choice.of("mockery", target=3))
        table.roll()
    post = write_post(table.fight, start=latest_turn(table.fight))
    picks = [it.text for it in lines(table.fight) if it.kind == "pick"]
    assert [text in post for text in picks] == [False, True]


@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_stays_text_in_html(text):
    class Page(HTMLParser):
        words = ""

        def handle_starttag(self, tag, attrs):
            assert (tag, attrs) in [(ours, []) for ours in ("p", "b", "i", "br", "blockquote")]

        def handle_data(self, data):
            self.words += data

    post, page = post_about(text, "html"), Page()
    page.feed(post)
    assert page.words.count(text) == post_about(text, "text").count(text) > 5
    assert "@" not in post


@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_stays_text_in_bbcode(text):
    escaped = FORMATS["bbcode"].escape(text)
    assert escaped.replace(ZERO_WIDTH, "") == text
    assert not re.search(r"[\[@][\w/]", escaped)
    post = post_about(text, "bbcode")
    assert post.count(escaped) == post_about(text, "text").count(text)
    assert post.count("[b]") == post.count("[/b]")


@pytest.mark.parametrize("text", AWKWARD)
def test_users_text_stays_text_in_markdown(text):
    escaped = FORMATS["markdown"].escape(text)
    assert re.sub(r"\\(.)", r"\1", escaped).replace(ZERO_WIDTH, "") == text
    live = re.sub(r"\\.", "", escaped)
    assert not re.search(r"[*_~`|<>\[\]]|@\w|:\w+:|&\w+;|^#|^\d+\.", live)
    post = post_about(text, "markdown")
    read = re.sub(r"\\(.)", r"\1", post).replace(ZERO_WIDTH, "")
    assert read.count(text) == post_about(text, "text").count(text)
    without_ours = re.sub(r"\\.|\*\*|\*\(.*\)\*$|^> |^\[|\]$", "", post, flags=re.MULTILINE)
    assert not re.search(r"[*_~`|<>\[\]]|@\w", without_ours)


@pytest.mark.parametrize("format_name", FORMATS)
def test_an_address_cannot_break_out_of_its_link(format_name):
    post = write_post(first_round().fight, format_name, url='https://a.example/(x)]">/#/f/FC1')
    assert "https://a.example/%28x%29%5D%22%3E/#/f/FC1" in post


@pytest.mark.parametrize("format_name", FORMATS)
def test_the_address_is_in_sight_so_that_a_copied_post_has_it(format_name):
    url = "https://a.example/@me/my_site/#/f/FC1f0"
    post = write_post(first_round().fight, format_name, url=url)
    # phpBB would shorten the whole address, so there it is only the part that Receive needs.
    in_sight = url[url.index("#") :] if format_name == "bbcode" else url
    assert in_sight in unescape(re.sub(r"</?(?:a|p)\b[^>]*>|\[/?url[^]]*\]", "", post))


@pytest.mark.parametrize(
    ("format_name", "limit"), [("markdown", 2_000), ("bbcode", 10_000), ("html", 16_000)]
)
def test_a_post_fits_its_home_up_to_the_limit(format_name, limit):
    assert fits("x" * limit, format_name)
    assert not fits("x" * (limit + 1), format_name)
    assert fits("x" * (limit + 1), "text")


def test_html_has_no_newline_for_dreamwidth_to_turn_into_a_break():
    table = first_round()
    table.narrate("One.\nTwo.\n\nThree.", 0)
    turn = write_turn(table.fight, "html", 0, [0], Closing("https://a.example/"))
    assert turn.startswith("<p>One.<br>Two.</p><p>Three.</p>")
    assert "\n" not in turn + write_post(table.fight, "html")


def exchange():
    """Electroninja's post has been pasted, and Harry answers it."""
    table = table_of("facility")
    for seat, die, story in ((1, "2", "Sparks fly."), (0, "1", "Harry *grins*.")):
        table.pick(seat, Choice.of("attack", stat="energy", second="", target=1 - seat))
        table.enter_dice({seat: die})
        table.narrate(story, seat)
    return table


def test_a_turn_is_prose_then_what_is_new_then_the_tag_and_the_link():
    closing = Closing("https://a.example/", ["[Stat: energy, 8. Roll: 1]"], ["Mind *this*."])
    blocks = write_turn(exchange().fight, "bbcode", 1, [0], closing).split("\n\n")
    assert blocks[0] == "Harry [i]grins[/i]."
    assert "9" in blocks[1]
    assert blocks[-3:] == [
        "Mind *this*.",
        "[Stat: energy, 8. Roll: 1]",
        "Open the fight: [url]https://a.example/[/url]",
    ]
    assert not re.search("Sparks|Facility", "".join(blocks))
    assert not any(
        it.text in "".join(blocks) for it in lines(exchange().fight) if it.kind == "roll"
    )


def test_a_turn_without_a_tag_tells_its_own_pick_and_die():
    fight = exchange().fight
    post = write_turn(fight, "text", 0, [0], Closing())
    assert {it.seat for it in lines(fight) if it.kind == "roll" and it.text in post} == {0}


def test_a_tag_does_not_hide_that_a_die_was_replaced():
    table = exchange()
    table.undo()
    table.undo()
    table.enter_dice({0: "9"})
    post = write_turn(table.fight, "text", 0, [0], Closing(tags=["[Roll: 9]"]))
    (roll,) = (it for it in lines(table.fight) if (it.kind, it.seat) == ("roll", 0))
    assert table.fight.events[-1].changed
    assert roll.remark in post


@pytest.mark.parametrize("name", ["דנה", "سامي"])
@pytest.mark.parametrize("format_name", FORMATS)
def test_a_right_to_left_name_is_isolated_wherever_a_post_has_it(name, format_name):
    first, second = registry.system("shonen").example
    table = table_of("shonen", [first.model_copy(update={"name": name}), second])
    table.narrate("1, 2, 3.", 0)
    fight = played_out(table).fight
    post = write_post(fight, format_name) + write_turn(fight, format_name, 0, [0], Closing())
    assert post.count(name) == post.count(f"\u2068{name}\u2069") > 5
