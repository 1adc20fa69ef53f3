"""The PDF itself, read back by another library."""

import io
from itertools import pairwise

import numpy as np
import pypdfium2
import pytest
import zxingcpp

import stack5_widget as s5
from stack5_widget.picture import palette

DOTS = 4  # a millimetre


def pages_of(write, *given, **options):
    write(*given, file := io.BytesIO(), **options)
    return list(pypdfium2.PdfDocument(file.getvalue()))


def image(page, dots=DOTS):
    return page.render(scale=dots * 25.4 / 72).to_pil().convert("RGB")


def rings_on(page):
    paths = (each for each in page.get_objects() if each.type == pypdfium2.raw.FPDF_PAGEOBJ_PATH)
    blue = tuple(bytes.fromhex(palette.RING[1:]))
    picture, found = image(page), 0
    for left, bottom, right, top in (each.get_bounds() for each in paths):
        x, y = (left + right) / 2 - 0.4 * (right - left), page.get_height() - (bottom + top) / 2
        row = [
            picture.getpixel((int((x + dx) * DOTS * 25.4 / 72), int(y * DOTS * 25.4 / 72))) for dx in range(8)
        ]
        found += abs(right - left - top + bottom) < 0.1 and blue in row
    return found


@pytest.mark.parametrize(("paper", "size"), [("A4", (210, 297)), ("Letter", (216, 279))])
@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_kit(paper, size, lang):
    board, tiles, card, score = pages = pages_of(s5.print_kit, lang=lang, paper=paper)
    assert {tuple(round(side * 25.4 / 72) for side in page.get_size()) for page in pages} == {size}
    across = np.asarray(image(board).convert("L"))[41 * DOTS] < 140
    lines = np.flatnonzero(across[1:] & ~across[:-1]) / DOTS
    assert [round(b - a) for a, b in pairwise(lines)] == [20] * 9
    assert "20 mm" in board.get_textpage().get_text_range()
    assert rings_on(tiles) == 45
    assert {"en": "like a bridge", "de": "Brücke"}[lang] in " ".join(
        card.get_textpage().get_text_range().split()
    )
    assert "23." in score.get_textpage().get_text_range()
    for page in pages:  # printers leave the edge blank
        ink, edge = np.asarray(image(page).convert("L")) < 250, 8 * DOTS
        assert ink[edge:-edge, edge:-edge].sum() == ink.sum()


def test_a_large_board_comes_in_parts():
    pages = pages_of(s5.print_kit, cell=32.5)
    texts = [page.get_textpage().get_text_range() for page in pages]
    assert ["Part" in text for text in texts[:5]] == [True] * 4 + [False]
    assert "32.5 mm" in texts[0]
    assert sum(map(rings_on, pages[4:-2])) == 45


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.png", {}, "is a PDF"),
        ("a.pdf", {"paper": "A3"}, "'A4' or 'Letter'"),
        ("a.pdf", {"cell": 2}, "millimetres"),
    ],
)
def test_a_bad_request_writes_nothing(name, options, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        s5.print_kit(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def test_a_worksheets_qr_code_scans():
    week = s5.Assignment("Week 2", s5.load_puzzles()[:3])
    link = week.link("https://example.org/")
    first, *_ = pages_of(s5.worksheet, week, link=link, paper="Letter")
    assert zxingcpp.read_barcode(image(first, 8)).text == link
    assert first.get_textpage().get_text_range().startswith("Week 2")
