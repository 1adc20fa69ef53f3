"""The `stack5` command: arguments, output and exit codes."""

from __future__ import annotations

import argparse
import glob
import io
import os
import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import Any

from .records import Game, RecordError, RecordWarning, read_games, write_games
from .records.files import check_suffix
from .rules import Position
from .text import LANGUAGES

_FAILED, _INTERRUPTED = 1, 130
_RESULT_NAMES = {"1-0": "won by crosses", "0-1": "won by rings", "1/2-1/2": "drawn", "*": "unfinished"}


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code: 0 if all went well, 1 if not, 2 for wrong arguments."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack a record's letters
    arguments, extra = list(sys.argv[1:] if argv is None else argv), []
    if arguments[:1] == ["lab"] and "--" in arguments:
        split = arguments.index("--")
        arguments, extra = arguments[:split], arguments[split + 1 :]
    try:
        options = _parser().parse_args(arguments, argparse.Namespace(extra=extra))
    except SystemExit as stop:
        return int(stop.code or 0)
    try:
        with _reporting(lambda warning: _complain(warning, "warning")):
            code = int(options.run(options))
        sys.stdout.flush()
        return code
    except BrokenPipeError:  # as after `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _FAILED
    except (ValueError, OSError, RuntimeError) as error:
        _complain(error)
        return _FAILED
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="stack5", description="Play, check and analyse games of Stack5.")
    version = import_module("stack5_widget").__version__  # a plain import would lead on to the widget's layer
    parser.add_argument("--version", action="version", version=f"stack5 {version}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        subparser.set_defaults(run=run)
        return subparser

    lab = command("lab", _lab)
    lab.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="where to keep the notebooks")
    lab.epilog = "Arguments after -- go to JupyterLab."

    check = command("check", _check)
    check.add_argument("files", nargs="+", metavar="FILE")

    convert = command("convert", _convert)
    convert.add_argument("file", metavar="IN")
    convert.add_argument("output", metavar="OUT", help="a table if it ends in .csv or .tsv, else a record")
    convert.add_argument("--skip", action="store_true", help="leave out bad games, naming each")

    review = command("review", _review)
    review.add_argument("file", metavar="FILE")
    review.add_argument("--game", type=_positive, metavar="N", help="which of the file's games, from 1")
    review.add_argument("--lang", choices=LANGUAGES, default="en")
    review.add_argument("-o", "--output", metavar="OUT", help="a report (.html) or an annotated record (.s5)")

    match = command("match", _match)
    match.add_argument("a", metavar="A", help="a level from 1 to 8, or a bot as module:function")
    match.add_argument("b", metavar="B", help="the same")
    match.add_argument("--games", type=_positive, default=20, metavar="N", help="default: 20")
    match.add_argument("--seed", type=int, metavar="N", help="with --nodes, repeats a match exactly")
    match.add_argument("-o", "--output", metavar="FILE", help="save the games")

    for subparser in (review, match):
        subparser.add_argument("--nodes", type=_positive, metavar="N", help="positions to search for a move")
    for subparser in (check, convert, review):
        subparser.add_argument("--encoding", metavar="NAME", help="such as cp850, if it cannot be detected")
    for subparser in (convert, review, match):
        subparser.add_argument("-f", "--force", action="store_true", help="replace the output if it exists")
    return parser


def _lab(options: argparse.Namespace) -> int:
    """Open the notebooks in JupyterLab."""
    from .lab import launch

    return launch(options.folder, options.extra)


def _check(options: argparse.Namespace) -> int:
    """Check every move in records or tables, and sum up each file."""
    sound = True
    for file in chain.from_iterable(map(_expanded, options.files)):
        try:
            sound &= _check_file(file, options.encoding)
        except BrokenPipeError:
            raise
        except (RecordError, OSError) as error:
            _complain(error)
            sound = False
    return 0 if sound else _FAILED


def _check_file(file: str, encoding: str | None) -> bool:
    results: Counter[str] = Counter()
    problems: Counter[str] = Counter()

    def report(warning: Warning | str) -> None:
        kind = "error" if isinstance(warning, RecordWarning) and warning.skipped else "warning"
        problems[kind] += 1
        _complain(warning, kind)

    plies = 0
    with _reporting(report):
        for game in read_games(file, encoding=encoding, on_error="skip"):
            results[game.result] += 1
            plies += len(game)
    if not results and not problems:
        _complain(f"{file} holds no games.")
        return False
    parts = [f"{_count(results.total(), 'game')}, {_count(plies, 'ply', 'plies')}"]
    parts += [", ".join(f"{results[key]:,} {name}" for key, name in _RESULT_NAMES.items() if results[key])]
    parts += [", ".join(_count(problems[kind], kind) for kind in sorted(problems))]
    print(f"{file}: {'; '.join(filter(None, parts))}", flush=True)
    return not problems["error"]


def _convert(options: argparse.Namespace) -> int:
    """Turn a record into a table, or a table into a record."""
    _check_output(options)
    if options.skip and os.path.exists(options.output) and os.path.samefile(options.file, options.output):
        raise ValueError("With --skip the bad games would be lost for good. Write to another file.")
    count = 0

    def counted() -> Iterator[Game]:
        nonlocal count
        for game in read_games(
            options.file, encoding=options.encoding, on_error="skip" if options.skip else "raise"
        ):
            count += 1
            yield game
        if not count:
            raise ValueError(f"{options.file} holds no games.")

    write_games(options.output, counted())
    print(f"Wrote {_count(count, 'game')} to {options.output}")
    return 0


def _review(options: argparse.Namespace) -> int:
    """Judge every move of a game."""
    _check_output(options, report=True)
    if options.output and os.path.exists(options.output) and os.path.samefile(options.file, options.output):
        raise ValueError("The review would replace the file that it is made from. Write to another file.")
    game = _chosen_game(options)
    from .analysis import review

    effort: dict[str, Any] = {"nodes": options.nodes} if options.nodes else {}
    result = review(game, lang=options.lang, progress=sys.stderr.isatty(), **effort)
    return _deliver(result, options.output)


def _chosen_game(options: argparse.Namespace) -> Game:
    chosen, count = None, 0
    for count, game in enumerate(read_games(options.file, encoding=options.encoding), 1):
        if count == options.game:
            return game
        chosen = game
    if chosen and count == 1 and options.game is None:
        return chosen
    advice = f" Choose one with --game, from 1 to {count}." if count else ""
    raise ValueError(f"{options.file} holds {_count(count, 'game')}.{advice}")


def _match(options: argparse.Namespace) -> int:
    """Play two levels or bots against each other."""
    _check_output(options)
    a, b = _player(options.a), _player(options.b)
    from .analysis import match

    result = match(a, b, options.games, seed=options.seed, nodes=options.nodes, progress=sys.stderr.isatty())
    return _deliver(result, options.output)


def _player(text: str) -> int | Callable[[Position], Any]:
    if text.isdecimal():
        return int(text)
    module, _, name = text.rpartition(":")
    if not (module and name):
        raise ValueError(f"{text!r} is no player. Give a level from 1 to 8, or a bot as module:function.")
    folder = Path(module).absolute().parent if module.endswith(".py") else Path.cwd()
    sys.path.insert(0, str(folder))  # an installed command does not look in the current folder
    try:
        bot = getattr(import_module(Path(module).stem if module.endswith(".py") else module), name)
    except Exception as error:  # the bot's own code may raise anything
        raise ValueError(f"Cannot load {text}: {type(error).__name__}: {error}") from None
    if not callable(bot):
        raise ValueError(f"{text} is not a function. A bot takes a position and returns a move.")
    return bot  # type: ignore[no-any-return]


def _deliver(result: Any, output: str | None) -> int:
    """Show a review or a match, and save it."""
    try:
        print(result)
    finally:
        if output:
            result.save(output)
    if output:
        print(f"Wrote {output}")
    return 0 if result.complete else _INTERRUPTED


def _check_output(options: argparse.Namespace, *, report: bool = False) -> None:
    """Before the work, which may be long."""
    if options.output is None:
        return
    path = Path(options.output).expanduser()
    if not (report and path.suffix.lower() in (".html", ".htm")):
        check_suffix(path)
    if path.is_dir():
        raise IsADirectoryError(f"Cannot write {path}: it is a folder.")
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path}: the folder {path.parent} does not exist.")
    if path.is_file() and not options.force:
        raise FileExistsError(f"{path} exists already. Choose another name, or add --force to replace it.")


def _expanded(pattern: str) -> list[str]:
    """Windows leaves *.s5 to the program."""
    return [pattern] if os.path.exists(pattern) else sorted(glob.glob(pattern)) or [pattern]


@contextmanager
def _reporting(report: Callable[[Warning | str], None]) -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("always", RecordWarning)
        warnings.showwarning = lambda message, *_, **__: report(message)
        yield


def _complain(problem: object, kind: str = "error") -> None:
    print(f"{kind}: {problem}", file=sys.stderr)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
