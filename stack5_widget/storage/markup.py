"""The text that a reader sees of a web page, such as a mail or an answer typed into a learning platform."""

import html
import re

# Patterns, since html.parser takes quadratic time on tags that are never closed.
_UNSEEN = re.compile(r"<(?:script|style|title)\b[^<>]*>[^<]*", re.I)
_BREAK = re.compile(r"<(?:br|p|div|li|tr|td|th|pre|blockquote|h\d)\b[^<>]*>", re.I)
_TAG = re.compile(r"<[a-z/!?][^<>]*>", re.I)


def text_of_html(page: str) -> str:
    """A page's text, with a new line for each paragraph.

    >>> text_of_html("<style>p {}</style><p>e5-<b>f5</b><br>A &amp; B</p>").splitlines()
    ['e5-f5', 'A & B']
    """
    text = _TAG.sub("", _BREAK.sub("\n", _UNSEEN.sub("", page)))
    return html.unescape(text).replace("\xa0", " ").strip()
