"""Calls the kernel in a library that was built ahead, for Linux or for Pyodide.

The library works on numpy's own memory. Every argument is a 64-bit integer: a record goes as its address,
and an array as its address and length. Other threads run on during a call.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from typing import Any, TypeAlias, TypeVar, cast

from .builds import library_file

Function = TypeVar("Function", bound=Callable[..., Any])
Kind: TypeAlias = Callable[[Any], tuple[int, ...]]  # turns an argument into the integers that stand for it


def _record(record: Any) -> tuple[int]:
    return (record.base.ctypes.data,)  # `new_record` gives each an array of its own


def _words(words: Any) -> tuple[int, int]:
    return words.ctypes.data, len(words)


def _int(number: Any) -> tuple[int]:
    return (int(number),)


BOARD, NETWORK, WORDS, INT = _record, _record, _words, _int


def export_name(function: Callable[..., Any]) -> str:
    """The name under which a library exports an entry of the kernel."""
    return f"s5_{function.__module__.rpartition('.')[2]}_{function.__name__}"


def lowest_bit(word: int) -> int:
    """The number of the lowest bit that is set."""
    return (word & -word).bit_length() - 1


def step(function: Function) -> Function:
    """Leave a helper as it is. Only the compiled code calls it, so its Python is never run."""
    return function


def entry(*kinds: Kind) -> Callable[[Function], Function]:
    """Replace a function of the kernel by a call of its compiled form, with arguments of these `kinds`."""

    def bind(function: Function) -> Function:
        compiled = _library()[export_name(function)]
        compiled.argtypes = [ctypes.c_int64] * (len(kinds) + kinds.count(WORDS))
        compiled.restype = ctypes.c_int64

        def call(*arguments: Any) -> Any:
            numbers: tuple[int, ...] = ()
            for kind, given in zip(kinds, arguments, strict=True):
                numbers += kind(given)
            return compiled(*numbers)

        return cast(Function, call)

    return bind


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(library_file()))
