"""What only shows in a new process: lazy imports, each build of the kernel, and Numba's cache."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import stack5_widget as s5
from stack5_widget.engine.backends import builds
from tests.engine.backends import answers

PACKAGE = Path(s5.__file__).parent
WITH_NUMBA = {builds.WITH_NUMBA: "1"}


def python(*arguments, cwd=PACKAGE.parent, **environment):
    env = {**os.environ, "PYTHONPATH": str(cwd), **environment}
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def test_levels_1_and_2_load_no_kernel():
    code = """
import sys, stack5_widget as s5
from stack5_widget import engine
s5.Engine(1)(s5.Position()), s5.Engine(2)(s5.Position()), s5.Engine(8)
print(engine.is_ready(), "numpy" in sys.modules)
"""
    assert python("-c", code) == "False False"


@pytest.fixture(scope="module")
def expected():
    return json.loads(json.dumps(answers.answers()))


@pytest.mark.skipif(builds.library_file() is None, reason="Numba compiles the kernel here")
def test_a_library_needs_no_numba():
    code = "import sys; sys.modules['numba'] = sys.modules['llvmlite'] = None\nimport stack5_widget as s5\n"
    code += "print(s5.Engine(5, 7)(s5.Position()), s5.perft(s5.Position(), 2))"
    assert python("-c", code) == f"{s5.Engine(5, 7)(s5.Position())} 79312"


def test_numba_gives_the_librarys_answers(expected):
    assert json.loads(python(answers.__file__, **WITH_NUMBA)) == expected


@pytest.mark.skipif(builds.library_file() != builds.X86_64_V3, reason="It has no second library here")
def test_the_library_for_older_processors_gives_the_same_answers(expected):
    code = "import runpy; from stack5_widget.engine.backends import builds\n"
    code += f"builds.X86_64_V3 = builds.X86_64; runpy.run_path({answers.__file__!r}, run_name='__main__')"
    assert json.loads(python("-c", code)) == expected


@pytest.mark.thorough
def test_numba_compiles_nothing_in_a_second_process():
    code = """
from stack5_widget.engine.kernel import prove, root
print([len(f.stats.cache_misses) for f in (prove.can_force_win, root.search_root)])
"""
    python("-c", code, **WITH_NUMBA)
    assert python("-c", code, **WITH_NUMBA) == "[0, 0]"


@pytest.mark.thorough
def test_it_works_where_nothing_can_be_written(tmp_path):
    """A file where each cache folder belongs stops even an administrator from writing there."""
    copy = shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=shutil.ignore_patterns("__pycache__"))
    blocked = copy / "engine" / "kernel" / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    code = "import stack5_widget as s5; print(s5.__file__, s5.perft(s5.Position(), 2))"
    for build in ({}, WITH_NUMBA):
        assert python("-c", code, cwd=tmp_path, **homes, **build) == f"{copy / '__init__.py'} 79312"


def test_the_table_size_can_be_chosen():
    code = "from stack5_widget.engine.backends.memory import _table; print(_table().nbytes)"
    assert python("-c", code, STACK5_TABLE_MB="8") == str(8 << 20)


@pytest.mark.thorough
def test_the_kernel_stays_within_its_arrays():
    """Checked code is cached under names of its own, so it neither uses nor spoils the normal cache."""
    tests = Path(__file__).parents[1] / "kernel" / "test_differential.py"
    assert " passed" in python(
        "-m", "pytest", "-q", "-p", "no:cacheprovider", str(tests), NUMBA_BOUNDSCHECK="1", **WITH_NUMBA
    )


@pytest.mark.thorough
def test_a_damaged_cache_is_compiled_again_and_an_old_one_removed(tmp_path):
    """One small function stands for the kernel, which takes ten seconds to compile."""
    (tmp_path / "tiny.py").write_text(
        "from stack5_widget.engine.kernel.compiler import INT, entry\n"
        "@entry(INT)\ndef double(n): return 2 * n\n"
        "print(double(21), len(double.stats.cache_misses))"
    )
    damages = {
        "nbi": [lambda data: b""],
        "nbc": [lambda data: data[:300], lambda data: data[:1000] + bytes(512) + data[1512:]],
    }
    (old := tmp_path / "__pycache__" / "board.v0123456789ab.lay-94.py311.nbi").parent.mkdir()
    old.touch()
    assert (python(tmp_path / "tiny.py", **WITH_NUMBA), old.exists()) == ("42 1", False)
    for ending, ways in damages.items():
        for damage in ways:
            (file,) = old.parent.glob(f"*.{ending}")
            file.write_bytes(damage(file.read_bytes()))
            assert python(tmp_path / "tiny.py", **WITH_NUMBA) == "42 1"
    assert python(tmp_path / "tiny.py", **WITH_NUMBA) == "42 0"


def test_the_packages_parts_need_no_import_of_their_own():
    assert python("-c", "import stack5_widget as s5; print(s5.engine.is_ready())") == "False"


def test_a_bad_table_size_is_an_error_and_loses_no_game():
    command = [sys.executable, "-m", "stack5_widget", "match", "5", "1"]
    done = subprocess.run(
        command, env={**os.environ, "STACK5_TABLE_MB": "64MB"}, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, "STACK5_TABLE_MB must be" in done.stderr) == (1, "", True)


def test_the_menu_and_a_game_at_level_2_load_no_numpy(tmp_path):
    code = f"""
import sys
from stack5_widget.site.host import PageHost
PageHost({str(tmp_path)!r}, '{{"lang": "de", "link": "play?level=2", "bookmark": null}}', lambda *_: None)
print([name for name in ("numpy", "matplotlib", "ipywidgets") if name in sys.modules])
"""
    assert python("-c", code) == "[]"


def test_a_change_to_the_kernel_makes_every_build_stale(tmp_path):
    for folder in (PACKAGE, PACKAGE.with_name("scripts")):
        shutil.copytree(folder, tmp_path / folder.name, ignore=shutil.ignore_patterns("__pycache__"))
    check = [sys.executable, "-m", "scripts.build_kernel", "--check"]
    assert subprocess.run(check, cwd=tmp_path).returncode == 0
    with (tmp_path / PACKAGE.name / "engine" / "kernel" / "layout.py").open("a") as source:
        source.write("SCALE = 100\n")
    complaint = subprocess.run(check, cwd=tmp_path, capture_output=True, text=True).stderr
    assert "stale in x86-64.elf, x86-64-v3.elf, aarch64.elf, wasm32.wasm" in complaint
