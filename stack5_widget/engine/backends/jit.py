"""Compiles the kernel with Numba, and caches it, on machines that have no library built ahead."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.cpython.unsafe.numbers import trailing_zeros

from ..kernel import dtypes

Function = TypeVar("Function", bound=Callable[..., Any])

BOARD = numba.from_dtype(dtypes.BOARD)
NETWORK = numba.from_dtype(dtypes.NETWORK)
WORDS = numba.int64[::1]
INT = numba.int64

lowest_bit: Callable[[int], int] = trailing_zeros

# The kernel allocates nothing, so it can do without reference counts.
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_VERSIONED_FILE = re.compile(r"\w+\.v([0-9a-f]{12})[._]")


def _fingerprint() -> str:
    """A version for the cache's files.

    Numba sees neither edits in other files nor whether bounds are checked.
    """
    here = Path(__file__)
    kernel = Path(dtypes.__file__).parent
    sources = [here, here.with_name("lanes.py"), *sorted(kernel.glob("*.py"))]
    digest = sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]
    return f"{digest}_checked" if numba.config.BOUNDSCHECK else digest


_FINGERPRINT = _fingerprint()


def step(function: Function) -> Function:
    """Mark a helper that only compiled code calls. It is inlined there."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry(*arguments: object) -> Callable[[Function], Function]:
    """Mark a function that Python calls, and compile it at once.

    It returns an int. The types of its `arguments` are explicit, so that it may recurse.
    """

    def compile_now(function: Function) -> Function:
        function.__qualname__ = f"v{_FINGERPRINT}.{function.__name__}"  # the cache names its files after this
        try:
            with _verified_cache(function, _FINGERPRINT):
                compiled = numba.njit(INT(*arguments), cache=True, **_OPTIONS)(function)
        except (RuntimeError, OSError):  # no folder can be written, or the disk is full
            compiled = numba.njit(INT(*arguments), **_OPTIONS)(function)
        return cast(Function, compiled)

    return compile_now


@contextmanager
def _verified_cache(function: Callable[..., Any], version: str) -> Iterator[None]:
    """Keep Numba's cache of `function` sound while it is loaded or compiled within this.

    Numba runs whatever it finds there, and removes nothing. So files that are not as they were left are
    removed first, and with them those of any other `version`.
    """
    folder = Path(FunctionCache(function).cache_path)
    name = f"{Path(function.__code__.co_filename).stem}.{function.__qualname__}"
    digest_file = folder / f"{name}.sha256"

    def files() -> list[Path]:
        return sorted(folder.glob(f"{name}-*.nb[ci]"))

    def digest() -> bytes:
        return sha256(b"".join(file.read_bytes() for file in files())).hexdigest().encode()

    def is_outdated(file: Path) -> bool:
        named = _VERSIONED_FILE.match(file.name)
        return named is not None and named[1] not in version

    recorded = digest_file.read_bytes() if digest_file.exists() else b""
    if not recorded or recorded != digest():
        recorded = b""
        for file in [*files(), *filter(is_outdated, folder.iterdir())]:
            file.unlink(missing_ok=True)
    yield
    with suppress(OSError):  # then the next process compiles again
        left = digest()
        if left != recorded:
            digest_file.write_bytes(left)
