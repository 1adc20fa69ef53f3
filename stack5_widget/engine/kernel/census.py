"""The compiled part of the census. Importing this compiles or loads it.

A position's *key* is two words: the exclusive or of a scrambled term for each covered cell (its height and
symbol) and for each tile that shows both halves, which is all that `Position` compares. `keys` holds one
for each of eight `images`, which map a cell to its turned or mirrored twin.
"""

from .board import cells_of, completes, gives_line_away, lay, lift, list_moves, scramble
from .census_layout import (
    BLOCKED,
    BOTH_LINES,
    CLASSES,
    EDGES,
    ENDED,
    GOES_ON,
    IMAGES,
    KEY_WORDS,
    LINE,
    LINK,
    MOVES,
    NO_TILES,
    NODES,
    OPPONENT_LINE,
    ORBITS,
    POSITIONS,
    ROW_WORDS,
    WEIGHT,
)
from .compiler import BOARD, INT, WORDS, entry, step
from .layout import CELLS, PLIES, Board, Message

_WHOLE_TILE = 1 << 40
_SALT = 0x1E3779B97F4A7C15


@step
def _play(board: Board, move: int) -> tuple[int, int]:
    """Lay `move` and list the replies. Gives how the game ends, and how many replies there are."""
    own, other = cells_of(move)
    mine, theirs = completes(board, board.ply & 1, own, other), gives_line_away(board, move)
    lay(board, move)
    if theirs:
        return BOTH_LINES if mine else OPPONENT_LINE, 0
    if mine:
        return LINE, 0
    if board.ply == board.tiles:
        return NO_TILES, 0
    replies = list_moves(board)
    return GOES_ON if replies else BLOCKED, replies


@step
def _winner(board: Board, ending: int) -> int:
    """1 for crosses, 2 for rings and 0 for nobody, once the last tile lies."""
    if ending == LINE:
        return int(2 - (board.ply & 1))
    return int(1 + (board.ply & 1)) if ending in (OPPONENT_LINE, BOTH_LINES) else 0


@entry(BOARD, INT, INT, INT, WORDS, WORDS)
def random_games(board: Board, seed: int, first: int, games: int, choices: Message, ends: Message) -> int:
    """For each game, a row of how many moves there were at each ply; then its ending and its winner."""
    root, width = board.ply, len(choices) // games
    for game in range(games):
        state = scramble(seed + scramble(first + game))
        ending, replies = GOES_ON, list_moves(board)
        while replies:
            choices[game * width + board.ply - root] = replies
            state += _SALT
            pick = (scramble(state) & 0xFFFFFFFF) * replies >> 32
            ending, replies = _play(board, board.moves[board.ply, pick])
        ends[2 * game], ends[2 * game + 1] = ending, _winner(board, ending)
        while board.ply > root:
            lift(board)
    return 0


@step
def _toggle(keys: Message, images: Message, one: int, other: int, what: int) -> None:
    for image in range(IMAGES):
        term = scramble(what | images[image * CELLS + one] << 8 | images[image * CELLS + other])
        keys[2 * image] ^= term
        keys[2 * image + 1] ^= scramble(term + _SALT)


@entry(BOARD, INT, WORDS, WORDS)
def rekey(board: Board, move: int, keys: Message, images: Message) -> int:
    """Change `keys` for `move`, which is about to be laid."""
    own, other = cells_of(move)
    cross, ring = (other, own) if board.ply & 1 else (own, other)
    level = board.height[own] + 0
    for symbol, cell in enumerate((cross, ring)):
        _toggle(keys, images, cell, cell, level + 1 << 24 | symbol << 16)
        if level:
            _toggle(keys, images, cell, cell, level << 24 | board.symbol[cell] << 16)
            old_cross, old_ring = cells_of(board.top[cell])
            if board.top[old_cross] == board.top[old_ring]:
                _toggle(keys, images, old_cross, old_ring, _WHOLE_TILE)
    _toggle(keys, images, cross, ring, _WHOLE_TILE)
    return 0


@step
def _least(keys: Message, among: int) -> tuple[int, int, int]:
    """The least of the first `among` keys, and how many different ones they are."""
    first, second, copies = keys[0], keys[1], 1
    for image in range(1, among):
        copies += keys[2 * image] == keys[0] and keys[2 * image + 1] == keys[1]
        if keys[2 * image] < first:
            first, second = keys[2 * image], keys[2 * image + 1]
    return first | 1, second, among // copies


@step
def _claim(table: Message, width: int, first: int, second: int) -> tuple[int, bool]:
    """Where a key's row starts, and whether it is new. The table must have room."""
    at = (second & 0x7FFFFFFFFFFFFFFF) % (len(table) // width) * width
    while table[at]:
        if table[at] == first and table[at + 1] == second:
            return at, False
        at = at + width if at + width < len(table) else 0
    table[at], table[at + 1] = first, second
    return at, True


@step
def _copy_keys(source: Message, target: Message) -> None:
    for word in range(KEY_WORDS):
        target[word] = source[word]


@entry(BOARD, WORDS, WORDS, WORDS, INT, WORDS, WORDS, INT, INT, WORDS, WORDS, WORDS)
def expand(
    board: Board,
    root_keys: Message,
    scratch: Message,
    images: Message,
    kept: int,
    links: Message,
    weights: Message,
    first: int,
    end: int,
    rows: Message,
    classes: Message,
    tally: Message,
) -> int:
    """Enter the children of positions `first` to `end` in `rows`, and add them to `tally`.

    The first `kept` images map the root onto itself, so a row stands for all its twins under those, and its
    weight is the move sequences that reach any of them. A link is a parent's number and a move from it.
    `classes` is empty if the root has every symmetry of the board, for then the rows are the classes.
    """
    root = board.ply
    parent_keys, keys, path = scratch[:KEY_WORDS], scratch[KEY_WORDS : 2 * KEY_WORDS], scratch[-PLIES:]
    for parent in range(first, end):
        ancestor, steps = parent, 0
        while ancestor:
            path[steps] = links[ancestor] & 0xFFFF
            ancestor, steps = links[ancestor] >> 16, steps + 1
        _copy_keys(root_keys, parent_keys)
        for back in range(steps - 1, -1, -1):
            rekey(board, path[back], parent_keys, images)
            lay(board, path[back])

        for index in range(list_moves(board)):
            move = board.moves[board.ply, index]
            _copy_keys(parent_keys, keys)
            rekey(board, move, keys, images)
            ending, replies = _play(board, move)
            tally[NODES] += weights[parent]
            tally[MOVES] += weights[parent] * replies
            if not replies:
                tally[ENDED + _winner(board, ending)] += weights[parent]
            lift(board)

            high, low, twins = _least(keys, kept)
            at, is_new = _claim(rows, ROW_WORDS, high, low)
            rows[at + WEIGHT] += weights[parent]
            if is_new:
                rows[at + LINK] = parent << 16 | move if replies else 0
                tally[ORBITS] += 1
                tally[POSITIONS] += twins
                tally[EDGES] += replies
                high, low, _ = _least(keys, IMAGES)
                tally[CLASSES] += _claim(classes, 2, high, low)[1] if len(classes) else True

        while board.ply > root:
            lift(board)
    return 0
