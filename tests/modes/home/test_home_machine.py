"""Homes under random use, against a plain list of what has been done in them."""

import os
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import stack5_widget as s5
from stack5_widget.modes.home.profile import Profile
from stack5_widget.teaching import Progress
from tests.modes.home.boards import FRIENDS, SITE, bring_back_a_game, delete_learner, link_of, own_things
from tests.widget.remote import Remote

EITHER = st.integers(0, 1)
CHOICE = st.integers(0, 100)
NAMES = ("Team A", "Team B")
TASK = s5.lessons()[0].exercises[0]


def stored_games(folder):
    return list(s5.read_games(folder / "games.s5")) if (folder / "games.s5").exists() else []


def stored_tries(folder):
    return len(Progress.load(folder / "progress.json").attempts) if (folder / "progress.json").exists() else 0


def lay_any(board, choice):
    """Lay a tile in the game on the board, and give the game's moves."""
    before = board.widget.game.moves
    legal = board.widget.game.position.legal_moves()
    board.lay(move := legal[choice % len(legal)])
    return (*before, move)


def can_play(board):
    return board.snapshot["mode"] == "play" and board.widget.game.result == "*"


def try_the_task(board):
    board.do("follow", link=f"learn?task={TASK.id}")
    board.solve(TASK)


class Homes(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.scratch = TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.boards = []

    def teardown(self):
        for board in self.boards:
            board.widget.close()
        self.scratch.cleanup()


class TwoBoards(Homes):
    """Two boards on one folder."""

    def __init__(self):
        super().__init__()
        self.boards = [Remote(s5.home(folder=self.folder)) for _ in range(2)]
        self.played, self.tries = [], 0

    @rule(which=EITHER, anew=st.booleans(), choice=CHOICE)
    def lay(self, which, anew, choice):
        board = self.boards[which]
        board.do("poll")
        if "Go on here" in board.labels:
            board.press("Go on here")
        if anew or not can_play(board):
            board.do("follow", link=FRIENDS)
        self.played.append(list(lay_any(board, choice)))

    @rule(which=EITHER)
    def try_a_task(self, which):
        try_the_task(self.boards[which])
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
        stored = [game.moves for game in stored_games(self.folder / "learner-1")]
        assert all(any(moves[: len(line)] == line for moves in stored) for line in self.played)
        assert all(moves in self.played for moves in stored)
        assert len(stored) <= len(self.played)
        assert stored_tries(self.folder / "learner-1") == self.tries
        assert all(board.snapshot["notice"] is None or " not " not in board.notice for board in self.boards)


class TwoDevices(Homes):
    """Two learners who both use two devices. Games travel by link and by file, and things get deleted.

    `games` has, for each device and learner, the pairs of a game's first id and its moves that must be there.
    """

    def __init__(self):
        super().__init__()
        self.boards = [self.opened(device) for device in range(2)]
        for board in self.boards:
            for name in NAMES:
                board.do("add", name=name)
        self.games = {(device, name): set() for device in range(2) for name in NAMES}
        self.tries = {place: set() for place in self.games}
        self.tries_made = 0

    def opened(self, device):
        return Remote(s5.home(folder=self.folder / str(device)))

    def seated(self, device, name):
        board = self.boards[device]
        if f"Not {name}?" not in board.labels:
            board.do("learners")
            board.choose(name)
        return board

    def restart(self, device):
        self.boards[device].widget.close()
        self.boards[device] = self.opened(device)
        return self.boards[device]

    def arrive(self, place, games):
        """Of two versions of a game the longer stays, and both if they have parted."""
        every = self.games[place] | games
        self.games[place] = {
            (id, moves)
            for id, moves in every
            if not any(id == other and moves == longer[: len(moves)] != longer for other, longer in every)
        }

    @rule(device=EITHER, name=st.sampled_from(NAMES), anew=st.booleans(), choice=CHOICE, sends=st.booleans())
    def lay_and_perhaps_send_the_link(self, device, name, anew, choice, sends):
        board = self.seated(device, name)
        board.do("menu")
        if anew or not board.ply:
            board.do("follow", link=FRIENDS)
        else:
            board.press("Go on")
        moves = lay_any(board, choice)
        game = {(first_id(board.widget.game), moves)}
        self.arrive((device, name), game)
        if sends:
            link = link_of(board)
            self.seated(1 - device, name).do("follow", link=link)
            self.arrive((1 - device, name), game)

    @rule(device=EITHER, name=st.sampled_from(NAMES))
    def try_a_task(self, device, name):
        try_the_task(self.seated(device, name))
        self.tries_made += 1
        self.tries[device, name].add(self.tries_made)

    @rule(device=EITHER, name=st.sampled_from(NAMES), at_the_board=st.sampled_from(NAMES))
    def carry_the_file(self, device, name, at_the_board):
        content = own_things(self.seated(device, name)).download("everything")
        board = own_things(self.seated(1 - device, at_the_board))
        board.upload(content)
        board.do(**next(button["action"] for button in board.buttons if button["primary"]))
        self.arrive((1 - device, name), self.games[device, name])
        self.tries[1 - device, name] |= self.tries[device, name]

    @rule(device=EITHER, name=st.sampled_from(NAMES), choice=CHOICE, whole=st.booleans())
    def delete_and_bring_back_after_a_restart(self, device, name, choice, whole):
        board = self.seated(device, name)
        board.do("menu")
        if not (count := len(board.widget.games)):
            return
        board.do("room", place="view")
        board.do("pick", number=choice % count)
        board.do("seek", ply=len(board.widget.game))
        board.press("Delete this game") if whole else board.do("delete")
        self.restart(device)
        bring_back_a_game(self.seated(device, name))

    @rule(device=EITHER, name=st.sampled_from(NAMES))
    def delete_a_learner_and_bring_them_back_after_a_restart(self, device, name):
        delete_learner(self.seated(device, name))
        board = self.restart(device)
        board.do("learners")
        board.press("Deleted names")
        board.choose(name)

    @rule(device=EITHER)
    def restart_asks_who(self, device):
        board = self.restart(device)
        assert (board.title, board.widget.games) == ("Who is playing?", [])

    @invariant()
    def each_has_their_own_work_once(self):
        for device in range(2):
            folders = {Profile(folder).name: folder for folder in (self.folder / str(device)).iterdir()}
            assert sorted(folders) == list(NAMES)
            for name, folder in folders.items():
                stored = Counter((first_id(game), tuple(game.moves)) for game in stored_games(folder))
                assert stored == Counter(self.games[device, name])
                assert stored_tries(folder) == len(self.tries[device, name])


def first_id(game):
    return game.tags.get("PartedFrom") or game.tags["GameId"]


def test_two_boards_lose_nothing():
    run_state_machine_as_test(TwoBoards, settings=settings(max_examples=25, stateful_step_count=20))


@pytest.mark.parametrize("examples", [4, pytest.param(40, marks=pytest.mark.thorough)])
def test_two_learners_on_two_devices_lose_and_confuse_nothing(examples):
    with patch.dict(os.environ, STACK5_SITE=SITE):
        run_state_machine_as_test(
            TwoDevices, settings=settings(max_examples=examples, stateful_step_count=25)
        )
