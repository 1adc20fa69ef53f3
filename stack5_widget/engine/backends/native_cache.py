"""Keeping Numba's cache sound: it runs whatever it finds there, and removes nothing."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba.core.caching import FunctionCache

_VERSIONED = re.compile(r"\w+\.v([0-9a-f]{12})[._]")


@contextmanager
def sound_cache(function: Callable[..., Any], version: str) -> Iterator[None]:
    """Load or compile within this. Files that are not as they were left are removed first."""
    folder = Path(FunctionCache(function).cache_path)
    name = f"{Path(function.__code__.co_filename).stem}.{function.__qualname__}"
    seal = folder / f"{name}.sha256"

    def files() -> list[Path]:
        return sorted(folder.glob(f"{name}-*.nb[ci]"))

    def digest() -> bytes:
        return sha256(b"".join(file.read_bytes() for file in files())).hexdigest().encode()

    if not (seal.exists() and seal.read_bytes() == (found := digest())):
        found = b""
        outdated = (
            f for f in folder.iterdir() if (old := _VERSIONED.match(f.name)) and old[1] not in version
        )
        for file in [*files(), *outdated]:
            file.unlink(missing_ok=True)
    yield
    with suppress(OSError):  # then the next process compiles again
        if (left := digest()) != found:
            seal.write_bytes(left)
