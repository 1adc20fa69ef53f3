"""Matches between computer levels and bots."""

from __future__ import annotations

import io
import pickle
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any

from ..collection.estimates import Estimate, elo_difference, paired_score
from ..collection.frames import games_frame
from ..collection.saving import write_games
from ..players import Limit, Player, PlayerLike, as_player
from ..records import Game
from ..records.facts import winner_of
from ..rules import Rules, Side, check_range
from ..rules.options import STANDARD
from ..rules.outcome import DRAW
from ..storage.files import File
from ..text import check_language, say
from ..text.tables import Table, card
from .match_game import Forfeit, Pairing, checked_limit, play_all, random_opening

if TYPE_CHECKING:
    import pandas as pd

_FORFEITS_SHOWN = 5
_MORE_ON_FORFEITS = "→ .forfeits[0].traceback, .position, .output"  # code, and so in no catalogue


@dataclass(frozen=True, repr=False)
class Match:
    """The games of a match. Every count and figure is from the side of the first player.

    `rounds` numbers the games; the first player has crosses in the odd rounds. Iterating gives the games.
    """

    names: tuple[str, str]
    games: list[Game]
    rounds: list[int]
    forfeits: list[Forfeit]
    seed: int
    complete: bool
    lang: str = "en"

    @property
    def wins(self) -> int:
        return self._points().count(1)

    @property
    def draws(self) -> int:
        return self._points().count(0.5)

    @property
    def losses(self) -> int:
        return self._points().count(0)

    @property
    def score(self) -> Estimate:
        """Points a game, from 0 to 1, with a 95% interval."""
        pairs: dict[int, list[float]] = {}
        for number, points in zip(self.rounds, self._points(), strict=True):
            pairs.setdefault((number - 1) // 2, []).append(points)
        return paired_score(list(pairs.values()))

    @property
    def elo(self) -> Estimate:
        """The lead in Elo, with a 95% interval. After a clean sweep only one end of that is finite."""
        return Estimate(*map(elo_difference, self.score))

    def to_frame(self) -> pd.DataFrame:
        """`games_frame` of the games, with the first player's `points` and the reason for any `forfeit`."""
        frame = games_frame(self.games).drop(columns=["Round", "Termination", "Forfeit"], errors="ignore")
        reasons = {forfeit.game: forfeit.reason for forfeit in self.forfeits}
        forfeits = [reasons.get(number, "") for number in self.rounds]
        return frame.assign(game=self.rounds, points=self._points(), forfeit=forfeits)

    def save(self, file: File) -> None:
        """Write the games as records."""
        write_games(file, self.games)

    def __iter__(self) -> Iterator[Game]:
        return iter(self.games)

    def __len__(self) -> int:
        return len(self.games)

    def __repr__(self) -> str:
        return f"{self}\n{_MORE_ON_FORFEITS}" if self.forfeits else str(self)

    def __str__(self) -> str:
        game = say(self.lang, "match.game")
        faults = [f"{game} {n}, {name}: {reason}" for n, name, reason in self.forfeits[:_FORFEITS_SHOWN]]
        return "\n".join([self._title(), *self._notes(), *faults])

    def _repr_html_(self) -> str:
        head = [say(self.lang, f"match.{key}") for key in ("game", "by", "reason")]
        forfeits = Table(head, self.forfeits[:_FORFEITS_SHOWN], words=[1, 2])
        more = f"<p><code>{_MORE_ON_FORFEITS}</code></p>" if self.forfeits else ""
        return card(self._title(), self._notes(), forfeits.to_html(), more)

    def _points(self) -> list[float]:
        """The first player's points from each game."""
        return [
            0.5 if game.result == DRAW else float(winner_of(game) is _first_players_side(number))
            for number, game in zip(self.rounds, self.games, strict=True)
        ]

    def _title(self) -> str:
        first, second = self.names
        return say(
            self.lang, "match.title", a=first, b=second, won=self.wins, drawn=self.draws, lost=self.losses
        )

    def _notes(self) -> Iterator[str]:
        if self.games:
            to = say(self.lang, "match.to")
            yield say(
                self.lang,
                "match.score",
                score=self.score._worded(".1%", to),
                elo=self.elo._worded("+.0f", to),
            )
        if not self.complete:
            yield say(self.lang, "match.incomplete", done=len(self))
        if self.forfeits:
            yield say(self.lang, "match.forfeits", number=len(self.forfeits))


def match(
    a: PlayerLike,
    b: PlayerLike,
    games: int = 100,
    executor: Executor | None = None,
    *,
    seed: int | None = None,
    nodes: int | None = None,
    rules: Rules = STANDARD,
    opening_plies: int = 2,
    names: Sequence[str] | None = None,
    progress: bool = True,
    lang: str = "en",
    seconds: float | None = None,
) -> Match:
    """Play `a` against `b`. Each is a level, an Engine, a Bot, or any callable from a Position to a move.

    Games come in pairs that start from the same `opening_plies` random moves, with sides swapped. `nodes`
    limits each move of a level or Engine. `seconds` limits everybody's, and has the times recorded.
    A bot that fails, moves illegally or is too slow forfeits that game.
    The same `seed` and `nodes` give the same games on any executor; the default uses all local cores.
    Interrupting returns the games finished so far.
    """
    players = as_player(a), as_player(b)
    titles = _names(players, names, check_language(lang))
    games = check_range("games", games, 0)
    opening_plies = check_range("opening_plies", opening_plies, 0, 99)
    limit = checked_limit(seconds, nodes)
    seed = Random().getrandbits(32) if seed is None else check_range("seed", seed, 0)
    if isinstance(executor, ProcessPoolExecutor):
        _check_picklable(players, titles, executor)

    pairings = match_pairings(players, titles, games, seed, rules, opening_plies, limit)
    played = play_all(pairings, executor, title="Match", progress=progress)
    return Match(
        names=titles,
        games=[each.game for each in played.values()],
        rounds=[index + 1 for index in played],
        forfeits=[each.forfeit for each in played.values() if each.forfeit],
        seed=seed,
        complete=len(played) == games,
        lang=lang,
    )


def match_pairings(
    players: tuple[Player, Player],
    names: tuple[str, str],
    games: int,
    seed: int,
    rules: Rules,
    opening_plies: int,
    limit: Limit,
) -> list[Pairing]:
    """The games of a match. Their openings, sides and seeds do not depend on who plays."""
    pairings = []
    for number in range(1, games + 1):
        start = random_opening(rules, opening_plies, Random(f"{seed} pair {(number - 1) // 2}"))
        side = _first_players_side(number)
        seated = {side: players[0], side.other: players[1]}
        named = {side: names[0], side.other: names[1]}
        game_seed = Random(f"{seed} {number}").getrandbits(32)
        pairings.append(Pairing(number, start, seated, named, game_seed, limit))
    return pairings


def _first_players_side(round_number: int) -> Side:
    return Side.CROSS if round_number % 2 else Side.RING


def _names(players: tuple[Player, Player], given: Sequence[str] | None, lang: str) -> tuple[str, str]:
    """The names `given`, or else the players' own. Two equal names get an A and a B."""
    if given is None:
        given = [say(lang, "play.level", level=each.level) if each.level else each.name for each in players]
    elif isinstance(given, str) or len(given) != 2:
        raise ValueError(f"names must be two names, like ('Team A', 'Team B'), not {given!r:.60}.")
    first, second = map(str, given)
    return (f"{first} A", f"{second} B") if first == second else (first, second)


class _StrictPickler(pickle.Pickler):
    """Refuses what a notebook has defined, since a process that is not forked cannot import that."""

    def reducer_override(self, thing: object) -> Any:
        is_in_main = getattr(thing, "__module__", None) == "__main__"
        if is_in_main and not hasattr(sys.modules["__main__"], "__file__"):
            raise pickle.PicklingError(f"{thing!r} is in no file.")
        return NotImplemented


def _check_picklable(
    players: tuple[Player, Player], names: tuple[str, str], pool: ProcessPoolExecutor
) -> None:
    """Raise a TypeError that says what to do, if a player cannot be sent to the pool's processes."""
    forks = pool._mp_context is not None and pool._mp_context.get_start_method() == "fork"
    pickler = pickle.Pickler if forks else _StrictPickler
    for player, name in zip(players, names, strict=True):
        try:
            pickler(io.BytesIO()).dump(player)
        except Exception as error:
            raise TypeError(
                f"{name} cannot be sent to a ProcessPoolExecutor, which takes only functions that it can "
                "import. Define the bot in a module, leave out `executor`, or use Dask."
            ) from error
