"""While one board does something slow, the others must answer."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import stack5_widget as s5
from stack5_widget.modes.host import LOCK
from stack5_widget.modes.play import mode
from stack5_widget.modes.session import Session
from stack5_widget.teaching.puzzles import grading
from stack5_widget.tournaments.ledger import Ledger
from tests.widget.remote import Remote


@pytest.fixture
def watch(monkeypatch):
    """Gives a list that says, for each call of a function, whether another thread could take the lock."""

    def is_free():
        if free := LOCK._lock.acquire(timeout=2):
            LOCK._lock.release()
        return free

    def watch(owner, name):
        function, found = getattr(owner, name), []

        def watched(*arguments, **options):
            with ThreadPoolExecutor(1) as other:
                found.append(other.submit(is_free).result())
            return function(*arguments, **options)

        monkeypatch.setattr(owner, name, watched)
        return found

    return watch


def test_the_coach_looks_at_a_move_without_the_lock(watch):
    free = watch(mode, "warning")
    Remote(s5.play(None, coach=True)).lay("e5-f5")
    assert set(free) == {True}  # without threads it starts anew after each answer of the solver


def test_files_are_written_without_the_lock(watch, tmp_path):
    playing = s5.play(None, autosave=tmp_path / "games.s5")
    learning = s5.learn(progress=tmp_path / "progress.json")
    free = watch(os, "fsync")
    Remote(playing).lay("e5-f5")
    playing.game.push("a1-a2")
    playing.save(tmp_path / "copy.s5")
    learning.push("a1-a2")
    assert free == [True] * 4


def test_a_puzzle_is_graded_without_the_lock(watch):
    board = Remote(s5.puzzles(plies=3))
    free = watch(grading, "can_force_win")
    board.widget.push(board.widget.game.position.legal_moves()[0])
    board.press("Try again")
    board.lay(board.widget.game.position.legal_moves()[1])
    assert set(free) == {True}


def test_no_work_is_done_twice(monkeypatch, tmp_path):
    calls = []
    for owner, name in ((Session, "snapshot"), (s5.Game, "__str__")):
        function = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, f=function: calls.append(f.__name__) or f(*given))
    board = Remote(s5.play(None, autosave=tmp_path / "games.s5"))
    assert calls.count("snapshot") == 1
    calls.clear()
    board.lay("e5-f5")
    board.do("poll")
    assert calls.count("__str__") == 1


def test_collecting_a_closed_board_does_not_wait_for_the_lock():
    (widget := s5.play(None)).close()
    with ThreadPoolExecutor(1) as collector, LOCK:
        assert collector.submit(widget.__del__).exception(timeout=30) is None


def test_a_tournament_is_paired_and_written_without_the_lock(watch, tmp_path):
    cup = s5.tournament(list("ABCD"), file=tmp_path / "cup.json")
    board = Remote(s5.view(cup))
    played, entered = ({"round": 1, "crosses": each.crosses, "rings": each.rings} for each in cup.pairings())
    free = watch(Ledger, "changing")
    board.do("report", **entered, result="1-0")
    board.do("play", **played)
    board.do("resign", sure=True)
    assert (free, cup.round) == ([True, True], 2)
