"""Two boards on one folder, against a plain list of what has been done on either."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import stack5_widget as s5
from stack5_widget.teaching import Progress
from tests.widget.remote import Remote

EITHER = st.integers(0, 1)


class TwoBoards(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.boards = [Remote(s5.home(folder=self.folder)) for _ in range(2)]
        self.played, self.tries = [], 0

    @rule(which=EITHER, anew=st.booleans(), choice=st.integers(0, 100))
    def lay(self, which, anew, choice):
        board = self.boards[which]
        if anew or board.snapshot["mode"] != "play" or board.widget.game.position.outcome():
            board.do("follow", link="play?level=friend&side=cross")
        before = board.widget.game.moves
        legal = board.widget.game.position.legal_moves()
        board.lay(move := legal[choice % len(legal)])
        self.played.append([*before, move])

    @rule(which=EITHER)
    def try_a_task(self, which):
        self.boards[which].do("follow", link="learn?task=" + (task := s5.lessons()[0].exercises[0]).id)
        self.boards[which].solve(task)
        self.tries += 1

    @rule(which=EITHER, place=st.sampled_from(["view", "editor", "menu"]))
    def look_around(self, which, place):
        self.boards[which].do("follow", link=place)

    @rule(which=EITHER)
    def go_on(self, which):
        self.boards[which].do("menu")
        if self.boards[which].ply:
            self.boards[which].press("Go on")

    @rule(which=EITHER)
    def reopen(self, which):
        self.boards[which].widget.close()
        self.boards[which] = Remote(s5.home(folder=self.folder))

    @invariant()
    def all_is_stored_and_nothing_else(self):
        games, progress = (self.folder / "learner-1" / name for name in ("games.s5", "progress.json"))
        stored = [game.moves for game in s5.read_games(games)] if games.exists() else []
        assert all(any(moves[: len(line)] == line for moves in stored) for line in self.played)
        assert all(moves in self.played for moves in stored)
        assert len(stored) <= len(self.played)
        assert (len(Progress.load(progress).attempts) if progress.exists() else 0) == self.tries
        assert all(board.snapshot["notice"] is None or "not" not in board.notice for board in self.boards)

    def teardown(self):
        for board in self.boards:
            board.widget.close()
        self.scratch.cleanup()


def test_two_boards_lose_nothing():
    run_state_machine_as_test(TwoBoards, settings=settings(max_examples=25, stateful_step_count=20))
