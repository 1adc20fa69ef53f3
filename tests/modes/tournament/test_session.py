import base64
import os
import re

import pytest

import stack5_widget as s5
from tests.modes.fake_time import is_ticking
from tests.tournaments.cups import WON, boards, cup_of, finish_round, points
from tests.widget.remote import Remote


class Organiser(Remote):
    @property
    def rows(self):
        return self.blocks("table")[0]["rows"]

    def offers(self, row):
        return {b["label"]: b for cell in self.rows[row] if isinstance(cell, list) for b in cell}

    def click(self, row, label):
        assert self.offers(row)[label]["enabled"]
        self.do(**self.offers(row)[label]["action"])


def results(cup, round=None):
    return [each.result for each in cup.pairings(round)]


def test_results_are_clicked_taken_out_and_undone(tmp_path):
    cup = cup_of(4, file=tmp_path / "cup.json")
    board = Organiser(s5.view(cup))
    board.click(0, "½–½")
    assert board.offers(0)["½–½"]["pressed"]
    board.click(0, "½–½")
    assert results(cup) == ["*", "*"]
    board.click(0, "0–1")
    board.press("Forfeits")
    board.click(1, "+/−")
    assert (board.notice, "Round 2 of 3" in board.detail) == ("Round 1 is complete.", True)
    assert results(s5.tournament(file=tmp_path / "cup.json"), 1) == ["0-1", "+/-"]
    assert board.offers(1)["+/−"]["pressed"]  # still there, for a second click
    board.do(**board.snapshot["notice"]["buttons"][0]["action"])
    assert board.blocks("table")[0]["label"] == "Round 2"
    board.press("Undo")
    board.press("Undo")
    assert (cup.round, results(cup)) == (1, ["*", "*"])


def test_it_follows_python_and_undoes_nobody_elses_change():
    cup = cup_of(6)
    board = Organiser(s5.view(cup))
    board.click(0, "1–0")
    cup.report(*boards(cup)[1], "0-1")
    assert board.offers(1)["0–1"]["pressed"]
    board.do("undo")
    assert results(cup) == ["1-0", "0-1", "*"]
    bundle, _ = cup._repr_mimebundle_()
    assert {"application/vnd.jupyter.widget-view+json", "text/html"} <= set(bundle)


def test_a_game_is_played_survives_a_restart_and_is_replayed(tmp_path):
    def opened():
        return Organiser(s5.view(cup_of(4, file=tmp_path / "cup.json", clock="5+3", title="Cup")))

    (board := opened()).click(0, "Play")
    assert not {"Hint", "Undo", "New game"} & set(board.labels)
    board.lay(*WON[:4])
    board.widget.close()
    (board := opened()).click(0, "Go on")
    assert [seat["running"] for seat in board.blocks("players")[0]["players"]] == [True, False]
    board.lay(*WON[4:])
    board.do("rematch")
    board.press("Back")
    assert board.offers(0)["1–0"]["pressed"]
    (board := opened()).click(0, "Replay")
    game = board.widget.game
    assert (board.widget.moves, game.tags["Event"], game.end.clock > 300) == (WON, "Cup", True)


@pytest.mark.parametrize("reopened", [False, True])
def test_a_board_left_behind_by_a_cell_run_again_writes_no_more(tmp_path, reopened):
    cup = cup_of(4, file=tmp_path / "cup.json", clock="5+0")
    (old := Organiser(s5.view(cup))).click(0, "Play")
    old.lay(WON[0])
    (new := Organiser(s5.view(s5.tournament(file=tmp_path / "cup.json") if reopened else cup))).click(
        0, "Go on"
    )
    new.press("Back")
    old.do("resign", sure=True)
    assert (old.snapshot["mode"], results(cup)) == ("tournament", ["*", "*"])
    old.click(0, "Go on")
    new.click(0, "0–1")
    old.do("poll")
    assert (old.snapshot["mode"], results(cup)) == ("tournament", ["0-1", "*"])
    assert len(cup.pairings()[0].game) == 1


def test_notes_in_a_replay_are_kept_but_other_moves_are_not():
    cup = cup_of(4)
    cup.report(*boards(cup)[0], s5.Game(moves=WON))
    (board := Organiser(s5.view(cup))).click(0, "Replay")
    board.widget.game.root.comment = "A quick one."
    board.do("poll")
    board.widget.game.pop()
    assert "cannot keep this change" in board.notice
    board.press("Back")
    game = cup.pairings()[0].game
    assert (game.root.comment, len(game), results(cup)) == ("A quick one.", len(WON), ["1-0", "*"])


def test_two_absent_opponents_both_forfeit_though_the_first_ends_the_round():
    cup = cup_of(4)
    played, missing = boards(cup)
    cup.report(*played, "1-0")
    (board := Organiser(s5.view(cup))).press("Players")
    for name in missing:
        board.click(int(name[1:]), "Absent in round 1")
    assert (results(cup, 1), len(set(sum(boards(cup), ())) - {None})) == (["1-0", "0-0"], 4)
    for name in missing:
        board.click(int(name[1:]), "Absent in round 1")
    assert (cup.round, results(cup)) == (1, ["1-0", "*"])
    assert board.notice.startswith("Round 2 will be paired again")


def test_a_person_meets_a_computer_and_computers_play_at_a_click():
    cup = s5.tournament({"Team A": None, "Tin": 1, "Own": lambda p: p.legal_moves()[0]}, "round-robin")
    board = Organiser(s5.view(cup))
    board.press("Play the computers' game")
    assert len(list(cup)) == 1
    for other in ("Tin", "Own"):
        board.click(0, "Play")
        board.lay(board.widget.game.position.legal_moves()[-1])
        assert (len(board.widget.moves) > 1, other in str(board.widget.game)) == (True, True)
        board.do("resign", sure=True)
        board.press("Back")
    assert (points(cup)["Team A"], cup.complete, board.blocks("table")[0]["label"]) == (0, True, "Standings")


def test_players_come_and_go():
    cup = cup_of(4)
    board = Organiser(s5.view(cup))
    board.press("Players")
    board.do("add", name=" Team  E ")
    assert (board.rows[4][0], board.notice) == ("Team E", "Round 1 has been paired anew.")
    board.do("add", name="team e")
    assert board.notice == "Team E is in the tournament already."
    for label in ("Absent in round 1", "Withdrawn"):
        board.click(0, label)
        assert "P0" not in sum(boards(cup), ())
        board.click(0, label)
        assert "P0" in sum(boards(cup), ())


@pytest.mark.parametrize(("lang", "cause"), [("en", "has met everybody"), ("de", "schon gegeneinander")])
def test_an_impossible_round_says_why_and_can_end_the_tournament(lang, cause):
    finish_round(cup := cup_of(2, rounds=2, lang=lang))
    board = Organiser(s5.view(cup))
    assert cause in board.notice
    board.do(**board.snapshot["notice"]["buttons"][0]["action"])
    assert cup.complete
    board.do("print")
    assert f'<html lang="{lang}">' in base64.b64decode(board.snapshot["download"]["base64"]).decode()


def timed_game(tmp_path):
    """A tournament with a file, and a board on which its first game is running."""
    cup = cup_of(4, file=tmp_path / "cup.json", clock="0.1+0")
    board = Organiser(s5.view(cup))
    board.click(0, "Play")
    board.lay(WON[0])
    return cup, board


@pytest.mark.parametrize("seconds_before", [0, 5])
def test_a_timed_game_is_paused_by_running_the_cell_again(tmp_path, fake_time, seconds_before):
    cup, old = timed_game(tmp_path)
    fake_time.wait(seconds_before, watching=[old])
    new = Organiser(s5.view(s5.tournament(file=tmp_path / "cup.json")))
    fake_time.wait(100)
    assert (results(cup), is_ticking(old)) == (["*", "*"], False)
    new.click(0, "Go on")
    assert [seat["clock"] for seat in new.blocks("players")[0]["players"]] == [6, 6 - seconds_before]
    assert (old.snapshot["mode"], "somewhere else" in old.notice) == ("tournament", True)


def test_a_game_that_is_watched_goes_on_beside_a_new_board(tmp_path, fake_time):
    cup, board = timed_game(tmp_path)
    Organiser(s5.view(cup)).click(1, "Play")
    fake_time.wait(6, watching=[board])
    assert results(cup) == ["1-0", "*"]


def test_a_review_cannot_reopen_a_finished_game():
    cup = cup_of(4)
    board = Organiser(s5.view(cup))
    board.click(0, "Play")
    board.lay(*WON)
    board.send("review")
    board.widget.game.root.comment = "A quick one."
    board.send("poll")
    board.send("seek", ply=len(WON))
    board.send("delete")
    assert len(board.widget.game) == len(WON) - 1
    assert "cannot keep this change" in board.notice
    board.send("back")
    board.send("resign", sure=True)
    game = cup.pairings()[0].game
    assert (board.ply, board.title) == (len(WON), f"{game.player('cross')} wins!")
    assert (len(game), game.root.comment, results(cup)) == (len(WON), "A quick one.", ["1-0", "*"])


def test_a_program_cannot_reopen_a_finished_game():
    cup = cup_of(4)
    board = Organiser(s5.view(cup))
    board.click(0, "Play")
    board.lay(*WON)
    board.widget.game.pop()
    assert (board.snapshot["mode"], "cannot keep this change" in board.notice) == ("tournament", True)
    assert (len(cup.pairings()[0].game), results(cup)) == (len(WON), ["1-0", "*"])


def test_a_result_that_cannot_be_written_waits_and_is_heard(tmp_path, monkeypatch):
    cup = cup_of(4, file=tmp_path / "cup.json")
    board = Organiser(s5.view(cup))
    board.click(0, "Play")
    with monkeypatch.context() as failing:
        failing.setattr(os, "fsync", lambda _: os.close(-1))
        with pytest.raises(OSError, match="not in the tournament yet"):
            board.widget.push(*WON)
        board.press("Back")
        assert ("not in the tournament yet" in board.notice, results(cup)) == (True, ["*", "*"])
    board.do("poll")
    assert (board.notice, results(cup)) == ("", ["1-0", "*"])


def test_a_late_entry_is_refused_once_the_last_round_has_begun():
    cup = cup_of(4, rounds=1, lang="de")
    board = Organiser(s5.view(cup))
    board.do("tab", name="entrants")
    assert board.blocks("form")
    cup.report(*boards(cup)[0], "1-0")
    assert not board.blocks("form")
    board.do("add", name="Team E")
    assert ("Runde" in board.notice, len(board.rows)) == (True, 4)


@pytest.mark.parametrize(
    ("intent", "arguments"),
    [
        ("report", {"round": 1, "crosses": "Nobody", "rings": "P1", "result": "1-0"}),
        ("report", {"round": 2, "crosses": "P0", "rings": "P0", "result": "1-0"}),
        ("play", {"round": 3, "crosses": "P0", "rings": "P1"}),
        ("add", {"name": "x" * 500}),
        ("withdraw", {"name": "Nobody"}),
    ],
)
def test_a_refusal_is_in_the_boards_language(intent, arguments):
    notices = []
    for lang in ("en", "de"):
        board = Organiser(s5.view(cup_of(4), lang))
        board.do(intent, **arguments)
        notices.append(board.notice)
    english, german = notices
    assert english
    assert english[-25:] not in german


@pytest.mark.parametrize("label", ["Withdrawn", "Absent in round 1"])
@pytest.mark.parametrize(("next_week", "result"), [(False, "*"), (True, "-/+")])
def test_a_forfeit_that_ended_a_round_is_undone_at_once_but_not_by_a_later_return(label, next_week, result):
    cup = cup_of(4)
    played, (gone, _) = boards(cup)
    cup.report(*played, "1-0")
    board = Organiser(s5.view(cup))
    board.press("Players")
    board.click(int(gone[1:]), label)
    if next_week:
        board = Organiser(s5.view(cup))
        board.press("Players")
    if label == "Withdrawn" or not next_week:
        board.click(int(gone[1:]), label)
    assert cup.pairings(1)[1].result == result
    assert gone in sum(boards(cup), ())


@pytest.mark.parametrize("label", ["Withdrawn", "Absent in round 1"])
def test_the_bye_of_a_begun_round_outlasts_a_switch_on_and_off(label):
    cup = cup_of(5)
    cup.report(*boards(cup)[0], "1-0")
    before = boards(cup), points(cup)
    board = Organiser(s5.view(cup))
    board.press("Players")
    row = int(boards(cup)[-1][0][1:])
    for _ in range(2):
        board.do(**board.offers(row)[label]["action"])
        assert "paired anew" not in board.notice
    assert (boards(cup), points(cup)) == before


def test_print_after_a_rounds_last_result_gives_the_new_pairings():
    cup = cup_of(4)
    board = Organiser(s5.view(cup))
    for row in range(2):
        board.click(row, "1–0")
    board.press("Print")
    page = base64.b64decode(board.snapshot["download"]["base64"]).decode()
    new_round, results_heading, _ = page.partition("Results of round 1")
    names = re.findall(r">(P\d)<", new_round)[:4]
    assert (bool(results_heading), names) == (True, list(sum(boards(cup, 2), ())))
