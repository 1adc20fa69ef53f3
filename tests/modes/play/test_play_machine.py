"""Long mixed runs of moves, takebacks, side games, saves and restarts, against a plain list of games."""

from dataclasses import dataclass, field

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

import stack5_widget as s5
from stack5_widget.records.facts import Seating, seating_of
from tests.modes.machines import WithFolder, check_traits, pick, picks, run
from tests.widget.remote import Remote

RULES = s5.Rules(5, 5, 9, 4)
sides = st.sampled_from(list(s5.Side))
opponents = st.sampled_from(["friend", "1"])


@dataclass(eq=False)
class Played:
    opponent: str
    side: s5.Side
    moves: list = field(default_factory=list)
    start: int = 0
    coach: bool = False
    resigned: str = ""
    event: str = ""

    @property
    def position(self):
        return s5.Position(RULES).play(*self.moves)

    @property
    def result(self):
        return self.resigned or getattr(self.position.outcome(), "result", "*")

    @property
    def facts(self):
        level = float(self.opponent) if self.opponent.isdigit() else None
        seating = Seating(self.opponent, self.side, self.start, self.coach, level=level)
        return self.moves, self.result, seating, self.event


def facts_of(game):
    return game.moves, game.result, seating_of(game), game.tags.get("Event", "")


class Playing(WithFolder):
    @initialize(opponent=opponents, side=sides, coach=st.booleans(), start=st.integers(0, 2))
    def begin(self, opponent, side, coach, start):
        self.path, moves = self.folder / "games.s5", s5.Game(RULES, ["a1-a2", "e5-e4"][:start]).moves
        options = {"game": s5.Game(RULES, moves), "coach": coach, "autosave": self.path, "seed": 1}
        self.board = Remote(s5.play(None if opponent == "friend" else 1, side, **options))
        self.games = [Played(opponent, side, moves, start, coach)]
        self.open = self.games[:]  # the game in progress, then those played on the side
        self.hear_reply()
        self.lay(0, insist=True)

    @property
    def game(self):
        return self.open[-1]

    def hear_reply(self):
        self.board.settle()
        game = self.game
        if game.opponent != "friend" and game.result == "*" and game.position.turn is not game.side:
            game.moves.append(self.board.widget.game.moves[len(game.moves)])

    @precondition(lambda self: self.game.result == "*")
    @rule(number=picks, insist=st.booleans())
    def lay(self, number, insist):
        self.board.do("take_back")
        self.board.lay(move := pick(self.game.position.legal_moves(), number))
        if warned := "Play it anyway" in self.board.labels:
            assert self.game.coach
            self.board.press("Play it anyway" if insist else "Take it back")
        if insist or not warned:
            self.game.moves.append(move)
            self.hear_reply()

    @rule()
    def undo(self):
        self.board.do("undo")
        game = self.game
        plies = 2 if game.opponent != "friend" and game.position.turn is game.side else 1
        if game.resigned:
            game.resigned = ""
        elif len(game.moves) - plies >= game.start:
            del game.moves[-plies:]

    @precondition(lambda self: self.game.result == "*")
    @rule()
    def resign(self):
        self.board.do("resign", sure=True)
        self.game.resigned = self.game.position.turn.other.result

    @rule(ply=st.integers(0, 9))
    def look_back(self, ply):
        self.board.do("seek", ply=ply)

    @rule(opponent=opponents, side=sides, coach=st.booleans(), same=st.booleans())
    def new_game(self, opponent, side, coach, same):
        self.board.do("new", opponent=opponent, side=str(side), size="5x5", coach=coach, same_start=same)
        old = self.game
        if not (old.moves or old.resigned or old.event):
            self.games.remove(old)
        start = old.moves[: old.start * same]
        self.open[-1] = Played(opponent, side, start, len(start), coach)
        self.games.append(self.game)
        self.hear_reply()

    @precondition(lambda self: "Games" in self.board.labels)
    @rule(number=picks, ply=picks)
    def play_on_the_side(self, number, ply):
        source = pick(self.games, number)
        moves = source.moves[: ply % max(1, len(source.moves))]
        self.board.press("Games")
        self.board.do("pick", number=self.games.index(source))
        self.board.do("main", ply=len(moves))
        self.board.do("play_on")
        level = "3" if self.game.opponent == "friend" else self.game.opponent
        self.open.append(Played(level, s5.Position(RULES).play(*moves).turn, moves, len(moves)))
        self.games.append(self.game)

    @precondition(lambda self: len(self.open) > 1)
    @rule()
    def go_back(self):
        self.board.do("back")
        if self.board.snapshot["mode"] == "replay":
            self.board.do("back")
        left = self.open.pop()
        if len(left.moves) == left.start and not (left.resigned or left.event):
            self.games.remove(left)

    @rule(number=picks, event=st.sampled_from(["Cup", "Liga Süd"]))
    def tag_from_python_and_save(self, number, event):
        pick(self.board.widget.games, number).tags["Event"] = pick(self.games, number).event = event
        self.board.widget.save(self.path)

    @rule(closing=st.booleans(), opponent=st.sampled_from([None, 2]), side=sides)
    def restart(self, closing, opponent, side):
        if closing:
            self.board.widget.close()
        before = self.path.read_bytes()
        self.board = Remote(s5.play(opponent, side, autosave=self.path, seed=1))
        self.board.settle()
        assert self.path.read_bytes() == before

    @precondition(lambda self: self.game.moves)
    @rule()
    def rescue(self):
        rescued = s5.play(game=s5.parse_game(self.board.snapshot["rescue"]))
        assert facts_of(rescued.game) == self.game.facts
        rescued.close()

    @invariant()
    def board_and_file_hold_what_was_played(self):
        check_traits(self.board)
        expected = [game.facts for game in self.games]
        assert list(map(facts_of, self.board.widget.games)) == expected
        assert list(map(facts_of, s5.read_games(self.path))) == expected
        assert facts_of(self.board.widget.game) == self.game.facts
        assert list(self.folder.iterdir()) == [self.path]


def test_playing():
    run(Playing, examples=15)
