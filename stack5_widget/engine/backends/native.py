"""The kernel compiled by Numba, and cached."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.cpython.unsafe.numbers import trailing_zeros

from ..kernel import dtypes
from .native_cache import sound_cache

Function = TypeVar("Function", bound=Callable[..., Any])

BOARD = numba.from_dtype(dtypes.BOARD)
NETWORK = numba.from_dtype(dtypes.NETWORK)
WORDS = numba.int64[::1]
INT = numba.int64

lowest_bit: Callable[[int], int] = trailing_zeros

# The kernel allocates nothing, so it can do without reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def _fingerprint() -> str:
    """Numba's cache sees neither edits in other files nor whether bounds are checked. This does."""
    here, kernel = Path(__file__), Path(dtypes.__file__).parent
    sources = [here, here.with_name("lanes.py"), *sorted(kernel.glob("*.py"))]
    digest = sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]
    return f"{digest}_checked" if numba.config.BOUNDSCHECK else digest


_FINGERPRINT = _fingerprint()


def step(function: Function) -> Function:
    """A helper that only compiled code calls."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry(*arguments: object) -> Callable[[Function], Function]:
    """A function that Python calls. It returns an int; its types are explicit so that it may recurse."""

    def compile_now(function: Function) -> Function:
        function.__qualname__ = f"v{_FINGERPRINT}.{function.__name__}"  # the cache names its files after this
        try:
            with sound_cache(function, _FINGERPRINT):
                compiled = numba.njit(INT(*arguments), cache=True, **_OPTIONS)(function)
        except (RuntimeError, OSError):  # no folder can be written, or the disk is full
            compiled = numba.njit(INT(*arguments), **_OPTIONS)(function)
        return cast(Function, compiled)

    return compile_now
