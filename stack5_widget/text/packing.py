"""Packs JSON into few letters, for links and messages: zlib, whose checksum shows damage, then base64."""

import json
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from itertools import product

LONGEST_LINK = 8000  # letters
_MOST_UNPACKED = 1_000_000  # bytes


def packed(data: object, last_digits: bytes) -> str:
    """The data as letters. `last_digits` are the two digits of base64 that are no letter or number.

    It never ends in one of those, which a chat would cut off as punctuation.
    """
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")
    while True:
        letters = b64encode(zlib.compress(text, 9), last_digits).decode().rstrip("=")
        if letters[-1].isalnum():
            return letters
        text += b" "  # the same JSON, with another checksum at its end


def unpacked(letters: str, last_digits: bytes) -> object:
    """The data that `packed` was given. Raises ValueError if a letter is missing or changed.

    Links that are out there may have ended in one or two `last_digits`. If a chat has cut those, the
    checksum tells which they were.
    """
    for ending in product(["", *last_digits.decode()], repeat=2):
        with suppress(ValueError, zlib.error, RecursionError):
            return json.loads(_decompressed(letters + "".join(ending), last_digits))
    raise ValueError("It is cut off, or letters in it have changed.")


def _decompressed(letters: str, last_digits: bytes) -> bytes:
    padding = "=" * (-len(letters) % 4)
    stream = zlib.decompressobj()
    text = stream.decompress(b64decode(letters + padding, last_digits, validate=True), _MOST_UNPACKED)
    if not stream.eof or stream.unused_data:
        raise ValueError("The stream does not end with its checksum.")
    return text
