import argparse
import os
from collections.abc import Iterator
from pathlib import Path

from ..collection.saving import write_games
from ..importing import read_games
from ..records import Game
from ..storage.folders import paths_of
from .console import check_output, quantity


def run(options: argparse.Namespace) -> int:
    """Turn any file or folder of games into a record, a table or a workbook."""
    check_output(options)
    if options.skip and os.path.exists(options.output) and os.path.samefile(options.file, options.output):
        raise ValueError("With --skip the bad games would be lost for good. Write to another file.")
    output = Path(options.output).expanduser().resolve()
    if os.path.isdir(options.file) and output in map(Path.resolve, paths_of(options.file)):
        raise ValueError(f"{options.output} is among the files that are read. Write to another folder.")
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
    print(f"Wrote {quantity(count, 'game')} to {options.output}")
    return 0
