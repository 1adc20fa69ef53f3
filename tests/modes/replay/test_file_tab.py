"""Games that come in as an upload or as pasted text."""

import base64

import pytest

import stack5_widget as s5
from stack5_widget.modes.replay import file_tab
from tests.widget.remote import Remote

ID = '[GameId "0123456789ab"]'
DOUBTFUL = "e5-f5 *\na1-a2\n\nc1-c2 *"


def test_a_file_opened_twice_adds_its_games_once():
    board = Remote(s5.view())
    for _ in range(2):
        board.upload(b"e5-f5 *\ne5-f5 *\na1-a2 *")
    assert (len(board.widget.games), board.notice) == (3, "3 games were here already.")


def test_a_longer_version_updates_the_game_and_one_undo_takes_the_whole_upload_back():
    game = s5.parse_game(f"{ID} e5-f5 {{mine}} *")
    before = game.copy()
    board = Remote(s5.view(game))
    board.upload(f"{ID} e5-f5 a1-a2 0-1\n\nc1-c2 *".encode())
    after = [s5.parse_game(f"{ID} e5-f5 {{mine}} a1-a2 0-1"), s5.Game(moves="c1-c2")]
    assert (board.widget.games, board.widget.games[0] is game) == (after, True)
    assert board.notice == "Added 1 game.\n1 game got its newer moves or notes."
    for do, games in (("undo", [before]), ("redo", after)):
        board.do(do)
        assert board.widget.games == games


def test_undoing_an_upload_takes_no_game_that_has_gone_on_since():
    board = Remote(s5.view(s5.Game(moves="c1-c2")))
    board.upload(b"e5-f5 *")
    board.widget.game.push("a1-a2")
    board.do("undo")
    assert (list(map(len, board.widget.games)), "elsewhere" in board.notice) == ([1, 2], True)


def test_an_upload_shows_how_far_it_has_been_read(monkeypatch):
    board = Remote(s5.view())
    meters = []
    steps = file_tab._Reading.steps

    def watched_steps(reading, on_error):
        for step, _ in enumerate(steps(reading, on_error), 1):
            if step % 100 == 0:
                board.send("poll")
                meters.extend(board.blocks("meter"))
            yield None

    monkeypatch.setattr(file_tab._Reading, "steps", watched_steps)
    records = (str(s5.Game(moves="e5-f5", tags={"Event": f"{n} {'long ' * 2000}"})) for n in range(300))
    board.do("open", name="club.s5", base64=base64.b64encode("\n".join(records).encode()).decode())
    assert [meter["label"] for meter in meters] == [f"{n} games read so far" for n in (100, 200, 300)]
    assert 0 < meters[0]["share"] < meters[2]["share"] == 1
    assert board.blocks("meter") == []


@pytest.mark.parametrize("edited", [False, True])
def test_a_paste_with_a_warning_can_be_mended(edited):
    board = Remote(s5.view())
    board.do("paste", text=DOUBTFUL)
    assert (len(board.widget.games), "Mend the text" in board.labels) == (2, True)
    if edited:
        board.lay("c1-c2")
    board.press("File")
    board.do(**board.field("text")[1]["cancel"]["action"])
    field, _ = board.field("text")
    assert (field["value"], field["caret"][0], board.widget.games) == (DOUBTFUL, 4, [s5.Game()])
    board.do("paste", text=DOUBTFUL.replace("a2", "a2 *"))
    assert (list(map(len, board.widget.games)), "Mend the text" in board.labels) == (
        [1, 1, 1],
        False,
    )
