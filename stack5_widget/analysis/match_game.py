"""Plays the games of a match or tournament: the opening, the limits, and a bot that breaks the rules."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from random import Random
from threading import Event
from time import perf_counter
from typing import NamedTuple

from ..engine.arguments import check_seconds
from ..players import Failure, Limit, Player, PlayerFault
from ..players.in_process import FunctionPlayer
from ..players.protocol import OutOfTime
from ..records import Game
from ..records.facts import hand_over, set_loss, set_players, set_start_ply
from ..records.times import with_time
from ..rules import Move, Position, Rules, Side, check_range
from ..runtime.parallel import side_by_side
from ..runtime.scheduler import finish
from .match_openings import OPENING_TAG

_LONG_MATCH = 60  # games; fewer would not repay starting processes
_LAST_PYTHON_LEVEL = 7  # up to here they spend their time in Python, where threads share one core
_SEARCH_SHARE = 0.9  # of a move's seconds; a level needs the rest to wind its search up


class _ForfeitRow(NamedTuple):
    game: int
    player: str
    reason: str


class Forfeit(_ForfeitRow):
    """A game (counted from 1) that `player` lost by failing, by an illegal move or on time.

    It unpacks as (game, player, reason). Printing it shows its `traceback`, `position` and `output`.
    """

    failure: Failure

    @classmethod
    def of(cls, game: int, player: str, failure: Failure) -> Forfeit:
        """The forfeit that `failure` has caused."""
        forfeit = cls(game, player, failure.reason)
        forfeit.failure = failure
        return forfeit

    @property
    def traceback(self) -> str:
        return self.failure.traceback

    @property
    def position(self) -> Position:
        return self.failure.position

    @property
    def output(self) -> str:
        return self.failure.output

    def __str__(self) -> str:
        return f"Game {self.game}, {self.player}:\n{self.failure}"


class Played(NamedTuple):
    """A finished game. If moves were limited in time, `seconds` has what each took, even a late one."""

    game: Game
    forfeit: Forfeit | None
    seconds: dict[Side, list[float]]


@dataclass(frozen=True)
class Pairing:
    """Everything that decides one game, so that it comes out the same in any thread or process."""

    number: int
    start: Position
    players: dict[Side, Player]
    names: dict[Side, str]
    seed: int
    limit: Limit
    level_limit: Limit | None = None  # for the levels, if they have one of their own
    opening: str = ""  # its name, if the user chose it


def checked_limit(seconds: float | None, nodes: int | None) -> Limit:
    """The limit on each move, from a user's arguments."""
    return Limit(
        None if seconds is None else check_seconds(seconds),
        None if nodes is None else check_range("nodes", nodes, 1),
    )


def random_opening(rules: Rules, plies: int, random: Random, first: Sequence[Move] = ()) -> Position:
    """The position after the moves `first` and up to `plies` random ones.

    No random move ends the game or offers a win at once.
    """
    position = Position(rules).play(*first)
    for _ in range(plies):
        moves = position.legal_moves()
        random.shuffle(moves)
        quiet = (
            after for after in map(position.play, moves) if not (after.outcome() or after.winning_moves())
        )
        position = next(quiet, position)
    return position


def failure_at_start(player: Player, rules: Rules) -> Failure | None:
    """Why the player cannot get ready for a game, or None if it can."""
    start = Position(rules)
    with closing(player.for_game("")) as seated:
        try:
            finish(seated.ready(start, None))
        except PlayerFault as fault:
            return Failure.of(fault, seated, start)
    return None


def play_all(
    pairings: Sequence[Pairing],
    executor: Executor | None,
    *,
    title: str,
    progress: bool,
    each: Callable[[int, Played], object] = lambda index, played: None,
) -> dict[int, Played]:
    """Play the games side by side, and return those that were finished, by their index.

    `each` is called as one ends. However this ends, no bot's process is left.
    """
    players = {player for pairing in pairings for player in pairing.players.values()}
    in_processes = (
        len(pairings) >= _LONG_MATCH
        and all(player.level for player in players)
        and any((player.level or 0) <= _LAST_PYTHON_LEVEL for player in players)
    )
    # A function is timed by the wall, and on threads it would be charged for the other games.
    is_timed = any(pairing.limit.seconds for pairing in pairings)
    one_at_a_time = is_timed and any(isinstance(player, FunctionPlayer) for player in players)
    with ExitStack() as all_players:
        for player in players:
            all_players.callback(player.close)
        return side_by_side(
            play_pairing,
            pairings,
            executor,
            title=title,
            progress=progress,
            in_processes=in_processes,
            lanes=1 if one_at_a_time else None,
            each=each,
        )


def play_pairing(pairing: Pairing, stop: Event | None) -> Played:
    """Play one game to its end, or until a player forfeits it."""
    start = pairing.start
    game = Game(start.rules, start.moves, {"Event": "Computer match", "Round": pairing.number})
    set_players(game, pairing.names)
    if pairing.opening:
        game.tags[OPENING_TAG] = pairing.opening
    if pairing.opening and start.ply:  # so that no review charges the players with these moves
        set_start_ply(game, start.ply)
        hand_over(game, Game())
    seconds: dict[Side, list[float]] = {side: [] for side in Side}
    with ExitStack() as seats:
        players = {
            side: seats.enter_context(closing(player.for_game(f"{pairing.seed} {side}")))
            for side, player in pairing.players.items()
        }
        while not (position := game.position).outcome():
            player = players[position.turn]
            limit = pairing.level_limit if player.level and pairing.level_limit else pairing.limit
            try:
                _let_move(player, game, limit, seconds[position.turn], stop)
            except PlayerFault as fault:
                set_loss(game, position.turn, "time" if isinstance(fault.__cause__, OutOfTime) else "forfeit")
                game.tags["Forfeit"] = fault.reason
                failure = Failure.of(fault, player, position)
                return Played(
                    game, Forfeit.of(pairing.number, pairing.names[position.turn], failure), seconds
                )
    return Played(game, None, seconds)


def _let_move(player: Player, game: Game, limit: Limit, times: list[float], stop: Event | None) -> None:
    """Add the player's move to `game`. A limited time goes there and in `times`. Raises PlayerFault."""
    position = game.position
    seconds = limit.seconds
    if seconds is None:
        game.push(finish(player.move(position, limit, stop), stop))
        return
    finish(player.ready(position, stop), stop)
    began = perf_counter()
    own_limit = limit._replace(seconds=_SEARCH_SHARE * seconds) if player.level else limit
    try:
        move = finish(player.move(position, own_limit, stop), stop)
    except PlayerFault as fault:
        if isinstance(fault.__cause__, OutOfTime):
            times.append(seconds)  # it was stopped there
        raise
    took = perf_counter() - began if player.took is None else player.took
    times.append(took)
    if took > seconds and not player.level:
        raise PlayerFault from OutOfTime(f"No move within {seconds:.3g} s: it took {took:.3g} s")
    game.push(move)
    game.end.clock = max(0, seconds - took)
    game.end.comment = with_time(game.end.comment, "emt", took)
