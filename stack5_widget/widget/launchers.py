"""The functions that open a board."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from numbers import Real
from typing import TYPE_CHECKING, Any, Literal

from ..analysis import Review, Trace
from ..analysis.matches import player_names
from ..analysis.solved_game import solved_game
from ..classroom.assignment import Assignment
from ..collection.games import Games
from ..engine import Solution
from ..importing import as_games
from ..importing.given import chosen, is_on_disk
from ..modes.autosave_session import AutosaveSession, resumed_modes
from ..modes.context import Context
from ..modes.editor import EditorMode
from ..modes.home.home import Home
from ..modes.learn.chapters import chapters_of
from ..modes.learn.learner import Learner
from ..modes.learn.mode import LearnMode
from ..modes.learn.practice import PracticeMode
from ..modes.play.autosave import Autosave
from ..modes.play.mode import PlayMode
from ..modes.play.setup import Setup
from ..modes.program_host import save_all
from ..modes.replay.game_loader import list_collection, list_files
from ..modes.replay.mode import ReplayMode
from ..modes.replay.state import ReplayState
from ..modes.session import Session
from ..modes.tournament.session import TournamentSession
from ..modes.trace import TraceMode
from ..modes.view.frame import checked_frame
from ..modes.view.opponents import AUTO, DEFAULT_LEVEL
from ..modes.watch import WatchMode
from ..players import Player, PlayerLike, as_player
from ..records import Game
from ..records.facts import PLAYING, seating_of, set_players
from ..records.identity import game_id, give_new_id
from ..records.times import TimeControl
from ..rules import Position, Rules, Side, check_range
from ..rules.options import STANDARD
from ..storage.files import suffix_of
from ..teaching import Exercise, Lesson, Progress, Puzzle, lessons, load_exercises, load_puzzles, puzzles_from
from ..teaching.courses.lookup import COURSES
from ..text import LANGUAGES
from ..tournaments.tournament import Tournament
from .widget import Stack5Widget

if TYPE_CHECKING:
    from ..importing.given import Source
    from ..storage.files import File


class _Default(int):
    """A default that can be told from the same number given on purpose."""


_DEFAULT_OPPONENT = _Default(DEFAULT_LEVEL)
_LONGEST_DELAY = 3600  # seconds


def home(lang: str | None = None, *, folder: str | os.PathLike[str] = "my-stack5") -> Stack5Widget:
    """One board with a menu: play, learn, solve puzzles, replay and build positions.

    It opens where the user was last. `folder` keeps the games and progress of each learner, and is made when
    there is something to keep. `lang` is by default the language chosen in the menu, or English.
    """
    save_all()
    return Stack5Widget(Home(folder, lang))


def play(
    opponent: PlayerLike | Literal["auto"] | None = _DEFAULT_OPPONENT,
    side: Side | str = "random",
    rules: Rules | None = None,
    lang: str = "en",
    *,
    position: Position | None = None,
    game: Game | None = None,
    names: str | Sequence[str] | None = None,
    takebacks: bool = True,
    coach: bool = False,
    autosave: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    clock: str | None = None,
    hints: bool = True,
    panel: bool = True,
    size: int | None = None,
) -> Stack5Widget:
    """A board to play on.

    `opponent` is any level from 1 to 8, "auto" for one that follows your results, None for two people, a
    `Bot`, or a function from a Position to a move.
    `side` is yours: 'cross', 'ring' or 'random'. `names` is your name, or the names of both people.
    `position` or `game` starts from the middle of a game; `game` is copied, never changed. One that was
    played on a board goes on as it was set up, unless `opponent` or `side` says otherwise.
    `autosave` keeps all games in that file, and resumes the one in progress if it is there already.
    `seed` fixes the lots and the computer's choices.
    `clock` is each side's minutes plus the seconds gained with each move, like '5+3'.
    `hints=False` takes away hints and the coach, and `takebacks=False` the undo.
    `panel=False` leaves only the board, and `size` is its width in pixels.
    """
    context = _context(lang, panel, size)
    setup = Setup(
        _opponent(opponent, seed), _wish(side), _names(names or ()), seed, bool(coach), bool(takebacks)
    )
    if coach and not hints:
        raise ValueError("The coach gives hints, so coach=True does not go with hints=False.")
    setup.auto = isinstance(opponent, str)
    setup.hints = bool(hints)
    setup.clock = None if clock is None else TimeControl.parse(clock)
    start = _starting_game(rules, position, game)
    opponent_given = opponent is not _DEFAULT_OPPONENT
    if autosave is None:
        return Stack5Widget(Session(_begun(context, start, setup, opponent_given=opponent_given)))
    save_all()  # before an earlier board on this file loses it
    file = Autosave(context, autosave)
    modes = resumed_modes(context, file, setup)
    if not modes:
        modes = [_begun(context, start, setup, opponent_given=opponent_given)]
    elif not (context.notice or _is_as_asked(modes[0], start, setup, opponent_given=opponent_given)):
        context.tell(context.say("play.resumed"))
    return Stack5Widget(AutosaveSession(file, setup, *modes))


def view(
    source: Source | Review | Sequence[Review] | Solution | Tournament | Trace | None = None,
    lang: str | None = None,
    *,
    ply: int | None = None,
    panel: bool = True,
    size: int | None = None,
) -> Stack5Widget:
    """A board to replay and edit a file, a game, several games or a review. With none, an empty game.

    Edits change the very Game objects that were given. A file changes only through `save`.
    `lang` is by default the review's language, or English.
    A large file shows its first games at once, and the rest as they are read.
    `ply` is the number of tiles to open at; the hits of `find` open at their own.
    `panel=False` leaves only the board, and `size` is its width in pixels.
    A tournament shows its tables, and the result of `trace_search` its steps. The result of `solve` opens at
    its position, with the verdict, and goes on with best play.
    """
    if isinstance(source, Trace):
        return Stack5Widget(Session(TraceMode(_context(lang or source._lang, panel, size), source)))
    if isinstance(source, Tournament):
        widget = Stack5Widget(TournamentSession(_context(lang or source._lang, panel, size), source))
        source._ledger.watch(widget._host.refresh)
        return widget
    if isinstance(source, Solution):
        source, solved_ply = solved_game(source, lang or "en")
        ply = solved_ply if ply is None else ply
    reviews = _reviews_in(source)
    context = _context(lang or (reviews[0].lang if reviews else "en"), panel, size)
    _list_games(context, [review.game.copy() for review in reviews] or source)
    replay_state = ReplayState(context)
    listing = context.listing
    for game, review in zip(context.games, reviews, strict=False):
        replay_state.reviewer_of(game).review = review
        turning_point = review.turning_point
        replay_state.cursor_of(game).on_main(turning_point.ply if turning_point else len(game))
    first = listing.game(0)
    mode = ReplayMode(replay_state, first)
    default_ply = len(first) if isinstance(source, Position) else listing.ply(0)
    mode.show(first, default_ply if ply is None else check_range("ply", ply, 0, len(first)))
    if len(listing) > 1:
        mode.tab = "games"
    return Stack5Widget(Session(mode))


Tournament._board = view  # a tournament shows itself as a board, but may not import this layer


def watch(
    a: PlayerLike,
    b: PlayerLike,
    delay: float = 0.5,
    *,
    paused: bool = False,
    rules: Rules | None = None,
    position: Position | None = None,
    names: Sequence[str] | None = None,
    seed: int | None = None,
    lang: str = "en",
    panel: bool = True,
    size: int | None = None,
) -> Stack5Widget:
    """A board on which `a`, with crosses, plays `b` in the background.

    Each is a level, a `Bot` or a function.
    `delay` is the seconds before each tile. With `paused`, it waits for Step or Go on.
    `position` starts from the middle of a game, such as where a bot has failed.
    """
    context = _context(lang, panel, size)
    if not (isinstance(delay, Real) and 0 <= delay <= _LONGEST_DELAY):
        raise ValueError(f"delay must be from 0 to {_LONGEST_DELAY} seconds, not {delay!r:.60}.")
    seed = None if seed is None else check_range("seed", seed, 0)
    players = as_player(a, seed), as_player(b, seed)
    seated = dict(zip(Side, players, strict=True))
    named = dict(zip(Side, player_names(players, names, lang), strict=True))
    start = _starting_game(rules, position, None).position
    return Stack5Widget(Session(WatchMode(context, start, seated, named, float(delay), bool(paused))))


def learn(
    exercises: Exercise
    | Lesson
    | Puzzle
    | Assignment
    | Iterable[Exercise | Lesson | Puzzle]
    | File
    | None = None,
    lang: str = "en",
    *,
    course: str | None = None,
    lesson: int | None = None,
    progress: str | os.PathLike[str] | Progress | None = None,
    name: str = "",
    seed: int | None = None,
) -> Stack5Widget:
    """A course, or your own exercises, lessons or assignment, or a file of those.

    `course` is "rules", as by default, or "strategy" for those who know them.
    It opens where the learner left off, within `lesson` (from 1) if that is given. `progress` is a file that
    is resumed, and written after every try; `name` is the learner's.
    """
    context = Context(lang)
    if exercises is None:
        exercises = lessons("rules" if course is None else course)
    elif course is not None:
        raise ValueError("Give either exercises or course=, not both.")
    elif isinstance(exercises, str) and exercises in COURSES:
        raise TypeError(f"The first argument takes exercises. Write learn(course={exercises!r}).")
    elif isinstance(exercises, int):
        raise TypeError(f"The first argument takes exercises. For a lesson, write learn(lesson={exercises}).")
    elif isinstance(exercises, str) and exercises in LANGUAGES:
        raise TypeError(
            f"The first argument takes exercises. For a language, write learn(lang={exercises!r})."
        )
    elif isinstance(exercises, Exercise | Lesson | Puzzle):
        exercises = [exercises]
    elif isinstance(exercises, str | os.PathLike) or hasattr(exercises, "read"):
        load = Assignment.load if suffix_of(exercises) == ".json" else load_exercises  # type: ignore[arg-type]
        exercises = load(exercises)  # type: ignore[arg-type]
    chapters = chapters_of(exercises, lang)
    if not chapters:
        raise ValueError("There are no exercises to show.")
    chapter = None if lesson is None else check_range("lesson", lesson, 1, len(chapters)) - 1
    learner = Learner(context, progress, name)
    homework = exercises if isinstance(exercises, Assignment) else None
    return Stack5Widget(Session(LearnMode(context, chapters, learner, chapter, seed, homework)))


def puzzles(
    games: Source | None = None,
    lang: str = "en",
    *,
    plies: int | None = None,
    theme: str | None = None,
    defence: bool = False,
    player: str | None = None,
    progress: str | os.PathLike[str] | Progress | None = None,
    name: str = "",
    seed: int | None = None,
) -> Stack5Widget:
    """The shipped puzzles, or puzzles made from the wins that were missed in `games`.

    Shipped ones start with the easiest, then follow the learner's rating, and come back if they were missed.
    `plies` (1, 3, 5 or 7) and `theme` narrow the choice. `defence` gives the set with one saving move.
    `player` takes only the wins missed by the player of that name.
    """
    if games is None:
        chosen = list(load_puzzles(plies=plies, theme=theme, defence=defence))
    elif defence:
        raise ValueError("Puzzles from your own games are missed wins, so defence=True does not apply.")
    else:
        own = puzzles_from(games, player=player)
        chosen = [p for p in own if plies in (None, p.plies) and theme in (None, *p.themes)]
    if not chosen:
        raise ValueError(
            "No puzzle fits that choice." if games is None else "No such win was missed in these games."
        )
    if games is None:
        context = Context(lang)
        return Stack5Widget(Session(PracticeMode(context, chosen, Learner(context, progress, name), seed)))
    return learn(chosen, lang, progress=progress, name=name, seed=seed)


def editor(
    position: Position | Game | Rules | None = None,
    lang: str = "en",
    *,
    panel: bool = True,
    size: int | None = None,
) -> Stack5Widget:
    """A board on which to build a position and copy it out as code. It is also `widget.game.position`."""
    position = position.position if isinstance(position, Game) else position
    start = position if isinstance(position, Position) else Position(position or Rules())
    return Stack5Widget(Session(EditorMode(_context(lang, panel, size), start)))


def _context(lang: str, panel: bool, size: int | None) -> Context:
    """The context of a new board, with the frame that the user asks for."""
    context = Context(lang)
    context.frame = checked_frame(panel, size)
    return context


def _list_games(context: Context, source: Any) -> None:
    """Make the games of `source` those that the board lists. With none, it gets an empty game."""
    if is_on_disk(source):
        list_files(context, source)
    else:
        source = chosen(source)
        if isinstance(source, Games):
            list_collection(context, source)
        elif source is not None:
            context.games = list(as_games(source))
    if not context.listing:
        context.games = [Game()]


def _begun(context: Context, start: Game, setup: Setup, *, opponent_given: bool) -> PlayMode:
    """The mode that plays `start`: as it was set up if that fits, or else as a new game from its end."""
    goes_on = _fits(start, setup, opponent_given=opponent_given)
    if not goes_on or game_id(start.tags) in (game_id(game.tags) for game in context.games):
        give_new_id(start)
    if goes_on:
        setup.resume(start, context)
        set_players(start, setup.seats())
    else:
        setup.seat(start, context)
    context.games.append(start)
    return PlayMode(context, start, setup)


def _is_as_asked(resumed: PlayMode, start: Game, setup: Setup, *, opponent_given: bool) -> bool:
    """Whether a resumed game is what the arguments of `play` ask for, so that nothing need be said."""
    game = resumed.game
    return (
        _fits(game, setup, opponent_given=opponent_given)
        and game.moves[: len(start)] == start.moves
        and start.rules in (game.rules, STANDARD)
        and resumed.setup.coach >= setup.coach
        and all(game.player(side) == name for side, name in resumed.setup.seats().items())
    )


def _fits(game: Game, setup: Setup, *, opponent_given: bool) -> bool:
    """Whether the game was set up at a board, in a way that the arguments do not contradict."""
    seating = seating_of(game)
    return bool(
        seating
        and setup.chosen_side in (None, seating.side)
        and setup.clock in (None, seating.clock)
        and (not opponent_given or setup.choice == seating.opponent)
    )


def _opponent(opponent: PlayerLike | str | None, seed: int | None) -> Player | None:
    """The player that `opponent` means. For "auto", a level stands in until the user's games are known."""
    if opponent is None:
        return None
    seed = None if seed is None or callable(opponent) else check_range("seed", seed, 0)
    if isinstance(opponent, str) and opponent == AUTO:
        opponent = DEFAULT_LEVEL
    try:
        return as_player(opponent, seed)  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise ValueError(
            "opponent must be a level from 1 to 8, 'auto', None for two people, or a function that takes "
            f"a Position and returns a move, not {opponent!r:.60}."
        ) from None


def _wish(side: Side | str) -> Side | None:
    """The side that the user wants, or None to draw lots."""
    try:
        return None if side == "random" else Side.parse(side)
    except ValueError:
        raise ValueError(f"side must be 'cross', 'ring' or 'random', not {side!r}.") from None


def _names(names: str | Sequence[str]) -> tuple[str, ...]:
    listed = (names,) if isinstance(names, str) else tuple(map(str, names))
    if len(listed) > 2:
        raise ValueError(f"Stack5 has two players, but names has {len(listed)}.")
    return listed


def _starting_game(rules: Rules | None, position: Position | None, game: Game | None) -> Game:
    """A game of the board's own from the arguments of `play`, which must agree."""
    for name, given, kind in (
        ("rules", rules, Rules),
        ("position", position, Position),
        ("game", game, Game),
    ):
        if given is not None and not isinstance(given, kind):
            raise TypeError(f"{name} must be an s5.{kind.__name__}, not {given!r:.60}.")
    if position and game:
        raise ValueError("Give position= or game=, not both.")
    if game:
        start = game.copy()
    elif position:
        start = Game(position.rules, position.moves)
    else:
        start = Game(rules or Rules())
    start.tags.pop(PLAYING, None)
    if rules and rules != start.rules:
        raise ValueError(f"rules={rules!r} differs from the rules of the starting position, {start.rules!r}.")
    return start


def _reviews_in(source: object) -> list[Review]:
    """The reviews that `source` is or holds."""
    items = source if isinstance(source, Sequence) and not isinstance(source, str | Games) else [source]
    return [item for item in items if isinstance(item, Review)]
