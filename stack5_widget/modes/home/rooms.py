"""The mode that a link opens. A link that is refused changes nothing."""

from contextlib import suppress

from ...players import LEVELS
from ...records import Game
from ...records.facts import seating_of
from ...records.times import TimeControl
from ...rules import Side
from ...teaching import Assignment, Puzzle, lessons, load_puzzles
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
from ..play.setup import Setup
from ..replay.mode import ReplayMode
from ..view.cursor import way_to
from ..view.links import Link, LinkError
from .desk import Desk
from .menu import MenuMode

_CHOICES = ("plies", "theme", "defence")  # of puzzles


def room_for(desk: Desk, link: Link, *, returning: bool) -> Mode:
    """`returning` says that the link is the learner's own last place."""
    context, papers = desk.context, desk.papers
    match link.place:
        case "play":
            game = desk.played(link, or_further=returning)
            return playing(desk, game) if game else _new_game(desk, link)
        case "view":
            return _replay(desk, link)
        case "editor":
            mode = _editor(desk, link)
            with suppress(LinkError):
                mode.comes_after(_editor(desk, desk.last_link("editor") or link).game)
            return mode
        case "learn":
            chapters = chapters_of(lessons(), context.lang)
            lesson = link.number("lesson", 0, 1, len(chapters))
            return _at_task(LearnMode(context, chapters, desk.learner, lesson - 1 if lesson else None), link)
        case "puzzles":
            topic = link.fields.get("topic", "")
            return _at_task(PracticeMode(context, _puzzles(link), desk.learner, topic=topic), link)
        case "assignment":
            return _homework(desk, link)
        case "set":
            return SetMode(context, papers)
        case "question":
            return QuestionMode(context, papers, link)
        case "share":
            return ShareMode(context, papers, link.fields.get("id", ""))
        case "gradebook":
            return GradebookMode(context, papers, link)
    return MenuMode(desk)


def playing(desk: Desk, game: Game) -> PlayMode:
    (setup := Setup(None, None, (desk.profile.name,))).resume(game, desk.context)
    return PlayMode(desk.context, game, setup)


def _new_game(desk: Desk, link: Link) -> PlayMode:
    """What the link leaves open is as in the learner's last game."""
    context, position = desk.context, link.position()
    last = next(filter(None, map(seating_of, reversed(context.games))), None)
    with link.reading("level") as level:
        level = level or (last.opponent if last and last.opponent != "bot" else str(LEVELS[0]))
        (setup := Setup(None, None, (desk.profile.name,))).choose(level)
    with link.reading("side") as side:
        setup.wish = (
            Side.parse(side) if side not in ("", "random") else position.turn if position.moves else None
        )
    with link.reading("clock") as clock:
        setup.clock = TimeControl.parse(clock) if clock else None
    start = link.number("start", 0, 0, position.ply)
    setup.coach = bool(link.number("coach", 0, 0, 1))
    setup.seat(game := Game(position.rules, position.moves[:start]), context)
    game.push(*position.moves[start:])
    context.games.append(game)
    return PlayMode(context, game, setup)


def _replay(desk: Desk, link: Link) -> ReplayMode:
    games, position = desk.context.games, link.position()
    if not link.fields.keys() - {"lang", "v"} and games:
        (mode := ReplayMode(desk.study, games[-1])).tab = "games"
        mode.game_list.turn_to(len(games) - 1)
        mode.cursor.node = mode.game.end
        return mode
    ply, game = link.number("ply", position.ply, 0, position.ply), Game(position.rules, position.moves)
    tried = link.played("tried", game.positions()[ply]).moves[ply:]
    with link.reading("result") as result:
        game.result = result or game.result
    found = desk.holding(position)
    if not found or (result and found[0].result != result):
        games.append(game)
        found = game, game.end
    mode = ReplayMode(desk.study, found[0])
    mode.cursor.node = way_to(found[1])[ply]
    mode.cursor.trail = mode.cursor.tried = tried
    return mode


def _editor(desk: Desk, link: Link) -> EditorMode:
    mode = EditorMode(desk.context, position := link.position())
    drawn, mode.offers_task = link.drawn(position), True
    mode.game.end.arrows, mode.game.end.marks = list(drawn.arrows), list(drawn.marks)
    mode.on_set("caption", link.fields.get("caption", ""))
    return mode


def _puzzles(link: Link) -> list[Puzzle]:
    """With nothing said, the wins and then the defences."""
    sets = [bool(link.number("defence", 0, 0, 1))] if link.fields.keys() & _CHOICES else [False, True]
    with link.reading("plies") as plies:
        chosen = [
            each for defence in sets for each in load_puzzles(int(plies) if plies else None, None, defence)
        ]
    with link.reading("theme") as theme:
        if not (fitting := [each for each in chosen if not theme or theme in each.themes]):
            raise LinkError("nothing")
    return fitting


def _homework(desk: Desk, link: Link) -> Mode:
    """One that comes in a link is kept, and is from then on known by its id."""
    context, papers = desk.context, desk.papers
    if "data" in link.fields:
        assignment = Assignment._from_link(link.fields["data"])
    elif known := (papers.assignments("set") | papers.assignments("homework")).get(link.fields.get("id", "")):
        assignment = known
    else:
        return HomeworkMode(context, papers, desk.learner.is_solved)
    chapters = chapters_of(assignment, context.lang)
    mode = _at_task(LearnMode(context, chapters, desk.learner, assignment=assignment), link)
    mode.origin = Link("assignment", {"id": assignment._id})
    if "data" in link.fields:
        papers.keep("homework", assignment)
    return mode


def _at_task(mode: LearnMode, link: Link) -> LearnMode:
    mode.origin = Link(link.place, {name: text for name, text in link.fields.items() if name in _CHOICES})
    with link.reading("task") as task:
        if task:
            mode.turn_to(task)
    return mode
