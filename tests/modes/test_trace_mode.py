import re

import pytest
from matplotlib.figure import Figure

import stack5_widget as s5
from tests.widget.remote import Remote

START = s5.Position().play("e5-f5", "e4-d4")


def test_stepping_shows_each_node_with_its_bounds_and_cut_offs():
    trace = s5.trace_search(START, 3, width=3)
    board, rows = Remote(s5.view(trace)), trace.to_frame()
    assert board.blocks("table")[0]["rows"] == [["Now", "max", "−∞", "∞", ""]]
    lines, cuts = [], []
    for _ in range(board.blocks("steps")[0]["last"] + 1):
        lines.append(" ".join(board.widget.moves[2:]))
        if "Cut-off" in board.notice:
            *_, alpha, beta, _ = board.blocks("table")[0]["rows"][-1]
            cuts.append(float(alpha.replace("−", "-")) >= float(beta.replace("−", "-")))
        board.do("step", by=1)
    assert (list(dict.fromkeys(lines)), cuts) == (rows["line"].tolist(), [True] * trace.cutoffs)
    assert f"The best move is {trace.move}" in board.notice


def test_jumps():
    board = Remote(s5.view(s5.trace_search(START.play("a1-a2"), 2, width=40, pruning=False), "de"))
    assert "Nächster Schnitt" not in board.labels
    board.do("step", by=999)
    assert board.blocks("steps")[0]["ply"] == 2 * 40 * 41
    board = Remote(s5.view(s5.trace_search(START, 3, width=3)))
    board.press("Next cut-off")
    assert "Cut-off" in board.notice
    board.do("seek", ply=1)
    board.press("Finish this node")
    assert (board.ply, "hands up" in board.notice) == (3, True)


@pytest.mark.parametrize(("lang", "value"), [("en", "0.25"), ("de", "0,25")])
def test_values_are_written_as_the_language_writes_them(lang, value):
    trace = s5.trace_search(START, 2, lambda position: 0.25, width=2, lang=lang)
    board = Remote(s5.view(trace, lang))
    board.do("step", by=999)
    drawn = s5.plots.search_tree(trace, Figure().add_subplot(), lang=lang).texts
    texts = [repr(trace), board.notice, board.blocks("table")[0]["rows"][0][-1]]
    texts += [text.get_text() for text in drawn if re.search("[=≤≥]", text.get_text())]
    assert {number for text in texts for number in re.findall(r"\d[.,]\d+", text)} == {value}
    assert all(value in text for text in texts)
