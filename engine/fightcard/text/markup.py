"""The formats of a post. In each, escaped text comes out as that text and pings nobody."""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass

LONGEST_IN_CHAT = 2_000
"""Discord's limit for a message, and so for a link that should go anywhere."""

# Neither BBCode nor Discord's mentions have an escape that works everywhere. This shows as nothing.
_BREAK = "\N{ZERO WIDTH SPACE}"
_MENTION = re.compile(r"@(?=\S)")
_MENTION_OF_ALL = re.compile(r"@(?=everyone|here)")
_MARKDOWN = re.compile(r"[\\`*_~|\[\]<>]|&(?=#?\w+;)|:(?=[\w+-]+:)|^[#+=-]")
_OUR_LINK = re.compile(r"(#/[a-z]/FC\d[a-z]\w+)(?:/\w+)??((?:/(?:by|gm)[0-9a-f]+)*)$")
_NUMBERED = re.compile(r"^(\d+)([.)])")


@dataclass(frozen=True, slots=True)
class Markup:
    """`escape` takes one line. Each pattern takes text that is already escaped."""

    label: str
    home: str
    """Where it is usually pasted."""
    extension: str
    escape: Callable[[str], str]
    address: Callable[[str], str]
    """Shows an address in full, so that it works when tapped and when the post is copied."""
    bold: str = "{}"
    italic: str = "{}"
    item: str = "{}"
    quote: str = "{}"
    quoted_line: str = "{}"
    paragraph: str = "{}"
    line_break: str = "\n"
    paragraph_break: str = "\n\n"
    limit: int | None = None
    """The longest message that its home takes."""


def unpinged(post: str) -> str:
    """A post in which @everyone and @here ping nobody when it is pasted into a chat.

    The plain format cannot do this itself: a transcript in it must keep every name exactly.
    """
    return re.sub(r"(?<!/)@(?=everyone|here)", "@" + _BREAK, post)


def _markdown(text: str) -> str:
    escaped = _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", text))
    return _MENTION.sub("@" + _BREAK, escaped)


def _markdown_address(url: str) -> str:
    return f"<{_MENTION_OF_ALL.sub('%40', url)}>"


def _bbcode(text: str) -> str:
    return _MENTION.sub("@" + _BREAK, text.replace("[", "[" + _BREAK))


def _bbcode_address(url: str) -> str:
    """phpBB shortens a link whose text is its address, and a copy of the page then lacks the code.

    So the text of one of our links is the part of its address that Receive needs.
    """
    ours = _OUR_LINK.search(url)
    return f"[url={url}]{ours[1]}{ours[2]}[/url]" if ours else f"[url]{url}[/url]"


def _html(text: str) -> str:
    # Dreamwidth turns @name into a link to a journal.
    return html.escape(text, quote=False).replace('"', "&quot;").replace("@", "&#64;")


def _html_address(url: str) -> str:
    return f'<a href="{html.escape(url)}">{_html(url)}</a>'


FORMATS = {
    "text": Markup("Text", "anywhere", "txt", str, str, quoted_line="  {}"),
    "markdown": Markup(
        "Markdown",
        "Discord",
        "md",
        _markdown,
        _markdown_address,
        bold="**{}**",
        italic="*{}*",
        item="- {}",
        quoted_line="> {}",
        limit=LONGEST_IN_CHAT,
    ),
    "bbcode": Markup(
        "BBCode",
        "forums",
        "txt",
        _bbcode,
        _bbcode_address,
        bold="[b]{}[/b]",
        italic="[i]{}[/i]",
        quote="[quote]{}[/quote]",
        limit=10_000,  # XenForo's default.
    ),
    "html": Markup(
        "HTML",
        "Dreamwidth",
        "html",
        _html,
        _html_address,
        bold="<b>{}</b>",
        italic="<i>{}</i>",
        quote="<blockquote>{}</blockquote>",
        paragraph="<p>{}</p>",
        line_break="<br>",
        # Dreamwidth turns every newline into a break of its own.
        paragraph_break="",
        limit=16_000,
    ),
}
