"""Each way of installing, into a clean environment with no Node. Run by `make installs`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Board, Notebook
from tests.browser.hosts import Server, launch_chromium, offline_page

ROOT = Path(__file__).parents[2]
CONTENTS = "[len(s5.lessons()) >= 12, len(s5.load_puzzles()) >= 200, len(list(s5.sample_games())) == 200]"


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True)
    return {
        "wheel": next(folder.glob("*.whl")).as_uri(),
        "sdist": next(folder.glob("*.tar.gz")).as_uri(),
        "git": f"git+file://localhost{ROOT}",  # older pips want a host
    }


def play_the_first_notebook(server):
    with sync_playwright() as playwright:
        page = offline_page(launch_chromium(playwright))
        page.goto(f"{server.url}/?token={server.token}")
        assert "01-play.ipynb" in page.url
        notebook = Notebook(page, server, "01-play.ipynb")
        notebook.run_cell(index=1)
        assert Board(page.locator(".stack5")).play_to_the_end().ply >= 5
        assert all(notebook.value(CONTENTS))
        return Path(notebook.value("s5.__file__"))


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_stack5_lab_starts_a_game(kind, sources, tmp_path):
    server, programs = Server(tmp_path), tmp_path / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    (programs / "git").symlink_to(shutil.which("git"))
    server.env["PATH"] = str(programs)
    server.env.pop("PYTHONPATH", None)
    install = [
        programs / "pip",
        "install",
        "--quiet",
        "--no-compile",
        f"stack5-widget[lab] @ {sources[kind]}",
    ]
    subprocess.run(install, check=True, env=server.env, cwd=tmp_path)
    with server.running(programs / "stack5", "lab", "--", *server.lab_arguments()):
        assert play_the_first_notebook(server).is_relative_to(programs.parent)


def test_make_play_in_a_fresh_clone(tmp_path):
    server, clone = Server(tmp_path), tmp_path / "clone"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    server.env = {name: value for name, value in server.env.items() if not name.startswith("MAKE")}
    options = [f"PYTHON={os.path.realpath(sys.executable)}", f"LAB_ARGS={' '.join(server.lab_arguments())}"]
    with server.running("make", "-C", clone, "play", *options):
        assert play_the_first_notebook(server).is_relative_to(clone)


def test_the_kernels_side_on_ipywidgets_7(sources, tmp_path):
    python = tmp_path / "venv" / "bin" / "python"
    subprocess.run([sys.executable, "-m", "venv", python.parents[1]], check=True)
    wanted = [sources["wheel"], "ipywidgets==7.7.1", "pytest", "hypothesis"]
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", *wanted], check=True)
    suites = ["tests/widget", "tests/modes/play/test_play.py", "tests/modes/learn/test_learn.py"]
    subprocess.run([python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *suites], check=True, cwd=ROOT)
