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
