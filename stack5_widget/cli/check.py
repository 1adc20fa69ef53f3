import argparse
import glob
import os
from collections import Counter
from itertools import chain

from ..importing import read_games
from ..records import RecordError, RecordWarning
from .console import FAILED, complain, quantity, reporting

_RESULT_NAMES = {"1-0": "won by crosses", "0-1": "won by rings", "1/2-1/2": "drawn", "*": "unfinished"}


def run(options: argparse.Namespace) -> int:
    """Check every move in records, tables, workbooks, archives or folders, and sum up each."""
    sound = True
    for file in chain.from_iterable(map(_expanded, options.files)):
        try:
            sound &= _check_file(file, options.encoding)
        except BrokenPipeError:
            raise
        except (RecordError, OSError) as error:
            complain(error)
            sound = False
    return 0 if sound else FAILED


def _check_file(file: str, encoding: str | None) -> bool:
    results: Counter[str] = Counter()
    problems: Counter[str] = Counter()

    def report(warning: Warning | str) -> None:
        kind = "error" if isinstance(warning, RecordWarning) and warning.skipped else "warning"
        problems[kind] += 1
        complain(warning, kind)

    plies = 0
    with reporting(report):
        for game in read_games(file, encoding=encoding, on_error="skip"):
            results[game.result] += 1
            plies += len(game)
    if not results and not problems["error"]:
        complain(f"{file} holds no games.")
        return False
    parts = [f"{quantity(results.total(), 'game')}, {quantity(plies, 'ply', 'plies')}"]
    parts += [", ".join(f"{results[key]:,} {name}" for key, name in _RESULT_NAMES.items() if results[key])]
    parts += [", ".join(quantity(problems[kind], kind) for kind in sorted(problems))]
    print(f"{file}: {'; '.join(filter(None, parts))}", flush=True)
    return not problems["error"]


def _expanded(pattern: str) -> list[str]:
    """Windows leaves *.s5 to the program."""
    return [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]
