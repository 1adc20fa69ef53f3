"""How results show themselves in a notebook. Every text is escaped on its way in."""

import re
from collections.abc import Iterable, Sequence
from html import escape

_MOVE = re.compile(r"\b[a-l][0-9]{1,2}-[a-l][0-9]{1,2}\b")


def unbroken(text: str) -> str:
    """`text` as HTML in which no line breaks at the dash of a move."""
    return _MOVE.sub(r'<span style="white-space:nowrap">\g<0></span>', escape(text))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """An HTML table, or nothing if there are no rows."""
    body = "".join(_row("td", row) for row in rows)
    return f"<table><thead>{_row('th', header)}</thead><tbody>{body}</tbody></table>" if body else ""


def card(title: str, notes: Iterable[str], *tables: str) -> str:
    """A title, some sentences and some tables."""
    sentences = "".join(f"<p>{escape(note)}</p>" for note in notes if note)
    # The classes keep MathJax from reading a name with two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><strong>{escape(title)}</strong></p>'
        f"{sentences}{''.join(tables)}</div>"
    )


def _row(tag: str, cells: Sequence[object]) -> str:
    return f"<tr>{''.join(_cell(tag, cell) for cell in cells)}</tr>"


def _cell(tag: str, value: object) -> str:
    text = "" if value is None else f"{value:,}" if isinstance(value, int) else str(value)
    if len(text) > 24:
        return f'<{tag} style="text-align:left">{unbroken(text)}</{tag}>'
    return f'<{tag} style="text-align:left;white-space:nowrap">{escape(text)}</{tag}>'
