"""The formats of a post. In each, whatever a user wrote comes out as that text and no more."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

# Neither BBCode nor Discord's mentions have an escape that works everywhere. This shows as nothing.
_BREAK = "\N{ZERO WIDTH SPACE}"
_MENTION = re.compile(r"@(?=\S)")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>]|&(?=#?\w+;)|:(?=[\w+-]+:)|^[#+=-]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


@dataclass(frozen=True, slots=True)
class Markup:
    """`escape` takes one line. Each pattern takes text that is already escaped."""

    label: str
    home: str
    """Where it is usually pasted."""
    extension: str
    escape: Callable[[str], str]
    bold: str = "{}"
    aside: str = "{}"
    item: str = "{}"
    quote: str = "{}"
    quoted_line: str = "{}"
    paragraph: str = "{}"
    link: str = "{label}: {url}"
    line_break: str = "\n"
    paragraph_break: str = "\n\n"
    limit: int | None = None
    """The longest message that its home takes."""


def _markdown(text: str) -> str:
    escaped = _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))
    return _MENTION.sub("@" + _BREAK, escaped)


def _bbcode(text: str) -> str:
    return _MENTION.sub("@" + _BREAK, text.replace("[", "[" + _BREAK))


def _html(text: str) -> str:
    # Dreamwidth turns @name into a link to a journal.
    return html.escape(text, quote=False).replace('"', "&quot;").replace("@", "&#64;")


FORMATS = {
    "text": Markup("Text", "anywhere", "txt", str, quoted_line="  {}"),
    "markdown": Markup(
        "Markdown",
        "Discord",
        "md",
        _markdown,
        bold="**{}**",
        aside="*{}*",
        item="- {}",
        quoted_line="> {}",
        link="[{label}](<{url}>)",
        limit=2_000,
    ),
    "bbcode": Markup(
        "BBCode",
        "forums",
        "txt",
        _bbcode,
        bold="[b]{}[/b]",
        aside="[i]{}[/i]",
        quote="[quote]{}[/quote]",
        link="[url={url}]{label}[/url]",
    ),
    "html": Markup(
        "HTML",
        "Dreamwidth",
        "html",
        _html,
        bold="<b>{}</b>",
        aside="<i>{}</i>",
        quote="<blockquote>{}</blockquote>",
        paragraph="<p>{}</p>",
        link='<a href="{url}">{label}</a>',
        line_break="<br>",
        paragraph_break="\n",
    ),
}
