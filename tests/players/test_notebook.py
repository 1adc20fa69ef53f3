import json
import marshal
from base64 import b64decode
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.cli import main
from stack5_widget.players.notebook.cells import code_cells
from stack5_widget.players.notebook.needs import program_for
from stack5_widget.tournaments.bot_code import changed_bots
from stack5_widget.tournaments.file import read_state
from tests.players.bots import FIRST, notebook

SMALL = s5.Rules(4, 4, line=4, tiles=8)
LESSON = Path(__file__).parents[2] / "notebooks" / "05-write-your-own-bot.ipynb"

# Each line is a cell, with | between its lines. The bot needs those that start with +, and no others.
NOTEBOOKS = {
    "games, plots and scratch": """
        - %pip install numpy|!pip install numpy|%matplotlib inline
        - import stack5_widget as s5|import matplotlib.pyplot as plt
        + W = [1, 2]
        - def bot(p): return old(p)
        - def bot(p:
        + def bot(p): return helper(p)
        + def helper(p): return W[0]
        - s5.play(bot)|result = s5.match(bot, 3, games=1000)|result.to_frame().plot()
        - %timeit W.append(1)
        - %%timeit|W.append(1)
        - print(W, W.count(1))|display(W)|assert W.pop()|plt.plot(W)|input()|1 / 0
        - fig, ax = plt.subplots()|ax.plot(W)
        - for bot in (min, max): print(bot(W))
        - what is this?!|def scratch():|    W = (
    """,
    "tables and training": """
        - for i in range(10**9): pass
        + import random, numpy as np
        + random.seed(1)
        + T = [[random.random()], []]
        + for i in range(2): T[i].append(i)
        + for row in T: row.append(0)
        + first = T[0]
        + first[0] = 5
        + random.shuffle(T)
        - np.save("t.npy", T)
        - other = T.copy()|other.append(1)
        + Q = {}
        + def learn(): Q[1] = 2
        + def train():|    global RATE|    RATE = 3|    learn()
        + %%time|losses = train()
        - print(losses)|losses.sort()
        + %time bot = lambda p: (T, Q, RATE)
    """,
    "models": """
        + from sklearn.linear_model import Ridge|from torch.optim import Adam
        - model = Ridge(1)|model.fit(1, 2)
        + model = Ridge(2)
        + def bot(p): return model.predict(p)
        + model.fit([], [])
        + optimiser = Adam(model.parameters())
        + for _ in range(9): optimiser.step()
        + def tune(m): m.alpha = 2
        + tune(model)
        - def check(m): return m.predict(1)
        - check(model)|print(model.score(1, 2))
    """,
    "a cache, and the author's own tests": """
        - import stack5_widget as s5
        + CACHE = {}|DEPTH = 2
        + def search(p): return CACHE.setdefault(p, DEPTH)
        + bot = search
        - def duel(a, b):|    p = s5.Position()|    while not p.outcome(): p = p.play(a(p))
        - wins = []|for _ in range(1000): wins.append((duel(bot, search), DEPTH))|wins.sort()
        - position = s5.Position()|while True: position = position.play(bot(position))
    """,
    "an object": """
        + class Agent:|    def __call__(self, p): return self.w|    def play(self): self.w = 1
        + agent = Agent()
        + bot = agent
        + done = agent.play()
        - def duel(player, p): return p.play(player(p))
        - for _ in range(1000): duel(bot, None)
    """,
    "paths and helpers": """
        + import sys, os
        + sys.path.append("lib")|os.environ["A"] = "1"
        - os.system("pip install x")|sys.exit()
        + from helper import TABLE|from helper import fill
        + losses = fill(100)
        + from math import *
        + RULES = []
        + def rule(f): RULES.append(f)
        + @rule|def centre(p): return LATE
        + LATE = 1
        + def bot(p): return TABLE, sqrt(2), RULES
    """,
}


def needed_cells(cells, folder):
    program = program_for(cells, "bot", folder)
    assert program["error"] is None
    return list(dict.fromkeys(code.co_filename for code in marshal.loads(b64decode(program["code"]))))


@pytest.mark.parametrize("kind", NOTEBOOKS)
def test_only_what_the_bot_depends_on_runs(tmp_path, kind):
    (tmp_path / "helper.py").touch()
    lines = [line.strip() for line in NOTEBOOKS[kind].strip().splitlines()]
    cells = {line: line[2:].replace("|", "\n") for line in lines}
    assert needed_cells(cells, tmp_path) == [line for line in lines if line[0] == "+"]


@pytest.mark.parametrize(
    ("bot", "numbers"), [("minimax_bot", [2, 4, 6, 8]), ("learner", [2, 4, 22, 24, 26]), ("random_bot", [2])]
)
def test_the_bots_of_the_lesson_need_no_match_and_the_learner_is_trained(bot, numbers):
    cells = code_cells(LESSON) | {"last": f"bot = {bot}"}
    assert needed_cells(cells, LESSON.parent) == [*(f"{LESSON.name}, cell {n}" for n in numbers), "last"]


def forfeit_of(tmp_path, text, **options):
    (tmp_path / "wörk.ipynb").write_text(text)
    match = s5.match(s5.Bot(tmp_path / "wörk.ipynb"), 1, 1, seed=1, rules=SMALL, progress=False, **options)
    return match.forfeits[0]


@pytest.mark.parametrize(
    ("cells", "reason", "place", "line"),
    [
        (["\n%%time\n\n%pip list\ndef bot(p):\n    1 / 0"], "ZeroDivisionError", (2, 6), "1 / 0"),
        (["#\n%time W = 1 / 0", "bot = lambda p: W"], "ZeroDivisionError", (2, 2), "%time W = 1 / 0"),
        (["W = []", "W.fit()", "bot = lambda p: W"], "AttributeError", (3, 1), "W.fit()"),
        ([FIRST, "\ndef bot(p)\n    pass"], "SyntaxError", (3, 2), "def bot(p)"),
        (["W = [0]", "W[0] = = 1", "bot = lambda p: W"], "SyntaxError", (3, 1), "W[0] = = 1"),
        (["W = 1", "W = !ls", "bot = lambda p: W"], "RuntimeError: a bot runs no", (3, 1), "W = !ls"),
        (["N = input()", "bot = lambda p: N"], "EOFError: it waited for input", (2, 1), "N = input()"),
        (["def bot(p):\n    while True: pass"], "No move within 0.5 s", (2, 2), "while True: pass"),
    ],
)
def test_a_failure_names_the_notebook_cell_and_line(tmp_path, cells, reason, place, line):
    forfeit = forfeit_of(tmp_path, notebook(*cells), seconds=0.5)
    cell = f"wörk.ipynb, cell {place[0]}"
    assert forfeit.reason.startswith(reason)
    assert forfeit.reason.endswith(f"({cell}, line {place[1]})")
    assert f'File "{cell}", line {place[1]}' in forfeit.traceback
    assert f"\n    {line}\n" in forfeit.traceback


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (notebook(FIRST)[:-9], "is damaged"),
        (FIRST, "is damaged, or is no notebook"),
        (json.dumps({"worksheets": []}), "'cells' is missing"),
        (notebook(FIRST).replace('"code"', '"Code"'), "wrong value in cells[1].cell_type"),
        (notebook("bot <- 1", language="R"), "is written in R"),
        (notebook("for bot in (min, max): pass"), "has no function called bot"),
    ],
)
def test_a_file_that_is_no_usable_notebook_says_so(tmp_path, text, reason):
    assert reason in forfeit_of(tmp_path, text).reason


def test_a_notebook_plays_by_its_path_its_function_or_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("team/lib").mkdir(parents=True)
    Path("team/lib/helper.py").write_text("STEP = 2")
    cells = [
        "from __future__ import annotations",
        "import sys\nsys.path.append('lib')\nfrom helper import STEP\nN = 1",
        "if __name__ == '__main__':\n    !echo no\n    N += STEP\n    display(N)",
        "def bot(p: Unknown): return p.legal_moves()[N]\ndef last(p): return p.legal_moves()[-1]",
    ]
    Path("team/week 3.ipynb").write_text(notebook(*cells, output=float("nan")), "utf-8-sig")
    Path("team/notes.ipynb").write_text(notebook("1 / 0"))
    bots = [s5.Bot(source) for source in ("team/week 3.ipynb", "team:last")]
    moves = s5.Position().legal_moves()
    assert [(bot.name, bot(s5.Position())) for bot in bots] == [
        ("team/week 3", moves[3]),
        ("team/week 3:last", moves[-1]),
    ]
    Path("team/notes.ipynb").write_text(notebook(FIRST))
    with pytest.raises(ValueError, match=r"several notebooks.*notes\.ipynb, week 3\.ipynb"):
        s5.Bot("team")


def test_a_tournament_of_notebooks_moves_with_them_and_notices_code_but_not_outputs(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    old.mkdir()
    (old / "helper.py").write_text("N = 0")
    for name in "abc":
        (old / f"{name}.ipynb").write_text(notebook("import helper" if name == "c" else "", FIRST))
    assert main(["match", str(old / "a.ipynb"), "1", "--games", "1"]) == 0
    assert main(["tournament", str(old), "--cycles", "1", "--seed", "1"]) == 0
    assert '"bot": "a.ipynb:bot"' in (old / "tournament.json").read_text()
    old.rename(new)
    (new / "a.ipynb").write_text(notebook(FIRST, "", output="run again"))
    (new / "b.ipynb").write_text(notebook(FIRST.replace("0", "1")))
    (new / "helper.py").write_text("N = 1")
    assert changed_bots(read_state(new / "tournament.json")) == ["b", "c"]


def test_a_failure_that_may_come_of_a_skipped_statement_says_so(tmp_path):
    cells = ["import random, not_installed", "%run helper.py", "def bot(p): return random.choice(helper(p))"]
    forfeit = forfeit_of(tmp_path, notebook(*cells))
    assert forfeit.reason.startswith("NameError: name 'helper'")
    assert "only the statements that the bot is seen to depend on" in forfeit.traceback
