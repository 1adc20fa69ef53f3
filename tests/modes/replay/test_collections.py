"""A board over a file or a search."""

import io
import random

import pytest

import stack5_widget as s5
from stack5_widget.collection import file_store
from stack5_widget.modes import listing
from stack5_widget.modes.replay import game_loader as loader
from stack5_widget.storage.copies import KeptCopyWarning
from tests.collection.conftest import random_game
from tests.widget.remote import Remote

RNG = random.Random(1)
CLUB = [random_game(RNG, tags={"Crosses": f"Team {n}"}) for n in range(1, 261)]
TEXT = "\n".join(map(str, CLUB))


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A file that counts as large."""
    monkeypatch.setattr(loader, "_SMALL_BYTES", 0)
    monkeypatch.setattr(listing, "_QUICK_GAMES", 0)
    (tmp_path / "club.s5").write_text(TEXT)
    return tmp_path / "club.s5"


def opened(source, **options):
    (board := Remote(s5.view(source, **options))).settle()
    return board


def numbers(board):
    return [int(row["cells"][0]) for row in board.blocks("rows")[-1]["rows"]]


def texts(board):
    return " ".join(block["text"] for block in board.blocks("text"))


def test_the_first_games_show_while_the_rest_arrive(path):
    with s5.modes.host.LOCK:  # keeps the first snapshot
        board = Remote(s5.view(path))
        assert (numbers(board), board.blocks("meter")[0]["label"]) == (
            [*range(1, 51)],
            "51 games read so far",
        )
    board.settle()
    assert (board.blocks("meter"), board.widget.games) == ([], CLUB)
    assert "of 260" in texts(board)


def test_reading_goes_on_after_an_interrupt(path, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        pack = file_store.pack
        patch.setattr(file_store, "pack", lambda g: interrupted() if g == CLUB[99] else pack(g))
        board = opened(path)
    assert "99 games read so far" in texts(board)
    board.press("Read the rest")
    assert ("of 260" in texts(board), board.widget.games) == (True, CLUB)


def test_an_edit_is_saved_with_all_the_others_again_and_again(path):
    board = opened(s5.find(path, player="Team 200"))
    board.do("seek", ply=1)
    board.widget.game.tags["Event"] = "Final"
    board.widget.save(path)
    board.do("paste", text="e5-f5")
    board.widget.save(path)
    board.do("pick", number=0)
    board.widget.game.save(path)
    saved = list(s5.read_games(path))
    assert saved.pop(199).tags["Event"] == "Final"
    assert saved == [*CLUB[:199], *CLUB[200:], s5.Game(moves="e5-f5")]
    board.widget.save(other := io.BytesIO())
    assert other.getvalue().count(b"[Format") == 2


@pytest.mark.parametrize(
    "part",
    [
        lambda games: games,
        lambda games: games[5],
        lambda games: [games[5], games[-1]],
        lambda games: s5.find([games[5]], player="Team 6"),
        lambda games: s5.find(games, player="Team 6"),
    ],
)
def test_any_part_of_a_folder_saved_over_one_file_loses_and_doubles_nothing(path, part):
    s5.write_games(path.with_name("more.s5"), CLUB[:2])
    games = s5.open_games(path.parent)
    board = opened(part(games))
    games[5].tags["Event"] = "Final"
    board.do("paste", text="e5-f5")
    for _ in range(2):
        board.widget.save(path)
    saved = list(s5.read_games(path))
    assert saved.pop(5).tags["Event"] == "Final"
    assert saved == [*CLUB[:5], *CLUB[6:], s5.Game(moves="e5-f5")]


def test_undo_leads_back_to_a_game_of_the_file(path):
    board = opened(path)
    board.do("pick", number=150)
    board.do("seek", ply=99)
    board.do("delete")
    board.do("pick", number=3)
    board.do("undo")
    assert (board.title, board.widget.games) == ("Team 151 – ?", CLUB)


def test_a_late_bad_game_is_named_and_not_saved_over(path):
    path.write_text(path.read_text() + "\n1. e5-f5 f5-e5 *\n")
    board = opened(path)
    assert "game 261" in board.notice
    with pytest.raises(s5.RecordError, match="would lose"):
        board.widget.save(path)


def test_a_changed_file_is_noticed_and_the_board_goes_on(path):
    board = opened(path, lang="de")
    s5.write_games(path, CLUB[:1])
    board.do("pick", number=200)
    assert (board.title, "club.s5 hat sich" in board.notice) == ("Team 201 – ?", True)
    with pytest.raises(s5.RecordError, match="has changed"):
        board.widget.save(path)


def test_hits_and_rows_open_at_their_ply(path):
    hits = s5.find(path, pattern="X3 O3")
    rows = hits.to_frame()
    for source in (hits, rows):
        board = opened(source)
        assert (numbers(board), board.ply) == (list(rows.game[:50]), rows.ply[0])
        board.do("pick", number=2)
        assert (board.widget.game, board.ply) == (hits[2], rows.ply[2])
    assert opened(CLUB[0], ply=7).ply == 7
    with pytest.raises(ValueError, match="ply must be"):
        s5.view(CLUB[0], ply=99)


@pytest.mark.parametrize("from_file", [True, False])
def test_a_position_is_built_and_found_without_changing_a_game(path, from_file):
    board = opened(path if from_file else [game.copy() for game in CLUB])
    board.press("Find position")
    board.lay(*CLUB[77].positions()[3].symmetries()[3].moves)
    assert numbers(board) == [78]
    board.choose("78")
    assert (board.widget.game, board.ply, numbers(board)) == (CLUB[77], 3, [78])
    board.press("All games")
    board.type("query", "Team 25")
    assert (numbers(board), board.widget.games) == ([25], CLUB)


def test_marked_cells_are_found_anywhere(path):
    board = opened(path, ply=20)
    top = max(CLUB[0].moves[:20], key=lambda move: CLUB[0].positions()[20].height_at(move.cross))
    position = CLUB[0].positions()[20]
    board.press("Find pattern")
    for cell in (top.cross, "a1", top.ring, "a1", "z9"):
        board.do("tap", cell=str(cell))
    signs = " ".join(f"{' XO'[position.symbol_at(cell)]}{position.height_at(cell)}" for cell in top)
    rows = s5.find(CLUB, pattern=signs).to_frame()
    assert (board.snapshot["board"]["picked"], numbers(board)) == (list(map(str, top)), list(rows.game[:50]))
    board.do(**board.blocks("rows")[0]["rows"][1]["action"])
    assert (board.ply, board.snapshot["board"]["input"]) == (rows.ply[1], "lay")


def test_the_explorer_scores_its_rows_and_lists_their_games(path):
    board = opened(path)
    board.do("tab", name="openings")
    best = s5.openings(CLUB).at()[0]
    row = board.blocks("rows")[0]["rows"][0]
    assert row["cells"][1] == f"{best.games}×"
    assert row["cells"][2].startswith(f"{best.score.value:.0%} ({100 * best.score.low:.0f}–")
    board.do(**row["action"])
    board.press(f"List all {best.games} games")
    assert numbers(board) == list(s5.openings(CLUB).games_with(best.move).to_frame().game)


def test_a_user_with_no_games_explores_computer_play():
    board = opened(None)
    board.do("tab", name="openings")
    assert "computer played these against itself" in texts(board)
    assert len(board.blocks("rows")[0]["rows"]) == 40
    board.press("These games")
    assert not board.blocks("rows")[0]["rows"]


def test_a_hit_leaves_a_filter_that_is_shown_and_can_be_lifted(path):
    board = opened(path)
    board.press("Find position")
    board.lay(*CLUB[77].moves[:3])
    board.choose("78")
    board.type("query", "Team 25")
    assert (numbers(board), "Only games with the position" in texts(board)) == ([], True)
    board.press("Search all games")
    assert (numbers(board), "Only games" in texts(board)) == ([25], False)
    assert "only some of the 260 games" in texts(opened(s5.open_games(path)[-2:]))


def test_a_search_of_a_file_that_is_not_yet_read_says_so_and_goes_on(path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(loader.GameLoader, "on_read_on", lambda _: None)
        board = opened(path)
        board.type("query", "Team 250")
    assert "None of the games read so far" in texts(board)
    board.press("Read the rest")
    assert numbers(board) == [250]


def test_the_explorer_explains_games_that_came_in_another_order():
    direct, swapped = "e5-f5 a1-a2 c1-c2", "c1-c2 a1-a2 e5-f5"
    board = opened([s5.Game(moves=moves) for moves in [direct] * 3 + [swapped] * 2])
    board.press("Openings")
    board.lay("e5-f5", "a1-a2")
    assert board.blocks("rows")[0]["rows"][0]["cells"][:2] == ["c1-c2", "3×"]
    board.choose("c1-c2")
    assert "Came here by c1-c2: 3. In another order of moves: 2 more." in texts(board)
    board.press("List the 3 games with c1-c2")
    assert (numbers(board), "Only games in which c1-c2" in texts(board)) == ([1, 2, 3], True)
    board.press("Openings")
    board.press("List all 5 games")
    assert numbers(board) == [1, 2, 3, 4, 5]


def marked(board):
    return sorted(str(s5.Cell(*cell)) for cell, _ in board.scene["marks"])


def test_a_pattern_hit_marks_its_cells():
    games = [s5.Game(moves="a1-a2 i9-i8 b1-b2"), s5.Game(moves="e5-f5 a9-a8 e4-f4 c1-c2")]
    board = opened(s5.find(games, pattern="X X")[1:])
    assert (board.ply, marked(board)) == (3, ["e4", "e5"])
    board.do("step", by=-1)
    assert marked(board) == []

    board = opened(games, ply=3)
    board.press("Find pattern")
    for cell in ("a2", "b2"):
        board.do("tap", cell=cell)
    board.choose("2")
    assert marked(board) == ["f4", "f5"]


def test_a_list_too_long_for_one_download_comes_in_parts(path, monkeypatch):
    monkeypatch.setattr(listing, "_MOST_TO_DOWNLOAD", 100)
    board = opened(path)
    board.press("File")
    parts = dict(board.field("format")[0]["options"])
    assert list(parts.values())[-1] == "Games 201 to 260 of 260"
    assert [game for part in parts for game in s5.read_games(io.BytesIO(board.download(part)))] == CLUB


def test_a_file_that_is_listed_is_not_added_again(path):
    board = Remote(s5.view(path))
    board.upload(TEXT.encode())
    assert (board.notice, board.widget.games) == ("260 games were here already.", CLUB)


@pytest.mark.parametrize("source", [lambda path: path, lambda path: list(s5.read_games(path))])
def test_a_deleted_game_leaves_its_file_at_the_next_save_and_stays_in_a_copy(path, source):
    board = opened(source(path))
    board.do("pick", number=3)
    board.press("Delete this game")
    assert (board.title, board.widget.games, path.read_text()) == ("Team 5 – ?", [*CLUB[:3], *CLUB[4:]], TEXT)
    with pytest.warns(KeptCopyWarning):
        board.widget.save(path)
    assert list(s5.read_games(path)) == [*CLUB[:3], *CLUB[4:]]
    assert path.with_name("club.s5.bak").read_text() == TEXT
    board.press("Bring it back")
    board.widget.save(path)
    assert (board.title, "has changed" in board.notice) == ("Team 4 – ?", False)
    assert sorted(map(str, s5.read_games(path))) == sorted(map(str, CLUB))


def test_hits_keep_their_plies_when_one_is_deleted(path):
    hits = s5.find(path, pattern="X3 O3")
    board = opened(hits)
    board.press("Delete this game")
    assert (board.widget.game, board.ply) == (hits[1], hits.to_frame().ply[1])
    board.do("pick", number=1)
    assert (board.widget.game, board.ply) == (hits[2], hits.to_frame().ply[2])
