from string import Formatter

import pytest

from stack5_widget.text import catalogue, say


def fields(wording):
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


def test_every_message_has_both_languages_with_the_same_fields():
    for key, (english, german) in catalogue().items():
        assert english.strip(), key
        assert german.strip(), key
        # English finishes the move's sentence with the error's own words; German adds the rule after it.
        differing = {"problem", "rule"} if key == "records.illegal" else set()
        assert fields(english) ^ fields(german) == differing, key


def test_one_has_its_own_wording():
    assert [say("en", "play.tiles_left", count=n) for n in (1, 2)] == ["1 tile left", "2 tiles left"]


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="'en' or 'de'"):
        say("fr", "play.hint")
