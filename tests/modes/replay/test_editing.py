"""Looking changes nothing, and every edit can be taken back."""

import pytest

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote

RESIGNED = (
    "1. g5-f5 e7-e6 (1... a1-a2) 2. e2-f2 g6-f6 (2... b1-b2 3. c1-c2) 3. g3-g2 f3-f4 4. g7-g8 g3-f3 0-1"
)
NEW = {"opponent": "friend", "side": "cross", "size": "9x9", "coach": False}


def opened(record):
    return Remote(s5.view(s5.parse_game(record)))


def go_to(board, *moves):
    board.do("main", ply=0)
    board.lay(*moves)


def test_clicking_openings_changes_no_record():
    games = [s5.Game(moves=moves) for moves in ("e5-f5", "e5-f5 a1-a2 c1-c2", "b1-b2")]
    before = [game.copy() for game in games]
    board = Remote(s5.view(games))
    board.press("Openings")
    for move in ("e5-f5", "a1-a2", "c1-c2"):
        board.choose(move)
    board.lay("i9-i8")
    assert (board.ply, games) == (4, before)
    board.do("step", by=-1)
    board.press("Add to the game")
    assert games[0].moves == games[1].moves
    board.press("Undo")
    assert games == before


def test_trying_out_by_hand():
    board = opened(RESIGNED)
    board.press("Try out")
    board.lay("a9-a8", "c9-c8")
    board.do("draw", first="a1", second="a1", colour="red")
    assert (board.ply, board.widget.game) == (2, s5.parse_game(RESIGNED))
    board.press("Back to the game")
    assert board.ply == 0


def test_edits_are_undone_and_redone_in_order():
    board = opened(RESIGNED)
    steps = [
        lambda: (go_to(board, "g5-f5", "a1-a2"), board.press("Delete")),
        lambda: (go_to(board, "g5-f5", "e7-e6", "e2-f2", "b1-b2", "c1-c2"), board.press("Promote")),
        lambda: (board.press("Notes"), board.type("comment", "A"), board.type("comment", "A plan")),
        lambda: board.type("Event", "Cup"),
        lambda: board.type("Result", "1-0"),
        lambda: board.do("draw", first="a1", second="c3", colour="red"),
        lambda: board.do("add_tag", name="Round", value="1"),
        lambda: board.do("paste", text="a1-a2 *"),
        lambda: board.lay("c1-c2"),
    ]
    states = [list(map(str, board.widget.games))]
    for step in steps:
        step()
        states.append(list(map(str, board.widget.games)))
    assert len(set(map(tuple, states))) == len(states)
    for do, expected in [("undo", states[-2::-1]), ("redo", states[1:])]:
        for state in expected:
            board.do(do)
            assert list(map(str, board.widget.games)) == state


def test_a_result_never_falls_in_silence_or_lands_on_another_line():
    board = opened(RESIGNED)
    go_to(board, "g5-f5", "e7-e6", "e2-f2", "b1-b2", "c1-c2")
    board.press("Promote")
    assert board.notice == "The result was 0-1. Now: Unfinished."
    go_to(board, "g5-f5", "a1-a2")
    board.press("Delete")
    board.press("Bring it back")
    assert board.widget.game.result == "*"


def test_the_same_click_twice_deletes_once():
    board = opened("e5-f5 a1-a2 c1-c2")
    board.do("step", by=9)
    (delete,) = [button["action"] for button in board.buttons if button["label"] == "Delete"]
    board.deliver(board.intent(**delete), board.intent(**delete))
    assert len(board.widget.game) == 2


def test_an_undo_never_overwrites_what_a_program_did_since():
    board = opened("e5-f5")
    board.press("Notes")
    board.type("Event", "Cup")
    board.widget.game.tags["Event"] = "League"
    board.do("undo")
    assert (board.widget.game.tags["Event"], "elsewhere" in board.notice) == ("League", True)


def test_a_wrong_tile_of_a_table_game_can_be_replaced_later():
    board = Remote(s5.view())
    board.lay(FOUR_EACH[0], "e5-e6")
    board.do("step", by=-1)
    board.lay(*FOUR_EACH[1:])
    board.press("Notes")
    board.type("Result", "0-1")
    assert "main line, which ends with e5-e6" in board.notice
    board.press("Replace e5-e6")
    board.lay("e1-f1")
    assert board.widget.game == s5.Game(moves=[*FOUR_EACH, "e1-f1"])


@pytest.mark.parametrize(
    ("right", "mended"),
    [("a1-b1", "e5-f5 a1-b1 {?} c1-c2 {!} (g1-g2) i9-i8 0-1"), ("b1-c1", "e5-f5 b1-c1 {?}")],
)
def test_a_replaced_move_takes_over_what_followed_if_it_fits(right, mended):
    board = opened("e5-f5 a1-a2 {?} c1-c2 {!} (g1-g2) i9-i8 0-1")
    go_to(board, "e5-f5", right)
    board.press("Replace a1-a2")
    assert board.widget.game == s5.parse_game(mended)
    assert ("are gone" in board.notice) == (right == "b1-c1")


def test_text_under_way_reaches_its_game_after_the_board_has_turned():
    first, second = games = [s5.Game(moves=["e5-f5"]), s5.Game(moves=["a1-a2"])]
    board = Remote(s5.view(games))
    board.press("Notes")
    late = [
        board.intent(**board.field(name)[1]["action"], name=name, value="late")
        for name in ("comment", "Event")
    ]
    Remote(board.widget).do("pick", number=1)
    board.deliver(*late)
    assert (first.root.comment, first.tags, second) == ("late", {"Event": "late"}, s5.Game(moves=["a1-a2"]))


def test_replacing_keeps_the_rest_when_the_next_move_has_been_laid_again():
    board = opened("e5-f5 a1-a2 c1-c2 i9-i8 0-1")
    go_to(board, "e5-f5", "a1-b1", "c1-c2")
    for do in ("undo", "redo"):
        board.do(do)
    board.press("Replace a1-a2")
    assert board.widget.game == s5.parse_game("e5-f5 a1-b1 c1-c2 i9-i8 0-1")
    board.press("Undo")
    assert board.widget.game == s5.parse_game("e5-f5 a1-a2 (a1-b1 c1-c2) c1-c2 i9-i8 0-1")


def test_wiping_a_comment_out_is_an_edit_of_its_own():
    board = opened("e5-f5")
    board.press("Notes")
    for text in ("A", "A plan", ""):
        board.type("comment", text)
    board.press("Undo")
    assert board.widget.game.root.comment == "A plan"


def test_while_trying_out_undo_lifts_a_tile_and_stray_keys_drop_nothing():
    board = opened("e5-f5")
    board.lay("e5-f5", "a1-a2")
    board.press("Try out")
    board.lay("c1-c2", "g1-g2", "i9-i8")
    board.press("Undo")
    for do, by in (("sibling", 1), ("step", -9), ("step", 9)):
        board.do(do, by=by)
    assert (board.ply, len(board.widget.game)) == (4, 2)


@pytest.fixture
def second_game(tmp_path):
    """A board in its second game, with that game open under Games."""
    board = Remote(s5.play(None, autosave=tmp_path / "games.s5"))
    board.lay("e5-f5")
    board.do("new", **NEW)
    board.lay("a1-a2")
    board.press("Games")
    board.do("pick", number=1)
    board.press("Moves")
    board.do("step", by=1)
    return board


def test_an_old_undo_takes_no_moves_that_were_played_since(second_game):
    board = second_game
    board.lay("c1-c2")
    board.press("Add to the game")
    board.press("Back")
    board.lay("e1-e2")
    board.press("Games")
    board.press("Undo")
    assert (len(board.widget.games[1]), "elsewhere" in board.notice) == (3, True)


def test_edits_can_be_undone_after_a_new_game(second_game):
    board, game = second_game, second_game.widget.game
    board.press("Delete")
    for label in ("Back", "New game"):
        board.press(label)
    board.do("new", **NEW)
    board.lay("c1-c2")
    board.press("Games")
    board.press("Bring it back")
    assert (board.widget.game is game, len(game), len(board.widget.games)) == (True, 1, 3)


def test_the_boards_own_tag_does_not_void_an_undo(second_game):
    board, game = second_game, second_game.widget.game
    board.press("Notes")
    board.type("Event", "Cup")
    board.press("Back")
    board.do("new", **NEW)
    board.press("Games")
    board.press("Undo")
    assert {"Event", "Playing"}.isdisjoint(game.tags)


def test_a_takeback_asks_before_it_takes_notes_along(second_game):
    board = second_game
    go_to(board, "h1-h2")
    board.press("Add to the game")
    board.press("Back")
    board.press("Undo")
    assert board.ply == 1
    board.press("Undo anyway")
    assert board.ply == 0


def test_a_draft_outlives_a_change_of_mode(second_game):
    board = second_game
    board.press("File")
    board.do("draft", form=board.field("text")[1]["key"], name="text", value="a1-")
    for label in ("Back", "Games", "File"):
        board.press(label)
    assert board.field("text")[0]["value"] == "a1-"


def test_a_new_result_drops_the_old_ones_cause():
    board = opened('[Termination "time forfeit"] e5-f5 0-1')
    board.do("tag", name="Result", value="1-0")
    board.do("step", by=1)
    assert board.notice == "Rings gave up."


def test_tiles_on_a_running_game_are_only_tried_out(second_game):
    board, before = second_game, second_game.widget.game.copy()
    board.lay("c1-c2", "e1-e2")
    assert (board.ply, board.widget.game, "Only trying out" in board.notice) == (3, before, True)


def chose_result(result):
    board = Remote(s5.view())
    board.press("Notes")
    board.type("Result", result)
    board.press("Moves")
    return board


def test_a_result_chosen_before_the_tiles_stays_with_the_game():
    board = chose_result("0-1")
    board.lay("e5-f5", "a1-a2", "i9-i8")
    board.press("Delete")
    board.lay("c1-c2")
    assert (board.widget.game, board.notice) == (s5.parse_game("e5-f5 a1-a2 c1-c2 0-1"), "Crosses gave up.")
    board.press("Undo")
    assert board.widget.game == s5.parse_game("e5-f5 a1-a2 0-1")


def test_the_board_overrules_a_result_chosen_ahead_and_says_so():
    board = chose_result("0-1")
    board.lay(*FOUR_EACH, "e1-f1")
    assert (board.widget.game, board.notice) == (
        s5.Game(moves=[*FOUR_EACH, "e1-f1"]),
        "The result was 0-1. Now: 1-0.",
    )
    board.press("Delete")
    assert board.widget.game.result == "0-1"


def test_a_clicked_line_is_added_whole_and_the_board_stays_where_it_was():
    board = Remote(s5.view())
    board.do("move", move=" ".join([*FOUR_EACH, "e1-f1"]))
    board.do("step", by=1)
    board.press("Add to the game")
    assert (len(board.widget.game), board.ply) == (9, 2)
    board.press("Undo")
    assert len(board.widget.game) == 0


def test_a_games_id_is_no_tag_to_edit():
    board = opened('[GameId "0123456789ab"] [Round "1"] e5-f5')
    board.press("Notes")
    names = {field["name"] for form in board.blocks("form") for field in form["fields"]}
    board.do("tag", name="GameId", value="mine")
    board.do("add_tag", name="gameid", value="mine")
    assert ("Round" in names, "GameId" in names) == (True, False)
    assert board.widget.game.tags == {"GameId": "0123456789ab", "Round": "1"}
