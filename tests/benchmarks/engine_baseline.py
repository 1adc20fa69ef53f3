"""The C yardstick, compiled for one run of a benchmark."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

SOURCE = Path(__file__).parents[1] / "reference" / "baseline.c"


@contextmanager
def compiled_baseline() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        program = str(Path(folder) / "baseline")
        subprocess.run(
            [os.environ.get("CC", "cc"), "-O3", "-march=native", SOURCE, "-o", program], check=True
        )
        yield program


def ask(program: str, *arguments: object) -> list[str]:
    return subprocess.check_output([program, *map(str, arguments)], text=True).split()
