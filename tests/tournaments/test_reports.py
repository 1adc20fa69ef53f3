import csv
import io

import pandas as pd
import pytest

import stack5_widget as s5
from stack5_widget.records.identity import give_new_id
from stack5_widget.tournaments.sheets import pairings_sheet
from tests.tournaments.cups import WON, boards, cup_of, finish, points

OTHER_WIN = [*WON[:-1], "e1-e2"]
pytestmark = pytest.mark.filterwarnings("error", "ignore::stack5_widget.storage.copies.KeptCopyWarning")


def results(cup, round=1):
    return [each.result for each in cup.pairings(round)]


def edit(file, row, **cells):
    rows = list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))))
    rows[row] |= cells
    pd.DataFrame(rows).to_csv(file, index=False)


def table(*rows, head="Crosses,Rings,Result"):
    return io.StringIO("\n".join([head, *(",".join(map(str, row)) for row in rows)]))


def game_of(crosses, rings, moves=WON, comment="", **tags):
    game = s5.Game(moves=moves, tags={"Crosses": crosses, "Rings": rings, **tags})
    game.end.comment = comment
    return game


@pytest.mark.parametrize("name", ["r.csv", "r.xlsx", "r.s5"])
def test_an_old_copy_undoes_no_correction_and_loses_no_comment(tmp_path, name):
    cup = cup_of(8, file=tmp_path / "cup.json")
    first, second, third, _ = boards(cup)
    cup.report(*first, "1-0")
    cup.report(*second, game_of(*second, comment="Quick."))
    cup.report(*third, "+/-")
    cup.save(tmp_path / name)
    cup.report(*first, "0-1")
    cup.report(*second, game_of(*second, comment="Quick, and pretty."))
    cup.report(*third, "*")
    before = (tmp_path / "cup.json").read_bytes()
    with pytest.warns(UserWarning, match=r"(?s)Nothing was entered.*corrected to 0-1 since.*taken out since"):
        s5.tournament(file=tmp_path / "cup.json").report_all(tmp_path / name)
    assert (tmp_path / "cup.json").read_bytes() == before


def test_only_what_was_changed_in_the_table_counts(tmp_path):
    cup = cup_of(8)
    first, second, third, _ = boards(cup)
    cup.report(*first, "0-1")
    cup.report(*first, "1/2-1/2")
    cup.report(*second, game_of(*second, comment="Quick."))
    cup.report(*third, game_of(*third))
    cup.save(file := tmp_path / "r.csv")
    cup.report(*third, game_of(*third, comment="From the board."))
    file.write_text(file.read_text("utf-8").replace("Quick.", "From the table."), "utf-8")
    edit(file, 0, Result="0-1")  # which it had once, but before the table was saved
    edit(file, 3, Result="1-0")
    with pytest.warns(UserWarning, match=r"^Results that were in have changed: .* from 1/2-1/2 to 0-1\.$"):
        cup.report_all(pd.read_csv(file))
    assert results(cup) == ["0-1", "1-0", "1-0", "1-0"]
    assert [game.end.comment for game in cup][1:3] == ["From the table.", "From the board."]


def test_notes_that_were_changed_in_both_places_stay_and_are_named(tmp_path):
    cup = cup_of(4)
    first, _ = boards(cup)
    cup.report(*first, game_of(*first, comment="Quick."))
    cup.save(file := tmp_path / "r.csv")
    cup.report(*first, game_of(*first, comment="From the board."))
    file.write_text(file.read_text("utf-8").replace("Quick.", "From the table."), "utf-8")
    with pytest.warns(UserWarning, match="also been changed in the tournament"):
        cup.report_all(file)
    assert cup.pairings()[0].game.end.comment == "From the board."


def test_running_it_again_undoes_no_later_correction():
    cup = cup_of(6)
    first, second, _ = boards(cup)
    cup.report_all(table([*first, "1-0"]))
    cup.report(*first, "0-1")
    with pytest.warns(UserWarning, match="Result 1 .* corrected to 0-1"):
        cup.report_all(table([*first, "1-0"], [*second, "1-0"]))
    assert results(cup) == ["0-1", "1-0", "*"]


def test_a_result_filled_in_for_a_game_that_went_on_keeps_the_later_moves(tmp_path):
    cup = cup_of(4)
    first, _ = boards(cup)
    cup.report(*first, game_of(*first, WON[:2]))
    cup.save(file := tmp_path / "r.csv")
    cup.report(*first, game_of(*first, WON[:6]))
    edit(file, 0, Result="0-1")
    cup.report_all(file)
    assert (results(cup), len(cup.pairings()[0].game)) == (["0-1", "*"], 6)


@pytest.mark.parametrize(
    ("friendly", "cause"),
    [
        (lambda a, b, c: game_of(a, c), "the two are not paired"),
        (lambda a, b, c: game_of(a, "Guest"), "'Guest' is not in this tournament"),
        (lambda a, b, c: game_of("Guest", "Visitor"), "'Guest' is not in this tournament"),
        (lambda a, b, c: s5.Game(moves=WON), "names no players"),
        (lambda a, b, c: game_of(b, a), "was to have crosses"),
        (lambda a, b, c: game_of(a, b, OTHER_WIN, Event="Friendly"), "another event"),
        (lambda a, b, c: game_of(a, b, OTHER_WIN), "is their game in this tournament"),
        (lambda a, b, c: game_of(a, b, OTHER_WIN, Round="3"), "round 3 has not been paired"),
    ],
)
@pytest.mark.parametrize("place", [0, 2])
def test_a_friendly_is_named_and_the_rest_is_entered(tmp_path, friendly, cause, place):
    cup = cup_of(4, title="Cup")
    (a, b), (c, d) = boards(cup)
    games = [game_of(a, b, Event="Cup"), game_of(c, d)]
    games.insert(place, friendly(a, b, c))
    s5.write_games(tmp_path / "club.s5", games)
    for _ in range(2):  # by the second time, the winners a and c are paired
        with pytest.warns(UserWarning, match=f"Result {place + 1} .* is left out") as remarks:
            cup.report_all(tmp_path / "club.s5")
        assert [list(map(str, game.moves)) for game in cup] == [WON, WON]
        assert cause in str(remarks[0].message) or "when it was first reported" in str(remarks[0].message)


def test_ids_tell_a_tournaments_game_from_a_friendly_of_the_same_two():
    cup = cup_of(4)
    first, _ = boards(cup)
    ours, friendly = game_of(*first, WON[:4]), game_of(*first, OTHER_WIN)
    give_new_id(ours)
    give_new_id(friendly)
    cup.report(*first, ours)
    with pytest.warns(UserWarning, match="has another game of theirs"):
        cup.report_all([friendly])
    ours.push(*WON[4:])
    with pytest.warns(UserWarning, match="result 2 is their game"):
        cup.report_all([friendly, ours])
    assert [game.moves for game in cup] == [ours.moves]


def test_a_misspelt_opponent_is_not_taken_for_a_guest():
    cup = s5.tournament(["Team A", "Team B", "Team C", "Team D"], "round-robin")
    with pytest.raises(
        ValueError, match=r"'Taem D' is not in this tournament, and Team A is due to meet Team D"
    ):
        cup.report_all([game_of("Team B", "Team C"), game_of("Team A", "Taem D")])
    assert not list(cup)


def test_entering_nothing_is_never_silent(tmp_path):
    cup = cup_of(4)
    cup.save(tmp_path / "r.csv")
    for empty in (tmp_path / "r.csv", [], [game_of(*boards(cup)[0], WON[:3])]):
        with pytest.warns(UserWarning, match="Nothing was entered: no game has a result"):
            cup.report_all(empty)


def test_all_rounds_of_a_swiss_come_from_one_file():
    finish(played := cup_of(7))
    (cup := cup_of(7)).report_all(list(played)[::-1])
    assert (cup.complete, points(cup)) == (True, points(played))


def test_in_a_double_round_robin_a_row_the_other_way_round_is_this_rounds():
    cup = s5.tournament(list("ABCD"), "round-robin", cycles=2)
    cup.report_all(table(["D", "A", "1-0"], ["B", "C", "1-0"], ["C", "B", "1/2-1/2"]))
    assert (results(cup), results(cup, 4)) == (["0-1", "1-0"], ["*", "1/2-1/2"])


def test_a_saved_table_still_fits_after_a_late_entry_has_moved_the_games(tmp_path):
    cup = cup_of(4, "round-robin", cycles=2)
    cup.report(*boards(cup)[0], "1-0")
    cup.save(file := tmp_path / "r.csv")
    cup.add("Late")
    cup.report_all(pd.read_csv(file).assign(Result="1-0"))
    assert points(cup) == {"P0": 3, "P1": 3, "P2": 3, "P3": 3, "Late": 0}


@pytest.mark.parametrize("lang", ["en", "de"])
def test_our_own_pairing_sheet_is_filled_in_and_read(lang):
    cup = cup_of(5)
    sheet = pairings_sheet(1, cup.pairings(), lang)
    for row, result in zip(sheet.rows, ["1–0", "−/+"], strict=False):
        row[2] = result
    cup.report_all(table(*sheet.rows, head=f"{sheet.title}\n{','.join(sheet.head)}"))
    assert results(cup) == ["1-0", "-/+", "bye"]


def test_a_column_score_or_winner_gives_the_results():
    cup = cup_of(6)
    (a, b), (c, d), (e, f) = boards(cup)
    cup.report_all(table([a, b, "0-1", "e5-f5"], head="Crosses,Rings,Score,Moves"))
    cup.report_all(table([c, d, c, "e5-f5"], [e, f, "draw", ""], head="Crosses,Rings,Winner,Moves"))
    assert results(cup) == ["0-1", "1-0", "1/2-1/2"]


def test_a_winner_in_a_column_that_was_put_into_a_saved_table_is_named(tmp_path):
    cup = cup_of(4)
    cup.save(file := tmp_path / "r.csv")
    frame = pd.read_csv(file).assign(Result=["1-0", "*"])
    frame.insert(1, "Winner", ["", boards(cup)[1][0]])
    with pytest.warns(UserWarning, match="Result 2 .* under Result, not Winner"):
        cup.report_all(frame)
    assert results(cup) == ["1-0", "*"]


def test_last_seasons_table_fills_in_no_results(tmp_path):
    autumn, spring = (cup_of(4, "round-robin", file=tmp_path / name) for name in ("a.json", "s.json"))
    finish(autumn)
    autumn.save(file := tmp_path / "results.csv")
    with pytest.raises(ValueError, match=r"Another tournament .* delete the column TournamentId"):
        spring.report_all(file)
    assert not list(spring)
    spring.report_all(pd.read_csv(file).drop(columns="TournamentId"))
    assert points(spring) == points(autumn)


@pytest.mark.parametrize("resumed", ["cup.json", "copy.json"])
def test_a_table_still_fits_after_a_restart_and_on_a_copy(tmp_path, resumed):
    cup = cup_of(4, file=tmp_path / "cup.json")
    cup.save(tmp_path / "copy.json")
    cup.save(file := tmp_path / "results.csv")
    edit(file, 0, Result="1-0", Moves="e5-f5 e4-d4")
    cup = s5.tournament(file=tmp_path / resumed)
    cup.report_all(file)
    assert results(cup) == ["1-0", "*"]
    assert "TournamentId" not in cup.pairings()[0].game.tags


def test_names_that_were_swapped_in_a_saved_table_do_not_enter_the_return_game(tmp_path):
    cup = cup_of(4, "round-robin", cycles=2)
    crosses, rings = boards(cup)[0]
    cup.save(file := tmp_path / "results.csv")
    edit(file, 0, Crosses=rings, Rings=crosses, Result="1-0")
    with pytest.raises(ValueError, match=f"In round 1, {crosses} has crosses.* game of round 4"):
        cup.report_all(file)
    assert not list(cup)
