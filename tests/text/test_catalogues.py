from string import Formatter

import pytest

from stack5_widget.text import catalogue, say

# Here English quotes a Python error, and German says the same in its own words.
DIFFERING = {"records.illegal": {"problem", "rule"}, "records.no_rules": {"error"}}


def fields(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


def test_every_message_has_both_languages_with_the_same_fields():
    for key, (english, german) in catalogue().items():
        assert english.strip(), key
        assert german.strip(), key
        assert fields(english) ^ fields(german) == DIFFERING.get(key, set()), key


def test_one_has_its_own_wording():
    assert [say("en", "play.tiles_left", count=n) for n in (1, 2)] == ["1 tile left", "2 tiles left"]


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="'en' or 'de'"):
        say("fr", "play.hint")
