"""The conditions of machines that the tests do not run on, recreated."""

import csv
import io
import logging
import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from contextvars import Context, ContextVar
from importlib.metadata import requires
from pathlib import Path
from queue import Queue
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement

import stack5_widget as s5
from stack5_widget.engine.backends import builds
from stack5_widget.widget import kernel_events

GAME = s5.Game(moves=["e5-f5"], tags={"Crosses": "Jürgen", "Rings": "Łukasz", "Result": "1-0"})


def allows(package, version, **machine):
    wanted = [each for each in map(Requirement, requires("stack5-widget")) if each.name == package]
    return [version in each.specifier for each in wanted if not each.marker or each.marker.evaluate(machine)]


def test_colabs_ipywidgets_will_do():
    assert allows("ipywidgets", "7.7.1") == [True]


def test_an_intel_mac_gets_no_numba_that_it_would_have_to_compile():
    intel = {"sys_platform": "darwin", "platform_machine": "x86_64", "python_version": "3.13"}
    assert (allows("numba", "0.62.1", **intel), allows("numba", "0.63.0", **intel)) == ([True], [False])
    assert allows("numba", "0.62.1", **intel | {"python_version": "3.14"}) == []
    assert allows("numba", "0.63.0", **intel | {"platform_machine": "arm64"}) == [True]


@pytest.mark.parametrize(
    ("system", "processor"),
    [
        *(("linux", processor) for processor in ("x86_64", "aarch64", "ppc64le", "armv7l")),
        *(("darwin", processor) for processor in ("x86_64", "arm64")),
        *(("win32", processor) for processor in ("AMD64", "ARM64")),
        ("freebsd14", "amd64"),
        ("emscripten", "wasm32"),
    ],
)
def test_a_machine_gets_numba_just_if_it_has_no_library(monkeypatch, system, processor):
    monkeypatch.setattr(builds, "sys", SimpleNamespace(platform=system, maxsize=sys.maxsize))
    monkeypatch.setattr(builds, "platform", SimpleNamespace(machine=lambda: processor))
    monkeypatch.setattr("ctypes.CDLL", lambda _: SimpleNamespace(s5_is_x86_64_v3=bool))
    machine = {"sys_platform": system, "platform_machine": processor, "python_version": "3.13"}
    assert allows("numba", "0.62.1", **machine) == ([] if builds.library_file.__wrapped__() else [True])


def test_with_no_library_and_no_numba_the_low_levels_play_and_the_others_say_why_not():
    script = "import sys, platform; sys.modules['numba'] = None; platform.machine = lambda: 'riscv64'\n"
    script += "import stack5_widget as s5\n"
    script += "for n in 2, 3: print(s5.Engine(n)(s5.Position()))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (len(done.stdout.split()), "needs Numba" in done.stderr) == (1, True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["games.csv", "games.s5"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_files_opened_in_text_mode_on_windows(tmp_path, name, encoding):
    with (path := tmp_path / name).open("w", encoding=encoding, newline="\r\n") as file:
        s5.write_games(file, [GAME])
    assert b"\r\r" not in path.read_bytes().replace(b"\0", b"")
    with path.open(encoding=encoding) as file:
        assert list(s5.read_games(file)) == list(s5.read_games(path)) == [GAME]


@pytest.mark.filterwarnings("error")
def test_a_legacy_encoding_chosen_on_purpose_still_counts():
    file = io.TextIOWrapper(io.BytesIO('[Rings "Łukasz"] e5-f5'.encode("cp1250")), "cp1250")
    assert next(s5.read_games(file)).tags == {"Rings": "Łukasz"}


def test_a_notebooks_bot_is_refused_before_a_spawned_process_fails_on_it(monkeypatch):
    notebook = type(sys)("__main__")
    exec("def bot(position): return position.legal_moves()[0]", vars(notebook))
    monkeypatch.setitem(sys.modules, "__main__", notebook)
    with (
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
        pytest.raises(TypeError, match="Define the bot in a module"),
    ):
        s5.match(notebook.bot, 1, 2, pool)


def test_an_interrupt_of_an_idle_kernel_has_the_context_that_ipykernel_7_0_needs(monkeypatch):
    parent, heard = ContextVar("parent"), Queue()
    loop = SimpleNamespace(add_callback=lambda *call: Context().run(*call))
    shell = type(
        "Shell",
        (),
        {"kernel": SimpleNamespace(io_loop=loop), "events": SimpleNamespace(register=lambda *_: None)},
    )()
    monkeypatch.setattr(kernel_events, "get_shell", lambda: shell)
    parent.set("cell 1")
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        kernel_events.listen_for_interrupts(lambda: heard.put(parent.get("no cell")))
        Context().run(signal.raise_signal, signal.SIGINT)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert heard.get(timeout=60) == "cell 1"


CONVERTED = [
    "01.03.2025",
    "May 5",
    "1.5E3",
    "2025-03-01",
    "3/1/25",
    "5. März",
    "1-Mar",
    "10:30:00",
    "1.10",
    "(5)",
]


@pytest.mark.parametrize(
    ("text", "guarded"), [*((t, True) for t in CONVERTED), ("Mayor 5", False), ("12", False)]
)
def test_what_excel_would_convert_stays_text(tmp_path, text, guarded):
    (game := s5.Game(tags={"Note": text})).save(path := tmp_path / "games.csv")
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (row["Note"], list(s5.read_games(path))) == ("'" * guarded + text, [game])


def test_a_table_from_an_old_mac_is_refused_with_a_word_on_encodings():
    table = "Kreuz;Züge\nTeam A;e5-f5\n".encode("mac-roman")
    with pytest.raises(s5.RecordError, match="encoding='mac-roman'"):
        list(s5.read_games(io.BytesIO(table)))
    assert len(next(s5.read_games(io.BytesIO(table), encoding="mac-roman"))) == 1


def test_an_emoji_in_two_halves_is_joined_and_half_of_one_stays_as_typed():
    game = s5.parse_game('[Event "&#55357;&#56832; &#55357;"] e5-f5')
    assert game.tags["Event"] == "😀 &#55357;"


def test_a_first_run_says_nothing_of_the_font_cache(caplog):
    for message in ("Matplotlib is building the font cache; this may take a moment.", "Font not found."):
        logging.getLogger("matplotlib.font_manager").warning(message)
    assert caplog.messages == ["Font not found."]


@pytest.mark.parametrize(("version", "anew"), [("same", False), ("other", True)])
def test_make_does_not_reuse_another_pythons_environment(tmp_path, version, anew):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / ".venv" / "bin").mkdir(parents=True)
    for python, answer in ((".venv/bin/python", "same"), ("python", version)):
        (tmp_path / python).write_text(f"#!/bin/sh\necho {answer}")
        (tmp_path / python).chmod(0o755)
    for made in ("pyvenv.cfg", "has-lab"):
        (tmp_path / ".venv" / made).touch()
    command = ["make", "-n", "-f", Path(__file__).parents[1] / "Makefile", "play", "PYTHON=./python"]
    steps = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert ("venv --clear" in steps, "pip install" in steps) == (anew, anew)
