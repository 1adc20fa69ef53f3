"""Seeded: whatever the layout or the damage, a clean error or a right reading."""

import csv
import gzip
import io
import itertools
import random

import pytest

import stack5_widget as s5
from tests.records.helpers import ods, quietly, random_game, read, summary, xlsx, zipped


def sheet_rows(games, rng):
    """The games in one of the layouts, and whether its rows are numbered."""

    def pick(words):
        return rng.choice(words.split("|"))

    game, no, move = pick("Game|Partie|game_id"), pick("No|Nr.|#"), pick("Move|Zug|Moves|Züge")
    cross, ring = pick("Crosses Rings|Kreuz Ring|X O").split()
    lists = [(number, list(map(str, each.moves))) for number, each in enumerate(games, 1)]
    plies = [(g, ply, text) for g, moves in lists for ply, text in enumerate(moves, 1)]
    pairs = [(g, n // 2 + 1, *[*moves, ""][n : n + 2]) for g, moves in lists for n in range(0, len(moves), 2)]
    return rng.choice(
        [
            [(game, pick("ply|Halbzug"), move), *plies],
            [(no, move), *(row[1:] for row in plies)],
            [(move, pick("Side|Seite"), game), *((text, "OX"[ply % 2], g) for g, ply, text in plies)],
            [(game, no, cross, ring), *pairs],
            [(no, cross, ring), *(row[1:] for row in pairs)],
            [(no, cross, ring), *((ply, *text.split("-")) for _, ply, text in plies)],
            [
                (game, *(f"Move {n}" for n in range(1, 15)), "Site"),
                *((g, *(m + [""] * 14)[:14], "A") for g, m in lists),
            ],
        ]
    )


def sheet_text(games, rng):
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])
    above = rng.choice([[], [["Our games"], []], [["Event:", "Cup"]]])
    csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting).writerows(above + sheet_rows(games, rng))
    return text.getvalue() + rng.choice(
        ["", "\nSee you next week"] if "Site" not in text.getvalue() else [""]
    )


def typed_text(games, rng):
    def typed(game):
        extras = ["", "", "", "+", " +=", "!", " {a {b} c}", "\n"]
        moves = [
            f"{f'{n // 2 + 1}. ' * (n % 2 == 0)}{move}{rng.choice(extras)}"
            for n, move in enumerate(game.moves)
        ]
        loser = {"1-0": "Rings", "0-1": "Kreuz"}.get(game.result)
        ending = (
            rng.choice([game.result, f"{loser} resign", f"{loser} gibt auf {game.result}"]) if loser else ""
        )
        return rng.choice(["Event: Cup\n", "Kreuz: Team A\n\n", '[Event "Cup"]\n']) + " ".join(
            [*moves, ending]
        )

    for game in games:
        if not game.position.outcome():
            game.result = rng.choice(["*", "1-0", "0-1"])
    return "\n\n".join(map(typed, games)) + rng.choice(["", "\n\nSee you next week"])


@pytest.fixture(scope="module")
def pool():
    rng = random.Random(1)
    return [random_game(rng) for _ in range(30)]


def some(pool, rng):
    return [game.copy() for game in rng.sample(pool, rng.randint(1, 3))]


def damaged(data, rng):
    at, piece = (
        rng.randrange(len(data)),
        rng.choice([b"", rng.randbytes(1), *(bytes([c]) for c in b'\n;,"{}:1')]),
    )
    return data[:at] + piece + data[at + rng.choice([0, 1, 1, 7, len(data)]) :]


@pytest.mark.parametrize("written", [sheet_text, typed_text])
def test_sound_files_read_rightly_and_quietly(written, pool):
    rng = random.Random(2)
    for _ in range(150):
        text = written(games := some(pool, rng), rng)
        assert summary(quietly(text)) == summary(games), text


@pytest.mark.parametrize("written", [sheet_text, typed_text])
def test_damaged_text_gives_sound_games_or_named_errors(written, pool):
    rng = random.Random(3)
    for _ in range(250):
        data, said = damaged(written(some(pool, rng), rng).encode(), rng), []
        try:
            games = list(
                itertools.islice(s5.read_games(io.BytesIO(data), on_error="skip", on_warning=said.append), 99)
            )
        except s5.RecordError as error:
            games, said = [], [error]
        assert len(games) < 99, data
        assert [s5.parse_game(str(game)) for game in games] == games, data
        assert all(min(each.game, each.line, each.column) >= 1 and each.explain("de") for each in said), data


def test_a_mistyped_move_in_a_sheet_is_never_dropped_in_silence(pool):
    rng = random.Random(4)
    for _ in range(150):
        text = sheet_text(games := some(pool, rng), rng)
        move = str(rng.choice(rng.choice(games).moves))
        if move in text:
            typo = rng.choice([move[:-1], move[1:], f"{move[0]}{move}", move.replace("-", "_")])
            assert read(text.replace(move, typo, 1), on_error="skip")[1], (text, move, typo)


@pytest.mark.parametrize(("kind", "times"), [("gzip", 200), ("zip", 200), ("xlsx", 6), ("ods", 6)])
def test_damaged_archives_are_refused_or_read_rightly(kind, times, pool):
    rng = random.Random(5)
    games = pool[:3]
    record = "\n".join(map(str, games)).encode()
    rows = [["Moves"], *([" ".join(map(str, game.moves))] for game in games)]
    data = {
        "gzip": lambda: gzip.compress(record, mtime=0),
        "zip": lambda: zipped({"a.s5": record}),
        "xlsx": lambda: xlsx({"A": rows}),
        "ods": lambda: ods(rows),
    }[kind]()
    for _ in range(times):
        try:
            found, said = read(data[:4] + damaged(data[4:], rng))
        except s5.RecordError:
            continue
        assert found == games or (said and not found)
