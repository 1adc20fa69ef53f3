"""Two processes with two boards each on one home, tournament or autosave file, against a plain model.

Cells are run again, time passes and processes are killed. What is stored must always be exactly what the
boards have acknowledged: no move lost, no result that nobody brought about, no work under another learner.
"""

from contextlib import suppress
from itertools import product

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule, run_state_machine_as_test

import stack5_widget as s5
from stack5_widget.records.facts import ending_of
from stack5_widget.records.identity import game_id
from stack5_widget.teaching import Progress
from tests.modes.kernels import CLOCK, Kernel
from tests.modes.machines import WithFolder, pick, picks
from tests.widget.remote import Remote

CELLS = list(product(range(2), range(2)))  # a process, and a cell in it
cells = st.sampled_from(CELLS)
LEARNERS = ("Team A", "Team B")


class Boards(WithFolder):
    kind = ""

    def __init__(self):
        super().__init__()
        self.path = self.prepare()
        self.kernels = [Kernel(), Kernel()]
        self.shown = set()  # the cells that show a board
        self.games = {}  # moves and result by key, as acknowledged
        self.live = {}  # by key, the cell whose board may go on with a game

    def teardown(self):
        for kernel in self.kernels:
            kernel.kill()
        super().teardown()

    def key(self, game):
        return game_id(game.tags)

    def call(self, cell, method, *arguments):
        return self.kernels[cell[0]].call(method, cell[1], *arguments)

    def do(self, cell, intent, **arguments):
        self.call(cell, "do", intent, arguments)

    def look(self, cell):
        return self.call(cell, "look") if cell in self.shown else None

    def leave(self, *left):
        self.live = {key: cell for key, cell in self.live.items() if cell not in left}

    def opened(self, cell):
        """The cell's board has opened a game, if it shows one. That must be the game as it stands."""
        self.leave(cell)
        game = self.look(cell)
        if game:
            assert (game.moves, game.result) == self.games.get(self.key(game), ([], "*"))
            self.live[self.key(game)] = cell

    def is_live(self, cell, game):
        return self.live.get(self.key(game)) == cell

    def take_in(self, game):
        self.games[self.key(game)] = game.moves, game.result

    def restart(self, process):
        self.kernels[process].kill()
        self.kernels[process] = Kernel()
        gone = [cell for cell in CELLS if cell[0] == process]
        self.shown -= set(gone)
        self.leave(*gone)

    def playing(self, cell):
        """The unfinished game on the cell's board, which opens one if need be."""
        game = self.look(cell)
        if not game or game.result != "*":
            self.open_game(cell, 0)
            game = self.look(cell)
        return game if game and game.result == "*" else None

    @initialize(cell=cells)
    def begin(self, cell):
        """Every run starts with the two events that single steps seldom add up to."""
        self.open_twice(cell, (1 - cell[0], 0), 0)
        self.walk_away(cell, 0)

    @rule(cell=cells, other=cells, number=picks)
    def open_twice(self, cell, other, number):
        """A second board opens a running game, and then both lay a tile."""
        self.open_game(cell, 0)
        self.lay(cell, number)
        self.open_game(other, 0)
        for each in (cell, other):
            self.lay(each, number)
            self.the_store_holds_what_was_acknowledged()

    @rule(cell=cells, number=picks)
    def walk_away(self, cell, number):
        """The cell of a running game is run again, and more time passes than its clock has."""
        self.open_game(cell, number)
        self.lay(cell, number)
        self.run_cell(cell)
        self.wait(10)

    @rule(cell=cells)
    def run_cell(self, cell):
        self.call(cell, "run", self.kind, self.path)
        self.shown.add(cell)
        self.opened(cell)

    @rule(cell=cells, number=picks)
    def open_game(self, cell, number):
        if cell not in self.shown:
            self.run_cell(cell)
        self.go_to_game(cell, number)
        self.opened(cell)

    @rule(cell=cells)
    def close(self, cell):
        if cell in self.shown:
            self.call(cell, "close")
            self.shown.remove(cell)
            self.leave(cell)

    @rule(cell=cells, number=picks)
    def lay(self, cell, number):
        before = self.playing(cell)
        if not before:
            return
        move = pick(before.position.legal_moves(), number)
        self.call(cell, "lay", move)
        game = self.look(cell)
        if self.is_live(cell, before):
            assert game.moves == [*before.moves, move] or ending_of(game) == "time"
            self.take_in(game)
        elif game:  # the newer board has gone, and left all as it was
            assert self.kind == "autosave"
            assert before.moves == self.games.get(self.key(game), ([],))[0]
            self.live = {self.key(game): cell}
            self.take_in(game)

    @rule(cell=cells)
    def resign(self, cell):
        before = self.playing(cell)
        if before and before.moves and (self.is_live(cell, before) or self.kind != "autosave"):
            self.do(cell, "resign", sure=True)
            if self.is_live(cell, before):
                self.take_in(self.look(cell))

    @rule(seconds=st.sampled_from([1, 4, 10]))
    def wait(self, seconds):
        """A flag may fall, but only on a live board that somebody sees."""
        for kernel in self.kernels:
            kernel.call("wait", seconds)
        for cell in set(self.live.values()):
            game = self.look(cell)
            if game and ending_of(game) == "time":
                self.take_in(game)

    @rule(process=st.integers(0, 1))
    def kill(self, process):
        self.restart(process)

    @rule(cell=cells, write=st.integers(1, 2))
    def kill_in_a_move(self, cell, write):
        """The move may be stored or not, but nothing else may change."""
        game = self.playing(cell)
        if not (game and game.moves and self.is_live(cell, game)):
            return
        move = game.position.legal_moves()[0]
        self.kernels[cell[0]].call("die_at_write", write)
        with suppress(EOFError):
            self.call(cell, "lay", move)
        self.restart(cell[0])
        stored = next(each for each in self.stored() if self.key(each) == self.key(game))
        assert stored.moves in (game.moves, [*game.moves, move])
        self.take_in(stored)

    @invariant()
    def the_store_holds_what_was_acknowledged(self):
        stored = [game for game in self.stored() if game.moves or game.result != "*"]
        assert {self.key(game): (game.moves, game.result) for game in stored} == self.games
        assert len(stored) == len(self.games)


class OnAnAutosaveFile(Boards):
    kind = "autosave"

    def prepare(self):
        return self.folder / "games.s5"

    def stored(self):
        return list(s5.read_games(self.path)) if self.path.exists() else []

    def opened(self, cell):
        self.live = {}  # the file as a whole has one live board
        super().opened(cell)

    def go_to_game(self, cell, number):
        self.do(cell, "poll")
        self.do(cell, "go_on_here")
        if self.look(cell).result != "*":
            self.do(cell, "rematch")


class OnATournament(Boards):
    kind = "tournament"

    def prepare(self):
        path = self.folder / "cup.json"
        self.cup = s5.tournament(list("ABCD"), "round-robin", file=path, clock=CLOCK, seed=1)
        self.pairings = [each for round in (1, 2, 3) for each in self.cup.pairings(round)]
        return path

    def key(self, game):
        return game.player("cross"), game.player("ring")

    def stored(self):
        state = self.cup._ledger.state
        return [state.game_of(fixture) for fixture in state.fixtures]

    def about(self, number):
        """One of the first two pairings that are open, so that boards often meet."""
        results = {key: result for key, (_, result) in self.games.items()}
        unplayed = [each for each in self.pairings if results.get((each.crosses, each.rings), "*") == "*"]
        fixture = pick(unplayed[:2] or self.pairings, number)
        return {"round": fixture.round, "crosses": fixture.crosses, "rings": fixture.rings}

    def go_to_game(self, cell, number):
        self.do(cell, "poll")
        self.do(cell, "back")
        self.do(cell, "play", **self.about(number))

    @rule(number=picks)
    def enter_a_draw(self, number):
        pairing = self.about(number)
        key = pairing["crosses"], pairing["rings"]
        moves, result = self.games.get(key, ([], "*"))
        if result == "*":
            self.cup.report(*key, "1/2-1/2")
            self.games[key] = moves, "1/2-1/2"
            self.live.pop(key, None)


class OnAHome(Boards):
    kind = "home"

    def prepare(self):
        board = Remote(s5.home(folder=self.folder))
        for name in LEARNERS:
            board.do("add", name=name)
        board.widget.close()
        self.seated = {}  # by cell
        self.owners = {}  # by key
        self.tries = dict.fromkeys(LEARNERS, 0)
        return self.folder

    def folders(self):
        return dict(zip(LEARNERS, sorted(self.folder.glob("learner-*")), strict=True))

    def games_in(self, folder):
        return list(s5.read_games(folder / "games.s5")) if (folder / "games.s5").exists() else []

    def stored(self):
        return [game for folder in self.folders().values() for game in self.games_in(folder)]

    def seat(self, cell, learner):
        self.do(cell, "poll")
        self.do(cell, "learners")
        self.call(cell, "choose", learner)
        self.seated[cell] = learner
        self.leave(cell)

    def go_to_game(self, cell, number):
        self.seat(cell, LEARNERS[number % 4 == 3])
        self.do(cell, "room", place="play")
        if number % 4 == 2 or not self.look(cell).moves:
            self.do(cell, "follow", link=f"play?level=friend&side=cross&clock={CLOCK}")
        self.owners.setdefault(self.key(self.look(cell)), self.seated[cell])

    @rule(cell=cells, learner=st.sampled_from(LEARNERS))
    def try_a_task(self, cell, learner):
        if cell in self.shown:
            self.seat(cell, learner)
            self.call(cell, "solve", s5.lessons()[0].exercises[0])
            self.tries[learner] += 1

    @invariant()
    def all_work_is_with_its_learner(self):
        for learner, folder in self.folders().items():
            assert {self.owners[self.key(game)] for game in self.games_in(folder)} <= {learner}
            progress = folder / "progress.json"
            assert (len(Progress.load(progress).attempts) if progress.exists() else 0) == self.tries[learner]


@pytest.fixture
def board_scheduling():
    """The kernels have threads, whatever this process has."""


@pytest.mark.parametrize(("examples", "steps"), [(3, 10), pytest.param(25, 30, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("machine", [OnAHome, OnATournament, OnAnAutosaveFile])
def test_nothing_is_lost_and_no_result_changes_by_itself(machine, examples, steps):
    run_state_machine_as_test(machine, settings=settings(max_examples=examples, stateful_step_count=steps))
