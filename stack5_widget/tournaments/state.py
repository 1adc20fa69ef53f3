"""All that a tournament knows, as plain data. The fields of Entrant and Fixture are those of its file."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from ..importing import parse_game
from ..records import Game
from ..records.facts import BOTH_FORFEIT, FORFEITS, set_players, set_score
from ..rules import Rules, Side
from ..rules.outcome import DRAW, UNFINISHED
from ..text import name_key
from ..text.errors import UserError, quote

SWISS, ROUND_ROBIN = "swiss", "round-robin"
BYE, FREE = "bye", "free"  # alone in a round: of a Swiss, for a point, and of a round robin, for none
PLAYED = ("1-0", DRAW, "0-1")
POINTS = {
    **dict.fromkeys(("1-0", "+/-", BYE), (1.0, 0.0)),
    **dict.fromkeys(("0-1", "-/+"), (0.0, 1.0)),
    **dict.fromkeys((BOTH_FORFEIT, FREE), (0.0, 0.0)),
    DRAW: (0.5, 0.5),
}
MOST_ROUNDS = 9999
MOST_PLAYERS = 1000
MOST_GAMES = 100_000  # of a round robin
REVISION_TAG = "Revision"  # of a game that is handed out: how many `earlier` versions its fixture had by then
ID_TAG = "TournamentId"  # of a table's row: the tournament that saved it


@dataclass(frozen=True)
class Entrant:
    """A player in a tournament: a person, unless it has a `level`, the source of a `bot`, or is a `function`.

    `withdrawn` is the first round that it is out of, or 0. A `late` entry is `absent` from the rounds before.
    `digest` stands for the code with which a bot played its first game.
    """

    name: str
    level: int | float | None = None  # a whole number stays one, so that it is written as it was
    bot: str = ""
    megabytes: int = 0
    function: bool = False
    absent: tuple[int, ...] = ()
    withdrawn: int = 0
    late: bool = False
    digest: str = ""

    @property
    def is_computer(self) -> bool:
        return bool(self.level or self.bot or self.function)

    def is_out(self, round: int) -> bool:
        """Whether the player has withdrawn by `round`."""
        return 0 < self.withdrawn <= round

    def is_at(self, round: int) -> bool:
        """Whether the player is there for `round`: neither withdrawn nor absent."""
        return not self.is_out(round) and round not in self.absent


@dataclass(frozen=True)
class Fixture:
    """Two players in a round. `rings` is None for one who has no opponent.

    `result` is "*" until it is in. `faults` say why a bot forfeited: crosses', then rings'.
    `earlier` has the finished versions that were replaced since, oldest first: see `versions.py`.
    """

    round: int
    crosses: str
    rings: str | None
    result: str = UNFINISHED
    record: str = field(default="", repr=False)
    faults: tuple[str, str] = field(default=("", ""), repr=False)
    earlier: tuple[str, ...] = field(default=(), repr=False, compare=False)

    @property
    def game(self) -> Game | None:
        """A copy of the game, if it was played here or reported with its moves."""
        if not self.record:
            return None
        game = _as_game(self)
        if self.earlier:
            game.tags[REVISION_TAG] = str(len(self.earlier))
        return game

    @property
    def _names(self) -> tuple[str, ...]:
        return (self.crosses,) if self.rings is None else (self.crosses, self.rings)

    @property
    def _is_open(self) -> bool:
        return self.result == UNFINISHED

    @property
    def _is_begun(self) -> bool:
        """Whether the game has moves or a result. A bye never counts as begun."""
        return self.rings is not None and bool(self.record or not self._is_open)


@dataclass
class State:
    """A tournament's settings, players and fixtures.

    `planned` is the number of rounds of a Swiss. `obstacle` says why the next round cannot be paired.
    `friendlies` marks reported games that had no pairing, so that no later pairing takes them for its own.
    `id` tells it from another with the same players. Only one that was begun with a file has it.
    """

    system: str
    seed: int
    rules: Rules
    title: str = ""
    planned: int = 0
    cycles: int = 1
    clock: str | None = None
    seconds: float | None = None
    nodes: int | None = None
    entrants: dict[str, Entrant] = field(default_factory=dict)
    fixtures: list[Fixture] = field(default_factory=list)
    friendlies: tuple[str, ...] = ()
    id: str = ""
    obstacle: UserError | None = field(default=None, compare=False)

    def copy(self) -> State:
        """A copy that can be changed without changing this one."""
        return replace(self, entrants=dict(self.entrants), fixtures=list(self.fixtures))

    @property
    def paired(self) -> int:
        """The last round that has been paired, or 0."""
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def rounds(self) -> int:
        """How many rounds the whole tournament has."""
        return self.planned if self.system == SWISS else self.paired

    @property
    def round(self) -> int:
        """The round being played: the first that is not over, or else the last."""
        open_rounds = (fixture.round for fixture in self.fixtures if fixture._is_open)
        return min(open_rounds, default=0) or max(1, min(self.paired + 1, self.rounds))

    @property
    def is_complete(self) -> bool:
        return not self.obstacle and not any(fixture._is_open for fixture in self.fixtures)

    @property
    def is_round_due(self) -> bool:
        """Whether a Swiss waits for its next round to be paired."""
        is_over = not any(fixture._is_open for fixture in self.fixtures)
        return is_over and self.system == SWISS and self.paired < self.planned

    def present(self, round: int) -> list[str]:
        """The names of those who are there for `round`."""
        return [name for name, entrant in self.entrants.items() if entrant.is_at(round)]

    def in_round(self, round: int) -> list[Fixture]:
        """The fixtures of a round. Those with no opponent come last."""
        fixtures = [fixture for fixture in self.fixtures if fixture.round == round]
        if self.system == ROUND_ROBIN:
            busy = {name for fixture in fixtures for name in fixture._names}
            fixtures += [Fixture(round, name, None, FREE) for name in self.present(round) if name not in busy]
        return fixtures

    def meetings(self, one: str, other: str) -> list[Fixture]:
        """The fixtures between two players, whoever has crosses."""
        names = ((one, other), (other, one))
        return [fixture for fixture in self.fixtures if (fixture.crosses, fixture.rings) in names]

    def put(self, old: Fixture, new: Fixture) -> None:
        """Replace one fixture by another, in the same place."""
        self.fixtures[self.fixtures.index(old)] = new

    def find(self, name: str) -> Entrant | None:
        """The entrant of this name, whatever the case and spacing, or None."""
        if name in self.entrants:
            return self.entrants[name]
        key = name_key(name)
        return next((entrant for entrant in self.entrants.values() if name_key(entrant.name) == key), None)

    def entrant(self, name: str) -> Entrant:
        """As `find`, but an unknown name raises a UserError that suggests a similar one."""
        found = self.find(name)
        if found:
            return found
        near = get_close_matches(name, self.entrants, 1)
        if near:
            raise UserError("tournament.refusal.misspelt", name=quote(name), near=quote(near[0]))
        raise UserError("tournament.refusal.unknown", name=quote(name))

    def games(self, *, open_too: bool = False) -> list[Game]:
        """The games that somebody won or drew. `open_too` adds those still to come, and double forfeits.

        Each says which version it is, if it has had several or is a row to be filled in.
        Such a row also has the tournament's id.
        """
        kept = (*PLAYED, *FORFEITS, UNFINISHED) if open_too else (*PLAYED, "+/-", "-/+")
        games = []
        for fixture in self.fixtures:
            if fixture.result not in kept:
                continue
            game = self.game_of(fixture)
            if open_too or fixture.earlier:
                game.tags[REVISION_TAG] = str(len(fixture.earlier))
            if open_too and self.id:
                game.tags[ID_TAG] = self.id
            games.append(game)
        return games

    def game_of(self, fixture: Fixture) -> Game:
        """A fixture as a Game, with the tournament's title as its event."""
        game = _as_game(fixture, self.rules)
        if self.title:
            game.tags = {"Event": self.title} | game.tags
        return game


def _as_game(fixture: Fixture, rules: Rules | None = None) -> Game:
    """A fixture's game, with the result that counts. A last move that says otherwise becomes a comment."""
    game = parse_game(fixture.record) if fixture.record else Game(rules or Rules())
    set_players(game, dict(zip(Side, fixture._names, strict=False)))
    game.tags["Round"] = str(fixture.round)
    if not fixture._is_open and fixture.result != game.result:
        if game.position.outcome():
            move = game.pop()
            game.end.comment = f"{game.end.comment} Overruled: {move}".strip()
        game.tags.pop("Forfeit", None)
        set_score(game, fixture.result)
    return game
