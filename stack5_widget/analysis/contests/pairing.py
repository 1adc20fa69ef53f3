"""One game of a match: who sits where, the opening, and what happens to a bot that breaks the rules."""

from __future__ import annotations

from contextlib import ExitStack, closing
from dataclasses import dataclass
from random import Random
from threading import Event
from typing import NamedTuple

from ...players import Limit, Player, PlayerFault
from ...records import Game
from ...records.facts import set_loss, set_players
from ...rules import Position, Rules, Side
from ...runtime.scheduler import finish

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
    players: dict[Side, Player]
    names: dict[Side, str]
    seed: int
    limit: Limit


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


def play_pairing(pairing: Pairing, stop: Event | None) -> tuple[Game, Forfeit | None]:
    game = Game(
        pairing.start.rules, pairing.start.moves, {"Event": "Computer match", "Round": pairing.number}
    )
    set_players(game, pairing.names)
    with ExitStack() as seats:
        players = {
            side: seats.enter_context(closing(player.for_game(f"{pairing.seed} {side}")))
            for side, player in pairing.players.items()
        }
        while not (position := game.position).outcome():
            try:
                game.push(finish(players[position.turn].move(position, pairing.limit, stop), stop))
            except PlayerFault as fault:
                return game, _forfeit(game, pairing, fault.__cause__ or fault)
    return game, None


def _forfeit(game: Game, pairing: Pairing, error: BaseException) -> Forfeit:
    side = game.position.turn
    reason = " ".join(f"{type(error).__name__}: {error}".split())[:_LONGEST_REASON].rstrip(": ")
    set_loss(game, side, "forfeit")
    game.tags["Forfeit"] = reason
    return Forfeit(pairing.number, pairing.names[side], reason)
