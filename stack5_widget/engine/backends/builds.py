"""Which build of the kernel runs here: a library that comes with the package, or else Numba's.

`scripts/build_kernel` makes the libraries. Those for Linux do not end in .so, since Pyodide would try to
load such files when it installs the package.
"""

import os
import platform
import sys
from functools import cache
from pathlib import Path

WITH_NUMBA = "STACK5_NUMBA"  # set to 1, this variable has Numba compile the source in place of a library

_FOLDER = Path(__file__).with_name("built")
X86_64 = _FOLDER / "x86-64.elf"
X86_64_V3 = _FOLDER / "x86-64-v3.elf"  # with AVX2
AARCH64 = _FOLDER / "aarch64.elf"
WASM32 = _FOLDER / "wasm32.wasm"


@cache
def library_file() -> Path | None:
    """The library for this machine, or None where Numba must compile the kernel.

    The marker on Numba in pyproject.toml must agree with this.
    """
    if sys.platform == "emscripten":
        return WASM32
    if sys.platform != "linux" or sys.maxsize < 2**32 or os.environ.get(WITH_NUMBA) == "1":
        return None
    if platform.machine() == "x86_64":
        from ctypes import CDLL

        return X86_64_V3 if CDLL(str(X86_64)).s5_is_x86_64_v3() else X86_64
    return AARCH64 if platform.machine() == "aarch64" else None
