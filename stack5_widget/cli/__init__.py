"""The `stack5` command: its arguments and exit codes. Each subcommand is the `run` of a file here."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from ..text import LANGUAGES
from . import check, convert, lab, match, review, site, tournament
from .console import FAILED, INTERRUPTED, complain, reporting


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
        with reporting(lambda warning: complain(warning, "warning")):
            code = int(options.run(options))
        sys.stdout.flush()
        return code
    except BrokenPipeError:  # as after `| head`; Python would complain again when it flushes at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except (ValueError, OSError, RuntimeError) as error:
        complain(error)
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="stack5", description="Play, check and analyse games of Stack5.")
    version = import_module("stack5_widget").__version__  # a plain import would lead on to the widget's layer
    parser.add_argument("--version", action="version", version=f"stack5 {version}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        subparser.set_defaults(run=run)
        return subparser

    opening = command("lab", lab.run)
    opening.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="where to keep the notebooks")
    opening.epilog = "Arguments after -- go to JupyterLab."

    hosting = command("site", site.run)
    hosting.add_argument("folder", type=Path, metavar="FOLDER", help="an earlier build there is replaced")
    hosting.add_argument("--notebooks", action="store_true", help="add JupyterLite, under FOLDER/lab/")
    hosting.add_argument(
        "--pyodide",
        type=Path,
        metavar="DIR",
        help="a full Pyodide distribution, for matplotlib and pandas there",
    )

    checking = command("check", check.run)
    checking.add_argument("files", nargs="+", metavar="FILE")

    converting = command("convert", convert.run)
    converting.add_argument("file", metavar="IN")
    converting.add_argument(
        "output", metavar="OUT", help="a table if it ends in .csv, .tsv or .xlsx, else a record; .gz packs it"
    )
    converting.add_argument("--skip", action="store_true", help="leave out bad games, naming each")

    reviewing = command("review", review.run)
    reviewing.add_argument("file", metavar="FILE")
    reviewing.add_argument("--game", type=_positive, metavar="N", help="which of the file's games, from 1")
    reviewing.add_argument(
        "-o", "--output", metavar="OUT", help="a report (.html) or an annotated record (.s5)"
    )

    matching = command("match", match.run)
    matching.add_argument(
        "a", metavar="A", help="a level from 1 to 8, or a bot as folder/bot.py:bot or module:function"
    )
    matching.add_argument("b", metavar="B", help="the same")
    matching.add_argument("--games", type=_positive, default=20, metavar="N", help="default: 20")
    matching.add_argument("--seed", type=int, metavar="N", help="with --nodes, repeats a match exactly")
    matching.add_argument("--seconds", type=float, metavar="S", help="the limit for each move")
    matching.add_argument("-o", "--output", metavar="FILE", help="save the games")

    cup = command("tournament", tournament.run)
    cup.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a .py file or a folder with bot.py for each"
    )
    cup.add_argument("--seconds", type=float, metavar="S", help="the limit for each move; default: 1")
    cup.add_argument("--level", type=float, action="append", default=[], metavar="L", help="let it take part")
    cup.add_argument("--cycles", type=_positive, metavar="N", help="how often each two meet; default: 2")
    cup.add_argument("--rounds", type=_positive, metavar="N", help="a Swiss, in place of a round robin")
    cup.add_argument("--seed", type=int, metavar="N", help="fixes the lots and openings")
    cup.add_argument("--afresh", action="store_true", help=f"do not go on with FOLDER/{tournament.FILE}")
    cup.add_argument("-o", "--output", metavar="OUT", help="a page to print (.html), or the games")

    for subparser in (reviewing, matching, cup):
        subparser.add_argument("--lang", choices=LANGUAGES, default="en")
        subparser.add_argument("--nodes", type=_positive, metavar="N", help="positions to search for a move")
    for subparser in (checking, converting, reviewing):
        subparser.add_argument("--encoding", metavar="NAME", help="such as cp850, if it cannot be detected")
    for subparser in (converting, reviewing, matching, cup):
        subparser.add_argument("-f", "--force", action="store_true", help="replace the output if it exists")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)
