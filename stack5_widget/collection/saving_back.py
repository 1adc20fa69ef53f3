"""Puts games back into a file that they came from, each in its own place, and leaves the others."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from ..importing.reading import read_games
from ..records import Game, RecordError, RecordWarning
from ..records.errors import OutOfStep
from ..records.identity import continues, game_id
from ..records.places import Place, fingerprint, place_in
from ..storage.files import File, is_file, locked, real_path
from ..text.errors import Message
from .overwriting import write_over


def save_in_place(file: File, games: list[Game]) -> None:
    """Let each of `games` replace its earlier version in the file, and add the rest at the end.

    If the file has nothing to do with any of them, they take the place of all that it holds.
    Otherwise, a game in it that cannot be read raises RecordError, since it could not be written back.
    """
    if is_file(file):
        path = real_path(file)
        places = [place_in(game, path) for game in games]
        if any(places) or any(game_id(game.tags) for game in games):
            encoding = next((place.encoding for place in places if place), None)
            with locked(path):
                _save_among_others(file, games, places, encoding)
            return
    write_over(file, games, games)


def _save_among_others(
    file: File, games: list[Game], places: list[Place | None], encoding: str | None
) -> None:
    warnings: list[RecordWarning] = []
    damage: list[RecordError] = []

    def stored() -> Iterator[Game]:
        try:
            yield from read_games(file, encoding=encoding, on_error="skip", on_warning=warnings.append)
        except RecordError as error:
            damage.append(error)

    by_number, count = _match(stored(), games, places)
    # A game whose place has gone joins the games that it was among, rather than pushing them out.
    if not by_number and not (any(places) and count > 1):
        write_over(file, games, games)
        return
    unread = [*damage, *(warning for warning in warnings if warning.skipped)]
    if unread:
        raise OutOfStep(Message("records.mend_first", cause=unread[0]), file=unread[0].file)
    others = read_games(file, encoding=encoding, on_warning=lambda _: None)
    placed = set(map(id, by_number.values()))
    replaced = (by_number.get(number, game) for number, game in enumerate(others))
    write_over(file, chain(replaced, (game for game in games if id(game) not in placed)), games)


def _match(
    stored: Iterator[Game], games: list[Game], places: list[Place | None]
) -> tuple[dict[int, Game], int]:
    """Which of `games` replaces which number of the `stored` ones, and how many those are."""
    by_sign: dict[tuple[str, object], list[int]] = defaultdict(list)
    for index, (game, place) in enumerate(zip(games, places, strict=True)):
        if game_id(game.tags):
            by_sign["id", game_id(game.tags)].append(index)
        by_sign["equal", fingerprint(game)].append(index)
        if place:
            by_sign["fingerprint", place.fingerprint].append(index)
            by_sign["number", place.number].append(index)

    candidates = []
    count = 0
    for number, old in enumerate(stored):
        count += 1
        key = fingerprint(old)
        unchanged = by_sign.get(("fingerprint", key), [])
        equal = by_sign.get(("equal", key), [])
        same_id = by_sign.get(("id", game_id(old.tags)), [])
        was_here = by_sign.get(("number", number), [])
        alike = [index for index in was_here if continues(games[index], old) or continues(old, games[index])]
        for doubt, indexes in enumerate([unchanged, same_id, equal, alike]):  # the surest sign first
            candidates += [(doubt, index not in was_here, number, index) for index in indexes]

    by_number: dict[int, Game] = {}
    placed = set()
    for _, _, number, index in sorted(candidates):
        if number not in by_number and index not in placed:
            by_number[number] = games[index]
            placed.add(index)
    return by_number, count
