"""How the time to read what people type and export grows with the number of games."""

import io
from time import process_time

import pytest

import stack5_widget as s5
from tests.benchmarks.figure import Figure

USUAL = 500
# Each layout's heading, and one game in it.
LAYOUTS = {
    "typed games": ("", "Crosses: A\nRings: B\n1. e5-f5 e4-d4 2. e5-e4\nB resigns\n\n"),
    "a table of games": ("Player 1,Player 2,Winner,Moves\n", "A,B,A,e5-f5 e4-d4 e5-e4\n"),
    "a table of results": ("Board,Crosses,Result,Rings\n", "1,A,1-0,B\n"),
    "a score sheet": ("No,Crosses,Rings\n", "1,e5-f5,e4-d4\n2,e5-e4,resigns\n"),
}
# Text in which row after row could head a table, above rows as wide as a table may be.
FALSE_HEADINGS = {
    "narrow": "Move,a\n" * 190 + ("x" + ",a1" * 990 + "\n") * 200,
    "wide": ("Move" + ",a" * 990 + "\n") * 200,
    "padded": ("Move,a" + "," * 300 + "\n") * 260,
}


def seconds_to_read(heading, game, count):
    start = process_time()
    assert sum(1 for _ in s5.read_games(io.StringIO(heading + game * count))) == count
    return process_time() - start


def seconds_to_refuse(text):
    start = process_time()
    with pytest.raises(s5.RecordError):
        list(s5.read_games(io.StringIO(text)))
    return process_time() - start


def measure():
    reading = seconds_to_read(*LAYOUTS["a table of games"], 10 * USUAL)
    for name, text in FALSE_HEADINGS.items():
        refusing = seconds_to_refuse(text)
        yield Figure(
            f"Refusing {name} false headings, against reading {10 * USUAL:,} games",
            f"{refusing / reading:.1f}x ({refusing:.2f} s and {reading:.2f} s)",
            "5x or less",
            refusing <= 5 * reading,
        )
    for name, layout in LAYOUTS.items():
        usual, large = (
            min(seconds_to_read(*layout, count) for _ in range(3)) for count in (USUAL, 10 * USUAL)
        )
        measured = f"{large / usual:.1f}x ({usual:.2f} s and {large:.2f} s)"
        yield Figure(
            f"Reading {name}, {10 * USUAL:,} against {USUAL}", measured, "15x or less", large <= 15 * usual
        )
