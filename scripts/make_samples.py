"""Write the 200 computer games that `sample_games()` reads.

Run it again when the levels change. The pairings stay, and so do the players' names. The guides pick a short
win by its number, so check that and make their pictures anew.

python scripts/make_samples.py
"""

from collections.abc import Iterator
from itertools import combinations_with_replacement, cycle, islice
from random import Random

from tqdm import tqdm

from stack5_widget import Game, match, write_games
from stack5_widget.collection.reference import SAMPLES_FILE

SEED = 5
GAMES = 200
LEVELS = range(1, 8)  # level 8 plays by the clock, which no seed can repeat
WIDEST_GAP = 2


def play() -> Iterator[Game]:
    """Two games for each pairing of nearby levels, one with each side."""
    pairs = [(a, b) for a, b in combinations_with_replacement(LEVELS, 2) if b - a <= WIDEST_GAP]
    random = Random(SEED)
    schedule = list(islice(cycle(pairs), GAMES // 2))
    random.shuffle(schedule)
    for a, b in tqdm(schedule, unit="pair"):
        played = match(a, b, games=2, seed=random.getrandbits(32), opening_plies=0, progress=False)
        for game, (crosses, rings) in zip(played, ((a, b), (b, a)), strict=True):
            game.tags = {"Event": "Computer games", "Crosses": f"Level {crosses}", "Rings": f"Level {rings}"}
            game.tags |= {"CrossesType": "computer", "RingsType": "computer"}
            yield game


if __name__ == "__main__":
    games = list(play())
    SAMPLES_FILE.unlink()  # or it would be kept as a copy, inside the package
    write_games(SAMPLES_FILE, games)
