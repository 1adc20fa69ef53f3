"""Which global names a piece of code reads and binds."""

import ast
import symtable
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def globals_of(definition: ast.AST) -> set[str]:
    """The global names that the body of a function or class uses."""
    tables = symtable.symtable(ast.unparse(definition), "", "exec").get_children()
    for table in tables:  # which grows
        tables += table.get_children()
    return {symbol.get_name() for table in tables for symbol in table.get_symbols() if symbol.is_global()}


def reads(node: ast.AST) -> set[str]:
    """The names whose earlier values the code uses when it runs. A function's body runs only later."""
    match node:
        case ast.Name(name, context):
            return set() if isinstance(context, ast.Store) else {name}
        case ast.AugAssign(ast.Name(name), _, value):
            return {name} | reads(value)
    fields = (getattr(node, field, None) for field in ("body", "orelse", "finalbody"))
    blocks = [field for field in fields if isinstance(field, list)]
    head = [child for child in ast.iter_child_nodes(node) if not any(child in block for block in blocks)]
    names = {name for child in head for name in reads(child)}
    if isinstance(node, ast.Lambda):
        return globals_of(node) | reads(node.args)
    if isinstance(node, _COMPREHENSIONS):
        own = {name for generator in node.generators for name in binds(generator.target)}
        return names - own | reads(node.generators[0].iter)
    for block in [] if isinstance(node, FUNCTIONS) else blocks:
        bound = {name for child in head if not hasattr(child, "body") for name in binds(child)}
        for statement in block:
            names |= reads(statement) - bound
            bound |= replaces(statement)
    return names


def binds(node: ast.AST) -> set[str]:
    """The names that the code may assign, define, import or delete."""
    names = set()
    for part in in_scope(node):
        match part:
            case ast.Name(name, ast.Store() | ast.Del()):
                names.add(name)
            case ast.alias():
                names.add(bound_by(part))
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                names.add(name)
    return names


def replaces(statement: ast.stmt) -> set[str]:
    """The names whose earlier values are surely gone after the statement."""
    match statement:
        case ast.Import(aliases):  # `import a.b` adds to `import a.c`
            return {bound_by(alias) for alias in aliases if alias.asname or "." not in alias.name}
        case ast.AnnAssign(value=None):
            return set()
        case ast.With(body=body):
            return {name for inner in body for name in replaces(inner)}
    is_plain = isinstance(statement, (ast.Assign, ast.AnnAssign, ast.Delete, ast.ImportFrom, *DEFINITIONS))
    return binds(statement) - {"*"} if is_plain else set()


def bound_by(alias: ast.alias) -> str:
    """The name that an import binds."""
    return alias.asname or alias.name.partition(".")[0]


def in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """`node` and all within it, apart from the insides of functions, classes and comprehensions."""
    yield node
    if not isinstance(node, (*FUNCTIONS, *DEFINITIONS, *_COMPREHENSIONS)):
        for child in ast.iter_child_nodes(node):
            yield from in_scope(child)


def base_of(node: ast.AST) -> str:
    """The `a` of `a.b[1].c`, or '' if the expression does not start with a name."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
