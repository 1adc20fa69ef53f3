import json
import zlib
from base64 import urlsafe_b64encode

import pytest

from stack5_widget.text.packing import packed, unpacked

WEEKS = [[1, f"Week {number}", ["flat.climb"] * (number % 7)] for number in range(1500)]


def test_packed_letters_never_end_in_punctuation():
    for week in WEEKS:
        letters = packed(week, b"-_")
        assert (letters[-1].isalnum(), unpacked(letters, b"-_")) == (True, week)


def test_an_older_link_opens_though_a_chat_has_cut_its_punctuation():
    older = [
        urlsafe_b64encode(zlib.compress(json.dumps(week).encode())).decode().rstrip("=") for week in WEEKS
    ]
    cut = {
        letters.rstrip("-_"): week for letters, week in zip(older, WEEKS, strict=True) if letters[-1] in "-_"
    }
    assert cut
    assert {letters: unpacked(letters, b"-_") for letters in cut} == cut


def test_a_missing_letter_is_noticed():
    with pytest.raises(ValueError, match="cut off"):
        unpacked(packed(WEEKS[1], b"-_")[:-1], b"-_")
