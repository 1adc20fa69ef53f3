import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stack5_widget.storage.decoding import UNDECODED, decode, decode_stream

TEXT = "Name;Vorname\r\nMüller;Zoë\r\n5 € – ß\r\n"
printable = st.text(st.characters(min_codepoint=32, codec="utf-8", exclude_characters="\ufeff"))


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be", "cp1252"]
)
def test_each_encoding(encoding):
    assert decode(TEXT.encode(encoding)) == TEXT


@pytest.mark.parametrize("name", ["Ö", "Öz", "Jörg", "Zoë", "e5-f5"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_short_names(name, encoding):
    assert decode(name.encode(encoding)) == name


@given(printable)
def test_utf_8_stays_itself_however_odd_even_below_windows_1252(text):
    assert decode(text.encode()) == text
    assert decode("Jörg\n".encode("cp1252") + text.encode()) == f"Jörg\n{text}"


@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_a_letter_cut_between_chunks(size):
    stream = io.BytesIO("Łukasz 😀\n".encode() + TEXT.encode("cp1252") + "Łukasz".encode())
    pieces = list(decode_stream(iter(lambda: stream.read(size), b"")))
    assert "".join(piece.text for piece in pieces) == f"Łukasz 😀\n{TEXT}Łukasz"
    assert [piece.text.strip() for piece in pieces if piece.is_guess] == ["Müller;Zoë", "5 € – ß"]


def test_a_stray_zero_does_not_make_utf_16():
    assert decode(b"e5-f5 {a\0b} e4-d4 *\n") == "e5-f5 {a\0b} e4-d4 *\n"


def test_what_fits_no_encoding_is_marked_and_spoils_no_other_line():
    assert decode("Züge\n".encode("cp850") + "Züge".encode()) == f"Z{UNDECODED}ge\nZüge"
