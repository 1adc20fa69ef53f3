import csv
import io
import re
from math import isnan

import pandas as pd
import pytest

import stack5_widget as s5
from stack5_widget.records.identity import give_new_id
from stack5_widget.storage.copies import KeptCopyWarning
from stack5_widget.text.errors import UserError
from stack5_widget.tournaments.sheets import as_page
from tests.tournaments.cups import WON, boards, cup_of, finish, finish_round, points

NAMES = ["=1+1", "<b>B</b>", "Čć 1-2", "$a$ & $b$"]


def test_standings_tie_breaks_and_crosstable():
    cup = s5.tournament(list("ABCD"), "round-robin")
    for line in ("A B 1-0", "A C 0-1", "A D 1-0", "B C 1-0", "B D +/-", "C D ½-½"):
        cup.report(*line.split())
    assert cup.standings().to_numpy().tolist() == [
        [1, "A", 2, 3, 2, 0, 1, 0, 0, 4, 2.5],
        [2, "B", 2, 2, 1, 0, 1, 0, 0, 4, 2],
        [3, "C", 1.5, 3, 1, 1, 1, 0, 0, 4.5, 2.25],
        [4, "D", 0.5, 2, 0, 1, 1, 0, 1, 5.5, 0.75],
    ]
    table = cup.crosstable()
    assert (table.loc["C"].dropna().to_dict(), isnan(table.loc["A", "A"])) == (
        {"A": 1, "B": 0, "D": 0.5},
        True,
    )
    assert s5.results(cup)["points"].to_dict() == points(cup)
    assert s5.games_frame(cup)["ending"].value_counts().to_dict() == {"reported": 5, "forfeit": 1}
    assert (cup.pairings(), "First place: A" in str(cup)) == ([], True)


def test_those_level_on_everything_share_a_rank():
    finish(cup := cup_of(3, "round-robin"), lambda: "1/2-1/2")
    assert cup.standings()["rank"].tolist() == [1, 1, 1]


def test_a_correction_keeps_the_pairings_and_taking_a_result_out_turns_the_round_back():
    finish_round(cup := cup_of(8))
    (one, other), second = boards(cup, 1)[0], boards(cup)
    cup.report(other.lower(), f" {one} ", "1-0")
    assert (points(cup)[one], points(cup)[other], boards(cup)) == (0, 1, second)
    cup.report(one, other, "*")
    assert cup.round == 1
    cup.report(one, other, "0-1")
    assert all(points(cup)[a] == points(cup)[b] for a, b in boards(cup))


@pytest.mark.filterwarnings("ignore:.* had been corrected")
def test_a_game_brings_its_moves_and_an_overruled_one_keeps_them():
    cup = cup_of(2)
    ((crosses, rings),) = boards(cup)
    cup.report(rings, crosses, s5.Game(moves=WON))
    assert points(cup) == {crosses: 1, rings: 0}
    cup.report(crosses, rings, "0-1")
    (game,) = cup
    assert (game.result, game.end.comment, game.player("ring")) == ("0-1", "Overruled: e1-f1", rings)
    cup.report(crosses, rings, "1-0")
    assert list(map(str, cup.pairings(1)[0].game.moves)) == WON
    with pytest.raises(ValueError, match="was to have them"):
        cup.report(crosses, rings, s5.Game(moves=WON, tags={"Crosses": rings, "Rings": crosses}))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda cup: cup.report("P00", "P1", "1-0"), "Did you mean 'P0'"),
        (lambda cup: cup.report("P0", "P0", "1-0"), r"not paired. In round 1, P0 meets P"),
        (lambda cup: cup.report(*boards(cup)[0], "2-0"), "A result is"),
        (lambda cup: cup.report(*boards(cup)[0], ""), "A result is"),
        (lambda cup: cup.report(*boards(cup)[0], s5.Game(s5.Rules(5, 5))), "has the rules"),
        (lambda cup: cup.pairings(2), "from 1 to 1"),
        (lambda cup: cup.add(" "), "name is text"),
        (lambda cup: cup.absent("P0", 9), "from 1 to 3"),
        (lambda cup: s5.tournament(["A", " a"]), "Two players are called"),
        (lambda cup: cup.save("cup.pdf"), "save it as .html"),
        (lambda cup: s5.tournament(["A", "b/bot.py"]), "For a bot, give s5.Bot"),
        (lambda cup: s5.tournament(["A"]), "at least two"),
        (lambda cup: s5.tournament("cup.json"), "file="),
        (lambda cup: cup_of(4, "knockout"), "'swiss' or 'round-robin'"),
        (lambda cup: cup_of(4, "round-robin", 2), "has 3 rounds"),
        (lambda cup: cup_of(4, cycles=2), "nobody meets twice"),
        (lambda cup: cup_of(4, clock="soon"), "clock must be"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, cause):
    before = repr(cup := cup_of(4))
    with pytest.raises((ValueError, TypeError), match=cause):
        call(cup)
    assert repr(cup) == before


def test_results_come_from_a_spreadsheet_all_or_none(tmp_path):
    cup = cup_of(7)
    (a, b), (c, d), (e, f), (bye, _) = boards(cup)
    rows = f"Round 1\nBrett;Kreuz;Ring;Ergebnis\n1;{a};{b};1:0\n2;{d};{c};+:-\n"
    rows += f"3;{e};{f};remis\n;{bye};Freilos;1\n"
    with pytest.raises(ValueError, match=r"Result 3 \(Nobody – .*Nothing was entered"):
        cup.report_all(io.StringIO(rows.replace(e, "Nobody")))
    assert sum(points(cup).values()) == 0
    (tmp_path / "round.csv").write_text(rows, "utf-8")
    cup.report_all(tmp_path / "round.csv")
    with pytest.warns(UserWarning, match="no result is new"):
        cup.report_all(tmp_path / "round.csv")
    assert [each.result for each in cup.pairings(1)] == ["1-0", "-/+", "1/2-1/2", "bye"]
    with pytest.warns(UserWarning, match=f"{a} – {b} from 1-0 to 0-0"):
        cup.report_all(pd.DataFrame({"crosses": [a], "rings": [b], "result": ["0-0"]}))
    assert cup.pairings(1)[0].result == "0-0"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("{a},{b},1-0\n{b},{a},1-0", "Result 2 .* another result"),
        ("{a},,1-0", "does not name both"),
        ("{a},{b},01. Jan", "date"),
    ],
)
def test_a_row_that_cannot_be_meant_is_refused(rows, cause):
    a, b = boards(cup := cup_of(4))[0]
    with pytest.raises(ValueError, match=cause):
        cup.report_all(io.StringIO("Crosses,Rings,Result\n" + rows.format(a=a, b=b)))
    assert not list(cup)


def test_a_saved_table_is_corrected_in_its_result_column(tmp_path):
    cup = s5.tournament(["A", "B"], "round-robin", cycles=4)
    cup.report("A", "B", "1-0", round=3)
    cup.save(file := tmp_path / "games.csv")
    file.write_text(file.read_text("utf-8").replace("1–0", "0–1").replace("Round", "Runde"), "utf-8")
    with pytest.warns(UserWarning, match="from 1-0 to 0-1"):
        cup.report_all(file)
    assert [cup.pairings(round)[0].result for round in (1, 2, 3, 4)] == ["*", "*", "0-1", "*"]


def test_saving_never_replaces_the_tournaments_own_file(tmp_path):
    cup = cup_of(4, file=(file := tmp_path / "cup.html"))
    with pytest.raises(ValueError, match="holds the tournament itself"):
        cup.save(file)
    assert boards(s5.tournament(file=file)) == boards(cup)


def test_a_saved_table_is_filled_in_and_read_again(tmp_path):
    cup = s5.tournament(NAMES, "round-robin", cycles=2)
    cup.report(*NAMES[:2], "0-0")
    cup.save(file := tmp_path / "games.csv")
    rows = list(csv.DictReader(io.StringIO(file.read_text("utf-8-sig"))))
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    filled = [row | {"Result": "1-0"} if "double" not in row["Termination"] else row for row in rows]
    cup.report_all(pd.DataFrame(filled))
    assert (cup.complete, sum(points(cup).values())) == (True, 11)


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize(("lang", "word"), [("en", "Crosstable"), ("de", "Kreuztabelle")])
def test_it_prints_with_names_as_text(tmp_path, system, lang, word):
    finish_round(cup := s5.tournament(NAMES, system, title="<i>Cup", lang=lang))
    cup.save(tmp_path / "cup.html")
    page = (tmp_path / "cup.html").read_text("utf-8")
    assert word in page
    for html in (page, cup._repr_html_(), cup.pairings()._repr_html_()):
        assert ("&lt;b&gt;B" in html, "<b>" in html, "<i>" in html) == (True, False, False)
    assert all(name in text for name in NAMES for text in (str(cup), str(cup.pairings())))


def test_printing_a_finished_round_gives_the_next_pairings_and_calls_the_old_ones_results():
    finish_round(cup := cup_of(4))
    page = as_page(cup._ledger.state, "en", 1).decode()
    assert re.findall("<h2>(.*?)</h2>", page)[:2] == ["Round 2", "Results of round 1"]
    assert "Round 2 of 3" in page
    finish(cup)
    page = as_page(cup._ledger.state, "en", 1).decode()
    assert re.findall("<h2>(.*?)</h2>", page)[:2] == ["Results of round 1", "Standings"]


@pytest.mark.parametrize(
    ("crosses", "rings", "cause"),
    [
        ("Team B", "Team A.", "names 'Team A.', but the pairing is Team A – Team B"),
        ("Team A", "Taem B", "names 'Taem B'"),
        ("Team Y", "Team Z", "names 'Team Y'"),
        ("Team B", "", "was to have them"),
        ("?", "team a", "was to have them"),
    ],
)
def test_a_game_with_other_names_is_refused(crosses, rings, cause):
    cup = s5.tournament(["Team A", "Team B"], "round-robin")
    with pytest.raises(ValueError, match=cause):
        cup.report("Team A", "Team B", s5.Game(moves=WON, tags={"Crosses": crosses, "Rings": rings}))
    assert not list(cup)


def test_a_game_may_call_a_level_by_its_number():
    cup = s5.tournament({"Team A": None, "Tin": 2}, "round-robin")
    cup.report("Team A", "Tin", s5.Game(moves=WON, tags={"Crosses": "team a", "Rings": "Level 2"}))
    assert points(cup) == {"Team A": 1, "Tin": 0}


def test_a_game_with_an_id_has_one_pairing():
    cup = s5.tournament(list("ABCD"), "round-robin", cycles=2)
    give_new_id(game := s5.Game(moves=WON[:4]))
    cup.report("D", "A", game, round=4)
    game.push(*WON[4:])
    with pytest.raises(ValueError, match="in already, as D – A in round 4"):
        cup.report("B", "C", game)
    cup.report("A", "D", game)
    assert [(each.tags["Round"], each.player("cross")) for each in cup] == [("4", "D")]


def test_in_a_double_round_robin_the_names_may_come_in_either_order():
    cup = s5.tournament(list("ABCD"), "round-robin", cycles=2)
    assert boards(cup) == [("A", "D"), ("B", "C")]
    for _ in range(2):  # the second time, the round has turned
        cup.report("D", "A", "1-0")
        cup.report("C", "B", "0-1")
        assert ([each.result for each in cup.pairings(1)], len(list(cup))) == (["0-1", "1-0"], 2)
    with pytest.raises(ValueError, match="in rounds 1, 4"):
        cup.report("D", "A", "0-1")  # a correction, or the return game
    finish_round(cup)
    finish_round(cup)
    with pytest.raises(ValueError, match="Say which game"):
        cup.report("A", "D", "0-1")  # round 1 once more, or this round
    cup.report("D", "A", "1/2-1/2")
    assert cup.pairings(4)[0].result == "1/2-1/2"


@pytest.mark.parametrize(
    "call",
    [
        lambda cup: cup.report("P00", "P1", "1-0"),
        lambda cup: cup.report("Somebody", "P1", "1-0"),
        lambda cup: cup.report("P0", "P0", "1-0"),
        lambda cup: cup.report(*boards(cup)[0], "2-0"),
        lambda cup: cup.report(*boards(cup)[0], s5.Game(s5.Rules(5, 5))),
        lambda cup: cup.add("x" * 101),
    ],
)
def test_a_refusal_can_be_said_in_german(call):
    with pytest.raises(UserError) as refusal:
        call(cup_of(4))
    assert refusal.value.explain("de") != refusal.value.explain("en")


def test_a_game_that_is_reported_again_keeps_its_later_notes():
    cup = cup_of(4)
    pair = boards(cup)[0]
    cup.report(*pair, s5.Game(moves=WON))
    noted = cup.pairings()[0].game
    noted.root.comment = "Well played."
    cup.report(*pair, noted)
    cup.report(*pair, s5.Game(moves=WON))
    held = cup.pairings()[0].game
    assert held.root.comment == "Well played."

    held.root.comment = ""  # on purpose, this time
    cup.report(*pair, held)
    assert cup.pairings()[0].game.root.comment == ""


@pytest.mark.filterwarnings("error")
def test_a_result_that_undoes_a_correction_is_named():
    cup = cup_of(4)
    pair = boards(cup)[0]
    for result in ("1-0", "0-1", "0-1"):
        cup.report(*pair, result)
    with pytest.warns(UserWarning, match="corrected to 0-1, and is now 1-0 again"):
        cup.report(*pair, "1-0")
    assert cup.pairings()[0].result == "1-0"


def test_an_absence_that_ended_a_round_costs_no_second_round_when_run_again():
    cup = cup_of(4)
    played, (missing, _) = boards(cup)
    cup.report(*played, "1-0")
    cup.absent(missing)
    paired = boards(cup, 2)
    with pytest.raises(UserError, match="give round=2"):
        cup.absent(missing)
    assert boards(cup) == paired
    cup.absent(missing, round=2)
    assert all(missing not in board for board in boards(cup))


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize("is_begun", [False, True])
def test_an_old_absence_costs_no_later_round_when_run_again(system, is_begun):
    cup = cup_of(5, system)
    cup.absent(missing := boards(cup)[0][0])
    finish_round(cup)
    if is_begun:
        cup.report(*next(board for board in boards(cup) if missing not in board), "1-0")
    before = cup._ledger.state
    with pytest.raises(UserError, match=r"missed round 1 already.*give round=2"):
        cup.absent(missing)
    assert cup._ledger.state == before


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize("leave", ["withdraw", "absent"])
def test_a_late_entry_that_is_run_again_brings_nobody_back(system, leave):
    cup = cup_of(5, system)
    cup.add("Late")
    finish_round(cup)
    getattr(cup, leave)("Late")
    before = cup._ledger.state
    with pytest.warns(UserWarning, match="stays out. To take them back, give round=2"):
        cup.add("Late")
    assert cup._ledger.state == before
    cup.add("Late", round=2)
    assert "Late" in sum(boards(cup), ())


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_a_late_entry_can_be_made_for_a_later_round(system):
    cup = cup_of(5, system)
    cup.add("Late", round=2)
    assert "Late" not in sum(boards(cup), ())
    finish_round(cup)
    assert "Late" in sum(boards(cup), ())


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_an_entry_for_a_past_round_brings_nobody_back(system):
    cup = cup_of(5, system, **{"rounds": 4} if system == "swiss" else {})
    cup.add("Late", round=2)
    finish_round(cup)
    finish_round(cup)
    cup.withdraw("Late")
    before = cup._ledger.state
    with pytest.warns(UserWarning, match="stays out"):
        cup.add("Late", round=2)
    assert cup._ledger.state == before


@pytest.mark.parametrize("rounds_missed", [0, 1])
def test_a_return_to_a_swiss_leaves_the_forfeit_of_an_earlier_round(rounds_missed):
    cup = cup_of(6, rounds=4)
    *others, (gone, _) = boards(cup)
    for board in others:
        cup.report(*board, "1-0")
    cup.withdraw(gone)
    for _ in range(rounds_missed):
        finish_round(cup)
    cup.add(gone)
    assert (cup.pairings(1)[-1].result, cup.round) == ("-/+", 2 + rounds_missed)
    assert gone in sum(boards(cup), ())


def test_a_withdrawal_that_ended_a_round_is_taken_back_by_naming_that_round():
    cup = cup_of(4)
    played, (gone, _) = boards(cup)
    cup.report(*played, "1-0")
    before = cup._ledger.state
    cup.withdraw(gone)
    cup.add(gone, round=1)
    assert cup._ledger.state == before


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("moves", [["e5-f5"], WON])
def test_a_game_that_pushes_out_moves_or_notes_leaves_a_copy(tmp_path, moves):
    cup = cup_of(4, file=tmp_path / "cup.json")
    pair = boards(cup)[0]
    cup.report(*pair, s5.Game(moves=WON[:4]))
    played = s5.Game(moves=WON[:6])
    played.root.comment = "Well played."
    cup.report(*pair, played)
    played.push(*WON[6:])
    cup.report(*pair, played)
    assert not list(tmp_path.glob("*.bak*"))
    with pytest.warns(KeptCopyWarning):
        cup.report(*pair, s5.Game(moves=moves))
    kept = s5.tournament(file=tmp_path / "cup.json.bak").pairings()[0].game
    assert (kept.moves, kept.root.comment) == (played.moves, "Well played.")


def test_the_same_moves_under_another_id_are_no_edit_of_the_held_game(tmp_path):
    cup = cup_of(4, file=tmp_path / "cup.json")
    noted, other = s5.Game(moves=WON), s5.Game(moves=WON)
    noted.root.comment = "Well played."
    give_new_id(other)
    cup.report(*boards(cup)[0], noted)
    with pytest.warns(KeptCopyWarning):
        cup.report(*boards(cup)[0], other)
    assert "Well played." in (tmp_path / "cup.json.bak").read_text("utf-8")


def test_a_game_with_the_sides_of_a_later_meeting_needs_its_round():
    cup = s5.tournament(list("ABCD"), "round-robin", cycles=2)
    game = s5.Game(moves=WON, tags={"Crosses": "D", "Rings": "A"})
    with pytest.raises(ValueError, match="in rounds 1, 4"):
        cup.report("A", "D", game)
    cup.report("A", "D", game, round=4)
    assert [cup.pairings(round)[0].result for round in (1, 4)] == ["*", "1-0"]


@pytest.mark.filterwarnings("error")
def test_a_namesake_is_not_taken_for_a_player_in_silence():
    cup = cup_of(4)
    cup.add("Late")
    cup.add("Late")  # the cell is run again
    with pytest.warns(UserWarning, match="P1 is in this tournament already"):
        cup.add("p1")
    with pytest.raises(ValueError, match="Tell them apart"):
        s5.tournament(["Team A", "team a"])


def test_an_empty_cell_among_the_players_is_named():
    with pytest.raises(ValueError, match=r"no name.*dropna"):
        s5.tournament(pd.Series(["Team A", None, "Team B"]))
