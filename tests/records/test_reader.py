"""The strict reader takes our own format, and says where anything else departs from it."""

from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.records.reader import parse_record, parse_records
from tests.records.helpers import NUMBERED, quietly

WON = '[Board "4x3"]\n[Line "3"]\n\n1. a1-a2 b1-b2 2. c1-d1'


def test_the_kept_sample_of_format_1_needs_no_other_reader():
    path = Path(__file__).with_name("format-1.s5")
    assert parse_records(path.read_text("utf-8")) == quietly(path)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_tags_are_optional(line_end):
    game = parse_record(f"{NUMBERED}{line_end}0-1{line_end}")
    assert (game.rules, game.tags, len(game), game.result) == (s5.Rules(), {}, 4, "0-1")


@pytest.mark.parametrize(
    "text",
    [
        "1. E5-F5 *",
        "1. e5–f5 *",
        "e5-f5 *",
        "1. e5-f5 2. e4-d4 *",
        "1. e5-f5, e4-d4 *",
        "1. e5-f5 $1 *",
        "1. e5-f5 1:0",
        "1. e5-f5 resigns",
        "1. e5-f5",
        "1. e5-f5 {a {b} c} *",
        "1. e5-f5 {wrapped\nline} *",
        "1. e5-f5 * See you",
        "[Event “Cup”]\n\n*",
        '[Ergebnis "1-0"]\n\n*',
        '[Board "9 x 9"]\n\n*',
        '[Result "draw"]\n\n*',
        "Event: Cup\n\n1. e5-f5 *",
    ],
)
def test_what_needs_a_guess_is_left_to_the_lenient_reader(text):
    assert len(quietly(text)) == 1
    with pytest.raises(s5.RecordError):
        parse_record(text)


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ('[Format "2"]\n<other>', (1, 1, 1), "upgrade"),
        ('[Event "A"]\n[Site "B"]\n[Site "C"]\n\n*', (1, 3, 1), "given twice"),
        ('[Event "A"]\n[Site B]\n\n*', (1, 2, 1), "not a whole tag"),
        ('[Event "A"]\n[Board "99x9"]\n\n*', (1, 2, 1), "no playable rules"),
        ('[Result "0-1"]\n\n1. e5-f5 1-0', (1, 3, 10), "the tags say 0-1"),
        (f"{WON} 0-1", (1, 4, 25), "contradicts the board"),
        ('*\n\n[Event "A"]\n\n1. e5-f5 f5-e5 *', (2, 5, 10), "squarely on one tile"),
        ("1. e5-f5 {One.\n\nTwo.}\n1... f5-e5 *", (1, 4, 6), "squarely on one tile"),
        ("1. e5-f5 e4-d4\n3. a1-a2 *", (1, 2, 1), "numbered '3.'"),
        ("1. e5-f5 oops *", (1, 1, 10), "not a move"),
        ("1. e5-f5 {[%csl Gl12]} *", (1, 1, 10), "off the 9x9 board"),
        ("1. e5-f5 {cut", (1, 1, 10), "never closed with }"),
        ("1. e5-f5 (1. a1-a2 *", (1, 1, 10), r"never closed with \)"),
        ("1. e5-f5) *", (1, 1, 9), "closes no variation"),
        ("(1. e5-f5) *", (1, 1, 1), "must follow the move"),
        ("1. e5-f5" + " (1. a1-a2" * 101, (1, 1, 1010), "more than 100 deep"),
        ("1. e5-f5 * e4-d4", (1, 1, 12), "after the result"),
        ('[Event "A"]\n\n1. e5-f5', (1, 3, 9), "file ends before"),
        ('[Event "A"]\n\n[Event "B"]\n\n*', (1, 1, 12), "next game starts"),
        pytest.param("{" + "ü" * 500_000 + "} *", (1, 1, 1), "1 MB", id="large"),
        ("\n", (1, 1, 1), "no game"),
        ('*\n\n[Event "B"]\n\n*', (1, 1, 1), "2 games"),
    ],
)
def test_an_error_has_its_game_line_and_column(text, place, words):
    with pytest.raises(s5.RecordError, match=words) as caught:
        parse_record(text)
    assert (caught.value.game, caught.value.line, caught.value.column) == place
