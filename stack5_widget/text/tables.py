"""Tables as plain text, HTML and CSV, and the cards in which results show themselves in a notebook.

In each form a user's text stays text: it cannot become markup, a terminal's command or a formula.
"""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from html import escape
from numbers import Integral

_MOVE = re.compile(r"\b[a-l][0-9]{1,2}-[a-l][0-9]{1,2}\b")
_CONTROL_CHARACTERS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_LONGEST_UNWRAPPED = 24  # letters in a notebook's cell


@dataclass(frozen=True)
class Table:
    """Rows of values under the headings in `head`, which may be empty. None is an empty cell.

    `words` numbers the columns that hold names or sentences, from 0. The others hold figures.

    >>> print(Table(["Player", "Games"], [["Team A", 1200], ["B", 7]], words=[0]).to_text())
    Player  Games
    Team A  1,200
    B           7
    """

    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    words: Sequence[int] = ()

    def column_widths(self) -> list[int]:
        """The length of the longest text in each column."""
        return [max(map(len, column)) for column in zip(*self._plain_rows(), strict=True)]

    def to_text(self) -> str:
        """The table for a terminal, a line a row, with words to the left and figures to the right."""
        widths = self.column_widths()
        lines = []
        for row in self._plain_rows():
            cells = [
                text.ljust(widths[column]) if column in self.words else text.rjust(widths[column])
                for column, text in enumerate(row)
            ]
            lines.append("  ".join(cells).rstrip())
        return "\n".join(lines)

    def to_html(self, *, inline_style: bool = True) -> str:
        """The table as HTML, or '' if it has no rows.

        A notebook needs the `inline_style`. Without it, a page's style sheet lays the table out, and finds
        the cells of words by their class, `words`.
        """
        if not self.rows:
            return ""
        head = f"<thead>{self._html_row('th', self.head, inline_style)}</thead>" if self.head else ""
        body = "".join(self._html_row("td", row, inline_style) for row in self.rows)
        return f"<table>{head}<tbody>{body}</tbody></table>"

    def to_csv(self, guard: Callable[[str], str], separator: str = ",") -> bytes:
        """The table as a file for a spreadsheet: UTF-8, with the byte order mark that Excel needs.

        `guard` rewrites each text so that it cannot pass for a formula. Fractions get two decimals, after a
        comma where ";" parts the cells, as in Germany. Times are local, to the minute.
        """
        point = "," if separator == ";" else "."
        file = io.StringIO()
        writer = csv.writer(file, delimiter=separator)
        writer.writerows([_csv_cell(value, guard, point) for value in row] for row in self._all_rows())
        return file.getvalue().encode("utf-8-sig", errors="replace")

    def _all_rows(self) -> Sequence[Sequence[object]]:
        return [self.head, *self.rows] if self.head else self.rows

    def _plain_rows(self) -> list[list[str]]:
        return [[_CONTROL_CHARACTERS.sub(" ", _shown(value)) for value in row] for row in self._all_rows()]

    def _html_row(self, tag: str, row: Sequence[object], inline_style: bool) -> str:
        cells = []
        for column, value in enumerate(row):
            text = _shown(value)
            if inline_style:
                side = "left" if column in self.words else "right"
                wrapping = "" if len(text) > _LONGEST_UNWRAPPED else ";white-space:nowrap"
                look = f' style="text-align:{side}{wrapping}"'
            else:
                look = ' class="words"' if column in self.words else ""
            content = unbroken(text) if len(text) > _LONGEST_UNWRAPPED else escape(text)
            cells.append(f"<{tag}{look}>{content}</{tag}>")
        return f"<tr>{''.join(cells)}</tr>"


def card(title: str, notes: Iterable[str], *html: str) -> str:
    """A result as HTML for a notebook: a title and some sentences, which are escaped, above ready `html`."""
    sentences = "".join(f"<p>{escape(note)}</p>" for note in notes if note)
    # The classes keep MathJax from reading a name with two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><strong>{escape(title)}</strong></p>'
        f"{sentences}{''.join(html)}</div>"
    )


def html_page(title: str, style: str, body: str, lang: str) -> str:
    """A page that needs no other file. `title` is escaped, `style` is CSS, and `body` is ready HTML."""
    return (
        f'<!doctype html>\n<html lang="{lang}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{style}</style></head>\n"
        f"<body>{body}</body></html>\n"
    )


def unbroken(text: str) -> str:
    """`text` as HTML in which no line breaks at the dash of a move."""
    return _MOVE.sub(r'<span style="white-space:nowrap">\g<0></span>', escape(text))


def _shown(value: object) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else str(value)


def _csv_cell(value: object, guard: Callable[[str], str], point: str) -> str:
    if value is None or value == "":
        return ""
    if isinstance(value, Integral):  # also True, False and numpy's integers
        return str(int(value))
    if isinstance(value, float):
        return f"{value:.2f}".replace(".", point)
    if isinstance(value, datetime):
        return f"{datetime.fromtimestamp(value.timestamp()):%Y-%m-%d %H:%M}"
    return guard(str(value))
