"""Picks the statements of a notebook that its bot depends on, so that games, tests and plots never run."""

from __future__ import annotations
import __future__

import ast
import builtins
import marshal
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .cells import statements_of
from .effects import PROCESS, Effects
from .names import DEFINITIONS, FUNCTIONS, binds, globals_of, in_scope, reads, replaces


def defines(cells: dict[str, str], bot: str) -> bool:
    """Whether the cells define the name `bot`, or would but for a syntax error."""
    return any(bot in _bound_by(statement.node, bot) for statement in statements_of(cells))


def program_for(cells: dict[str, str], bot: str, folder: Path) -> dict[str, Any]:
    """What a bot's process must run, as JSON: the `cells`, and each needed statement's compiled `code`.

    If a needed cell has a syntax error, there is no code, and `error` has that error's arguments.
    """
    statements = statements_of(cells)
    needed = [
        statements[number] for number in _Flow([each.node for each in statements], bot, folder).needed()
    ]
    for statement in needed:
        if statement.error:
            return {"cells": cells, "code": "", "error": statement.error.args}
    is_lazy = any("from __future__ import annotations" in text for text in cells.values())
    flags = __future__.annotations.compiler_flag if is_lazy else 0
    code = [
        compile(ast.Module([node], []), cell, "exec", flags, dont_inherit=True) for cell, node, _ in needed
    ]
    return {"cells": cells, "code": b64encode(marshal.dumps(code)).decode(), "error": None}


@dataclass(eq=False)
class _Value:
    """What is known of an object that a global name may have."""

    statements: set[int]  # those that made it, or may have changed it
    made_from: set[_Value] = field(default_factory=set)  # it may hold these, so their changes matter
    parts: set[_Value] = field(default_factory=set)  # changing it may change these
    reads_later: set[str] = field(default_factory=set)  # the globals of the functions that it may hold
    code: list[ast.AST] = field(default_factory=list)
    is_fixed: bool = False


class _Flow:
    """Follows the statements in order, and notes for each the earlier ones that it depends on."""

    def __init__(self, statements: list[ast.stmt], bot: str, folder: Path) -> None:
        self._bot = bot
        self._effects = Effects(statements, bot, folder, self)
        self._values: dict[str, set[_Value]] = {}
        self._helper_modules: dict[str, _Value] = defaultdict(lambda: _Value(set()))
        self._depends_on = [self._follow(number, each) for number, each in enumerate(statements)]

    def needed(self) -> list[int]:
        """The numbers of the statements that the bot depends on, in order."""
        needed = self._statements_behind({self._bot, PROCESS})
        for number in reversed(range(len(self._depends_on))):
            if number in needed:
                needed |= self._depends_on[number]
        return sorted(needed)

    def code_of(self, name: str) -> list[ast.AST]:
        return [code for value in self._with_parts([name]) for code in value.code]

    def is_fixed(self, name: str) -> bool:
        return name in self._values and all(value.is_fixed for value in self._values[name])

    def _follow(self, number: int, statement: ast.stmt) -> set[int]:
        """Note what a statement does to the names. Returns the statements that it depends on."""
        read = reads(statement)
        depends_on = self._statements_behind(read)
        inputs = {value for value in self._of(read) if value.reads_later or not value.is_fixed}
        code = [node for node in in_scope(statement) if isinstance(node, (*FUNCTIONS, *DEFINITIONS))]
        later = {name for definition in code for name in globals_of(definition)}
        aliases = self._effects.aliases(statement)
        changed = self._effects.changed_by(statement)
        for value in self._with_parts(changed):
            if not value.is_fixed:
                value.statements.add(number)
                value.made_from |= inputs
                value.reads_later |= later

        bound = _bound_by(statement, self._bot)
        made = {}
        for name in bound | changed:
            value = made[name] = _Value({number}, set(inputs), self._of(aliases.get(name, ())), set(later))
            if name in bound:
                value.code = [each for each in code if getattr(each, "name", name) == name]
                value.is_fixed = name in self._effects.libraries or _makes_fixed(statement)
            if name in self._effects.helpers:  # all that comes from one file may share its globals
                module = self._helper_modules[self._effects.helpers[name]]
                value.parts.add(module)
                value.made_from.add(module)
        replaced = replaces(statement)
        for name, value in made.items():
            self._values[name] = {value} if name in replaced else {value, *self._values.get(name, ())}
        return depends_on

    def _of(self, names: Iterable[str]) -> set[_Value]:
        """The values that these names may have. An unknown name may have come from an `import *`."""
        known = (name if name in self._values or hasattr(builtins, name) else "*" for name in names)
        return {value for name in known for value in self._values.get(name, ())}

    def _with_parts(self, names: Iterable[str]) -> set[_Value]:
        return _reached(self._of(names), lambda value: value.parts)

    def _statements_behind(self, names: set[str]) -> set[int]:
        """The statements that made or changed whatever code that uses these names can reach."""
        reached = _reached(self._of(names), lambda value: value.made_from | self._of(value.reads_later))
        return {number for value in reached for number in value.statements}


def _reached(start: set[_Value], leads_to: Callable[[_Value], set[_Value]]) -> set[_Value]:
    reached, waiting = set(start), list(start)
    while waiting:
        new = leads_to(waiting.pop()) - reached
        reached |= new
        waiting += new
    return reached


def _bound_by(statement: ast.stmt, bot: str) -> set[str]:
    """The names that a statement binds. `for bot in (a, b)` tries bots out, and does not define the bot."""
    tries_bots = any(isinstance(node, ast.For) and bot in binds(node.target) for node in in_scope(statement))
    return binds(statement) - {bot} if tries_bots else binds(statement)


def _makes_fixed(statement: ast.stmt) -> bool:
    """Whether the statement defines a function, a number or a text."""
    match statement:
        case ast.Assign(value=ast.Lambda()) | ast.FunctionDef():
            return True
        case ast.Assign(value=value) | ast.AnnAssign(value=ast.expr() as value):
            simple = (ast.Constant, ast.UnaryOp, ast.BinOp, ast.Tuple, ast.unaryop, ast.operator, ast.Load)
            return all(isinstance(node, simple) for node in ast.walk(value))
    return False
