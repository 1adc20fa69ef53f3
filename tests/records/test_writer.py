"""What is saved can be read again, and a failed write changes no file."""

import codecs
import io

import pytest

import stack5_widget as s5

TEXT = '[Event "Café Köln – 5 €"]\n\n1. e5-f5 {grün} e4-d4 *\n'
GAME = s5.parse_game(TEXT)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("name", ["a.s5", "a.csv"])
def test_the_largest_game_that_is_written_can_be_read(tmp_path, name):
    game = s5.Game(moves=["e5-f5"])
    game.end.comment = "ü" * 499_950
    game.save(tmp_path / name)
    assert list(s5.read_games(tmp_path / name)) == [game]
    game.end.comment += "ü" * 50
    with pytest.raises(ValueError, match="1 MB"):
        game.save(tmp_path / name)


@pytest.mark.parametrize("name", ["a.s5", "a.csv", "a.TSV"])
def test_a_file_can_be_rewritten_from_itself_and_survives_a_failed_write(tmp_path, name):
    path = tmp_path / name
    s5.write_games(str(path), [GAME] * 3)
    before = path.read_bytes()
    assert before.startswith(codecs.BOM_UTF8) == (name != "a.s5")
    s5.write_games(path, s5.read_games(path))
    with pytest.raises(s5.RecordError):
        s5.write_games(path, s5.read_games(io.StringIO(TEXT + "\n1. oops")))
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda game: setattr(game.end, "mark", "!!!"), "mark"),
        (lambda game: setattr(game.root, "mark", "!"), "root"),
        (lambda game: setattr(game.end, "evaluation", "] x"), "evaluation"),
        (lambda game: game.end.arrows.append("a1-z9"), "off the 9x9 board"),
    ],
)
def test_what_could_not_be_read_again_is_not_written(tmp_path, spoil, words):
    game = GAME.copy()
    spoil(game)
    with pytest.raises(ValueError, match=words):
        game.save(tmp_path / "a.s5")
    assert not list(tmp_path.iterdir())
