"""Long mixed runs of looking, editing, undoing and saving, against trees of plain dicts."""

import io
from copy import deepcopy

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, precondition, rule

import stack5_widget as s5
from tests.modes.machines import WithFolder, check_traits, pick, picks, run
from tests.widget.remote import FOUR_EACH, Remote

WON = [*FOUR_EACH, "e1-f1"]
RULES = s5.Rules(5, 5, 6)
RECORDS = [f'[Board "5x5"] [Tiles "6"] {moves} *' for moves in ("a1-a2 c1-c2 (e5-e4) b4-b5", "a1-a2 d3-d4")]


def tree_of(node):
    """A comment, then (move, tree) for each child."""
    return [node.comment, *((str(child.move), tree_of(child)) for child in node.children)]


class Replaying(WithFolder):
    @initialize()
    def begin(self):
        self.reopen([s5.parse_game(record) for record in RECORDS])
        self.trees = [tree_of(game.root) for game in self.board.widget.games]

    def reopen(self, source):
        self.board = Remote(s5.view(source))
        self.done, self.undone = [], []

    def go(self, number, turns):
        """Walk to some move by laying tiles that are there already. Gives the trees along the way."""
        self.board.press("Moves")
        self.board.do("pick", number=number % len(self.trees))
        self.board.do("main", ply=0)
        way, self.moves = [pick(self.trees, number)], []
        for turn in turns:
            if way[-1][1:]:
                move, tree = pick(way[-1][1:], turn)
                self.board.lay(move)
                way.append(tree)
                self.moves.append(move)
        return way

    def edited(self, before):
        if self.trees != before:
            self.done.append(before)
            self.undone = []

    def legal(self):
        return [str(move) for move in s5.Position(RULES).play(*self.moves).legal_moves()]

    places = {"number": picks, "turns": st.lists(picks, max_size=4)}  # noqa: RUF012

    @rule(**places, choice=picks, replacing=st.booleans())
    def lay(self, number, turns, choice, replacing):
        before, tree = deepcopy(self.trees), self.go(number, turns)[-1]
        if self.legal() and (move := pick(self.legal(), choice)) not in dict(tree[1:]):
            self.board.lay(move)
            tree.append((move, [""]))
            self.edited(before)
            if replacing and len(tree) > 2 and not tree[1][1][1:]:
                before = deepcopy(self.trees)
                self.board.press(f"Replace {tree[1][0]}")
                tree[1] = tree.pop()[0], [tree[1][1][0]]
                self.edited(before)

    @rule(**places, choices=st.lists(picks, min_size=1, max_size=3))
    def explore(self, number, turns, choices):
        self.go(number, turns)
        self.board.press("Openings")
        for choice in choices:
            rows = self.board.blocks("rows")[0]["rows"]
            if moves := [row["cells"][0] for row in rows] or self.legal():
                self.moves.append(move := pick(moves, choice))
                self.board.choose(move) if rows else self.board.lay(move)
        assert self.board.ply == len(self.moves)
        self.board.do("drop")

    @rule(**places, promoting=st.booleans())
    def promote_or_delete(self, number, turns, promoting):
        before, way = deepcopy(self.trees), self.go(number, turns)
        self.board.do("promote" if promoting else "delete")
        for tree, move in list(zip(way, self.moves, strict=False))[0 if promoting else -1 :]:
            child = tree.pop([None, *dict(tree[1:])].index(move))
            tree[1:1] = [child] * promoting
        self.edited(before)

    @rule(**places, text=st.sampled_from(["", "Why?", "{two}\n\nlines"]))
    def comment(self, number, turns, text):
        before, tree = deepcopy(self.trees), self.go(number, turns)[-1]
        self.board.press("Notes")
        self.board.type("comment", text)
        tree[0] = text
        self.edited(before)

    @rule(record=st.sampled_from(RECORDS), typo=st.booleans())
    def paste(self, record, typo):
        before = deepcopy(self.trees)
        self.board.do("paste", text=record + "\na1-zz" * typo)
        self.trees += [] if typo else [tree_of(s5.parse_game(record).root)]
        self.edited(before)

    @rule(**places, choices=st.lists(picks, min_size=2, max_size=4), steps=st.integers(-1, 3))
    def add_a_clicked_line(self, number, turns, choices, steps):
        before, tree = deepcopy(self.trees), self.go(number, turns)[-1]
        start = len(self.moves)
        for choice in choices:
            self.moves += [pick(self.legal(), choice)] if self.legal() else []
        line = self.moves[start:]
        if len(line) < 2:
            return
        self.board.do("move", move=" ".join(line))
        self.board.do("step", by=steps)
        self.board.press("Add to the game")
        for move in line:
            tree += [] if move in dict(tree[1:]) else [(move, [""])]
            tree = dict(tree[1:])[move]
        self.edited(before)

    @rule(**places, choices=st.tuples(picks, picks), way_back=st.sampled_from(["drop", "undo"]))
    def try_another_line_and_return(self, number, turns, choices, way_back):
        self.go(number, turns)
        ply, shown = len(self.moves), self.board.scene["tiles"]
        self.moves = self.moves[:-1]
        for choice in choices:
            self.moves += [pick(self.legal(), choice)] if self.legal() else []
        if ply and len(self.moves) > ply:
            self.board.do("instead", move=" ".join(self.moves[-2:]))
            self.board.do(way_back)
            assert self.board.scene["tiles"] == shown

    @precondition(lambda self: len(self.trees) > 1)
    @rule(number=picks)
    def delete_a_game(self, number):
        before = deepcopy(self.trees)
        self.go(number, [])
        self.board.press("Games")
        self.board.press("Delete this game")
        del self.trees[number % len(self.trees)]
        self.edited(before)

    @rule()
    def upload_its_own_download(self):
        self.board.upload(self.board.download("all.s5"))

    @precondition(lambda self: self.done)
    @rule()
    def undo(self):
        self.board.do("undo")
        self.undone.append(self.trees)
        self.trees = self.done.pop()

    @precondition(lambda self: self.undone)
    @rule()
    def redo(self):
        self.board.do("redo")
        self.done.append(self.trees)
        self.trees = self.undone.pop()

    @rule()
    def download(self):
        games = s5.read_games(io.BytesIO(self.board.download("all.s5")))
        assert [tree_of(game.root) for game in games] == self.trees

    @rule(name=st.sampled_from(["games.s5", "games.csv"]))
    def save_and_reopen(self, name):
        self.board.widget.save(self.folder / name)
        self.reopen(self.folder / name)

    @rule(**places, choice=picks, ply=picks)
    def steer(self, number, turns, choice, ply):
        self.go(number, turns)
        wanted = s5.Position(RULES).play(*self.moves, *self.legal()[choice % 20 :][:1])
        widget = self.board.widget
        widget.position = wanted
        assert widget.position.moves == wanted.moves
        check_traits(self.board)
        widget.ply = ply % (wanted.ply + 1)
        assert widget.position.moves == wanted.moves[: widget.ply]
        self.board.do("drop")

    @invariant()
    def the_games_are_as_edited(self):
        check_traits(self.board)
        assert [tree_of(game.root) for game in self.board.widget.games] == self.trees
        enabled = {button["action"]["do"] for button in self.board.buttons if button["enabled"]}
        assert ("undo" in enabled, "redo" in enabled) == (bool(self.done), bool(self.undone))


class InMyGames(WithFolder):
    """A learner deletes, brings back, undoes and reloads. No game of theirs is ever out of reach."""

    @initialize()
    def begin(self):
        self.played = {}  # each game's moves, by its id
        self.reload()

    @rule()
    def reload(self):
        s5.Stack5Widget.close_all()
        self.board = Remote(s5.home(folder=self.folder))
        self.board.do("follow", link="view")

    @rule(length=st.integers(1, 9))
    def play(self, length):
        self.board.do("follow", link="play?level=friend&side=cross")
        self.board.lay(*WON[:length])
        self.played[self.board.widget.game.tags["GameId"]] = self.board.widget.game.moves
        self.board.do("follow", link="view")

    def games(self):
        return [game.copy() for game in self.board.widget.games]

    def go(self, number, ply):
        self.board.do("pick", number=number % len(self.games()))
        self.board.do("main", ply=ply)

    @rule(number=picks, ply=st.integers(0, 9))
    def lay_a_tile(self, number, ply):
        self.go(number, ply)
        before, game = self.games(), self.board.widget.game
        if game.moves and game.result == "*":
            self.board.lay("a9-a8")
            self.board.do("drop")
            assert self.games() == before

    @rule(number=picks, ply=st.integers(1, 9))
    def delete_moves(self, number, ply):
        self.go(number, ply)
        self.board.do("delete")

    @rule(number=picks, label=st.sampled_from(["Delete this game", "Deleted"]))
    def delete_or_bring_back_a_game(self, number, label):
        self.go(number, 0)
        self.board.press("Games")
        for each in [each for each in self.board.labels if each.startswith(label)]:
            self.board.press(each)
            if label == "Deleted":
                self.board.do(**pick(self.board.blocks("rows")[0]["rows"], number)["action"])

    @rule(do=st.sampled_from(["undo", "redo"]))
    def undo_or_redo(self, do):
        self.board.do(do)

    @invariant()
    def every_game_is_listed_once_at_most_and_can_be_had_whole(self):
        ids = [game.tags["GameId"] for game in self.games() if game.tags]
        assert len(ids) == len(set(ids))
        deleted = self.board.widget._host.session.mode.replay_state.archive.deleted()
        within_reach = [(game.tags.get("GameId"), game.moves) for game in [*self.games(), *deleted]]
        assert all(game in within_reach for game in self.played.items())


def test_in_my_games():
    run(InMyGames, examples=6)


def test_replaying():
    run(Replaying, examples=15)
