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


@pytest.mark.parametrize("text", ["", "李", "Иван", "Νίκος"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_trusted(text, encoding):
    assert decode(f"\ufeff{text}".encode(encoding)) == text


@pytest.mark.parametrize("text", ["Li", "e5-f5", "Öz"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_short_utf_16_without_a_mark(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_utf_16_that_is_cut_within_a_letter_stays_utf_16():
    assert decode("Ana\r\nBo 😀".encode("utf-16")[:-2]) == f"Ana\r\nBo {UNDECODED}"


def test_utf_16_that_was_added_later_does_not_hide_the_start():
    start = "1. e5-f5 *\n\n" * 50
    assert decode(start.encode() + (start * 3).encode("utf-16")).startswith(start)


def test_the_mark_of_utf_8_before_windows_1252():
    assert decode(b"\xef\xbb\xbf" + TEXT[14:].encode("cp1252")) == TEXT[14:]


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
