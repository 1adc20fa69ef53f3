"""`stack5 check`, `convert` and `review`: the commands that read files of games."""

import argparse
import glob
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..collection.saving import write_games
from ..importing import read_games
from ..records import Game, RecordError, RecordWarning
from ..storage.folders import paths_of
from .console import FAILED, check_output, complain, deliver, quantity, reporting

_RESULT_NAMES = {"1-0": "won by crosses", "0-1": "won by rings", "1/2-1/2": "drawn", "*": "unfinished"}


def run_check(options: argparse.Namespace) -> int:
    """Check every move in records, tables, workbooks, archives or folders, and sum up each."""
    all_valid = True
    files = (file for pattern in options.files for file in _expand_pattern(pattern))
    for file in files:
        try:
            all_valid &= _check_file(file, options.encoding)
        except BrokenPipeError:
            raise
        except (RecordError, OSError) as error:
            complain(error)
            all_valid = False
    return 0 if all_valid else FAILED


def _check_file(file: str, encoding: str | None) -> bool:
    """Print a file's problems and a line that sums it up. Returns whether it holds games, and no bad one."""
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
    size = f"{quantity(results.total(), 'game')}, {quantity(plies, 'ply', 'plies')}"
    by_result = ", ".join(f"{results[key]:,} {name}" for key, name in _RESULT_NAMES.items() if results[key])
    by_problem = ", ".join(quantity(problems[kind], kind) for kind in sorted(problems))
    summary = "; ".join(part for part in (size, by_result, by_problem) if part)
    print(f"{file}: {summary}", flush=True)
    return not problems["error"]


def _expand_pattern(pattern: str) -> list[str]:
    """The files that a pattern like *.s5 stands for, since Windows leaves that to the program."""
    if os.path.exists(pattern):
        return [pattern]
    return sorted(glob.glob(pattern)) or [pattern]


def run_convert(options: argparse.Namespace) -> int:
    """Turn any file or folder of games into a record, a table or a workbook."""
    check_output(options)
    if options.skip and _output_is_input(options):
        raise ValueError("With --skip the bad games would be lost for good. Write to another file.")
    output = Path(options.output).expanduser().resolve()
    if os.path.isdir(options.file) and output in map(Path.resolve, paths_of(options.file)):
        raise ValueError(f"{options.output} is among the files that are read. Write to another folder.")
    count = 0

    def counted() -> Iterator[Game]:
        nonlocal count
        games = read_games(
            options.file, encoding=options.encoding, on_error="skip" if options.skip else "raise"
        )
        for game in games:
            count += 1
            yield game
        if not count:
            raise ValueError(f"{options.file} holds no games.")

    write_games(options.output, counted())
    print(f"Wrote {quantity(count, 'game')} to {options.output}")
    return 0


def run_review(options: argparse.Namespace) -> int:
    """Judge every move of a game."""
    check_output(options, report=True)
    if options.output and _output_is_input(options):
        raise ValueError("The review would replace the file that it is made from. Write to another file.")
    game = _chosen_game(options)
    from ..analysis import review

    effort: dict[str, Any] = {"nodes": options.nodes} if options.nodes else {}
    result = review(game, lang=options.lang, progress=sys.stderr.isatty(), **effort)
    return deliver(result, options.output)


def _chosen_game(options: argparse.Namespace) -> Game:
    """The game that --game names, or else the file's only one."""
    last = None
    count = 0
    for count, game in enumerate(read_games(options.file, encoding=options.encoding), 1):
        if count == options.game:
            return game
        last = game
    if last and count == 1 and options.game is None:
        return last
    advice = f" Choose one with --game, from 1 to {count}." if count else ""
    raise ValueError(f"{options.file} holds {quantity(count, 'game')}.{advice}")


def _output_is_input(options: argparse.Namespace) -> bool:
    return os.path.exists(options.output) and os.path.samefile(options.file, options.output)
