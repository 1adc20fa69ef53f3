"""Whatever is written reads back the same, and whatever is read raises nothing but RecordError."""

import copy
import io
import pickle
import random
import warnings
from contextlib import suppress
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

import stack5_widget as s5
from stack5_widget.importing.typed_reader import TypedReader
from stack5_widget.picture import Arrow, Mark
from stack5_widget.records.node import MOVE_MARKS
from stack5_widget.records.reader import parse_record, parse_records

AWKWARD = [
    *"{}[]()\"\\'\n\r\t ;,|=+-@*%&#\0\x1a\x1e\x85\xa0\u2028\ufeff\ud800\udc81–…“｝ü",
    *[
        "\n\n",
        "&#10;",
        "&#",
        "[%eval 0.5]",
        "[%cal Ga1b2]",
        "[%csl Rz9]",
        '[Event "x"]',
        "e5-f5",
        "1-0",
        "1.",
        "a",
    ],
    *[
        "Format",
        "Board",
        "Tiles",
        "Line",
        "Result",
        "result",
        "Brett",
        "Moves",
        "Züge",
        "sep=;",
        "7x7",
        "007",
    ],
]
texts = st.text() | st.lists(st.sampled_from(AWKWARD), max_size=6).map("".join) | st.sampled_from(AWKWARD)
spots = st.tuples(st.integers(0, 2), st.integers(0, 2))
colours = st.sampled_from(["green", "red", "blue", "yellow"])


@st.composite
def games(draw):
    game = s5.Game(draw(st.sampled_from([s5.Rules(), s5.Rules(3, 3, 4, 3), s5.Rules(12, 10, 99, 4)])))
    game.tags.update(draw(st.dictionaries(texts, texts, max_size=4)))
    nodes = [game.root]
    for parent, choice in draw(st.lists(st.tuples(st.integers(1, 3), st.integers(0, 500)), max_size=12)):
        node = nodes[-parent % len(nodes)]
        if moves := node.position.legal_moves():
            nodes.append(node.add(moves[choice % len(moves)]))
    for node in draw(st.lists(st.sampled_from(nodes), max_size=4)):
        node.comment = draw(texts)
        node.evaluation = draw(st.sampled_from([None, "0.62", "#3", "#-2"]))
        node.arrows = draw(st.lists(st.builds(Arrow, spots, spots, colours), max_size=2))
        node.marks = draw(st.lists(st.builds(Mark, spots, colours), max_size=2))
        if node.move:
            node.comment_before, node.mark = draw(texts), draw(st.sampled_from(MOVE_MARKS))
    if not game.position.outcome():
        game.result = draw(st.sampled_from(["*", "1-0", "0-1", "1/2-1/2"]))
    return game


@pytest.mark.filterwarnings("error")
@settings(max_examples=200)
@given(st.lists(games(), min_size=1, max_size=2))
def test_round_trips(written):
    for name in ("a.s5", "a.csv", "a.tsv"):
        file = io.BytesIO()
        file.name = name
        s5.write_games(file, written)
        assert list(s5.read_games(io.BytesIO(file.getvalue()))) == written
    game = written[0]
    assert s5.parse_game(str(game)) == pickle.loads(pickle.dumps(game)) == copy.deepcopy(game) == game


def reading(data, on_error="raise"):
    """The games that `read_games` gives, and all that it says."""
    found, said = [], []
    try:
        found.extend(s5.read_games(io.BytesIO(data), on_error=on_error, on_warning=said.append))
    except s5.RecordError as error:
        said.append(error)
    return found, list(map(repr, said))


def lenient_reading(data, on_error="raise"):
    with mock.patch("stack5_widget.importing.reading._read_strictly", return_value=None):
        return reading(data, on_error)


@seed(1)
@settings(max_examples=150)
@given(st.lists(games(), min_size=1, max_size=2))
def test_the_strict_reader_alone_reads_what_is_written_and_the_lenient_one_agrees(written):
    text = "\n".join(map(str, written))
    assert parse_records(text) == written
    assert parse_record(str(written[0])) == written[0]
    with mock.patch.object(TypedReader, "read", side_effect=AssertionError):
        assert reading(text.encode()) == (written, [])
    assert lenient_reading(text.encode()) == (written, [])


@pytest.mark.parametrize("on_error", ["raise", "skip"])
def test_the_strict_reader_changes_nothing_about_how_a_damaged_record_reads(on_error):
    rng = random.Random(on_error)
    whole = Path(__file__).with_name("format-1.s5").read_bytes()
    for _ in range(300):
        data = damaged(whole, rng)
        assert reading(data, on_error) == lenient_reading(data, on_error), data
        with suppress(s5.RecordError):
            strictly = parse_records(data.decode("utf-8", "ignore"))
            assert lenient_reading(data.decode("utf-8", "ignore").encode())[0] == strictly, data


def damaged(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(len(data) + 1)
        piece = rng.choice(AWKWARD).encode("utf-8", "replace")
        elsewhere = data[rng.randrange(len(data) + 1) :][:30]
        data[at : at + rng.choice([0, 0, 1, 5, 200])] = rng.choice(
            [b"", rng.randbytes(1), piece, piece, elsewhere]
        )
    return bytes(data)


def survives(data):
    """Whatever is read from `data`, with or without skipping, can be written and read again."""
    for on_error in ("raise", "skip"):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", s5.RecordWarning)
                found = list(s5.read_games(io.BytesIO(data), on_error=on_error))
        except s5.RecordError as error:
            place = error.game, error.line, error.column
        else:
            place = (1,)
            assert [s5.parse_game(str(game)) for game in found] == found
        assert min(place) >= 1


@pytest.mark.parametrize("name", ["format-1.s5", "format-1.csv"])
def test_damaged_files(name):
    rng = random.Random(1)
    data = Path(__file__).with_name(name).read_bytes()
    for _ in range(600):
        survives(damaged(data, rng))


@settings(max_examples=300)
@given(
    st.binary()
    | st.lists(st.sampled_from(AWKWARD)).map(lambda parts: "".join(parts).encode("utf-8", "replace"))
)
def test_arbitrary_content(data):
    survives(data)
