"""The manual is the promise: its examples run, its links lead somewhere, and its names exist."""

import ast
import builtins
import inspect
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

import stack5_widget as s5
from stack5_widget.cli import main

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(DOCS.rglob("*.md"))]
MANUAL = [ROOT / "README.md", *(page for page in sorted(DOCS.rglob("*.md")) if page.stem != "architecture")]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.DOTALL | re.MULTILINE)
FENCED = re.compile(r"^```.*?^```", re.DOTALL | re.MULTILINE)
CODE = re.compile(r"`([^`]+)`")
TABLE = re.compile(r"^\|[^|`]*`([\w.]+)`.*\n\|-.*\n((?:\|.*\n)+)", re.MULTILINE)
NOT_PYTHON = re.compile(
    r"[\w./]+\.(s5|json|py|txt|wasm|bak|ipynb)|S5H1.*|\.ci/run|STACK5_NUMBA=1|v=2|grown=1.5|ended=time|utm_source|fbclid|null|make|localhost|dask|pettingzoo"
)


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


# Examples, and the names in the text around them


@pytest.mark.parametrize("page", MANUAL, ids=name_of)
def test_the_examples_run_and_the_names_around_them_exist(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    variables = {"s5": s5}
    try:
        for number, example in enumerate(EXAMPLE.findall(page.read_text("utf-8")), 1):
            exec(compile(example, f"{page.name}, example {number}", "exec"), variables)
        assert unknown_code(prose(page), variables) == []
    finally:
        s5.Stack5Widget.close_all()
        plt.close("all")


def unknown_code(text, variables):
    """The inline code that names something which is not there. `variables` are those of the examples.

    `s5.find(games, player=)` and `game.push()` are looked up exactly. So is a table's first column, if its
    heading is such a name. A bare `push()` or `seed=` must fit something of ours that the page could mean.
    """
    parts = [s5.plots, s5.engine, s5.teaching]
    exported = [getattr(module, name) for module in [s5, *parts] for name in module.__all__]
    owners = [s5, *parts, *filter(is_ours, [*variables.values(), *exported])]
    unknown = [code for code in CODE.findall(text) if not is_known(code, variables, owners)]
    for heading, rows in TABLE.findall(text):
        owner = eval(heading, variables)
        first_column = "".join(row.split("|")[1] for row in rows.splitlines())
        unknown += [f"{heading}: {code}" for code in CODE.findall(first_column) if not belongs(code, owner)]
    return unknown


def is_ours(thing):
    return str(getattr(thing, "__module__", "")).startswith("stack5_widget")


def parsed(code):
    """The code as a Python expression, or None. `seed=1` becomes a call of `ANY`, and `.id` its attribute."""
    code = re.sub(r"=(?=[,)]|$)", "=None", code.replace("…", "..."))
    code = f"ANY({code})" if re.match(r"\w+=", code) else re.sub(r"^\.(?=\w)", "ANY.", code)
    with suppress(SyntaxError):
        return ast.parse(code, mode="eval").body
    return None


def has(holder, name):
    return name in dir(holder) or hasattr(holder, name)  # dir runs no property, but misses what loads lazily


def parameters(function):
    with suppress(TypeError, ValueError):
        return set(inspect.signature(function).parameters)
    return set()


def keywords(call):
    return {keyword.arg for keyword in call.keywords}


def belongs(code, owner):
    """Whether a table's entry is an argument of the function or class `owner`, or a member of that object."""
    node = parsed(code)
    if inspect.isroutine(owner) or inspect.isclass(owner):
        return (keywords(node) if isinstance(node, ast.Call) else {code}) <= parameters(owner)
    if isinstance(node, ast.Call):
        shown = keywords(node) | {argument.id for argument in node.args if isinstance(argument, ast.Name)}
        return hasattr(owner, node.func.id) and shown <= parameters(getattr(owner, node.func.id))
    return code in dir(owner)


def is_known(code, variables, owners):
    node = parsed(code)
    if node is None or NOT_PYTHON.fullmatch(code):
        return True
    if isinstance(node, ast.Name):
        return is_a_word_of_ours(code, variables, owners)
    if isinstance(node, ast.Attribute) and code.startswith("."):
        return is_a_word_of_ours(node.attr, variables, owners)
    return all(fits(part, variables, owners) for part in ast.walk(node))


def fits(node, variables, owners):
    """Whether this attribute exists, or this call's function exists and takes its keywords."""
    if isinstance(node, ast.Attribute):
        holders = meanings(node.value, variables, owners)
        return not holders or any(has(holder, node.attr) for holder in holders)
    if not isinstance(node, ast.Call):
        return True
    functions = meanings(node.func, variables, owners)
    if not functions:
        return not isinstance(node.func, ast.Name) or node.func.id in dir(builtins)
    return any(keywords(node) <= parameters(function) for function in functions)


def meanings(node, variables, owners):
    """The objects that an expression may stand for; none if that cannot be told without running it."""
    if isinstance(node, ast.Attribute):
        holders = meanings(node.value, variables, owners)
        return [getattr(holder, node.attr) for holder in holders if hasattr(holder, node.attr)]
    if isinstance(node, ast.Call):
        return list(filter(inspect.isclass, meanings(node.func, variables, owners)))
    if not isinstance(node, ast.Name):
        return []
    if node.id in variables:
        return [variables[node.id]]
    if node.id == "ANY":
        return [*owners, *(method for owner in owners for method in methods(owner))]
    return [method for owner in owners for method in methods(owner) if method.__name__ == node.id]


def methods(owner):
    """Our public functions in a module, or methods of a class or an object."""
    kind = owner if inspect.isclass(owner) or inspect.ismodule(owner) else type(owner)
    ours = filter(is_ours, getattr(kind, "__mro__", ()))
    names = dir(kind) if inspect.ismodule(kind) else [name for base in ours for name in vars(base)]
    members = (getattr(kind, name, None) for name in names if not name.startswith("_"))
    return [member for member in members if inspect.isroutine(member) and is_ours(member)]


def is_a_word_of_ours(word, variables, owners):
    """Whether a bare word is a member or an argument, or else a column, a field or a value in the source."""
    if not re.fullmatch(r"[a-z_]{3,}", word):
        return True  # a tag, a cell, a variable of the environment, or a class that the API page lists
    if word in {*variables, *dir(builtins), *sys.stdlib_module_names}:
        return True
    return word in words_in_source() or any(word in dir(owner) for owner in owners)


@cache
def words_in_source():
    """The package's arguments and fields, and the words in its strings other than docstrings."""
    words = set()
    for path in (ROOT / "stack5_widget").rglob("*.py"):
        source = re.sub(r'""".*?"""', "", path.read_text("utf-8"), flags=re.DOTALL)
        words.update(re.findall(r"(\w+)(?:: |=)", source))
        words.update(re.findall(r"\w+", " ".join(re.findall(r'"(.*?)"', source))))
    return words


def test_a_name_that_is_gone_is_noticed():
    wrong = [
        "s5.plya",
        "s5.play(oponent=2)",
        "game.psuh()",
        "psuh()",
        "oponent=",
        "s5.Engine().analyze",
        "psuh",
    ]
    right = ["s5.play(opponent=2)", "game.push()", "push()", "opponent=", "s5.Engine().analyse", "not_flat"]
    text = " ".join(f"`{code}`" for code in wrong + right)
    table = "\n| `s5.play` takes |\n|---|\n| `opponent=3`, `nodes` |\n"
    assert unknown_code(text + table, {"s5": s5, "game": s5.Game()}) == [*wrong, "s5.play: nodes"]


def test_the_api_page_lists_every_name_of_the_package():
    listed = CODE.findall("\n".join(re.findall(r"^\| (?:This|\[).*", prose(DOCS / "reference/api.md"), re.M)))
    assert sorted(listed) == sorted(s5.__all__)


def test_the_commands_take_the_options_that_are_shown(capsys):
    text = "\n".join(page.read_text("utf-8") for page in MANUAL)
    for command, rest in re.findall(r"(?:`|\$ )stack5 ([a-z]+)([^`\n]*)", text):
        assert main([command, "--help"]) == 0, command
        usage = capsys.readouterr().out
        assert [option for option in re.findall(r"(?<![\w-])--?[a-z]+", rest) if option not in usage] == []


# Links and pictures


def links(page):
    """Each link and picture that stays in the repository, as its file and its anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [
        (path.name, anchor) for path, anchor in links(page) if anchor and anchor not in anchors(path)
    ] == []


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _ in links(page) if path != page}
    assert [path for path in [*DOCS.rglob("*.md"), *DOCS.glob("pictures/*")] if path not in linked] == []


@pytest.mark.parametrize("path", [*MANUAL, *sorted(ROOT.glob("notebooks/*.ipynb"))], ids=name_of)
def test_files_of_the_repository_are_where_the_text_says(path):
    named = re.findall(r"`((?:docs|scripts|stack5_widget|tests)/[\w./-]*)`", path.read_text("utf-8"))
    assert [name for name in named if not (ROOT / name).exists()] == []
