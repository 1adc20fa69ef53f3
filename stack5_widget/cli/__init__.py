"""The `stack5` command: its arguments and exit codes.

Each subcommand is a function `run_<name>` in a module here, and that function's docstring is its help.
"""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path

from ..text import LANGUAGES
from .console import FAILED, INTERRUPTED, complain, reporting
from .games import run_check, run_convert, run_review
from .match import run_match
from .notebooks import run_lab
from .room import run_room
from .site import run_site
from .tournament import TOURNAMENT_FILE, run_tournament


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code: 0 if all went well, 1 if not, 2 for wrong arguments."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console may lack a record's letters
    arguments = list(sys.argv[1:] if argv is None else argv)
    extra = []  # for JupyterLab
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
    """The parser of every subcommand. The options that it returns hold the command's function as `run`."""
    parser = argparse.ArgumentParser(prog="stack5", description="Play, check and analyse games of Stack5.")
    version = import_module("stack5_widget").__version__  # a plain import would lead on to the widget's layer
    parser.add_argument("--version", action="version", version=f"stack5 {version}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[argparse.Namespace], int]) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=run.__doc__, description=run.__doc__)
        subparser.set_defaults(run=run)
        return subparser

    lab = command("lab", run_lab)
    lab.add_argument("folder", nargs="?", type=Path, metavar="FOLDER", help="where to keep the notebooks")
    lab.epilog = "Arguments after -- go to JupyterLab."

    site = command("site", run_site)
    site.add_argument("folder", type=Path, metavar="FOLDER", help="an earlier build there is replaced")
    site.add_argument("--notebooks", action="store_true", help="add JupyterLite, under FOLDER/lab/")
    site.add_argument(
        "--pyodide",
        type=Path,
        metavar="DIR",
        help="a full Pyodide distribution, for matplotlib and pandas there",
    )

    room = command("room", run_room)
    room.add_argument("folder", type=Path, metavar="FOLDER", help="where the room is kept, and resumed from")
    room.add_argument("--port", type=int, default=0, metavar="N", help="default: its last, or any free one")
    room.add_argument("--lan", action="store_true", help="let in all on the local network who have the link")
    room.add_argument("--address", metavar="URL", help="where a reverse proxy offers the room")

    check = command("check", run_check)
    check.add_argument("files", nargs="+", metavar="FILE")

    convert = command("convert", run_convert)
    convert.add_argument("file", metavar="IN")
    convert.add_argument(
        "output", metavar="OUT", help="a table if it ends in .csv, .tsv or .xlsx, else a record; .gz packs it"
    )
    convert.add_argument("--skip", action="store_true", help="leave out bad games, naming each")

    review = command("review", run_review)
    review.add_argument("file", metavar="FILE")
    review.add_argument("--game", type=_positive, metavar="N", help="which of the file's games, from 1")
    review.add_argument("-o", "--output", metavar="OUT", help="a report (.html) or an annotated record (.s5)")

    match = command("match", run_match)
    match.add_argument(
        "a",
        metavar="A",
        help="a level from 1 to 8, or a bot as folder/bot.py:bot, a notebook or module:function",
    )
    match.add_argument("b", metavar="B", help="the same")
    match.add_argument("--games", type=_positive, default=20, metavar="N", help="default: 20")
    match.add_argument("--seed", type=int, metavar="N", help="with --nodes, repeats a match exactly")
    match.add_argument("--seconds", type=float, metavar="S", help="the limit for each move")
    match.add_argument("-o", "--output", metavar="FILE", help="save the games")

    tournament = command("tournament", run_tournament)
    tournament.add_argument(
        "folder", type=Path, metavar="FOLDER", help="a .py file, a notebook, a folder or a zip for each"
    )
    tournament.add_argument("--seconds", type=float, metavar="S", help="the limit for each move; default: 1")
    tournament.add_argument(
        "--level", type=float, action="append", default=[], metavar="L", help="let it take part"
    )
    tournament.add_argument(
        "--cycles", type=_positive, metavar="N", help="how often each two meet; default: 2"
    )
    tournament.add_argument(
        "--rounds", type=_positive, metavar="N", help="a Swiss, in place of a round robin"
    )
    tournament.add_argument("--seed", type=int, metavar="N", help="fixes the lots and openings")
    tournament.add_argument(
        "--afresh", action="store_true", help=f"do not go on with FOLDER/{TOURNAMENT_FILE}"
    )
    tournament.add_argument("-o", "--output", metavar="OUT", help="a page to print (.html), or the games")

    for subparser in (review, match, tournament, room):
        subparser.add_argument("--lang", choices=LANGUAGES, default="en")
    for subparser in (review, match, tournament):
        subparser.add_argument("--nodes", type=_positive, metavar="N", help="positions to search for a move")
    for subparser in (check, convert, review):
        subparser.add_argument("--encoding", metavar="NAME", help="such as cp850, if it cannot be detected")
    for subparser in (convert, review, match, tournament):
        subparser.add_argument("-f", "--force", action="store_true", help="replace the output if it exists")
    return parser


def _positive(text: str) -> int:
    """An argument that must be a whole number of at least 1."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)
