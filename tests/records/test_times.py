import pytest

import stack5_widget as s5


@pytest.mark.parametrize(
    ("comment", "seconds"),
    [
        ("[%clk 1:02:03]", 3723),
        ("Good [%clk 0:00:09.5] move", 9.5),
        ("[%clk 4:30]", 270),
        ("[%clk soon]", None),
        ("[%emt 0:00:02]", None),
    ],
)
def test_the_clock_is_read_from_the_comment_and_stays_there(comment, seconds):
    node = s5.parse_game(f"e5-f5 {{{comment}}}").end
    assert (node.clock, node.comment) == (seconds, comment)


def test_setting_it_keeps_the_words(tmp_path):
    game = s5.Game(moves="e5-f5")
    game.end.comment = "word " * 13 + "[%clk 0:05:00]"
    for seconds in (0, 10, 59.9996, 3600.25):
        game.end.clock = seconds
        for name in ("a.s5", "a.csv"):
            game.save(tmp_path / name)
            assert next(s5.read_games(tmp_path / name)).end.clock == round(seconds, 3)
    game.end.clock = None
    assert game.end.comment == ("word " * 13).strip()
    with pytest.raises(ValueError, match="seconds from 0"):
        game.end.clock = -1


def test_frames_have_times_only_where_the_games_do():
    plain, timed = s5.Game(moves="e5-f5"), s5.parse_game("e5-f5 {[%clk 0:01:00]}")
    assert "clock" not in s5.moves_frame(plain)
    assert s5.moves_frame([plain, timed])["clock"].fillna(-1).tolist() == [-1, 60]
