"""How pairing a Swiss, and changing a round robin, grow with the number of players."""

import io
import tempfile
from pathlib import Path
from random import Random
from time import perf_counter

import stack5_widget as s5
from tests.benchmarks.figure import Figure
from tests.tournaments.cups import RESULTS, cup_of

ROUNDS = 11  # as many as 1,000 players get by default


def seconds(call, *arguments):
    began = perf_counter()
    call(*arguments)
    return perf_counter() - began


def table_of(fixtures, lots, results=RESULTS):
    rows = [f"{each.crosses},{each.rings},{lots.choice(results)}" for each in fixtures if each.rings]
    return io.StringIO("\n".join(["Crosses,Rings,Result", *rows]))


def slowest_round(count, folder, results):
    """The longest that a round's last result takes, with pairing the next round and writing the file."""
    cup, lots, times = (
        cup_of(count, rounds=ROUNDS, file=folder / f"swiss-{count}-{len(results)}.json"),
        Random(1),
        [],
    )
    for _ in range(ROUNDS - 1):
        last, *others = cup.pairings()
        cup.report_all(table_of(others, lots, results))
        times.append(seconds(cup.report, last.crosses, last.rings, "1-0"))
    return max(times)


def round_robin(count):
    """The seconds for a late entry after round 1, and for all results in one table."""
    cup, lots = cup_of(count, "round-robin"), Random(1)
    cup.report_all(table_of(cup.pairings(), lots))
    late = seconds(cup.add, "Late")
    cup = cup_of(count, "round-robin")
    table = table_of([each for round in range(1, count) for each in cup.pairings(round)], lots)
    whole = seconds(cup.report_all, table)
    assert cup.complete
    return late, whole


def measure():
    s5.tournament(["A", "B"])  # loads networkx
    with tempfile.TemporaryDirectory() as folder:
        # If crosses always win, whole score groups need the same side, which is the hardest to pair.
        times = [
            max(slowest_round(count, Path(folder), results) for results in (RESULTS, ["1-0"]))
            for count in (100, 300, 1000)
        ]
    measured = ", ".join(f"{took:.2f}" for took in times) + " s"
    name = f"Pairing a Swiss of 100, 300 and 1,000 players, slowest of {ROUNDS} rounds"
    yield Figure(name, measured, "3 s", max(times) <= 3)
    small, large = (map(min, *(round_robin(count) for _ in range(5))) for count in (38, 80))
    for name, few, many in zip(("A late entry", "`report_all`"), small, large, strict=True):
        measured = f"{many / few:.1f}x ({many:.2f} s against {few:.2f})"
        yield Figure(f"{name} in a round robin of 3,160 games, over 703", measured, "6x", many <= 6 * few)
