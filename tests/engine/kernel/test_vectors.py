import json
from pathlib import Path

import pytest

import stack5_widget as s5


def rows(kind):
    lines = (Path(__file__).parents[2] / "vectors" / f"{kind}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def position(row):
    return s5.Position(s5.Rules(**row.get("rules", {}))).play(*row["moves"].split())


@pytest.mark.parametrize("row", rows("perft"))
def test_perft(row):
    assert [s5.perft(position(row), depth + 1) for depth in range(len(row["counts"]))] == row["counts"]


def test_the_solver_finds_every_winning_move():
    for row in rows("tactics"):
        found = s5.solve(position(row), plies=5)
        # A win on the opponent's forced move takes an even number of plies.
        assert (found.plies | 1 if found.plies else 0) == row["plies"], row
        assert sorted(map(str, found.moves)) == row["winning"], row


def test_the_search_finds_short_wins():
    for row in (row for row in rows("tactics") if row["plies"]):
        best = s5.Engine().analyse(position(row), nodes=200_000, lines=1).lines[0]
        assert best.proven == "win", row
        assert best.plies >= row["plies"]
        assert best.plies > row["plies"] or str(best.move) in row["winning"], row
