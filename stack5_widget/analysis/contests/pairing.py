"""One game of a match: who sits where, the opening, and what happens to a bot that breaks the rules."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from threading import Event
from typing import NamedTuple, TypeAlias

from ...engine import Engine, Stopped
from ...records import Game
from ...rules import Move, MoveLike, Position, Rules, Side
from ..collection.frames import FORFEIT, PLAYER_TAGS
from .engine_pool import EnginePool

Bot: TypeAlias = Callable[[Position], MoveLike]

_LONGEST_REASON = 300


class Forfeit(NamedTuple):
    """A game (counted from 1) that `player` lost by raising an exception or by an illegal move."""

    game: int
    player: str
    reason: str


@dataclass(frozen=True)
class Pairing:
    """Everything that decides one game, so that it comes out the same in any thread or process."""

    number: int
    start: Position
    bots: dict[Side, Bot]
    names: dict[Side, str]
    seed: int
    nodes: int | None


def random_opening(rules: Rules, plies: int, random: Random) -> Position:
    """Up to `plies` random moves, none of which ends the game or offers a win on the spot."""
    position = Position(rules)
    for _ in range(plies):
        moves = position.legal_moves()
        random.shuffle(moves)
        quiet = (
            after for after in map(position.play, moves) if not (after.outcome() or after.winning_moves())
        )
        position = next(quiet, position)
    return position


def play_pairing(
    pairing: Pairing, stop: Event | None, pool: EnginePool | None
) -> tuple[Game, Forfeit | None]:
    tags = {"Event": "Computer match", "Round": str(pairing.number)}
    tags |= {PLAYER_TAGS[side]: pairing.names[side] for side in Side}
    game = Game(pairing.start.rules, pairing.start.moves, tags)
    bots = {side: _seated(pairing, side, stop, pool) for side in Side}
    while not (position := game.position).outcome():
        if stop and stop.is_set():
            raise Stopped("The match was interrupted.")
        try:
            game.push(Move.parse(bots[position.turn](position)))
        except (Exception, SystemExit) as error:
            return game, _forfeit(game, pairing, error)
    return game, None


def _seated(pairing: Pairing, side: Side, stop: Event | None, pool: EnginePool | None) -> Bot:
    """A player of its own for this game, so that no game depends on the ones before it."""
    bot = pairing.bots[side]
    if type(bot) is Engine:
        seed = Random(f"{pairing.seed} {side} {bot.seed}").getrandbits(32)
        engine = Engine(bot.level, seed, bot.threads)
        if pool:
            return lambda position: pool.best_move(engine, position, pairing.nodes, stop)
        return lambda position: engine.best_move(position, nodes=pairing.nodes, stop=stop)
    try:
        return copy.deepcopy(bot)  # another process would get a copy too
    except Exception:  # it holds a lock, a file or the like
        return bot


def _forfeit(game: Game, pairing: Pairing, error: BaseException) -> Forfeit:
    side = game.position.turn
    reason = " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST_REASON].rstrip(": ")
    game.result = side.other.result
    game.tags["Termination"] = FORFEIT
    game.tags["Forfeit"] = reason
    return Forfeit(pairing.number, pairing.names[side], reason)
