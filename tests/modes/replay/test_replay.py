import base64
import json
from random import Random

import pytest

import stack5_widget as s5
from tests.widget.remote import FOUR_EACH, Remote

RECORD = '[Event "Club night"]\n1. e5-f5 e4-d4 {solid} (1... e6-f6 (1... d5-d6)) 2. e5-e4!? f4-f3 0-1'


@pytest.fixture
def game():
    return s5.parse_game(RECORD)


@pytest.fixture
def board(game):
    return Remote(s5.view(game))


def test_stepping_and_the_tree(board):
    for do, arguments, ply in [("step", {"by": 1}, 1), ("step", {"by": 999}, 4), ("seek", {"ply": 2}, 2)]:
        board.do(do, **arguments)
        assert board.ply == ply
    second = board.blocks("moves")[0]["moves"][1]
    assert second["comment"] == "solid"
    assert [line[0]["text"] for line in second["variations"]] == ["e6-f6", "d5-d6"]
    board.do("sibling", by=1)
    assert board.blocks("moves")[0]["current"] == second["variations"][0][0]["id"]


def test_a_variation_is_laid_promoted_deleted_and_brought_back(board, game):
    board.do("seek", ply=1)
    board.lay("a1-a2")
    assert (len(game), game.result, board.ply) == (4, "0-1", 2)
    board.press("Promote")
    assert board.widget.moves == ["e5-f5", "a1-a2"]
    assert "ended here, 0-1" in str(game)
    before = str(game)
    board.press("Delete")
    assert "a1-a2" not in str(game)
    board.press("Bring it back")
    assert str(game) == before


def test_notes_and_drawings_reach_the_record(board, game):
    board.do("step", by=1)
    notes = board.blocks("moves")[0]["current"]
    board.do("draw", first="a1", second="c3", colour="red")
    for cell in ("e5", "b2", "b2"):
        board.do("draw", first=cell, second=cell, colour="green")
    board.do("step", by=1)
    board.do("comment", node=notes, name="comment", value="typed {late}")
    board.do("add_tag", name="Round", value="1")
    board.do("tag", name="Round", value="2")
    board.do("tag", name="Result", value="1/2-1/2")
    read = s5.parse_game(str(game))
    first = read.mainline()[0]
    assert (first.comment, first.arrows) == ("typed {late}", [((0, 0), (2, 2), "red")])
    assert first.marks == [((4, 4), "green")]
    assert (read.tags["Round"], read.result) == ("2", "1/2-1/2")


def test_a_table_game_is_entered_on_an_empty_board():
    board = Remote(s5.view())
    board.lay(*FOUR_EACH, "e1-f1")
    assert (board.widget.game.result, board.ply) == ("1-0", 9)


def test_ten_thousand_games_stay_in_python():
    board = Remote(s5.view([s5.Game(moves=["e5-f5"], tags={"Event": f"Cup {n}x"}) for n in range(10_000)]))
    assert len(json.dumps(board.snapshot)) < 30_000
    board.do("search", name="query", value="CUP 7777x")
    (row,) = board.blocks("rows")[0]["rows"]
    board.do(**row["action"])
    assert board.widget.game.tags["Event"] == "Cup 7777x"


def test_opening_and_pasting_add_games_or_say_why_not(board):
    board.do("open", name="club.txt", base64=base64.b64encode("a1-a2 *\nc1-c2 *".encode("utf-16")).decode())
    board.do("paste", text="E5 - F5, e4d4")
    assert list(map(len, board.widget.games)) == [4, 1, 1, 2]
    board.do("paste", text="e5-f5 f5-e5")
    assert "one tile" in board.notice
    board.do("open", name="big.s5", base64="A" * 8_000_004)
    assert "too large" in board.notice
    assert len(board.widget.games) == 4
    doubtful = '[Event "Köln"]\ne5-f5 *\n1. e5-f5 f5-e5 *'.encode("cp1252")
    board.do("open", name="old.s5", base64=base64.b64encode(doubtful).decode())
    assert "Windows-1252" in board.notice
    assert "old.s5, game 2, line 3" in board.notice
    assert board.widget.game.tags == {"Event": "Köln"}


@pytest.mark.parametrize(("kind", "start"), [("s5", b"[Format"), ("pdf", b"%PDF"), ("gif", b"GIF")])
def test_a_download_goes_to_the_view_that_asked(board, kind, start):
    board.do("export", format=kind)
    download = board.snapshot["download"]
    assert download["view"] == board.view
    assert start in base64.b64decode(download["base64"])[:12]
    board.do("downloaded")
    assert board.snapshot["download"] is None


def test_playing_on_leaves_the_record_alone(board, game):
    board.do("seek", ply=3)
    board.press("Play on from here")
    board.lay("a1-a2")
    assert (board.snapshot["mode"], len(board.widget.game)) == ("play", 5)
    board.press("Back")
    assert board.widget.game is game
    assert game == s5.parse_game(RECORD)


def test_the_explorer_merges_mirror_images():
    board = Remote(s5.view([s5.Game(moves=[move]) for move in ("a1-a2", "i9-i8", "e5-f5")]))
    board.press("Openings")
    rows = board.blocks("rows")[0]["rows"]
    assert [row["cells"][1] for row in rows] == ["2×", "1×"]
    board.do(**rows[1]["action"])
    assert board.ply == 1


def test_live_analysis_and_threats():
    board = Remote(s5.view(s5.Position().play(*FOUR_EACH)))
    board.press("Threats")
    assert [4, 0] in [cell for cell, _ in board.scene["marks"]]
    board.press("Analysis")
    best = board.blocks("rows")[0]["rows"][0]
    assert best["cells"][0] == "Wins in 1"
    assert board.scene["ghosts"] == best["preview"]


def test_a_review_is_shown_and_its_mistakes_retried():
    review = s5.review(s5.Game(moves=[*FOUR_EACH, "e1-e2"]), nodes=2000, progress=False)
    board = Remote(s5.view(review))
    assert len(board.blocks("graph")[0]["points"]) == 10
    board.do("main", ply=9)
    assert board.blocks("moves")[0]["moves"][-1]["mark"] == "??"
    assert "Missed a win" in board.notice
    assert board.scene["ghosts"]

    board.press("Retry crosses' mistakes")
    board.do(**board.blocks("dots")[0]["dots"][-1]["action"])
    board.lay("e1-e2")
    assert board.snapshot["notice"]["tone"] == "bad"
    board.lay("e1-f1")
    assert board.snapshot["notice"]["tone"] == "good"
    board.press("Back")
    assert board.widget.game == review.game


def test_the_editor_writes_code_that_builds_its_picture():
    board = Remote(s5.editor(s5.Rules(7, 7)))
    board.lay("a1-a2", "b1-b2", "a1-b1", "e5-f5")
    board.press("Lift")
    board.do("tap", cell="a2")
    assert "Lift it first" in board.notice
    board.do("tap", cell="f5")
    board.do("draw", first="c3", second="d4", colour="blue")
    board.do("set", name="caption", value='It\'s "this"')
    build, draw = board.blocks("copy")[0]["text"].splitlines()
    exec(build, names := {"s5": s5})
    assert names["position"] == s5.Position(s5.Rules(7, 7)).play("a1-a2", "b1-b2", "a1-b1")
    assert eval(draw, names) == names["position"].diagram(arrows="blue c3-d4", caption='It\'s "this"')


def test_several_deletions_all_come_back(board, game):
    board.do("seek", ply=3)
    board.press("Delete")
    board.press("Delete")
    board.do("step", by=-1)
    board.press("Bring it back")
    board.press("Bring it back")
    assert game == s5.parse_game(RECORD)


def test_a_tile_after_a_resignation_asks_first(board, game):
    board.do("step", by=999)
    board.lay("a1-a2")
    assert game == s5.parse_game(RECORD)
    board.press("Lay it anyway")
    assert (len(game), game.result) == (5, "*")


def test_playing_on_without_a_move_leaves_no_game_behind(board, game):
    board.press("Play on from here")
    board.press("Back")
    assert board.widget.games == [game]


def test_notes_made_during_a_review_are_saved_with_it(game):
    board = Remote(s5.view(s5.review(game, nodes=500, progress=False)))
    board.do("comment", node=board.blocks("moves")[0]["moves"][0]["id"], name="comment", value="my idea")
    board.do("export", format="review.s5")
    assert b"my idea" in base64.b64decode(board.snapshot["download"]["base64"])


def test_undo_in_the_editor_takes_back_one_thing():
    board = Remote(s5.editor())
    board.lay("a1-a2")
    board.do("draw", first="c3", second="d4", colour="blue")
    board.press("Undo")
    assert (board.ply, board.scene["arrows"]) == (1, [])


def test_a_forfeit_is_called_one():
    board = Remote(s5.view(s5.match(lambda position: None, 1, games=1, progress=False)))
    board.do("step", by=99)
    assert board.notice == "Crosses forfeited the game."


def test_the_explorer_marks_the_games_own_move_as_it_lies():
    samples = s5.sample_games()
    board = Remote(s5.view(samples))
    board.press("Openings")
    for number in range(0, 200, 11):
        board.do("pick", number=number)
        marked = [row["cells"][0] for row in board.blocks("rows")[0]["rows"] if row["current"]]
        assert marked == [str(samples[number].moves[0])]


def test_the_list_of_games_keeps_the_place_and_follows_a_rename(board):
    board.do("seek", ply=2)
    board.press("Games")
    board.type("query", "club")
    board.do("pick", number=0)
    assert board.ply == 2
    board.widget.game.tags["Event"] = "Cup"
    board.do("poll")
    assert board.blocks("rows")[0]["rows"] == []


def test_two_downloads_both_arrive(board):
    board.deliver(board.intent("export", format="gif"), board.intent("export", format="s5"))
    board.settle()
    names = set()
    while file := board.snapshot["download"]:
        names.add(file["name"])
        board.do("downloaded")
    assert names == {"stack5-game.gif", "stack5-game.s5"}


def test_a_paste_with_an_error_stays_with_the_caret_there(board):
    text = "a1-a2 *\nc1-c2 c5-cc *\ne1-e2 *"
    board.press("File")
    board.do("paste", text=text)
    for tab in ("Moves", "File"):
        board.press(tab)
    field, form = board.field("text")
    assert (field["value"], field["caret"][:2], len(board.widget.games)) == (text, [2, 7], 1)
    board.do("paste", text=text.replace("cc", "c6"))
    board.press("File")
    assert (board.field("text")[0]["value"], len(board.widget.games)) == ("", 4)
    assert board.field("text")[1]["key"] != form["key"]


def bushy(nodes):
    game, random = s5.Game(), Random(1)
    grown = [game.root]
    while len(grown) < nodes:
        if moves := (parent := random.choice(grown)).position.legal_moves():
            grown.append(parent.add(random.choice(moves)))
            grown[-1].comment = "A remark of some length. " * 3
    return game, grown


def test_a_snapshot_of_a_huge_tree_is_bounded_and_shows_the_current_move():
    game, nodes = bushy(10_000)
    game.root.comment = "Long. " * 1000
    board = Remote(s5.view(game))
    for tab in ("File", "Notes", "Moves"):
        board.press(tab)
        assert len(json.dumps(board.snapshot)) < 100_000
    board.lay(*nodes[-1].position.moves)
    (moves,) = board.blocks("moves")
    assert f'"id": {moves["current"]},' in json.dumps(moves)
    assert len(json.dumps(board.snapshot)) < 100_000
    assert s5.parse_game(board.snapshot["rescue"]).moves == game.moves


def test_lifting_a_tile_names_no_other():
    board = Remote(s5.editor(s5.Position().play("a1-a2", "e5-f5")))
    board.press("Lift")
    board.do("tap", cell="a1")
    assert board.snapshot["announcement"] == "Lifted a1-a2."
    row = s5.Position(s5.Rules(6, 6, line=3)).play("a1-a2", "b1-b2", "a1-b1", "c1-d1", "f6-f5")
    board = Remote(s5.editor(row))
    board.press("Lift")
    board.do("tap", cell="b1")
    assert (board.ply, "a1-b1" in board.notice, "f6-f5" in board.notice) == (5, True, False)


@pytest.mark.parametrize(("level", "name"), [("1.5", "Computer, level 1.5"), ("friend", "")])
def test_playing_on_offers_a_level(board, level, name):
    assert board.field("level")[0]["value"] == "3"
    board.type("level", level)
    board.press("Play on from here")
    assert (board.snapshot["mode"], board.widget.game.player("ring")) == ("play", name)


def test_dates_are_shown_and_found_in_the_boards_language():
    games = [s5.Game(tags={"Date": date}) for date in ("2026.12.30", "2026.12.12")]
    board = Remote(s5.view(games, "de"))
    board.type("query", board.detail)
    assert (board.detail, [row["cells"][1] for row in board.blocks("rows")[0]["rows"]]) == (
        "30.12.2026",
        ["30.12.2026 · 0 Steine"],
    )
