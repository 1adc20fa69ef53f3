"""Each way of installing, with no Node at hand. Run by `make test-installs`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from stack5_widget.engine.backends.builds import library_file
from tests.browser.driver import Board, Notebook
from tests.browser.hosts import Server, launch_chromium, offline_page

ROOT = Path(__file__).parents[2]
NAME_THE_SOURCE = ("direct_url.json", "RECORD")
COLAB = ("ipywidgets==7.7.1", "traitlets==5.7.1", "ipython==7.34.0", "ipykernel==6.17.1")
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


def clean_environment(folder):
    """The programs of a new virtual environment, and the variables under which they find only git."""
    programs = folder / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    (programs / "git").symlink_to(shutil.which("git"))
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return programs, variables | {"PATH": str(programs)}


def pip_install(programs, variables, *arguments):
    command = [programs / "pip", "install", "--quiet", "--no-compile", *arguments]
    subprocess.run(command, check=True, env=variables, cwd=programs.parents[1])


def play_review_and_reopen(server):
    """In the first notebook. Gives the path of the package that its kernel has loaded."""
    with sync_playwright() as playwright:
        page = offline_page(launch_chromium(playwright))
        page.goto(f"{server.url}/?token={server.token}")
        assert "01-play.ipynb" in page.url
        notebook = Notebook(page, server, "01-play.ipynb")
        notebook.run_cell(index=1)
        board = Board(page.locator(".stack5"))
        position = board.play_to_the_end()
        assert position.ply >= 5
        board.press("Review the game")
        board.press("Full review")
        expect(board.notice).to_contain_text("accuracy")

        notebook.restart_kernel()
        page.evaluate("document.querySelector('.stack5').dataset.old = 1")
        notebook.run_cell(index=1)
        board = Board(page.locator(".stack5:not([data-old])"))
        board.settle()
        board.go("My games")
        board.press("Moves")
        assert [move.rstrip("?!") for move in board.moves()] == list(map(str, position.moves))
        assert all(notebook.value(CONTENTS))
        return Path(notebook.value("s5.__file__"))


@pytest.mark.smoke
def test_stack5_lab_from_a_wheel(sources, tmp_path):
    programs, variables = clean_environment(tmp_path)
    pip_install(programs, variables, f"stack5-widget[lab] @ {sources['wheel']}")
    assert bool(list(programs.parent.glob("lib/*/site-packages/numba"))) == (library_file() is None)
    server = Server(tmp_path)
    server.env["PATH"] = variables["PATH"]
    server.env.pop("PYTHONPATH", None)
    with server.running(programs / "stack5", "lab", "--", *server.lab_arguments()):
        assert play_review_and_reopen(server).is_relative_to(programs.parent)


def test_the_sdist_and_a_git_url_install_the_very_files_of_the_wheel(sources, tmp_path):
    """So what works from the wheel works from them. The list of dependencies is among those files."""
    programs, variables = clean_environment(tmp_path)
    installed = {}
    for kind, source in sources.items():
        target = tmp_path / kind
        pip_install(programs, variables, "--no-deps", "--target", target, source)
        files = (file for file in target.rglob("*") if file.is_file() and file.name not in NAME_THE_SOURCE)
        installed[kind] = {file.relative_to(target).as_posix(): file.read_bytes() for file in files}
    wheel = installed.pop("wheel")
    assert {"bin/stack5", "stack5_widget/widget/static/widget.js"} < set(wheel)
    for files in installed.values():
        assert [name for name in {*files, *wheel} if files.get(name) != wheel.get(name)] == []


def test_make_play_in_a_fresh_clone(tmp_path):
    server, clone = Server(tmp_path), tmp_path / "clone"
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    server.env = {name: value for name, value in server.env.items() if not name.startswith("MAKE")}
    options = [f"PYTHON={os.path.realpath(sys.executable)}", f"LAB_ARGS={' '.join(server.lab_arguments())}"]
    with server.running("make", "-C", clone, "play", *options):
        assert play_review_and_reopen(server).is_relative_to(clone)


@pytest.mark.parametrize("platform", ["macosx_13_0_x86_64", "win_arm64"])
def test_there_are_wheels_of_all_that_the_lab_needs(sources, tmp_path, platform):
    """Not always of the newest release, and so `make` and the README say --prefer-binary."""
    programs, variables = clean_environment(tmp_path)
    machine = ["--platform", platform, "--python-version", "3.13", "--target", tmp_path / "unused"]
    lab = f"stack5-widget[lab] @ {sources['wheel']}"
    pip_install(programs, variables, "--dry-run", "--only-binary", ":all:", *machine, lab)


def test_the_kernels_side_on_colabs_ipywidgets_and_traitlets(sources, tmp_path):
    programs, variables = clean_environment(tmp_path)
    pip_install(programs, variables, sources["wheel"], *COLAB, "pytest", "hypothesis")
    suites = ["tests/widget", "tests/modes/play/test_play.py", "tests/modes/learn/test_learn.py"]
    command = [programs / "python", "-m", "pytest", "-q", "-p", "no:cacheprovider", *suites]
    subprocess.run(command, check=True, cwd=ROOT)
