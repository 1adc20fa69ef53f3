"""What follows a game: draws by agreement, rematches, the score, and a level that follows the player."""

import pytest

import stack5_widget as s5
from stack5_widget.modes.play.past_games import even_level
from stack5_widget.records.facts import ending_of, is_computer, seating_of
from tests.widget.remote import FOUR_EACH, Remote

QUIET = ["a1-a2", "i9-i8", "a9-a8", "i1-i2"]


def scores(board):
    return [seat["score"] for seat in board.blocks("players")[0]["players"]]


def finish(board, points):
    """End the game with so many points for the first player."""
    game = board.widget.game
    own = seating_of(game).side
    game.result = {1: own.result, 0.5: "1/2-1/2", 0: own.other.result}[points]
    board.do("poll")


def level(board):
    return seating_of(board.widget.game).level


def test_a_rematch_swaps_sides_and_keeps_the_score(tmp_path):
    options = {"opponent": None, "names": ["Team A", "Team B"], "autosave": tmp_path / "club.s5"}
    board = Remote(s5.play(side="cross", rules=s5.Rules(7, 7), **options))
    board.lay("a1-a2")
    assert scores(board) == ["", ""]
    finish(board, 1)
    assert (scores(board), board.snapshot["head"]["ending"]) == (["1", "0"], "won")
    board.press("Rematch")
    assert board.notice.startswith("Swap sides")
    board.do("rematch")  # the second half of a double click
    game = board.widget.game
    assert (game.player("cross"), game.rules.width, len(board.widget.games)) == ("Team B", 7, 2)
    assert (scores(board), board.snapshot["head"]["ending"]) == (["0", "1"], None)
    board.lay("a1-a2")
    finish(board, 0.5)
    assert scores(board) == scores(Remote(s5.play(**options))) == ["½", "1½"]


def test_the_score_follows_an_undo_and_starts_again_with_another_opponent():
    board = Remote(s5.play(opponent=1, side="cross", seed=1))
    board.lay("e5-f5")
    board.do("resign", sure=True)
    assert (scores(board), board.snapshot["head"]["ending"]) == (["0", "1"], "lost")
    board.press("Undo")
    assert scores(board) == ["", ""]
    board.do("resign", sure=True)
    board.press("Rematch")
    assert (scores(board), board.ply, level(board)) == (["1", "0"], 1, 1)
    board.do("new", opponent="1.5", side="cross", size="9x9", coach=False)
    assert (scores(board), level(board)) == (["", ""], 1.5)


def test_a_friend_may_accept_a_draw_or_play_on():
    board = Remote(s5.play(opponent=None))
    board.lay(*QUIET[:2])
    board.press("Offer a draw")
    assert board.notice == "Crosses offer a draw. Do rings agree?"
    board.press("Play on")
    board.do("accept_draw")
    board.press("Offer a draw")
    board.lay(QUIET[2])
    board.do("accept_draw")
    assert board.widget.game.result == "*"
    board.press("Offer a draw")
    board.press("Yes, a draw")
    assert (ending_of(board.widget.game), board.snapshot["head"]["ending"]) == ("agreed_draw", "drawn")
    board.press("Undo")
    assert (board.widget.game.result, board.ply) == ("*", 3)


@pytest.mark.parametrize("opponent", [1, 5])
@pytest.mark.parametrize(
    ("moves", "tiles", "result"), [(QUIET, 45, "*"), (QUIET, 8, "1/2-1/2"), (FOUR_EACH, 45, "1/2-1/2")]
)
def test_the_computer_agrees_to_a_draw_when_behind_or_late_in_a_level_game(opponent, moves, tiles, result):
    position = s5.Position(s5.Rules(tiles=tiles)).play(*moves)
    board = Remote(s5.play(opponent, "cross", position=position))
    board.press("Offer a draw")
    assert board.widget.game.result == result
    assert ("would like to play on" in board.notice) == (result == "*")


def test_a_bot_is_offered_no_draw():
    board = Remote(s5.play(lambda position: position.legal_moves()[0], "cross", game=s5.Game(moves=QUIET)))
    board.do("offer_draw")
    assert ("Offer a draw" in board.labels, "draw" in board.notice) == (False, False)


def test_any_level_is_named_saved_and_resumed(tmp_path):
    board = Remote(s5.play(opponent=2.4, side="cross", autosave=tmp_path / "mine.s5"))
    board.lay("e5-f5")
    again = Remote(s5.play(autosave=tmp_path / "mine.s5"))
    game = again.widget.game
    assert (game.tags["Seating"], game.player("ring")) == (
        "against level 2.4 as cross",
        "Computer, level 2.4",
    )
    assert is_computer(game, s5.Side.RING)
    again.press("New game")
    field = again.field("opponent")[0]
    assert (field["value"], dict(field["options"])["2.4"]) == ("2.4", "Level 2.4")


def test_auto_follows_the_results_says_so_and_is_remembered(tmp_path):
    file = tmp_path / "mine.s5"
    board = Remote(s5.play("auto", "cross", autosave=file, seed=1))
    assert "level 1.25 now" in board.notice
    levels = []
    for points in (1, 1, 0.5, 0, 1):
        board.lay(board.widget.game.position.legal_moves()[0])
        finish(board, points)
        promised = board.notice
        board = Remote(s5.play(autosave=file))
        board.press("Rematch")
        assert promised.endswith(f"Next game: level {level(board):g}.")
        levels.append(level(board))
    assert levels == [1.5, 1.75, 1.75, 1.65, 1.75]
    assert board.widget.game.tags["Seating"] == "against auto level 1.75 as ring"
    board.do("new", opponent="4", side="cross", size="9x9", coach=False)
    finish(board, 0)
    board.do("new", opponent="auto", side="cross", size="9x9", coach=False)
    assert level(board) == 1.75


def test_auto_keeps_two_names_apart(tmp_path):
    file = tmp_path / "club.s5"
    board = Remote(s5.play("auto", "cross", names="Team A", autosave=file))
    board.lay("e5-f5")
    finish(board, 1)
    other = Remote(s5.play("auto", names="Team B", autosave=file))
    other.do("new", opponent="auto", side="cross", size="9x9", coach=False)
    assert (other.widget.game.player("cross"), level(other)) == ("Team B", 1.25)


@pytest.mark.parametrize("strength", [0, 1.6, 4.5, 9])
def test_auto_finds_a_player_and_stays_near(strength):
    games = []
    for _ in range(20):
        now = even_level(games)
        tags = {
            "Seating": f"against auto level {now:g} as cross",
            "Result": "1-0" if now < strength else "0-1",
        }
        games.append(s5.Game(tags=tags))
    assert all(abs(seating_of(game).level - min(max(strength, 1), 8)) <= 0.5 for game in games[12:])


def test_a_link_can_ask_for_auto_or_a_part_level(tmp_path):
    board = Remote(s5.home(folder=tmp_path))
    board.do("follow", link="play?level=auto&side=cross")
    board.lay("e5-f5")
    finish(board, 1)
    board = Remote(s5.home(folder=tmp_path))
    board.do("follow", link="play?side=cross")
    assert board.widget.game.tags["Seating"] == "against auto level 1.5 as cross"
    board.do("follow", link="play?level=1.75&side=cross")
    assert level(board) == 1.75


def test_auto_follows_a_player_without_a_name_into_another_language(tmp_path):
    options = {"opponent": "auto", "side": "cross", "autosave": tmp_path / "games.s5"}
    board = Remote(s5.play(lang="de", **options))
    board.lay("e5-f5")
    finish(board, 1)
    board = Remote(s5.play(**options))
    board.press("Rematch")
    assert (level(board), scores(board)) == (1.5, ["0", "1"])


def test_a_rematch_asks_who_is_to_replace_a_bot_that_is_not_there(tmp_path):
    board = Remote(s5.play(lambda position: position.legal_moves()[0], "cross", autosave=tmp_path / "bot.s5"))
    board.lay("e5-f5")
    board.do("resign", sure=True)
    board = Remote(s5.play(autosave=tmp_path / "bot.s5"))
    board.press("Rematch")
    assert (len(board.widget.games), len(board.blocks("form"))) == (1, 1)


def test_every_game_begun_on_a_board_has_an_id_of_its_own(tmp_path):
    board = Remote(s5.play(None, autosave=tmp_path / "games.s5"))
    board.lay("e5-f5")
    board.do("resign", sure=True)
    board.press("Rematch")
    board.lay("a1-a2")
    board.press("Games")
    board.do("seek", ply=1)
    board.do("play_on")
    ids = [game.tags["GameId"] for game in board.widget.games]
    assert len(set(ids)) == 3
    assert [game.tags["GameId"] for game in s5.play(autosave=tmp_path / "games.s5").games] == ids


def test_a_game_that_goes_on_keeps_its_id_and_one_that_is_seated_anew_does_not():
    board = s5.play(None, "cross")
    board.push("e5-f5")
    assert s5.play(game=board.game).game.tags["GameId"] == board.game.tags["GameId"]
    assert s5.play(1, "ring", game=board.game).game.tags["GameId"] != board.game.tags["GameId"]


@pytest.mark.parametrize(
    ("level", "opponent"), [("1.5", "level 1.5"), ("friend", "friend"), ("auto", "auto level 1.25")]
)
def test_playing_on_from_a_replay_takes_the_chosen_opponent(level, opponent):
    board = Remote(s5.view(s5.Game(moves="e5-f5"), ply=1))
    board.do("play_on", level=level)
    assert board.widget.game.tags["Seating"] == f"against {opponent} as ring"


def test_german_writes_a_level_with_a_comma():
    board = Remote(s5.play("auto", "cross", lang="de", clock="0.5+0"))
    assert "Stufe 1,25" in board.notice
    assert board.blocks("players")[0]["players"][1]["name"] == "Computer, Stufe 1,25"
    board.do("choose", open=True)
    assert ["1.75", "Stufe 1,75"] in board.field("opponent")[0]["options"]
    assert ["0.5+0", "0,5 min + 0 s pro Zug"] in board.field("clock")[0]["options"]


def test_people_with_names_are_called_by_them_when_a_game_ends():
    board = Remote(s5.play(None, "cross", names=["Team A", "Team B"]))
    board.lay("e5-f5")
    board.do("resign", sure=True)
    assert (board.title, board.notice) == ("Team A wins!", "Team B gave up.")
    board.press("Rematch")
    board.lay(*FOUR_EACH, "e1-f1")
    assert (board.title, board.notice) == ("Team B wins!", "Team B made five in a row.")


@pytest.mark.parametrize("way", ["rematch", "form"])
def test_the_second_game_after_the_course_keeps_the_coach(way):
    board = Remote(s5.learn())
    board.do("first_game")
    board.do("resign", sure=True)
    if way == "rematch":
        board.press("Rematch")
    else:
        board.press("New game")
        form = board.field("coach")[1]
        board.do(**form["action"], **{field["name"]: field["value"] for field in form["fields"]})
    assert (len(board.widget.games), seating_of(board.widget.game).coach) == (2, True)


def test_a_link_to_a_game_that_grows_gives_the_same_opponent(tmp_path):
    board = Remote(s5.home(folder=tmp_path / "one"))
    board.do("follow", link=f"play?level=auto&side=cross&moves={','.join(FOUR_EACH)}")
    board.lay("e1-f1")
    board.do("new", opponent="auto", side="cross", size="9x9")
    board.lay("e5-f5")
    other = Remote(s5.home(folder=tmp_path / "other"))
    other.do("follow", link=str(board.widget._session.mode.link()))
    assert seating_of(other.widget.game) == seating_of(board.widget.game)
    assert seating_of(other.widget.game).level == 1.5
