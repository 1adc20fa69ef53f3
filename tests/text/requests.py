"""Every message that the source can ask for, found by reading it."""

import ast
import re
from itertools import product
from pathlib import Path

import stack5_widget as s5
from stack5_widget.analysis.insights.rates import GROUPS
from stack5_widget.analysis.reviews.verdict import THRESHOLDS
from stack5_widget.analysis.tree.trace import METHODS
from stack5_widget.classroom.printing import kit
from stack5_widget.modes import editor
from stack5_widget.modes.classroom import grading_screen, question
from stack5_widget.modes.classroom import mode as room
from stack5_widget.modes.home import menu
from stack5_widget.modes.replay import finder, notes, openings, screen
from stack5_widget.modes.room.host.session import SECTIONS
from stack5_widget.modes.tournament.screen import TABS as TOURNAMENT_TABS
from stack5_widget.picture.scene import COLOURS
from stack5_widget.players import LEVELS
from stack5_widget.rules import Ending, Rule
from stack5_widget.rules.options import RANGES
from stack5_widget.storage import kinds as foreign
from stack5_widget.teaching.moments.moment import LESSONS as MOMENT_KINDS
from stack5_widget.tournaments.standings import TIE_BREAKS

ROOT = Path(__file__).parents[2]
SIDES = list(s5.Side)
TASK_FIELDS = {"you", "they", "symbol", "line"}
# Functions that take a key -> what they put before it, the key's place, and the fields that they add.
ASKERS = {
    "say": ("", -1, set()),
    "in_every_language": ("", 0, set()),
    "_say": ("teaching.", 0, TASK_FIELDS),
    "_words": ("review.", -1, set()),
    "Reason": ("review.", 0, {"move", "count", "moves", "line", "cells"}),
    "blame": ("records.", 0, set()),
    **dict.fromkeys(
        [
            "Message",
            "UserError",
            "RoomError",
            "WrongKeyError",
            "UnreadableFileError",
            "ForeignFileError",
            "FileTooLargeError",
            "NoHandInError",
        ],
        ("", 0, set()),
    ),
}
# These only pass a key on, or take theirs from data that has a test of its own.
RELAYS = {*ASKERS, "_exercise", "rules_lessons"}
# What can follow the start of a computed key, where the function itself does not spell that out.
COMPUTED = {
    r".*\.(side|symbol|wins|to_move|how|hinted|resign\.ask|draw\.ask|your|turn|chance|retry)\.": SIDES,
    r"ending\.\w+\.": SIDES,
    r"ending\.": ["resignation", "forfeit", "time"],
    r"editor\.": editor._TOOLS,
    r"play\.coach\.": ["green", "red"],
    r"play\.level\.": LEVELS,
    r"replay\.": ["analysis", "threats", "explore", "draw"],
    r"replay\.download\.": ["s5", "game.html", "all.s5", "review.s5", "html"],
    r"replay\.find\.": finder._WAYS,
    r"replay\.openings\.": openings._SOURCES,
    r"insights\.by\.": GROUPS,
    r"insights\.group\.": ["all", *GROUPS["phase"], *GROUPS["height"], *GROUPS["kind"]],
    r"insights\.where\.": [*GROUPS["phase"], *GROUPS["side"], *GROUPS["height"]],
    r"replay\.proven\.": ["win", "loss", "draw"],
    r"replay\.tab\.": screen.TABS,
    r"replay\.tag\.": notes._USUAL_TAGS,
    r"(review\.label|count)\.": THRESHOLDS,
    r"tournament\.tab\.": TOURNAMENT_TABS,
    r"tournament\.column\.": ["player", "points", "games", "rating", *TIE_BREAKS["swiss"]],
    r"room\.section\.": SECTIONS,
    r"trace\.method\.": METHODS,
    r"class\.tab\.": room.TABS,
    r"class\.view\.": grading_screen.VIEWS,
    r"class\.column\.": grading_screen.COLUMNS,
    r"class\.kind\.": question.KINDS,
    r"class\.rule\.": range(1, 10),
    r"kit\.rule\.": kit.CARD,
    r"learn\.stars\.": [1, 2, 3],
    r"learn\.marked\.": COLOURS,
    r"moments\.(title|story)\.": MOMENT_KINDS,
    r"strategy\.": [lesson.rule_of_thumb.name for lesson in s5.lessons("strategy")],
    r"rules\.": Rule,
    r"review\.": [],  # found where the Reason is made
    r"home\.room\.": menu.SIGNS,
    r"plots\.": {"_as_shares": ["outcome", "length"], "nodes": ["positions", "up_to_symmetry"]},
    r"files\.kind\.": ["binary", *(kind for _, kind, _ in foreign._KINDS)],
    r"files\.advice\.": [advice for _, _, advice in foreign._KINDS],
    r"rules\.ending\.": Ending,
    r"rules\.line\.": range(RANGES["line"][0], RANGES["line"][1] + 1),
    r"teaching\.(ask|sheet)\.": ["lay", "pick", "judge"],
    r"teaching\.loses\.": [Ending.OPPONENT_LINE, Ending.BOTH_LINES],
}


def requests():
    """(key, the fields given or None if that cannot be told, place) for each."""
    relay = ROOT / "stack5_widget" / "text" / "errors.py"
    for file in sorted(set((ROOT / "stack5_widget").rglob("*.py")) - {relay}):
        for function in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef) and function.name not in RELAYS:
                yield from _requests_in(function, file.name)
    for file in sorted((ROOT / "js" / "src").rglob("*.ts*")):
        for call in re.findall(r"\b(?:say|complain)\(([^(){}]*)", file.read_text("utf-8")):
            for key in re.findall(r'"([\w.]+)"', call):
                yield f"view.{key}", None, file.name
    for file in ("page.ts", "messages.ts"):
        page = (ROOT / "js" / "site" / file).read_text("utf-8")
        for call in re.findall(
            r'(?:\b(?:word|stop)\(|link\("[^"]+", |type (?:Failure|StorageProblem) =)([^();]*)', page
        ):
            for key in re.findall(r'"([a-z][a-z_]+)"', call):
                yield f"page.{key}", None, file
    for call in re.findall(r"\bword\(([^(){}]*)", (ROOT / "js/room/index.tsx").read_text("utf-8")):
        for key in re.findall(r'"(\w+)"', call):
            yield f"room.page.{key}", None, "index.tsx"
    for key in re.findall(r"labels\.(\w+)", (ROOT / "js/room/seated.tsx").read_text("utf-8")):
        yield f"room.page.{key}", None, "seated.tsx"
    for key in ("silent", "too_large"):
        yield f"room.page.{key}", None, "in place of the view's"
    icons = re.findall(r'^  (\w+): "M', (ROOT / "js/src/panel/steps.tsx").read_text("utf-8"), re.M)
    for key in [*icons, *SIDES, *(f"cell.{side}" for side in SIDES)]:
        yield f"view.{key}", None, "computed in the view"


def _requests_in(function, file):
    for call in (node for node in ast.walk(function) if isinstance(node, ast.Call)):
        if asker := ASKERS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", None)):
            prefix, place, fields = asker
            for word in call.keywords:
                more = {word.arg} if word.arg else TASK_FIELDS if "names(" in ast.unparse(word) else None
                fields = None if fields is None or more is None else fields | more
            for key in _values(call.args[place], function):
                yield prefix + key, fields, f"{file}:{call.lineno}"


def _values(node, function):
    """The texts that an expression can give; one that cannot be told gives itself in angle brackets."""
    match node:
        case ast.Constant(value):
            return [str(value)]
        case ast.IfExp(_, one, other):
            return _values(one, function) + _values(other, function)
        case ast.Tuple(items) | ast.List(items):
            return [value for item in items for value in _values(item, function)]
        case ast.Starred(inner) | ast.GeneratorExp(inner) | ast.Subscript(ast.Tuple() as inner):
            return _values(inner, function)
        case ast.JoinedStr(parts):
            texts = [""]
            for part in parts:
                values = _values(
                    getattr(part, "value", part) if isinstance(part, ast.FormattedValue) else part, function
                )
                if any("<" in value for value in values):
                    values = next(
                        (v for start, v in COMPUTED.items() if re.fullmatch(start, texts[0])), values
                    )
                    values = (
                        values[function.name] if isinstance(values, dict) and texts == ["plots."] else values
                    )
                texts = [f"{text}{value}" for text, value in product(texts, values)]
            return texts
        case ast.Name(name) if sources := list(_sources(name, function)):
            return [value for source in sources for value in _values(source, function)]
    return [f"<{ast.unparse(node)}>"]


def _sources(name, function):
    for node in ast.walk(function):
        match node:
            case (
                ast.Assign([ast.Name(target)], source)
                | ast.AugAssign(ast.Name(target), _, source)
                | ast.comprehension(ast.Name(target), source)
            ):
                if target == name and name not in {getattr(n, "id", "") for n in ast.walk(source)}:
                    yield source
