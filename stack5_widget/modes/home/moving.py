"""Taking a learner to another device: the one file that holds all of theirs, and adding it to a learner."""

import gzip
import io
import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import IO, Any, NamedTuple

from ...collection.packed import outline_of
from ...collection.versions import sort_arrivals, take_in
from ...importing import read_games
from ...records import Game, RecordWarning
from ...records.facts import seating_of
from ...records.identity import continues, game_id, give_old_games_ids
from ...rules.outcome import UNFINISHED
from ...runtime.scheduler import Steps, gathering
from ...storage.decoding import decode
from ...storage.errors import NoJsonError, UnreadableFileError
from ...storage.files import named_bytes
from ...storage.intake import Intake, read_json
from ...storage.json_data import typed
from ...teaching import Progress
from ...text import LANGUAGES, clipped
from ...text.errors import UserError
from ..learn.learner import LONGEST_NAME
from ..view.links import Link
from .workspace import LearnerWorkspace

KIND = "stack5-learner"
FORMAT = 1
MOST_BYTES = 6_000_000  # of an upload; the view refuses larger files before it sends them
_MOST_UNPACKED = 2_000_000  # bytes; a larger file is written with gzip
# The folder's files that travel as they are. They are named by their content, and never change.
_CARRIED = re.compile(r"(homework|set|hand-in|retry)-[\w-]{1,100}\.json|review-\w{1,100}\.jsonl", re.ASCII)
_JSON_START = re.compile(r'\ufeff?\s*\{\s*"')  # a record may open with a comment in braces


@dataclass
class _Stored:
    """The file's JSON."""

    name: str
    games: str  # a file of records
    progress: dict[str, Any]  # a progress file
    lang: str = ""
    files: dict[str, str] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)  # of class.json


@dataclass
class Belongings:
    """What an uploaded file holds of a learner. A file of games, or of progress, holds only that."""

    name: str = ""
    lang: str = ""
    games: list[Game] = field(default_factory=list)
    progress: Progress | None = None
    files: dict[str, bytes] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    warnings: list[RecordWarning] = field(default_factory=list)


class Added(NamedTuple):
    """How many games of a file were new to a learner, had gone further than their own, or had parted."""

    new: int
    newer: int
    parted: int


def file_of(workspace: LearnerWorkspace) -> tuple[str, bytes]:
    """The name and the content of the file with all that a learner has, apart from the bin."""
    store = workspace.folder_store
    progress = io.BytesIO()
    workspace.learner.progress.save(progress)
    stored = _Stored(
        workspace.profile.name,
        "\n".join(map(str, workspace.games)),
        json.loads(progress.getvalue()),
        workspace.profile.lang,
        {name: decode(store.get(name) or b"") for name in _carried_names(workspace)},
        {key: value for key, value in store.facts().items() if key != "format"},
    )
    content = json.dumps({"kind": KIND, "format": FORMAT, **vars(stored)}).encode()
    if len(content) > _MOST_UNPACKED:
        return "everything.gz", gzip.compress(content)
    return "everything.json", content


def is_learners_file(content: bytes) -> bool:
    """Whether an upload begins as `file_of` begins its files."""
    return f'"{KIND}"' in _head_of(content)


def reading(name: str, content: bytes) -> Steps[Belongings]:
    """Read a learner's file, a progress file or a file of games. Raises UserError for any other."""
    if not _JSON_START.match(_head_of(content)):
        return (yield from _games_in(named_bytes(content, name), Belongings()))
    try:
        data = read_json(named_bytes(content, name), "file of a learner")
    except NoJsonError:
        raise UserError("home.move.damaged", file=name) from None
    match data:
        case {"kind": kind, "format": int(format)} if kind == KIND and format > FORMAT:
            raise UserError("home.move.later", file=name)
        case {"kind": kind, "format": 1} if kind == KIND:
            return (yield from _learner_in(data, name))
        case {"kind": kind} if kind == KIND:
            raise UserError("home.move.damaged", file=name)
        case {"kind": "stack5-progress"}:
            progress = _progress_in(data, name)
            return Belongings(_tidied(progress.name), progress=progress)
    raise UserError("home.move.foreign", file=name)


def add_to(workspace: LearnerWorkspace, belongings: Belongings) -> Added:
    """Add to a learner what they lack of `belongings`. Nothing of their own is replaced."""
    added = _add_games(workspace, belongings.games)
    if belongings.progress:
        workspace.learner.take_in(belongings.progress)
    store = workspace.folder_store
    here = {_without_time(name) for name in _carried_names(workspace)}
    store.put({name: text for name, text in belongings.files.items() if _without_time(name) not in here})
    if belongings.facts:
        workspace.class_store.take_in_facts(belongings.facts)
    return added


def _carried_names(workspace: LearnerWorkspace) -> list[str]:
    """The names of the learner's files that travel as they are."""
    reviews = (path.name for path in workspace.folder.glob("review-*"))
    return sorted(filter(_CARRIED.fullmatch, [*workspace.folder_store.names(""), *reviews]))


def _without_time(name: str) -> str:
    """A file's name without the time in an assignment's, which differs from device to device."""
    return re.sub(r"^(homework|set)-[0-9]+-", r"\1-", name)


def _add_games(workspace: LearnerWorkspace, arriving: list[Game]) -> Added:
    """Add new games, and bring those that are here up to date. Go on then leads to the one that went on."""
    games = workspace.context.games
    waiting = workspace.game_in_progress()
    give_old_games_ids(arriving)
    arriving_ids = {game_id(game.tags) for game in arriving}
    arrivals = sort_arrivals(arriving, [outline_of(game) for game in games], games.__getitem__)
    longer = [games[place] for place, joined in arrivals.newer.items() if len(joined) > len(games[place])]
    for place, joined in arrivals.newer.items():
        take_in(games[place], joined)
        workspace.context.touched.append(games[place])
    games += arrivals.new
    # A game that went on before there were ids arrives as a new one.
    went_on = [game for game in arrivals.new if waiting is None or continues(game, waiting)]
    running = [game for game in (*went_on, *longer) if seating_of(game) and game.result == UNFINISHED]
    if running and not any(game is waiting for game in running):
        workspace.profile_file.note({"link.play": str(Link.to_game("play", running[-1]))})
    parted = sum(game_id(game.tags) not in arriving_ids for game in arrivals.new)
    return Added(len(arrivals.new) - parted, len(arrivals.newer), parted)


def _head_of(content: bytes) -> str:
    """The first letters of an upload, after any gzip is undone. Empty if it is no single text."""
    with suppress(UnreadableFileError):
        part = next(Intake().parts(io.BytesIO(content)), None)
        if part and part.pieces and not part.among_others:
            return "".join(piece.text for piece in islice(part.pieces, 2))[:200]
    return ""


def _learner_in(data: object, name: str) -> Steps[Belongings]:
    try:
        stored = typed(data, _Stored)
        files = {key: text.encode() for key, text in stored.files.items() if _CARRIED.fullmatch(key)}
    except ValueError:
        raise UserError("home.move.damaged", file=name) from None
    lang = stored.lang if stored.lang in LANGUAGES else ""
    progress = _progress_in(stored.progress, name)
    belongings = Belongings(_tidied(stored.name), lang, [], progress, files, stored.facts)
    if stored.games:
        yield from _games_in(named_bytes(stored.games.encode(errors="replace"), name), belongings)
    return belongings


def _games_in(file: IO[bytes], belongings: Belongings) -> Steps[Belongings]:
    """Read a file's games into `belongings`. Bad ones are left out, with a warning."""
    games = read_games(file, on_error="skip", on_warning=belongings.warnings.append)
    belongings.games = yield from gathering(games)
    if not (belongings.games or belongings.progress):
        raise UserError("home.move.foreign", file=file.name)
    return belongings


def _progress_in(data: object, name: str) -> Progress:
    try:
        return Progress.load(named_bytes(json.dumps(data).encode(), name))
    except ValueError:
        raise UserError("home.move.damaged", file=name) from None


def _tidied(name: str) -> str:
    return clipped(" ".join(name.split()), LONGEST_NAME)
