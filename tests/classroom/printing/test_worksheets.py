import io
import re

import pytest
from matplotlib.backends.backend_pdf import PdfPages

import stack5_widget as s5
from stack5_widget.storage.copies import KeptCopyWarning


@pytest.fixture
def pages(monkeypatch):
    """The figures that reach the PDF."""
    figures, save = [], PdfPages.savefig
    monkeypatch.setattr(PdfPages, "savefig", lambda pdf, figure: (figures.append(figure), save(pdf, figure)))
    return figures


def words(figure):
    return " ".join(text.get_text() for text in figure.texts)


def test_the_answers_follow_on_a_page_of_their_own(pages, tmp_path):
    puzzle = s5.load_puzzles(plies=3)[0]
    s5.worksheet([s5.lessons()[1], puzzle], tmp_path / "sheet.pdf", lang="de", title="Klasse 2")
    content = (tmp_path / "sheet.pdf").read_bytes()
    assert re.findall(rb"/MediaBox \[ 0 0 (\d+)\S* (\d+)", content) == [(b"595", b"841")] * 3
    assert [len(page.axes) for page in pages] == [4, 1, 5]
    assert "Gewinne in 2 Zügen" in words(pages[1])
    assert str(puzzle.solutions[0]) not in words(pages[1])
    assert "Lösungen: Klasse 2" in words(pages[2])
    assert all(str(move) in words(pages[2]) for move in puzzle.solutions)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_strategy_course_stays_on_its_pages(pages, lang):
    s5.worksheet(s5.lessons("strategy")[-2:], io.BytesIO(), lang=lang)
    for page in pages:
        boxes = [text.get_window_extent() for text in page.texts if text.get_text()]
        assert all(box.x1 < 0.97 * page.bbox.x1 and box.count_overlaps(boxes) == 1 for box in boxes)


def test_long_and_odd_words_stay_text_and_stay_on_the_page(pages):
    board = s5.Position(s5.Rules(12, 3, tiles=2, line=3))
    exercise = s5.Exercise(board, r"It costs $5 or $\bad{. " + "Many more words. " * 30, "a1-b1")
    s5.worksheet([exercise] * 2, io.BytesIO(), title="A very long title " * 4, answers=False)
    (page,) = pages
    assert r"$5 or $\bad{" in words(page)
    assert "Crosses to move, 2 tiles left, three in a row win" in words(page)
    boxes = [text.get_window_extent() for text in page.texts if text.get_text()]
    assert all(page.bbox.contains(box.x1, box.y0) for box in boxes)
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)


@pytest.mark.parametrize(
    ("tasks", "name", "error", "message"),
    [
        ([], "a.pdf", ValueError, "at least one"),
        ("tasks.s5", "a.pdf", TypeError, "takes exercises"),
        (s5.lessons(), "a.docx", ValueError, "is a PDF"),
        (s5.Exercise(s5.Position(), "word " * 400, "a1"), "a.pdf", ValueError, "text of task 1"),
    ],
)
def test_a_bad_request_writes_nothing(tasks, name, error, message, tmp_path):
    with pytest.raises(error, match=message):
        s5.worksheet(tasks, tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_a_sheet_replaces_an_earlier_one_but_not_the_notes_on_it(tmp_path):
    path = tmp_path / "sheet.pdf"
    for title in ("Week 1", "Week 2"):
        s5.worksheet(s5.lessons()[0].exercises[0], path, title=title, answers=False)
    assert list(tmp_path.iterdir()) == [path]
    noted = path.read_bytes() + b"90 0 obj <</Type /Annot /Contents (well done)>> endobj\n%%EOF\n"
    path.write_bytes(noted)
    with pytest.warns(KeptCopyWarning):
        s5.worksheet(s5.lessons()[0].exercises[0], path, answers=False)
    assert (tmp_path / "sheet.pdf.bak").read_bytes() == noted
