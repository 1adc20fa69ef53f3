"""What only shows in a new process: lazy imports, Numba's cache, and its bounds checks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import stack5_widget as s5
from stack5_widget import engine

PACKAGE = Path(s5.__file__).parent


def python(*arguments, cwd=PACKAGE.parent, **environment):
    env = {**os.environ, "PYTHONPATH": str(cwd), **environment}
    done = subprocess.run([sys.executable, *arguments], cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def test_levels_1_and_2_load_no_numba():
    code = """
import sys, stack5_widget as s5
from stack5_widget import engine
s5.Engine(1)(s5.Position()), s5.Engine(2)(s5.Position()), s5.Engine(8)
print(engine.is_ready(), "numba" in sys.modules)
"""
    assert python("-c", code) == "False False"


def test_a_second_process_compiles_nothing_and_gets_the_same_answers():
    expression = (
        "s5.Engine().analyse(s5.Position().play('e5-f5'), nodes=30_000), s5.Engine(5, 7)(s5.Position())"
    )
    code = f"""
import stack5_widget as s5
print(({expression}))
from stack5_widget.engine.kernel import prove, root
print([len(f.stats.cache_misses) for f in (prove.can_force_win, root.search_root)])
"""
    engine.warm_up()
    assert python("-c", code) == f"{eval(expression)}\n[0, 0]"


def test_it_works_where_nothing_can_be_written(tmp_path):
    """A file where each cache folder belongs stops even an administrator from writing there."""
    copy = shutil.copytree(PACKAGE, tmp_path / PACKAGE.name, ignore=shutil.ignore_patterns("__pycache__"))
    blocked = copy / "engine" / "kernel" / "__pycache__"
    blocked.touch()
    homes = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), str(blocked))
    code = "import stack5_widget as s5; print(s5.__file__, s5.perft(s5.Position(), 2))"
    assert python("-c", code, cwd=tmp_path, **homes) == f"{copy / '__init__.py'} 79312"


def test_the_table_size_can_be_chosen():
    code = "from stack5_widget.engine.backends.memory import _table; print(_table().nbytes)"
    assert python("-c", code, STACK5_TABLE_MB="8") == str(8 << 20)


def test_the_kernel_stays_within_its_arrays():
    """Checked code is cached under names of its own, so it neither uses nor spoils the normal cache."""
    tests = Path(__file__).parents[1] / "kernel" / "test_differential.py"
    assert " passed" in python(
        "-m", "pytest", "-q", "-p", "no:cacheprovider", str(tests), NUMBA_BOUNDSCHECK="1"
    )
