"""Remembers which versions of a game a tournament has replaced, so that an old table brings none back.

A game that is handed out says in its tag Revision how many there were by then.
"""

from dataclasses import replace
from hashlib import sha256
from typing import NamedTuple

from ..records import Game
from ..records.facts import score_of
from ..records.identity import game_id, keeps_all_of
from ..records.writer import movetext
from ..rules.outcome import UNFINISHED
from .state import REVISION_TAG, Fixture, State


class Version(NamedTuple):
    """A game's score, and a digest of its moves and notes. A fixture stores it as like '1-0 3f2a9c01'."""

    score: str
    moves: str


def digest(*parts: object) -> str:
    """A short text that stands for `parts`."""
    return sha256(ascii(parts).encode()).hexdigest()[:12]


def version_of(game: Game) -> Version:
    """What tells this version of a game from another. Tags do not, since spreadsheets rewrite them."""
    *moves, _result = movetext(game, one_line=True)
    return Version(score_of(game), digest(*moves) if moves else "")


def versions_since(state: State, fixture: Fixture, game: Game) -> list[Version]:
    """The fixture's versions from when `game` was handed out, or from the first. The last is today's."""
    revision = game.tags.get(REVISION_TAG, "").removesuffix(".0")  # pandas makes it a float
    start = int(revision) if revision.isdecimal() and len(revision) < 9 else 0
    earlier = [Version(*text.partition(" ")[::2]) for text in fixture.earlier[start:]]
    return [*earlier, version_of(state.game_of(fixture))]


def has_older_notes(state: State, fixture: Fixture, game: Game) -> bool:
    """Whether `game` is the fixture's own, as it was before its notes were last changed."""
    held = fixture.game
    if not held or held.moves != game.moves:
        return False
    *earlier, today = (version.moves for version in versions_since(state, fixture, game))
    return version_of(game).moves in set(earlier) - {today}


def pushes_out(game: Game, fixture: Fixture) -> bool:
    """Whether the fixture's record has moves or notes that `game` lacks, and `game` is no edit of it."""
    held = fixture.game
    if not held:
        return False
    has_its_id = bool(game_id(held.tags)) and game_id(game.tags) == game_id(held.tags)
    if held.moves == game.moves and (REVISION_TAG in game.tags or has_its_id):
        return False
    if not held.position.outcome():
        held.result = UNFINISHED  # a result may be corrected
    return not keeps_all_of(game, held)


def undoes_correction(fixture: Fixture, result: str) -> bool:
    """Whether `result` is one that the fixture had before it was corrected to today's."""
    earlier = {text.partition(" ")[0] for text in fixture.earlier}
    return not fixture._is_open and result in earlier - {fixture.result}


def note_replaced(before: State, after: State) -> None:
    """Give each fixture in `after` the versions that it had `before`, and the one that it has just lost."""
    unchanged = set(map(id, after.fixtures))
    changed = {
        (fixture.round, fixture._names): fixture
        for fixture in before.fixtures
        if id(fixture) not in unchanged
    }
    if not changed:
        return
    for number, fixture in enumerate(after.fixtures):
        old = changed.get((fixture.round, fixture._names))
        if not old or old.rings is None:
            continue
        earlier = old.earlier
        if not old._is_open and old != fixture:
            earlier += (" ".join(version_of(before.game_of(old))).strip(),)
        if earlier != fixture.earlier:
            after.fixtures[number] = replace(fixture, earlier=earlier)
