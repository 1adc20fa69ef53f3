"""Packs JSON into few letters, for links and messages: zlib, whose checksum shows damage, then base64."""

import json
import zlib
from base64 import b64decode, b64encode

LONGEST_LINK = 8000  # letters
_MOST_UNPACKED = 1_000_000  # bytes


def packed(data: object, last_digits: bytes) -> str:
    """The data as letters. `last_digits` are the two digits of base64 that are no letter or number."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode(errors="replace")
    return b64encode(zlib.compress(text, 9), last_digits).decode().rstrip("=")


def unpacked(letters: str, last_digits: bytes) -> object:
    """The data that `packed` was given. Raises ValueError if a letter is missing or changed."""
    try:
        padding = "=" * (-len(letters) % 4)
        compressed = b64decode(letters + padding, last_digits, validate=True)
        stream = zlib.decompressobj()
        text = stream.decompress(compressed, _MOST_UNPACKED)
        if stream.eof and not stream.unused_data:
            return json.loads(text)
    except (ValueError, zlib.error, RecursionError):
        pass
    raise ValueError("It is cut off, or letters in it have changed.")
