"""Matches between computer levels and bots."""

from __future__ import annotations

import io
import pickle
import sys
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from ..collection.estimates import Estimate, elo_difference, paired_score
from ..collection.frames import games_frame
from ..collection.saving import write_games
from ..players import Limit, Player, PlayerLike, as_player
from ..records import Game
from ..records.facts import points_of
from ..rules import Position, Rules, Side, check_range
from ..rules.options import STANDARD
from ..storage.files import File
from ..text import check_language, clipped, say
from ..text.tables import Table, card
from .match_game import Forfeit, Pairing, checked_limit, play_all, random_opening
from .match_openings import Opening, OpeningsLike, checked_openings

if TYPE_CHECKING:
    import pandas as pd

_USUAL_GAMES = 100
_USUAL_OPENING_PLIES = 2
_FORFEITS_SHOWN = 5
_OPENINGS_SHOWN = 12
_MORE_ON_FORFEITS = "→ .forfeits[0].traceback, .position, .output"  # code, and so in no catalogue


class _OpeningResult(NamedTuple):
    """How the games from one opening ended, for the first player and for crosses."""

    opening: str
    games: int
    wins: int
    draws: int
    losses: int
    score: Estimate
    crosses_score: Estimate


@dataclass(frozen=True, repr=False)
class Match:
    """The games of a match. Every count and figure is from the side of the first player.

    `rounds` numbers the games; the first player has crosses in the odd rounds. Iterating gives the games.
    `openings` names those that were given, which the pairs of games take in turn.
    """

    names: tuple[str, str]
    games: list[Game]
    rounds: list[int]
    forfeits: list[Forfeit]
    seed: int
    complete: bool
    lang: str = "en"
    openings: tuple[str, ...] = ()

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
        return self._score_of(self._points())

    @property
    def elo(self) -> Estimate:
        """The lead in Elo, with a 95% interval. After a clean sweep only one end of that is finite."""
        return Estimate(*map(elo_difference, self.score))

    def to_frame(self, by: str = "game") -> pd.DataFrame:
        """`games_frame` of the games, with the first player's `points` and the reason for any `forfeit`.

        With by="opening", a row for each opening that was given: games, wins, draws, losses, score, low and
        high of the first player, and crosses_score, crosses_low and crosses_high of whoever had crosses.
        """
        if by == "opening":
            return self._openings_frame()
        if by != "game":
            raise ValueError(f"by must be 'game' or 'opening', not {by!r:.60}.")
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
        by_opening = self._openings_table()
        table = [by_opening.to_text()] if by_opening.rows else []
        return "\n".join([self._title(), *self._notes(), *table, *faults])

    def _repr_html_(self) -> str:
        head = [say(self.lang, f"match.{key}") for key in ("game", "by", "reason")]
        forfeits = Table(head, self.forfeits[:_FORFEITS_SHOWN], words=[1, 2])
        more = f"<p><code>{_MORE_ON_FORFEITS}</code></p>" if self.forfeits else ""
        return card(self._title(), self._notes(), self._openings_table().to_html(), forfeits.to_html(), more)

    def _points(self) -> list[float]:
        """The first player's points from each game."""
        return [
            points_of(game, _first_players_side(number)) or 0.0
            for number, game in zip(self.rounds, self.games, strict=True)
        ]

    def _pairs(self) -> list[list[int]]:
        """For each pair, the places of its games in `games`."""
        pairs: dict[int, list[int]] = {}
        for place, number in enumerate(self.rounds):
            pairs.setdefault(_pair_of(number), []).append(place)
        return list(pairs.values())

    def _trials(self) -> int:
        """How many pairs count for an interval. From a given opening, a repeated one tells nothing new."""
        pairs = self._pairs()
        if not self.openings:
            return len(pairs)
        return len({tuple(tuple(self.games[place].moves) for place in pair) for pair in pairs})

    def _score_of(self, points: list[float]) -> Estimate:
        """The mean of `points`, which has a number for each game, with its interval."""
        return paired_score([[points[place] for place in pair] for pair in self._pairs()], self._trials())

    def _by_opening(self) -> list[_OpeningResult]:
        """The result of each opening that has games, in the order given."""
        parts: dict[str, Match] = {}
        for number, game in zip(self.rounds, self.games, strict=True) if self.openings else ():
            name = self.openings[_pair_of(number) % len(self.openings)]
            part = parts.setdefault(name, replace(self, games=[], rounds=[]))
            part.games.append(game)
            part.rounds.append(number)
        results = []
        for name, part in parts.items():
            for_crosses = part._score_of([points_of(game, Side.CROSS) or 0.0 for game in part])
            counts = len(part), part.wins, part.draws, part.losses
            results.append(_OpeningResult(name, *counts, part.score, for_crosses))
        return results

    def _openings_frame(self) -> pd.DataFrame:
        import pandas as pd

        if not self.openings:
            raise ValueError("This match had random openings. Give s5.match some as openings=[...].")
        scores = [f"{whose}{figure}" for whose in ("", "crosses_") for figure in ("score", "low", "high")]
        rows = [(*row[:-2], *row.score, *row.crosses_score) for row in self._by_opening()]
        return pd.DataFrame(rows, columns=[*_OpeningResult._fields[:-2], *scores]).set_index("opening")

    def _openings_table(self) -> Table:
        to = say(self.lang, "match.to")
        rows = [
            (clipped(row.opening, 60), row.games, *(each._worded(".0%", to) for each in row[-2:]))
            for row in self._by_opening()[:_OPENINGS_SHOWN]
        ]
        sides = clipped(self.names[0], 40), say(self.lang, "rules.side.cross")
        scores = (say(self.lang, "match.score_of", name=name) for name in sides)
        return Table([say(self.lang, "match.opening"), say(self.lang, "match.games"), *scores], rows, [0])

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
        repeats = len(self._pairs()) - self._trials()
        if repeats:
            yield say(self.lang, "match.repeats", count=repeats)
        if len(set(self.openings)) > _OPENINGS_SHOWN:
            yield say(self.lang, "match.openings_shown", shown=_OPENINGS_SHOWN, all=len(set(self.openings)))
        if not self.complete:
            yield say(self.lang, "match.incomplete", done=len(self))
        if self.forfeits:
            yield say(self.lang, "match.forfeits", number=len(self.forfeits))


def match(
    a: PlayerLike,
    b: PlayerLike,
    games: int | None = None,
    executor: Executor | None = None,
    *,
    seed: int | None = None,
    nodes: int | None = None,
    rules: Rules | None = None,
    openings: OpeningsLike | None = None,
    opening_plies: int | None = None,
    names: Sequence[str] | None = None,
    progress: bool = True,
    lang: str = "en",
    seconds: float | None = None,
) -> Match:
    """Play `a` against `b`. Each is a level, an Engine, a Bot, or any callable from a Position to a move.

    Games come in pairs that start alike, with sides swapped: by default 100 games, from two random moves.
    `openings` are positions, games or moves like "e5-f5 e4-d4", or a dict of those by name. The pairs start
    from them in turn, by default once each, and have their rules. `opening_plies` random moves follow, by
    default none.
    `nodes` limits each move of a level or Engine. `seconds` limits everybody's, and has the times recorded.
    A bot that fails, moves illegally or is too slow forfeits that game.
    The same `seed` and `nodes` give the same games on any executor; the default uses all local cores.
    Interrupting returns the games finished so far.
    """
    players = as_player(a), as_player(b)
    titles = player_names(players, names, check_language(lang))
    if not isinstance(rules, Rules | None):
        raise TypeError(f"rules must be an s5.Rules, not {rules!r:.60}. Give a position as openings=[...].")
    starts = [] if openings is None else checked_openings(openings, rules)
    rules = starts[0].position.rules if starts else rules or STANDARD
    games = _number_of_games(games, len(starts))
    if opening_plies is None:
        opening_plies = 0 if starts else _USUAL_OPENING_PLIES
    opening_plies = check_range("opening_plies", opening_plies, 0, 99)
    limit = checked_limit(seconds, nodes)
    seed = Random().getrandbits(32) if seed is None else check_range("seed", seed, 0)
    if isinstance(executor, ProcessPoolExecutor):
        _check_picklable(players, titles, executor)

    pairings = match_pairings(players, titles, games, seed, rules, opening_plies, limit, starts)
    played = play_all(pairings, executor, title="Match", progress=progress)
    return Match(
        names=titles,
        games=[each.game for each in played.values()],
        rounds=[index + 1 for index in played],
        forfeits=[each.forfeit for each in played.values() if each.forfeit],
        seed=seed,
        complete=len(played) == games,
        lang=lang,
        openings=tuple(start.name for start in starts),
    )


def match_pairings(
    players: tuple[Player, Player],
    names: tuple[str, str],
    games: int,
    seed: int,
    rules: Rules,
    opening_plies: int,
    limit: Limit,
    openings: Sequence[Opening] = (),
) -> list[Pairing]:
    """The games of a match. Their openings, sides and seeds do not depend on who plays."""
    openings = openings or [Opening("", Position(rules))]
    pairings = []
    for number in range(1, games + 1):
        pair = _pair_of(number)
        opening = openings[pair % len(openings)]
        start = random_opening(rules, opening_plies, Random(f"{seed} pair {pair}"), opening.position.moves)
        side = _first_players_side(number)
        seated = {side: players[0], side.other: players[1]}
        named = {side: names[0], side.other: names[1]}
        game_seed = Random(f"{seed} {number}").getrandbits(32)
        pairings.append(Pairing(number, start, seated, named, game_seed, limit, opening=opening.name))
    return pairings


def _number_of_games(games: int | None, openings: int) -> int:
    """How many games to play, given the number of the user's openings. Warns if some would get no pair."""
    if games is None:
        return 2 * openings or _USUAL_GAMES
    games = check_range("games", games, 0)
    if games < 2 * openings:
        warnings.warn(
            f"games={games} is too few to play each opening with both sides, which takes {2 * openings}.",
            stacklevel=3,
        )
    return games


def _pair_of(round_number: int) -> int:
    """The pair that a round belongs to, counted from 0."""
    return (round_number - 1) // 2


def _first_players_side(round_number: int) -> Side:
    return Side.CROSS if round_number % 2 else Side.RING


def player_names(players: tuple[Player, Player], given: Sequence[str] | None, lang: str) -> tuple[str, str]:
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
