"""Which objects a notebook's code may change in place. In doubt it does, or a bot might play untrained."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from ...engine import Engine
from ...rules import Position
from .names import DEFINITIONS, base_of, binds, bound_by, globals_of

PROCESS = "<process>"  # stands for the state of Python itself, on which every bot depends
_PROCESS_STATE = ("sys.path.", "sys.setrecursionlimit.", "os.chdir.", "os.environ.")
_OURS = "stack5_widget."
_SHOWING = ("matplotlib.", "pylab.", "seaborn.", "plotly.", "IPython.", "pprint.", "logging.")
_CHANGING_BUILTINS = {"setattr", "delattr", "next"}
_SHARING_FUNCTIONS = {"enumerate", "zip", "reversed", "sorted", "list", "iter", "getattr", "partial"}
_ADDING_METHODS = {"append", "add", "extend", "insert", "write"}  # they leave their arguments alone
_READING_METHODS = {
    *(name for kind in (Position, Engine, str, frozenset) for name in dir(kind) if name[0] != "_"),
    *("get", "items", "keys", "values", "sum", "mean", "std", "min", "max", "argmin", "argmax", "any", "all"),
    *("round", "dot", "tolist", "astype", "reshape", "ravel", "flatten", "head", "describe", "summary"),
    *("predict", "predict_proba", "score", "plot", "bar", "hist", "scatter", "imshow"),
}


class Known(Protocol):
    """What is known of the global names, when the statement in question is reached."""

    def code_of(self, name: str) -> list[ast.AST]:
        """The functions and classes that the name may lead to."""

    def is_fixed(self, name: str) -> bool:
        """Whether it is a number, a text, a function or the like, which no call changes."""


class _Changes(NamedTuple):
    names: set[str]  # global ones
    parameters: set[str]


class Effects:
    """Judges the code of one notebook, which lies in `folder` and whose bot has the name `bot`."""

    def __init__(self, statements: list[ast.stmt], bot: str, folder: Path, known: Known) -> None:
        self._known = known
        self.libraries: dict[str, str] = {}  # the full name of each thing that is imported from one
        self.helpers: dict[str, str] = {}  # the module of each thing from the author's own files
        self._methods: dict[str, list[ast.AST]] = {}
        self._bot_names = {bot}
        self._judged: dict[ast.AST, _Changes] = {}
        for node in (node for statement in statements for node in ast.walk(statement)):
            match node:
                case ast.Import() | ast.ImportFrom():
                    self._note_import(node, folder)
                case ast.ClassDef(body=body):
                    for method in (each for each in body if isinstance(each, ast.FunctionDef)):
                        self._methods.setdefault(method.name, []).append(method)
                case ast.Assign([ast.Name(name)], ast.Name() | ast.Attribute() as other) if name == bot:
                    self._bot_names.add(ast.unparse(other))

    def changed_by(self, statement: ast.stmt) -> set[str]:
        """The global names whose objects a top-level statement may change."""
        self._judged.clear()  # a name may lead to another function by now
        return self._changes(statement, set()).names

    def aliases(self, code: ast.AST, *, is_called: bool = False) -> dict[str, set[str]]:
        """For each name that the code assigns, the names of the objects that it may be a part of, or hold."""
        aliases: dict[str, set[str]] = {}
        for node in self._running(code, is_called):
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.NamedExpr | ast.For | ast.comprehension):
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                source = node.iter if isinstance(node, ast.For | ast.comprehension) else node.value
                for name in (name for target in targets for name in binds(target)):
                    aliases.setdefault(name, set()).update(self._shared_with([source]))
        return aliases

    def _note_import(self, node: ast.Import | ast.ImportFrom, folder: Path) -> None:
        for alias in node.names:
            if isinstance(node, ast.ImportFrom):
                full = f"{node.module}.{alias.name}"
            else:
                full = alias.name if alias.asname else bound_by(alias)
            module = full.partition(".")[0]
            places = (f"{below}{module}{file}" for below in ("", "*/") for file in (".py", "/*.py"))
            if module != _OURS[:-1] and any(any(folder.glob(place)) for place in places):
                self.helpers[bound_by(alias)] = module
            else:
                self.libraries[bound_by(alias)] = full

    def _changes(self, code: ast.AST, local: set[str], *, is_called: bool = False) -> _Changes:
        """What running `code` may change. With `is_called` it is a function or class, with `local` names."""
        nodes = list(self._running(code, is_called))
        unused = {node.value for node in nodes if isinstance(node, ast.Expr)}
        stored: set[str] = set()
        touched: list[str] = []
        called: list[ast.AST] = []
        for node in nodes:
            match node:
                case ast.Attribute(ctx=ast.Store() | ast.Del()) | ast.Subscript(ctx=ast.Store() | ast.Del()):
                    is_process = self._library_name(node).startswith(_PROCESS_STATE)
                    stored.add(PROCESS if is_process else base_of(node))
                    touched += self._shared_with([node.value])
                case ast.AugAssign(ast.Name(name)):
                    touched.append(name)
                case ast.Name(name, ast.Store()) if is_called:  # which counts if it is declared global
                    stored.add(name)
                case ast.Name(name, ast.Load()) if name not in local | self._bot_names:
                    called += self._known.code_of(name)  # whoever gets a function may call it
                case ast.Call() if self._library_name(node.func).endswith((".seed.", ".manual_seed.")):
                    stored.add(base_of(node.func))
                case ast.Call() if not self._is_move(node):
                    touched += self._touched_by(node, local, is_unused=node in unused)
                    called += self._code_called(node.func, local)
        aliases = self.aliases(code, is_called=is_called)
        for name in touched:  # which grows
            touched += aliases.get(name, set()).difference(touched)
        names = (stored | {name for name in touched if not self._known.is_fixed(name)}) - local
        parameters = {node.arg for node in nodes if isinstance(node, ast.arg)}
        return _Changes(names.union(*(self._judge(each).names for each in called)), parameters & {*touched})

    def _judge(self, definition: ast.AST) -> _Changes:
        """What calling a function, or any method of a class, may change."""
        if definition not in self._judged:
            self._judged[definition] = _Changes(set(), set())  # for when it calls itself
            names = {node.id for node in ast.walk(definition) if isinstance(node, ast.Name)}
            self._judged[definition] = self._changes(
                definition, names - globals_of(definition), is_called=True
            )
        return self._judged[definition]

    def _touched_by(self, call: ast.Call, local: set[str], *, is_unused: bool) -> set[str]:
        """The names of the objects that a call gets and may change. `is_unused` is said of its result."""
        function, name = call.func, _last_name(call.func)
        given = self._shared_with([*call.args, *call.keywords])
        library = self._library_name(function)
        if library.startswith(_PROCESS_STATE):
            return {PROCESS}
        if library:  # like random.shuffle, it must be there for its effect
            is_output = library.startswith(_SHOWING) or name.startswith(("save", "dump"))
            return given if is_unused and not is_output else set()
        code = self._code_called(function, local)
        if _is_plain_function(code, function):
            return self._shared_with(_arguments_for(self._judge(code[0]).parameters, code[0], call))
        if code:
            may_change = any(self._judge(each).parameters for each in code)
        elif isinstance(function, ast.Attribute):
            may_change = name not in _READING_METHODS or (name == "play" and is_unused)
        elif self._is_builtin(name):
            return given if name in _CHANGING_BUILTINS else set()
        else:
            may_change = is_unused or not self._may_be_move(call)
        if name in _ADDING_METHODS and not code:
            given = set()
        return self._shared_with([function]) | given if may_change else set()

    def _code_called(self, function: ast.expr, local: set[str]) -> list[ast.AST]:
        """The notebook's own functions, classes or methods that a call of `function` may run."""
        if isinstance(function, ast.Name):
            return [] if function.id in local else self._known.code_of(function.id)
        return [] if self._library_name(function) else self._methods.get(_last_name(function), [])

    def _shared_with(self, nodes: Iterable[ast.AST | None]) -> set[str]:
        """The names of the objects that these expressions may be, hold, or be a part of."""
        names = set()
        for node in nodes:
            match node:
                case ast.Name(name) if name not in self.libraries:
                    names.add(name)
                case ast.Attribute(value) | ast.Subscript(value) | ast.Starred(value) | ast.keyword(_, value):
                    names |= self._shared_with([value])
                case ast.List() | ast.Tuple() | ast.Dict() | ast.IfExp() | ast.BoolOp():
                    names |= self._shared_with(ast.iter_child_nodes(node))
                case ast.Call() if self._may_share(node):
                    is_plain = _is_plain_function(self._code_called(node.func, set()), node.func)
                    names |= self._shared_with([None if is_plain else node.func, *node.args, *node.keywords])
        return names

    def _may_share(self, call: ast.Call) -> bool:
        """Whether a call's result may hold what it was given, as an optimiser holds a model."""
        name, library = _last_name(call.func), self._library_name(call.func)
        if self._is_move(call) or library.startswith(_OURS) or name == "copy":
            return False
        if library or (isinstance(call.func, ast.Name) and self._is_builtin(name)):
            return name in _SHARING_FUNCTIONS or (name[:1].isupper() and name != "DataFrame")
        return bool(self._known.code_of(name)) or not self._may_be_move(call)

    def _may_be_move(self, call: ast.Call) -> bool:
        """Whether a call of something unknown looks like asking some other bot for its move."""
        return isinstance(call.func, ast.Name) and len(call.args) == 1 and call.func.id not in self.helpers

    def _running(self, node: ast.AST, is_called: bool) -> Iterator[ast.AST]:
        """The nodes of the code that run and count. Assertions and calls into our package do not."""
        is_ours = isinstance(node, ast.Call) and self._library_name(node.func).startswith(_OURS)
        if is_ours or isinstance(node, ast.Assert):
            return
        yield node
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, DEFINITIONS) and not is_called:
            children = [ast.Expr(ast.Call(decorator, [], [])) for decorator in node.decorator_list]
        elif isinstance(node, ast.Call) and self._is_move(node):
            children = list(node.args)
        for child in children:
            yield from self._running(child, is_called)

    def _is_move(self, call: ast.Call) -> bool:
        """Whether the call only asks the bot for a move. What that puts into its caches is no training."""
        return len(call.args) == 1 and not call.keywords and ast.unparse(call.func) in self._bot_names

    def _is_builtin(self, name: str) -> bool:
        return (hasattr(builtins, name) or name == "display") and not self._known.code_of(name)

    def _library_name(self, node: ast.expr) -> str:
        """The full name of something from a library, ending in a dot like "numpy.zeros.", or else ''."""
        base = base_of(node)
        if base not in self.libraries:
            return ""
        return f"{self.libraries[base]}{ast.unparse(node).removeprefix(base).partition('[')[0]}."


def _is_plain_function(code: list[ast.AST], called: ast.expr) -> bool:
    """Whether `called` is just the name of one function, the `code`, which makes no functions of its own."""
    match code, called:
        case [ast.FunctionDef(name) as function], ast.Name(called_name) if name == called_name:
            return sum(isinstance(node, ast.FunctionDef) for node in ast.walk(function)) == 1
    return False


def _arguments_for(parameters: set[str], function: ast.AST, call: ast.Call) -> list[ast.AST]:
    """The arguments of a call that may go to these parameters of the function."""
    assert isinstance(function, ast.FunctionDef)
    names = [each.arg for each in (*function.args.posonlyargs, *function.args.args)]
    if function.args.vararg or any(isinstance(each, ast.Starred) for each in call.args):
        names = []  # so the place of an argument tells nothing
    spared = {each for name, each in zip(names, call.args, strict=False) if name not in parameters}
    spared |= {each.value for each in call.keywords if each.arg in names and each.arg not in parameters}
    given = [*call.args, *(each.value for each in call.keywords)]
    return [each for each in given if parameters and each not in spared]


def _last_name(function: ast.expr) -> str:
    """The `b` of `a.b` or of `b`, or '' for any other expression."""
    return str(getattr(function, "attr", getattr(function, "id", "")))
