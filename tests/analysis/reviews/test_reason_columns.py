import stack5_widget as s5
from stack5_widget.analysis.reviews.verdict import Reason, as_columns

# Rings leave a threat at ply 8. At ply 9 crosses miss their win.
CARELESS = "a5-a6 i1-i2 b5-b4 h1-h2 c5-c6 a9-a8 d5-d4 g9-g8 f1-f2"
RELEASED = ["ply", "side", "move", "before", "after", "loss", "best", "line", "label", "reason"]


def test_reasons_are_data_after_the_released_columns():
    reviews = s5.review_games([s5.Game(), s5.Game(moves=CARELESS)], nodes=300)
    frame = reviews.to_frame().set_index("ply", drop=False)
    assert list(frame.columns[:12]) == ["game", "player", *RELEASED]
    left, missed = frame.loc[8], frame.loc[9]
    assert (left.reason_kind, left.allowed_in, left.missed_move) == ("left_threat", 1, "")
    assert (missed.reason_kind, missed.missed_in, missed.missed_move) == ("missed_win", 1, missed.best)
    assert left.allowed_move in left.reason
    assert list(frame.reason_kinds) == [" ".join(r.kind for r in ply.reasons) for ply in reviews[1].plies]
    assert list(frame[frame.missed_in == 1].ply) == [9]
    assert list(s5.review_games([]).to_frame().columns) == list(frame.columns)


def test_a_move_with_two_reasons_keeps_both():
    rules = s5.Rules(6, 6, 20, 4)
    frame = s5.review(s5.Game(rules, "a1-a2 f6-e6 b1-b2 f4-e4 c1-c2 a6-a5 d5-d4"), nodes=300).to_frame()
    both = frame.iloc[-1]
    assert (both.reason_kinds, both.missed_in, both.allowed_in) == ("missed_win left_threat", 1, 1)
    assert both.missed_move.startswith("d1")
    assert both.allowed_move.endswith("d2")


def test_threats_and_forced_wins_are_data_too():
    cells = (s5.Cell.parse("b4"), s5.Cell.parse("f4"))
    columns = as_columns((Reason("two_threats", cells=cells), Reason("forces_win", plies=3)))
    assert (columns["reason_kind"], columns["threats"], columns["forced_in"]) == ("two_threats", "b4 f4", 2)
