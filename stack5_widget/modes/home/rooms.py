"""The mode that a link opens. A link that is refused changes nothing."""

from contextlib import suppress

from ...players import LEVELS
from ...records import Game
from ...records.facts import seating_of
from ...rules import Side
from ...teaching import Lesson, Task, lessons, load_puzzles
from ..editor import EditorMode
from ..learn.chapters import chapters_of
from ..learn.mode import LearnMode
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
            return _tasks(desk, link, list(lessons()))
        case "puzzles":
            return _tasks(desk, link, _puzzles(link))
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
    with link.reading("arrows"):
        mode.game.end.arrows = list(position.diagram(arrows=link.listed("arrows")).arrows)
    with link.reading("marks"):
        mode.game.end.marks = list(position.diagram(marks=link.listed("marks")).marks)
    mode.on_set("caption", link.fields.get("caption", ""))
    return mode


def _puzzles(link: Link) -> list[Lesson | Task]:
    """With nothing said, the wins and then the defences."""
    sets = [bool(link.number("defence", 0, 0, 1))] if link.fields.keys() & _CHOICES else [False, True]
    with link.reading("plies") as plies:
        chosen = [
            each for defence in sets for each in load_puzzles(int(plies) if plies else None, None, defence)
        ]
    with link.reading("theme") as theme:
        if not (fitting := [each for each in chosen if not theme or theme in each.themes]):
            raise LinkError("nothing")
    return list(fitting)


def _tasks(desk: Desk, link: Link, material: list[Lesson | Task]) -> LearnMode:
    chapters = chapters_of(material, desk.context.lang)
    lesson = link.number("lesson", 0, 1, len(chapters))
    mode = LearnMode(desk.context, chapters, desk.learner, lesson - 1 if lesson else None)
    mode.origin = Link(link.place, {name: text for name, text in link.fields.items() if name in _CHOICES})
    with link.reading("task") as task:
        if task:
            mode.turn_to(task)
    return mode
