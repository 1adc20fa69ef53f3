import csv
import io
from datetime import datetime
from xml.etree import ElementTree

import numpy as np
import pytest

from stack5_widget.records.table_cells import value_cell
from stack5_widget.text.tables import Table, card, html_page

MARKUP = '<b title="x">A & B</b>'


def cells_of(html):
    return [list(row) for row in ElementTree.fromstring(html).iter("tr")]


def read_csv(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


def test_text_sets_words_to_the_left_and_figures_to_the_right():
    table = Table(["", "Player", "Nodes", "Note"], [[1, "Ann", 12345, None], [10, "Bo", 7, "late"]], [1, 3])
    assert table.to_text().splitlines() == [
        "    Player   Nodes  Note",
        " 1  Ann     12,345",
        "10  Bo           7  late",
    ]
    assert table.column_widths() == [2, 6, 6, 4]


def test_a_cell_cannot_break_a_line_or_steer_a_terminal():
    table = Table([], [["two\r\nlines", 1], ["\x1b[2Jgone", 2], ["Zoë", 3]], [0])
    assert table.to_text().splitlines() == ["two lines  1", " [2Jgone   2", "Zoë        3"]


def test_a_table_may_lack_headings_or_rows():
    bare, empty = Table([], [["a", 1]]), Table(["Name"], [])
    assert (bare.to_text(), read_csv(bare.to_csv(value_cell))) == ("a  1", [["a", "1"]])
    assert "<th" not in bare.to_html()
    assert (empty.to_text(), empty.to_html(), read_csv(empty.to_csv(value_cell))) == ("Name", "", [["Name"]])


@pytest.mark.parametrize("inline_style", [True, False])
@pytest.mark.parametrize("text", [MARKUP, f"{MARKUP} would have won with e5-e6"])
def test_markup_stays_text_in_every_cell(text, inline_style):
    html = Table([text, text], [[text, text]], [0]).to_html(inline_style=inline_style)
    assert ["".join(cell.itertext()) for row in cells_of(html) for cell in row] == [text] * 4
    assert "<b " not in html


def test_a_notebook_gets_styles_and_a_page_gets_classes():
    table = Table(["Player", "Points"], [["Ann", 3]], [0])
    for words, figures in cells_of(table.to_html()):
        assert "text-align:left" in words.get("style")
        assert "text-align:right" in figures.get("style")
    for words, figures in cells_of(table.to_html(inline_style=False)):
        assert (words.attrib, figures.attrib) == ({"class": "words"}, {})


def test_a_long_cell_wraps_but_not_inside_a_move():
    ((short, long),) = cells_of(Table([], [["e5-e6", "It was far better to lay e5-e6 here."]]).to_html())
    assert "nowrap" in short.get("style")
    assert "nowrap" not in long.get("style")
    assert [(span.text, span.get("style")) for span in long] == [("e5-e6", "white-space:nowrap")]


def test_a_card_and_a_page_escape_their_own_text():
    for html in (card(MARKUP, [MARKUP, ""], "<hr/>"), html_page(MARKUP, "", "<hr/>", "en")):
        assert "<b " not in html
        assert "&lt;b " in html
        assert "<hr/>" in html


def test_csv_guards_text_and_leaves_numbers_alone():
    data = Table(["=head"], [["=1+1"], [-3], ['a,"b"'], ["\ud83d"]]).to_csv(lambda text: f"'{text}")
    assert data.startswith(b"\xef\xbb\xbf")
    assert read_csv(data) == [["'=head"], ["'=1+1"], ["-3"], ['\'a,"b"'], ["'?"]]


@pytest.mark.parametrize(("separator", "half"), [(",", "0.50"), ("\t", "0.50"), (";", "0,50")])
def test_csv_writes_values_as_a_spreadsheet_reads_them(separator, half):
    row = [0.5, 12345, np.int64(7), True, None, "", datetime(2025, 3, 4, 5, 6, 7).astimezone()]
    written = read_csv(Table([], [row]).to_csv(value_cell, separator), separator)
    assert written == [[half, "12345", "7", "1", "", "", "2025-03-04 05:06"]]
