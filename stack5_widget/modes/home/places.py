"""The mode that a link opens. A link that is refused changes nothing."""

from contextlib import suppress

from ...classroom.assignment import Assignment
from ...players import LEVELS, as_player
from ...records import Game, Node
from ...records.facts import NAME_TAGS, TERMINATIONS, seating_of, set_players, set_seating, set_tag
from ...records.identity import is_old
from ...records.times import TimeControl
from ...rules import Side
from ...teaching import Puzzle, lessons, load_puzzles
from ...teaching.courses.lookup import shipped_lessons
from ...teaching.moments.choosing import MOST_MOMENTS
from ...teaching.shipped import shipped_task
from ...text.errors import UserError
from ..classroom.grading import GradebookMode
from ..classroom.homework import HomeworkMode
from ..classroom.question import QuestionMode
from ..classroom.setting import SetMode
from ..classroom.sharing import ShareMode
from ..editor import EditorMode
from ..learn.chapters import chapters_of
from ..learn.mode import LearnMode
from ..learn.practice import PracticeMode
from ..mode import Mode
from ..play.mode import PlayMode
from ..play.setup import Setup, title_of
from ..replay.mode import ReplayMode
from ..view.blocks import action, button
from ..view.cursor import way_to
from ..view.links import Link
from ..view.opponents import AUTO
from . import linked_games
from .menu import MenuMode
from .moments.lesson import MomentLessonMode
from .moments.mode import MomentsMode
from .moments.sides import people_in
from .workspace import LearnerWorkspace

_CHOICES = ("plies", "theme", "defence")  # of puzzles


def mode_for(workspace: LearnerWorkspace, link: Link, *, returning: bool) -> Mode:
    """The mode that `link` opens for a learner. `returning` says that it is their own last place."""
    context = workspace.context
    class_store = workspace.class_store
    match link.place:
        case "play":
            return _play(workspace, link, returning=returning)
        case "view":
            return _replay(workspace, link, returning=returning)
        case "moments":
            return _moments(workspace, link, returning=returning)
        case "editor":
            mode = _editor(workspace, link)
            with suppress(UserError):  # a damaged last link only means that there is nothing to undo
                mode.comes_after(_editor(workspace, workspace.last_link("editor") or link).game)
            return mode
        case "learn":
            with link.reading("course") as course:
                chapters = chapters_of(lessons(course or "rules"), context.lang)
            lesson = link.number("lesson", 0, 1, len(chapters))
            chapter = lesson - 1 if lesson else None
            return _at_task(LearnMode(context, chapters, workspace.learner, chapter), link)
        case "puzzles":
            topic = link.fields.get("topic", "")
            return _at_task(PracticeMode(context, _puzzles(link), workspace.learner, topic=topic), link)
        case "assignment":
            return _homework(workspace, link)
        case "set":
            return SetMode(context, class_store)
        case "question":
            return QuestionMode(context, class_store, link)
        case "share":
            return ShareMode(context, class_store, link.fields.get("id", ""))
        case "gradebook":
            return GradebookMode(context, class_store, link)
    return MenuMode(workspace)


def resumed_play(workspace: LearnerWorkspace, game: Game) -> PlayMode:
    """The mode that goes on with one of the learner's games, as it was set up."""
    setup = Setup(None, None, (workspace.profile.name,))
    setup.resume(game, workspace.context)
    return PlayMode(workspace.context, game, setup)


def _play(workspace: LearnerWorkspace, link: Link, *, returning: bool) -> Mode:
    """Go on with the game that a link stands for, as far as either has come, or else begin it."""
    games = workspace.context.games
    id = link.game_id()
    own = linked_games.left_at(games, link) if returning else None
    if own is not None:
        return resumed_play(workspace, own)
    if returning and workspace.has_deleted(link.position()):
        return MenuMode(workspace)
    linked, setup = _game_to_play(workspace, link)
    own = linked_games.agreeing(linked_games.versions_of(games, id), linked)
    if own is not None:
        if _is_ahead(own, linked, setup):
            workspace.context.tell(workspace.context.say("link.behind"))
        linked_games.catch_up(own, linked)
        if not seating_of(own):  # it came as a game to look at
            own.tags.update(linked.tags | own.tags)
        return resumed_play(workspace, own)
    own = linked_games.played(linked_games.without_ids(games) if id else games, link, or_further=False)
    if own is not None:
        linked_games.identify(own, id, games)
        return resumed_play(workspace, own)
    _add_linked(workspace, linked, id)
    return PlayMode(workspace.context, linked, setup)


def _is_ahead(own: Game, linked: Game, setup: Setup) -> bool:
    """Whether the learner's game has tiles that a friend's link lacks, as after the friend's undo."""
    return not setup.bot and len(own) > len(linked)


def _add_linked(workspace: LearnerWorkspace, linked: Game, id: str) -> None:
    """Add a link's game to the learner's. If they have it with other moves, say so, and keep its players."""
    context = workspace.context
    versions = linked_games.versions_of(context.games, id)
    if versions:
        linked.tags.update({name: text for name, text in versions[0].tags.items() if name in NAME_TAGS})
        context.tell(context.say("link.parted"))
    linked_games.identify(linked, id, context.games)
    context.games.append(linked)


def _game_to_play(workspace: LearnerWorkspace, link: Link) -> tuple[Game, Setup]:
    """The game that a link describes, and its settings. With no level, it is that of the last game."""
    context = workspace.context
    position = link.position()
    last = next(filter(None, map(seating_of, reversed(context.games))), None)
    last_level = last.opponent if last and last.opponent != "bot" else str(LEVELS[0])
    setup = Setup(None, None, (workspace.profile.name,))
    with link.reading("level") as level:
        setup.choose(level or last_level)
    with link.reading("side") as side:
        if side not in ("", "random"):
            setup.chosen_side = Side.parse(side)
        else:
            setup.chosen_side = position.turn if position.moves else None
    with link.reading("clock") as clock:
        setup.clock = TimeControl.parse(clock) if clock else None
    start = link.number("start", 0, 0, position.ply)
    setup.coach = bool(link.number("coach", 0, 0, 1))
    game = Game(position.rules, position.moves[:start])
    names = setup.names
    if link.game_id() and not setup.bot:
        # Either friend may have opened this, and the other may be far from this board and its clock.
        setup.names = ()
        setup.clock = None
    setup.seat(game, context)
    setup.names = names  # for later games
    with link.reading("grown") as grown:
        seating = seating_of(game)
        if grown and seating and seating.opponent == AUTO:  # the level that it had for whoever began it
            computer = as_player(float(grown))
            set_seating(game, seating._replace(level=computer.level))
            set_players(game, {setup.side.other: title_of(computer, context.lang)})
            setup.resume(game, context)
    game.push(*position.moves[start:])
    return game, setup


def _replay(workspace: LearnerWorkspace, link: Link, *, returning: bool) -> Mode:
    """Replay the link's game, which is added unless the learner has it. A bare link lists all their games."""
    games = workspace.context.games
    position = link.position()
    if link.fields.keys() <= {"lang", "v"} and (games or workspace.archive.deleted()):
        return _list_of_games(workspace)
    ply = link.number("ply", position.ply, 0, position.ply)
    linked = _game_to_view(link)
    tried = link.played("tried", linked.positions()[ply]).moves[ply:]
    found = _own_version(games, link, linked, returning=returning)
    if not found and returning and workspace.has_deleted(position):
        return MenuMode(workspace)
    if not found:
        _add_linked(workspace, linked, link.game_id())
    game, end = found or (linked, linked.end)
    mode = ReplayMode(workspace.replay_state, game)
    way = way_to(end)
    mode.cursor.node = way[min(ply, len(way) - 1)]
    if mode.cursor.node.position.moves == position.moves[:ply]:
        mode.cursor.trail = mode.cursor.tried = tried
    return mode


def _moments(workspace: LearnerWorkspace, link: Link, *, returning: bool) -> Mode:
    """Show the moments of the link's game, or the lesson that was opened from one.

    A game that can have none is replayed.
    """
    number = link.number("moment", 1, 1, MOST_MOMENTS)
    with link.reading("side") as text:
        side = Side.parse(text) if text else None
    with link.reading("task") as task:
        exercise = shipped_task(task)
        lesson = shipped_lessons().get(exercise.topic) if exercise else None
        if task and not lesson:
            raise ValueError(task)
    replay = _replay(workspace, link, returning=returning)
    game = replay.game
    if not (isinstance(replay, ReplayMode) and link.listed("moves") and game.moves and people_in(game)):
        return replay
    moments = MomentsMode(workspace, game)
    if side in people_in(game):
        moments.side = side
    moments.number = number - 1
    if not lesson:
        return moments
    mode = MomentLessonMode(moments, lesson, workspace.learner)
    mode.turn_to(task)
    return mode


def _list_of_games(workspace: LearnerWorkspace) -> ReplayMode:
    games = workspace.context.games
    if not games:  # the list is still the way to the deleted ones
        games.append(Game())
    mode = ReplayMode(workspace.replay_state, games[-1])
    mode.tab = "games"
    mode.game_list.turn_to(len(games) - 1)
    mode.cursor.node = mode.game.end
    return mode


def _game_to_view(link: Link) -> Game:
    """The game that a link to a replay describes."""
    position = link.position()
    game = Game(position.rules, position.moves)
    with link.reading("result") as result:
        game.result = result or game.result
    with link.reading("ended") as ended:
        if ended and ended not in TERMINATIONS:
            raise ValueError(ended)
        set_tag(game, "Termination", TERMINATIONS.get(ended, ""))
    return game


def _own_version(games: list[Game], link: Link, linked: Game, *, returning: bool) -> tuple[Game, Node] | None:
    """The learner's game that a link to a replay stands for, and the end of the link's line in it.

    A link from elsewhere brings the game up to date. The learner's own earlier link changes nothing.
    """
    id = link.game_id()
    versions = linked_games.versions_of(games, id)
    if returning:
        own = linked_games.closest(versions, linked.position)
    else:
        own = linked_games.agreeing(versions, linked)
        if own is not None:
            linked_games.catch_up(own, linked)
    if own is not None:
        return own, linked_games.node_at(own, linked.position) or own.end
    found = linked_games.holding(
        [*linked_games.without_ids(games), *versions] if id else games, linked.position
    )
    if not found or (link.fields.get("result") and found[0].result != linked.result):
        return None
    if is_old(found[0]) and found[0] not in versions:
        linked_games.identify(found[0], id, games)
    return found


def _editor(workspace: LearnerWorkspace, link: Link) -> EditorMode:
    position = link.position()
    drawn = link.drawn(position)
    mode = EditorMode(workspace.context, position)
    mode.offers_task = True
    mode.game.end.arrows = list(drawn.arrows)
    mode.game.end.marks = list(drawn.marks)
    mode.on_set("caption", link.fields.get("caption", ""))
    return mode


def _puzzles(link: Link) -> list[Puzzle]:
    """The shipped puzzles that a link chooses. With nothing said, the wins and then the defences."""
    sets = [bool(link.number("defence", 0, 0, 1))] if link.fields.keys() & _CHOICES else [False, True]
    with link.reading("plies") as text:
        plies = int(text) if text else None
        chosen = [each for defence in sets for each in load_puzzles(plies, None, defence)]
    theme = link.fields.get("theme")
    fitting = [each for each in chosen if not theme or theme in each.themes]
    if not fitting:
        raise UserError("link.nothing")
    return fitting


def _homework(workspace: LearnerWorkspace, link: Link) -> Mode:
    """Open the link's assignment, or else the list of homework.

    One that comes whole in a link is kept, and is from then on known by its id.
    """
    context = workspace.context
    class_store = workspace.class_store
    if "data" in link.fields:
        assignment = Assignment._from_link(link.fields["data"])
        correction = class_store.correction_of(assignment)
        if correction and "earlier" not in link.fields:
            return _corrected_homework(workspace, link, correction)
    else:
        known = class_store.assignments("set") | class_store.assignments("homework")
        id = link.fields.get("id", "")
        if id not in known:
            return HomeworkMode(context, class_store, workspace.learner.is_solved)
        assignment = known[id]
    chapters = chapters_of(assignment, context.lang)
    mode = _at_task(LearnMode(context, chapters, workspace.learner, assignment=assignment), link)
    mode.origin = Link("assignment", {"id": assignment._edition})
    if "data" in link.fields:
        class_store.keep("homework", assignment)
    return mode


def _corrected_homework(workspace: LearnerWorkspace, link: Link, correction: Assignment) -> Mode:
    """Open a correction in place of an earlier link's homework, as when a printed sheet is scanned again."""
    mode = _homework(workspace, Link("assignment", {"id": correction._edition}))
    say = workspace.context.say
    earlier = action("follow", link=str(Link(link.place, {**link.fields, "earlier": "1"})))
    buttons = [button(say("class.corrected.earlier"), earlier)]
    workspace.context.tell(say("class.corrected", title=correction.title), buttons=buttons)
    return mode


def _at_task(mode: LearnMode, link: Link) -> LearnMode:
    """Turn `mode` to the link's task, if it names one, and tell it which link leads back to it."""
    choosing = {name: text for name, text in link.fields.items() if name in ("course", *_CHOICES)}
    mode.origin = Link(link.place, choosing)
    with link.reading("task") as task:
        if task:
            mode.turn_to(task)
    return mode
