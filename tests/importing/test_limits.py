"""Input past a limit is refused, and the game to blame is named."""

import io

import pytest

import stack5_widget as s5
from tests.records.helpers import NUMBERED, quietly, read

LONG = "x" * 1_000_001
HALF = "x" * 600_000
MANY_LINES = ("x" * 999 + "\n") * 1100
THIRD_IS_TOO_LONG = {
    "no results": f"{NUMBERED}\n\n{NUMBERED}\n\n{NUMBERED} {{{LONG}}}\n\n{NUMBERED}",
    "headings": "".join(f"Event: A\n{NUMBERED} {note}\n\n" for note in ("", "", f"{{{LONG}}}", "")),
    "opening comment": f"{NUMBERED} *\n\n{NUMBERED} *\n\n{{{MANY_LINES}}} {NUMBERED} *\n\n{NUMBERED} *",
    "cell": f'Event,Moves\nA,{NUMBERED}\nA,{NUMBERED}\nA,"{NUMBERED} {{{MANY_LINES}}}"\nA,{NUMBERED}',
    "first row": f"game,move,comment\n1,e5-f5,\n2,e5-f5,\n3,e5-f5,{LONG}\n4,e5-f5,",
    "two rows": f"game,move,comment\n1,e5-f5,\n2,e5-f5,{HALF}\n3,e5-f5,{HALF}\n3,a1-a2,{HALF}\n4,e5-f5,",
}


@pytest.mark.parametrize("text", THIRD_IS_TOO_LONG.values(), ids=THIRD_IS_TOO_LONG)
def test_a_game_that_is_too_long_is_named_and_skipped_alone(text):
    with pytest.raises(s5.RecordError, match="1 MB") as caught:
        read(text)
    games, said = read(text, on_error="skip")
    assert (caught.value.game, len(games), len(said)) == (3, 3, 1)


@pytest.mark.parametrize(
    "text",
    ["Moves" + ",a" * 1000 + "\ne5-f5", "Moves,a\ne5-f5" + ",a" * 1000, "No,Move\n1,e5-f5\n2" + ",a" * 1000],
)
def test_a_table_has_at_most_1000_columns(text):
    with pytest.raises(s5.RecordError, match="more than 1000 columns"):
        read(text)


@pytest.mark.parametrize("rows", [["Event,Moves", "A,e5-f5 e4-d4"], ["No,Move", "1,e5-f5", "2,e4-d4"]])
def test_empty_columns_to_a_spreadsheets_edge_do_not_count(rows):
    assert quietly("\n".join(row + "," * 16_382 for row in rows)) == quietly("\n".join(rows))


def test_our_own_table_may_be_wider():
    games = [s5.Game(moves="e5-f5", tags={f"T{number}": "x" for number in range(1500)}), s5.Game()]
    file = io.BytesIO()
    file.name = "a.csv"
    s5.write_games(file, games)
    assert quietly(file.getvalue()) == games


def test_the_widest_sheet_of_a_game_a_column_may_start_with_many_tags():
    rows = {"Crosses": "A", "Rings": "B", "Event": "Cup", "Site": "Hall", "Round": "1", "1": "e5-f5"}
    heading = ",".join(["No", *(f"Game {number}" for number in range(1, 1000))])
    games = quietly("\n".join([heading, *(name + f",{cell}" * 999 for name, cell in rows.items())]))
    assert [(game.player("ring"), len(game)) for game in games] == [("B", 1)] * 999
