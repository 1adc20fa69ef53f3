"""Encodings, kinds of file, limits and streaming."""

import gzip
import io
import itertools
import pickle
import subprocess
import sys
import zipfile

import pytest

import stack5_widget as s5
from stack5_widget.importing import as_games
from stack5_widget.text.errors import Message

TEXT = '[Event "Café Köln – 5 €"]\n\n1. e5-f5 {grün} e4-d4 *\n'
GAME = s5.parse_game(TEXT)

pytestmark = pytest.mark.filterwarnings("error")


def read(data, **options):
    return list(s5.read_games(io.BytesIO(data), **options))


class Pipe(io.RawIOBase):
    """Cannot seek, and gives one piece at a time."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)
        self.given = 0

    def read(self, size=-1):
        piece = next(self.pieces, b"")
        self.given += len(piece)
        return piece


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_encodings_and_line_ends_in_joined_files(encoding, mark, line_end):
    data = (mark + TEXT.replace("\n", line_end)).encode(encoding) * 2
    assert read(data) == [GAME, GAME]
    assert list(s5.read_games(Pipe(bytes([byte]) for byte in data))) == [GAME, GAME]


def test_utf_32():
    assert read(TEXT.encode("utf-32")) == [GAME]


def test_a_line_end_split_between_chunks_counts_once():
    with pytest.raises(s5.RecordError, match="line 2,"):
        list(s5.read_games(Pipe([b" " * 5000 + b"e5-f5\r", b"\ne4-x"])))


def test_windows_1252_late_in_a_large_file_warns_once_and_in_the_right_place():
    filler = b"{" + b"x" * 1000 + b"} *\n\n"
    with pytest.warns(s5.RecordWarning, match="Windows-1252") as said:
        games = read(TEXT.encode() + b"\n" + (b'[Event "A"]' + filler) * 200 + TEXT.encode("cp1252") * 2)
    assert [games[0], *games[-2:]] == [GAME] * 3
    assert [(one.message.game, one.message.line) for one in said] == [(202, 405)]


def test_a_named_encoding_overrides():
    data = '[Event "Züge"]'.encode("cp850")
    assert read(data, encoding="cp850")[0].tags == {"Event": "Züge"}
    assert read(TEXT.encode("cp1252"), encoding="cp1252") == [GAME]
    with pytest.raises(s5.RecordError, match="column 10: this is neither UTF-8 nor Windows-1252"):
        read(data)
    with pytest.raises(s5.RecordError, match="not utf-8 text"):
        read(data, encoding="utf-8")


def test_utf_16_cut_within_a_character():
    with pytest.raises(s5.RecordError, match="damaged"):
        read("e5-f5 e4-d4".encode("utf-16")[:-1])


def test_utf_16_after_utf_8_is_refused_and_hides_no_game():
    games = '[Crosses "A"]\n1. e5-f5 *\n\n' * 50
    with pytest.raises(s5.RecordError, match="part of it is in UTF-16"):
        read(games.encode() + games.encode("utf-16"))


def test_open_files_work_and_stay_open(tmp_path):
    path = tmp_path / "a.s5"
    for mode, options in (("b", {}), ("t", {"encoding": "utf-8"})):
        with path.open("w" + mode, **options) as file:
            s5.write_games(file, GAME)
        with path.open("r" + mode, **options) as file:
            assert list(s5.read_games(file)) == [GAME]
            assert not file.closed


def test_a_text_file_opened_in_the_wrong_encoding():
    with pytest.raises(s5.RecordError, match="Give the file's path"):
        list(s5.read_games(io.TextIOWrapper(io.BytesIO(TEXT.encode("cp1252")), "utf-8")))


def packed(name, content="x"):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (packed("xl/workbook.xml"), "workbook is damaged.*CSV"),
        (packed("word/document.xml"), "Word document.*plain text"),
        (packed("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "spreadsheet.*CSV"),
        (packed("mimetype", "application/vnd.oasis.opendocument.text"), "odt.*plain text"),
        (b"7z\xbc\xaf", "compressed archive.*Unpack"),
        (
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + "WordDocument".encode("utf-16-le"),
            "Word document.*plain text",
        ),
        (rb"{\rtf1\ansi e5-f5}", "RTF.*plain text"),
        (b"%PDF-1.7\n", "PDF.*Copy"),
        (gzip.compress(b"%PDF-1.7"), "PDF.*Copy"),
        (b"\x89PNG\r\n", "PNG"),
        (b"<!DOCTYPE html><p>e5-f5", "web page"),
        (b'{\n "cells": []}', "notebook"),
        (b'{"moves": "e5-f5"}', "JSON"),
        (bytes(range(256)), "binary file"),
        (bytes(1000), "binary file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("on_error", ["raise", "skip"])
def test_other_kinds_of_file_are_named(data, words, on_error):
    with pytest.raises(s5.RecordError, match=words):
        read(data, on_error=on_error)


@pytest.mark.parametrize("piece", [b"x", b"e5-f5 ", b"{", b" ", b"{a comment\n", b'[Event "'])
def test_endless_input_is_refused_after_little_of_it(piece):
    pipe = Pipe(itertools.repeat(piece * 5000))
    with pytest.raises(s5.RecordError, match="1 MB"):
        next(s5.read_games(pipe))
    assert pipe.given < 1_500_000


@pytest.mark.parametrize("line", ["(1. a1-a2)\n", "{a remark}\n"])
def test_a_game_is_read_up_to_the_limit_and_no_further(line):
    line = line.rjust(200)
    assert len(read(f"1. e5-f5\n{line * 4900}*\n1. e5-f5\n{line * 4900}\n1. e5-f5".encode())) == 3
    with pytest.raises(s5.RecordError, match="larger than 1 MB"):
        read(f"1. e5-f5\n{line * 5100}*".encode())


def test_an_endless_line_ends_skipping_too():
    with pytest.raises(s5.RecordError, match="never ends"):
        next(s5.read_games(Pipe(itertools.repeat(b"x" * 60_000)), on_error="skip"))


def test_a_bad_move_in_our_own_form_is_named_before_damage_further_down():
    text = b'[Format "1"]\n\n1. e5-f5 f5-e5\n' + b"{a remark}\n" * 1500
    with pytest.raises(s5.RecordError, match="line 3, column 10: move 1"):
        read(gzip.compress(text)[:-8])
    with pytest.raises(s5.RecordError, match="line 1503, column 1: this gzip archive is cut off"):
        read(gzip.compress(text.replace(b"f5-e5", b"e4-d4"))[:-8])


def test_games_stream():
    pipe = Pipe(itertools.repeat(TEXT.encode()))
    assert list(itertools.islice(s5.read_games(pipe), 200)) == [GAME] * 200
    assert pipe.given < 20_000


def test_wrong_arguments_fail_at_once(tmp_path):
    for call, error, words in [
        (lambda: s5.read_games(tmp_path / "none.s5"), FileNotFoundError, "none.s5"),
        (lambda: s5.read_games([tmp_path, 3]), TypeError, "path or an open file"),
        (lambda: s5.read_games(TEXT), ValueError, "parse_game"),
        (lambda: s5.read_games(b"e5-f5"), TypeError, "path or an open file"),
        (lambda: s5.read_games(io.BytesIO(), on_error="ignore"), ValueError, "'skip'"),
        (lambda: s5.read_games(io.BytesIO(), encoding="zip"), ValueError, "not an encoding"),
        (lambda: s5.write_games(tmp_path / "a.ods", GAME), ValueError, "csv"),
        (lambda: s5.write_games(tmp_path / "a.s5", [3]), TypeError, "not a Game"),
    ]:
        with pytest.raises(error, match=words):
            call()


def test_as_games(tmp_path):
    GAME.save(tmp_path / "a.s5")
    for source in (GAME, [GAME], iter([GAME]), tmp_path / "a.s5", io.StringIO(TEXT)):
        assert list(as_games(source)) == [GAME]
    assert next(as_games(GAME.position)).moves == GAME.moves


def test_an_error_crosses_to_another_process():
    error = pickle.loads(pickle.dumps(s5.RecordError(Message("records.no_game"), 3, 4, "a.s5", 2)))
    assert str(error) == "a.s5, game 2, line 3, column 4: " + error.cause


def test_reading_loads_no_heavy_library():
    code = (
        "import sys, stack5_widget as s5; str(s5.parse_game('e5-f5'));"
        "print({'numpy', 'matplotlib', 'pandas', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_review_given_for_a_game_is_told_the_cure(tmp_path):
    review = s5.review(s5.Game())
    with pytest.raises(TypeError, match=r"Take its \.game, or \.annotated\(\)"):
        s5.write_games(tmp_path / "a.s5", [review])
