"""Reads a notebook's code as Python statements, without IPython's magics."""

from __future__ import annotations

import ast
import re
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import dedent
from typing import Literal, NamedTuple

from ...storage.decoding import decode
from ...storage.errors import NoJsonError
from ...storage.intake import parse_json
from ...storage.json_data import FieldError, typed

_WRAPPING_MAGICS = ("time", "capture", "prun")  # they run their code once, and keep what it defines
# What a line of a cell that cannot be parsed seems to define. Further in, names are a function's own.
_DEFINITION = re.compile(
    r"^ ?(?:(?:def|class)\s+(\w+)|(?:from .*)?import (.+)"
    r"|(\w+(?:, *\w+)*)(?:[.\[:][^=(\n]*)? *[-+*/|]?=(?!=))",
    re.MULTILINE,
)


class NotebookError(ValueError):
    """The file is damaged, or is no notebook of Python."""


class Statement(NamedTuple):
    """A top-level statement of a `cell`.

    A cell with a syntax `error` is one statement, which stands for all that the cell would define.
    """

    cell: str
    node: ast.stmt
    error: SyntaxError | None = None


@dataclass
class _StoredCell:
    cell_type: Literal["code", "markdown", "raw"]
    source: str | list[str] = ""

    def text(self) -> str:
        """The source with plain line ends, and without halves of letters, which JSON can hold."""
        return re.sub(r"\r\n?", "\n", "".join(self.source)).encode(errors="replace").decode()


@dataclass
class _Language:
    name: str = ""  # in `language_info`
    language: str = ""  # in `kernelspec`


@dataclass
class _Metadata:
    language_info: _Language | None = None
    kernelspec: _Language | None = None


@dataclass
class _StoredNotebook:
    cells: list[_StoredCell]
    metadata: _Metadata = field(default_factory=_Metadata)


def code_cells(file: Path) -> dict[str, str]:
    """The text of each code cell, by a name like "bot.ipynb, cell 3". Cells of every kind count, from 1."""
    try:
        stored = typed(parse_json(decode(file.read_bytes()), file.name, "notebook"), _StoredNotebook)
    except (NoJsonError, FieldError) as error:
        cause = error.cause if isinstance(error, NoJsonError) else error
        raise NotebookError(f"{file.name} is damaged, or is no notebook: {cause}") from None
    written = stored.metadata.language_info or _Language()
    kernel = stored.metadata.kernelspec or _Language()
    language = written.name or kernel.language or "python"
    if "python" not in language.lower():
        raise NotebookError(f"{file.name} is written in {language:.40}, and a bot needs Python")
    return {
        f"{file.name}, cell {number}": cell.text()
        for number, cell in enumerate(stored.cells, 1)
        if cell.cell_type == "code"
    }


def statements_of(cells: dict[str, str]) -> list[Statement]:
    """The top-level statements of all the cells, in order."""
    # Python's remarks, such as on "\d", are for the author. catch_warnings would not be safe on threads.
    warnings.filterwarnings("ignore", module=r".*\.ipynb, cell \d+|<cell>")
    statements = []
    for cell, text in cells.items():
        try:
            tree = _parsed(text)
            compile(tree, cell, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
            statements += [Statement(cell, part) for node in tree.body for part in _one_import_each(node)]
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            statements.append(_broken(cell, text, error))
    return statements


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """`import a, b` as two statements, since the bot may need only one. Any other stays as it is."""
    if not isinstance(node, ast.Import):
        return [node]
    return [ast.copy_location(ast.Import([alias]), node) for alias in node.names]


def _parsed(text: str, lines_above: int = 0) -> ast.Module:
    """The syntax tree of a cell's text, with the cell's own line numbers."""
    from IPython.core.inputtransformer2 import TransformerManager

    code = re.sub(r"\A\s*\n", "", text)  # IPython would drop these lines without counting them
    lines_above += text.count("\n") - code.count("\n")
    python = TransformerManager().transform_cell(code)  # type: ignore[no-untyped-call]
    tree = ast.parse("\n" * lines_above + python, "<cell>")
    return ast.fix_missing_locations(_WithoutMagics().visit(tree))  # type: ignore[no-any-return]


class _WithoutMagics(ast.NodeTransformer):
    """Replaces each magic and shell command with the code that it wraps, or else with `pass`."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt | list[ast.stmt]:
        if not _is_magic(node.value):
            return node
        return _wrapped_by(node.value) or ast.copy_location(ast.Pass(), node)

    def visit_Assign(self, node: ast.Assign) -> ast.stmt:
        if _is_magic(node.value):
            match _wrapped_by(node.value):
                case [ast.Expr(value)]:
                    node.value = value
                case _:  # so whatever needs the name fails, and does not get an older value
                    failing = ast.parse("exec('raise RuntimeError(\"a bot runs no magics or commands\")')")
                    node.value = _moved(failing, node).body[0].value  # type: ignore[attr-defined]
        return node


def _is_magic(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")))):
            return True
    return False


def _wrapped_by(magic: ast.expr) -> list[ast.stmt]:
    """The code under `%%time` or after `%time`, and the like. Empty for any other magic."""
    match magic:
        case ast.Call(args=[ast.Constant(name), _, ast.Constant(str(body))]) if name in _WRAPPING_MAGICS:
            return _parsed(body, magic.lineno).body
        case ast.Call(args=[ast.Constant("time"), ast.Constant(str(line))]):
            return _moved(_parsed(line, magic.lineno - 1), magic).body
    return []


def _moved(tree: ast.Module, place: ast.AST) -> ast.Module:
    """`tree` with all its nodes at `place`, and with no width, since a traceback would mark wrong columns."""
    for node in ast.walk(tree):
        ast.copy_location(node, place)
        vars(node).update(col_offset=-1, end_col_offset=-1)
    return tree


def _broken(cell: str, text: str, cause: Exception) -> Statement:
    """What stands for a cell that cannot be parsed: it deletes each name that the cell seems to define."""
    lines = text.split("\n")
    number = min(getattr(cause, "lineno", None) or 1, len(lines))
    kind = type(cause) if isinstance(cause, SyntaxError) else SyntaxError
    message = getattr(cause, "msg", None) or str(cause) or "the cell is too complex"
    error = kind(message, (cell, number, getattr(cause, "offset", None), lines[number - 1]))
    defined = " ".join(map(" ".join, _DEFINITION.findall(dedent(re.sub(r"(?m)^%time +|^%.*", "", text)))))
    names: list[ast.expr] = [ast.Name(name, ast.Store()) for name in re.findall(r"\w+", defined)]
    return Statement(cell, ast.Delete(names), error)
