"""The fast path agrees with the plain reader: in games, warnings and errors."""

import io
import random
import re

import pytest

import stack5_widget as s5
from stack5_widget.collection.packed import FastReader, PackedGame, outline_of
from stack5_widget.importing.reading import scan

pytestmark = pytest.mark.usefixtures("quickly")
RULES = [s5.Rules(), s5.Rules(3, 3, 99, 3), s5.Rules(4, 3, 7, 4), s5.Rules(12, 3, 99), s5.Rules(5, 12, 60, 4)]
SCRAPS = [
    *(
        "\n",
        "\n\n",
        " ",
        "{",
        "}",
        " {so} ",
        " {a {b} c} ",
        "\n{above}\n",
        " {[%csl Gl12]} ",
        "(",
        ")",
        ";",
        "%",
    ),
    *(
        "1-0",
        " * ",
        "0-1\n\n",
        "!",
        " 7. ",
        " 1... ",
        "e5-f5 ",
        "\n1. ",
        "\xa0",
        "\ufeff",
        "\0",
        "\\",
        '"',
        "+",
    ),
    *('\n[Round "2"]\n', '\n[Result "0-1"]\n', '\n[Board "3x3"]\n', '\n[Format "2"]\n', "\nTitle\n", "\r"),
]


def record(rng, make_game):
    tags = {"Round": rng.randrange(3), "Rings": rng.choice(["Team A", 'a "b" \\ c', "Müller}", ""])}
    game = make_game(rng, rng.choice(RULES), rng.choice([1, 2, 9, 99, 99, 99]), tags)
    if game.result == "*":
        game.result = rng.choice(["*", "1-0", "1/2-1/2"])
    for node in game.mainline() if rng.random() < 0.3 else ():
        node.comment = rng.choice(["", "[%clk 0:04:57]", "not 2. e5-f5 1-0", "long " * 20])
    return str(game)


def spoil(rng, text):
    at = rng.choice([rng.randrange(len(text)), *(m.end() for m in re.finditer(r"\n", text))])
    moves = re.findall(r"[a-l]\d+-[a-l]\d+", text)
    return rng.choice(
        [
            text[:at] + rng.choice(SCRAPS) + text[at:],
            text[:at] + text[at + rng.choice([1, 2, 6, 40]) :],
            text.replace(rng.choice(moves), rng.choice(moves), 1),
            re.sub(r"(\S+)\n$", rng.choice(moves) + r" \1\n", text),
            text.replace("1-0", rng.choice(["0-1", "*"]), rng.choice([1, 2])),
        ]
    )


def reading(text, on_error, fast_reader):
    said, read = [], []
    try:
        read.extend(scan(io.BytesIO(text.encode()), None, on_error, said.append, fast_reader))
    except s5.RecordError as error:
        said.append(error)
    return read, list(map(str, said))


def test_sound_games_take_the_fast_path_and_end_as_the_rules_say(make_game):
    rng = random.Random(1)
    text = "\n".join(record(rng, make_game) for _ in range(600))
    (*entries, _), said = reading(text, "raise", FastReader(0))
    *games, _ = s5.read_games(io.StringIO(text))
    assert not said
    assert all(isinstance(entry, PackedGame) for entry in entries)
    assert [entry._replace(whole=b"") for entry in entries] == list(map(outline_of, games))
    assert [entry.unpack() for entry in entries] == games
    assert {entry.ending for entry in entries} == {None, *s5.rules.Ending}


@pytest.mark.parametrize("on_error", ["raise", "skip"])
def test_spoilt_files_read_alike(on_error, make_game):
    rng = random.Random(on_error)
    records, fast_reader = [record(rng, make_game) for _ in range(60)], FastReader(0)
    for _ in range(500):
        text = "\n".join(spoil(rng, each) if rng.random() < 0.4 else each for each in rng.sample(records, 4))
        read, said = reading(text, on_error, fast_reader)
        games = [each.unpack() if isinstance(each, PackedGame) else each for each in read]
        assert (games, said) == reading(text, on_error, lambda lines: None), text


def test_a_game_of_only_a_comment_is_left_to_the_reader():
    text = '[Event "A"]\n\n {not played} \n\n[Event "B"]\n\n1. e5-f5 *\n'
    assert reading(text, "raise", FastReader(0)) == reading(text, "raise", lambda lines: None)
