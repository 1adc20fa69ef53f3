import copy
import csv
import gzip
import stat

import openpyxl
import pytest

import stack5_widget as s5
from stack5_widget.records.identity import give_new_id
from stack5_widget.storage.copies import KeptCopyWarning

pytestmark = pytest.mark.filterwarnings("error::stack5_widget.storage.copies.KeptCopyWarning")
NAMES = ["club.s5", "club.csv", "club.tsv", "club.xlsx", "club.s5.gz", "club.csv.gz"]


def on_disk(path):
    return list(s5.read_games(path))


def copies(path):
    return [each.read_bytes() for each in sorted(path.parent.glob(f"{path.name}.bak*"))]


@pytest.fixture
def club(club):
    return club[:20]


@pytest.fixture
def path(tmp_path, club):
    s5.write_games(tmp_path / "club.s5", [game.copy() for game in club])
    return tmp_path / "club.s5"


def from_open_file(path):
    with path.open("rb") as stream:
        return list(s5.read_games(stream))[3]


READERS = {
    "read": lambda path: on_disk(path)[3],
    "open file": from_open_file,
    "folder": lambda path: on_disk(path.parent)[3],
    "collection": lambda path: s5.open_games(path)[3],
}
ROUTES = {
    "itself": lambda game: game,
    "copy": lambda game: game.copy(),
    "copy.copy": copy.copy,
    "deepcopy": copy.deepcopy,
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("reader", READERS)
def test_a_game_replaces_only_itself_in_its_file(path, club, reader, route):
    game = ROUTES[route](READERS[reader](path))
    for _ in range(2):
        game.pop()
        club[3].pop()
        game.save(path)
        assert on_disk(path) == club


@pytest.mark.parametrize("reader", READERS)
def test_a_board_and_a_review_replace_only_their_game(path, club, reader):
    board = s5.view(READERS[reader](path))
    board.game.tags["Event"] = club[3].tags["Event"] = "Final"
    for _ in range(2):
        board.save(path)
    assert on_disk(path) == club
    review = s5.review(READERS[reader](path), nodes=50)
    for _ in range(2):
        review.save(path)
    assert on_disk(path) == [*club[:3], review.annotated(), *club[4:]]


def test_a_review_of_many_games_replaces_only_its_own(path, club):
    s5.write_games(short := path.with_name("short.s5"), [s5.Game(moves=game.moves[:4]) for game in club[:3]])
    before = on_disk(short)
    review = s5.review_games(short, nodes=50, progress=False)[1]
    review.save(short)
    assert on_disk(short) == [before[0], review.annotated(), before[2]]


def test_a_collection_goes_on_with_the_copy_that_was_saved_into_its_file(path, club):
    games = s5.open_games(path)
    for game, expected in zip(games, club[:3], strict=False):
        edited = game.copy()
        edited.root.comment = expected.root.comment = "Seen."
        edited.save(path)
    games[9].save(path)
    assert games == club == on_disk(path)


@pytest.mark.parametrize("name", NAMES)
def test_our_own_files_are_rewritten_with_no_copy(tmp_path, club, name):
    def edited(game):
        game.tags["Round"] += "a"
        game.pop()
        return game

    path = tmp_path / name
    s5.write_games(path, club[:5])
    s5.write_games(path, club)
    s5.write_games(path, map(edited, s5.read_games(path)))
    s5.write_games(path, [edited(game) for game in s5.open_games(path)][::-1])
    edited(on_disk(path)[0]).save(path)
    expected = [edited(edited(game)) for game in club][::-1]
    edited(expected[0])
    assert (on_disk(path), copies(path)) == (expected, [])


def test_of_equal_games_the_right_one_is_replaced(tmp_path):
    s5.write_games(path := tmp_path / "twins.s5", [s5.Game(moves="e5-f5") for _ in range(3)])
    (game := on_disk(path)[1]).push("a1-a2")
    game.save(path)
    assert [len(game) for game in on_disk(path)] == [1, 2, 1]


def test_two_readers_edit_different_games_of_a_file_that_grows(path, club):
    one, other, new = on_disk(path)[1], on_disk(path)[2], s5.Game(moves="a1-a2")
    path.write_text(f"{new}\n{path.read_text()}")
    for game, expected in ((one, club[1]), (other, club[2])):
        game.root.comment = expected.root.comment = "Seen."
        game.save(path)
    assert on_disk(path) == [new, *club]


def test_of_two_edits_to_one_game_the_first_is_kept_in_a_copy(path):
    one, other = on_disk(path)[1], on_disk(path)[1]
    one.root.comment, other.root.comment = "One.", "Other."
    one.save(path)
    before = path.read_bytes()
    with pytest.warns(KeptCopyWarning):
        other.save(path)
    assert (len(on_disk(path)), on_disk(path)[1], copies(path)) == (20, other, [before])


def test_a_game_that_has_left_its_file_joins_the_others_again(path, club):
    game = on_disk(path)[0]
    path.write_text("\n".join(map(str, club[1:])))
    game.save(path)
    assert on_disk(path) == [*club[1:], game]


def test_a_game_with_an_id_finds_its_place_in_any_file(path, club):
    give_new_id(game := s5.Game(moves="e5-f5"))
    path.write_text(f"{game}\n{path.read_text()}")
    game.push("a1-a2")
    game.save(path)
    assert on_disk(path) == [game, *club]


def test_a_board_of_games_with_no_ids_does_not_double_them(tmp_path):
    board = s5.view([s5.Game(moves=move) for move in ("e5-f5", "a1-a2", "c1-c2")])
    for edit in (lambda: None, lambda: None, lambda: board.game.push("i9-i8"), board.game.pop):
        edit()
        board.save(tmp_path / "mine.s5")
        assert on_disk(tmp_path / "mine.s5") == board.games


def test_another_programs_game_numbers_are_no_ids(tmp_path):
    s5.write_games(path := tmp_path / "club.s5", [s5.Game(moves="e5-f5", tags={"GameId": n}) for n in (1, 2)])
    with pytest.warns(KeptCopyWarning):
        s5.Game(moves="e5-f5 a1-a2", tags={"GameId": 1}).save(path)


def test_the_game_whose_tag_makes_a_heading_too_long_is_named(tmp_path):
    with pytest.raises(ValueError, match="Game 3 would take"):
        s5.write_games(tmp_path / "club.csv", [s5.Game(), s5.Game(), s5.Game(tags={"x" * 1_100_000: "x"})])


def test_a_board_that_is_saved_again_makes_no_copy(tmp_path):
    board = s5.play(None, clock="5+3")
    for move in ("e5-f5", "a1-a2", "c1-c2"):
        board.push(move)
        board.save(tmp_path / "mine.s5")
    assert [game.moves for game in on_disk(tmp_path / "mine.s5")] == [board.game.moves]


@pytest.mark.parametrize(
    "save",
    [
        lambda path, club: s5.play(None).save(path),
        lambda path, club: club[0].save(path),
        lambda path, club: s5.write_games(path, club[1:]),
        lambda path, club: s5.write_games(path, s5.open_games(path)[:3]),
        lambda path, club: s5.write_games(path, s5.find(path, player="Team A")),
        lambda path, club: s5.write_games(path, next(s5.read_games(path))),
        lambda path, club: s5.write_games(path, [s5.Game(moves=game.moves, tags=game.tags) for game in club]),
    ],
)
def test_a_save_that_drops_games_or_notes_keeps_the_old_file(path, club, save):
    path.chmod(0o600)
    path.with_name("club.s5.bak").write_bytes(b"earlier")
    before = path.read_bytes()
    with pytest.warns(KeptCopyWarning, match=r"club\.s5\.bak1") as said:
        save(path, club)
    assert (copies(path), said[0].filename) == ([b"earlier", before], __file__)
    assert stat.S_IMODE(said[0].message.copy.stat().st_mode) == stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("name", NAMES)
def test_one_of_two_equal_games_is_not_dropped_unsaid(tmp_path, club, name):
    s5.write_games(path := tmp_path / name, [club[0], club[0]])
    with pytest.warns(KeptCopyWarning):
        s5.write_games(path, on_disk(path)[:1])


def add_sheet(book):
    book.create_sheet("Members").append(["Team A"])


def hide_sheet(book):
    book.create_sheet("Fees").sheet_state = "hidden"


def add_note(book):
    book.active["A2"].comment = openpyxl.comments.Comment("Check this.", "Club")


def add_formula(book):
    book.active["Z1"] = "=COUNTA(A:A)"


@pytest.mark.parametrize("add", [add_sheet, hide_sheet, add_note, add_formula])
def test_what_else_a_workbook_holds_is_kept(tmp_path, club, add):
    s5.write_games(path := tmp_path / "club.xlsx", club)
    add(book := openpyxl.load_workbook(path))
    book.save(path)
    before = path.read_bytes()
    with pytest.warns(KeptCopyWarning):
        s5.write_games(path, s5.read_games(path, on_warning=lambda _: None))
    assert (on_disk(path), copies(path)) == (club, [before])


@pytest.mark.parametrize("read", [s5.open_games, s5.read_games])
def test_bytes_that_were_guessed_at_are_kept(tmp_path, read):
    path = tmp_path / "club.csv"
    path.write_bytes(before := "Crosses,Moves\nŁukasz,e5-f5\nTeam B,a1-a2\n".encode("cp1250"))
    with pytest.warns(KeptCopyWarning):
        next(iter(read(path, on_warning=lambda _: None))).save(path)
    assert (len(on_disk(path)), copies(path)) == (2, [before])


def test_the_other_games_are_read_in_the_encoding_that_was_given(tmp_path):
    path = tmp_path / "club.csv"
    path.write_bytes("Crosses,Moves\nTeam B,a1-a2\nŁukasz,e5-f5\n".encode("cp1250"))
    with pytest.warns(KeptCopyWarning):
        next(s5.read_games(path, encoding="cp1250")).save(path)
    assert [row["Crosses"] for row in csv.DictReader(path.read_text("utf-8").splitlines())][1] == "Łukasz"


def test_a_bad_game_is_not_pushed_out_by_another_games_save(path):
    path.write_text(before := path.read_text() + "\n1. e5-f5 f5-e5 *\n")
    with pytest.raises(s5.RecordError, match=r"club\.s5, game 21, line .* Mend that first"):
        next(s5.read_games(path)).save(path)
    assert (path.read_text(), copies(path)) == (before, [])


def test_running_a_cell_again_piles_up_no_copies(tmp_path, recwarn):
    for _ in range(4):
        game = s5.Game(moves="e5-f5")
        game.save(path := tmp_path / "one.s5")
        game.root.comment = "Good."
        game.save(path)
    assert (copies(path), bool(recwarn)) == ([str(game).encode()], True)


def test_a_note_beside_the_saved_game_is_kept(path, club):
    path.write_text(before := path.read_text() + "\nBring tiles next week.\n")
    with pytest.warns(KeptCopyWarning):
        next(s5.read_games(path)).save(path)
    assert ([game.moves for game in on_disk(path)], copies(path)) == (
        [g.moves for g in club],
        [before.encode()],
    )


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(
    "content",
    [b"Dear parents,", b"\x00" * 2_000_000, gzip.compress(b"x" * 99)[:-9]],
    ids=["text", "zeros", "cut gzip"],
)
def test_a_file_of_something_else_is_kept(tmp_path, name, content):
    (path := tmp_path / name).write_bytes(content)
    give_new_id(game := s5.Game(moves="e5-f5"))
    with pytest.warns(KeptCopyWarning):
        game.save(path)
    assert (on_disk(path), copies(path)) == ([game], [content])


def test_a_folders_collection_goes_on_after_a_copy_is_kept_in_it(tmp_path, monkeypatch):
    (path := tmp_path / "typed.s5").write_text("1. e5-f5 *\n1. a1-a2 *\n")
    games = s5.open_games(tmp_path)
    with pytest.warns(KeptCopyWarning):
        games[0].save(path)
    monkeypatch.setattr("stack5_widget.collection.file_store.monotonic", lambda: float("inf"))
    assert games == on_disk(tmp_path) == [s5.Game(moves="e5-f5"), s5.Game(moves="a1-a2")]


def test_a_file_that_was_read_in_part_from_its_twin_is_not_saved_over(path, club):
    s5.write_games(table := path.with_suffix(".csv"), club[:3])
    games = s5.open_games(path.parent, on_warning=lambda _: None)
    with pytest.raises(s5.RecordError, match="shares games with a file beside it"):
        games[-1].save(path)
    assert (on_disk(path), on_disk(table)) == (club, club[:3])


def test_a_game_that_was_read_from_a_files_twin_does_not_push_the_others_out(path, club):
    s5.write_games(path.with_suffix(".csv"), club)
    games = s5.open_games(path.parent, on_warning=lambda _: None)
    with pytest.raises(s5.RecordError, match="shares games with a file beside it"):
        games[0].save(path)
    assert on_disk(path) == club


@pytest.mark.parametrize("with_ids", [False, True])
def test_saving_elsewhere_does_not_double_a_game_that_another_has_edited(path, with_ids):
    stored = on_disk(path)
    for game in stored if with_ids else ():
        give_new_id(game)
    s5.write_games(path := path.with_name("both.s5"), stored)
    games = s5.open_games(path)
    games[1].root.comment = stored[1].root.comment = "Mine."
    theirs = on_disk(path)[0]
    theirs.root.comment = "Theirs."
    theirs.save(path)
    s5.write_games(rescued := path.with_name("rescued.s5"), games)
    assert on_disk(rescued) == stored


def test_a_save_that_fails_leaves_no_copy(path):
    game = s5.Game(moves="e5-f5")
    game.root.comment = "x" * 2_000_000
    with pytest.raises(ValueError, match="could not be read again"):
        game.save(path)
    assert [each.name for each in path.parent.iterdir()] == ["club.s5"]
