"""The compiled part of the census. Importing this compiles or loads it.

A position's *key* is two words: the exclusive or of a scrambled term for each covered cell (its height and
symbol) and for each tile that shows both halves, which is all that `Position` compares. `keys` holds one
for each of eight `images`, which map a cell to its turned or mirrored twin.
"""

from .board import cells_of, completes, gives_line_away, lay, lift, list_moves, scramble
from .compiler import BOARD, INT, WORDS, entry, step
from .layout import (
    CELLS,
    IMAGES,
    KEY_WORDS,
    PLIES,
    ROW_LINK,
    ROW_WEIGHT,
    ROW_WORDS,
    TALLY_CLASSES,
    TALLY_EDGES,
    TALLY_ENDED,
    TALLY_MOVES,
    TALLY_NODES,
    TALLY_POSITIONS,
    TALLY_ROWS,
    Board,
    WordArray,
)

# How a game ends, in the order of `Ending`.
_LINE, _OPPONENT_LINE, _BOTH_LINES, _NO_TILES, _BLOCKED, _GOES_ON = range(6)

_WHOLE_TILE = 1 << 40  # marks the term of a tile that shows both halves
_SALT = 0x1E3779B97F4A7C15


@step
def _play(board: Board, move: int) -> tuple[int, int]:
    """Lay `move` and list the replies. Gives how the game ends, and how many replies there are."""
    own, other = cells_of(move)
    mine, theirs = completes(board, board.ply & 1, own, other), gives_line_away(board, move)
    lay(board, move)
    if theirs:
        return _BOTH_LINES if mine else _OPPONENT_LINE, 0
    if mine:
        return _LINE, 0
    if board.ply == board.tiles:
        return _NO_TILES, 0
    replies = list_moves(board)
    return _GOES_ON if replies else _BLOCKED, replies


@step
def _winner(board: Board, ending: int) -> int:
    """Who has won once the last tile lies: 1 for crosses, 2 for rings and 0 for nobody."""
    if ending == _LINE:
        return int(2 - (board.ply & 1))
    return int(1 + (board.ply & 1)) if ending in (_OPPONENT_LINE, _BOTH_LINES) else 0


@entry(BOARD, INT, INT, INT, WORDS, WORDS)
def random_games(board: Board, seed: int, first: int, games: int, choices: WordArray, ends: WordArray) -> int:
    """Play `games` random games, numbered from `first`.

    Each gets a row of `choices`, with how many moves there were at each ply, and its ending and winner in
    `ends`.
    """
    root, width = board.ply, len(choices) // games
    for game in range(games):
        state = scramble(seed + scramble(first + game))
        ending, replies = _GOES_ON, list_moves(board)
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
def _toggle_term(keys: WordArray, images: WordArray, one: int, other: int, what: int) -> None:
    """Put the term for `what` on two cells into each image's key, or take it out again."""
    for image in range(IMAGES):
        term = scramble(what | images[image * CELLS + one] << 8 | images[image * CELLS + other])
        keys[2 * image] ^= term
        keys[2 * image + 1] ^= scramble(term + _SALT)


@entry(BOARD, INT, WORDS, WORDS)
def rekey(board: Board, move: int, keys: WordArray, images: WordArray) -> int:
    """Change `keys` for `move`, which is about to be laid."""
    own, other = cells_of(move)
    cross, ring = (other, own) if board.ply & 1 else (own, other)
    level = board.height[own] + 0
    for symbol, cell in enumerate((cross, ring)):
        _toggle_term(keys, images, cell, cell, level + 1 << 24 | symbol << 16)
        if level:
            _toggle_term(keys, images, cell, cell, level << 24 | board.symbol[cell] << 16)
            old_cross, old_ring = cells_of(board.top[cell])
            if board.top[old_cross] == board.top[old_ring]:
                _toggle_term(keys, images, old_cross, old_ring, _WHOLE_TILE)
    _toggle_term(keys, images, cross, ring, _WHOLE_TILE)
    return 0


@step
def _least_key(keys: WordArray, among: int) -> tuple[int, int, int]:
    """The least of the first `among` keys, and how many different ones they are."""
    first, second, copies = keys[0], keys[1], 1
    for image in range(1, among):
        copies += keys[2 * image] == keys[0] and keys[2 * image + 1] == keys[1]
        if keys[2 * image] < first:
            first, second = keys[2 * image], keys[2 * image + 1]
    return first | 1, second, among // copies


@step
def _find_or_add(table: WordArray, width: int, first: int, second: int) -> tuple[int, bool]:
    """Where a key's row starts, and whether it is new. The table must have room."""
    at = (second & 0x7FFFFFFFFFFFFFFF) % (len(table) // width) * width
    while table[at]:
        if table[at] == first and table[at + 1] == second:
            return at, False
        at = at + width if at + width < len(table) else 0
    table[at], table[at + 1] = first, second
    return at, True


@step
def _copy_keys(source: WordArray, target: WordArray) -> None:
    """Copy the keys of all images."""
    for word in range(KEY_WORDS):
        target[word] = source[word]


@entry(BOARD, WORDS, WORDS, WORDS, INT, WORDS, WORDS, INT, INT, WORDS, WORDS, WORDS)
def expand(
    board: Board,
    root_keys: WordArray,
    scratch: WordArray,
    images: WordArray,
    kept: int,
    links: WordArray,
    weights: WordArray,
    first: int,
    end: int,
    rows: WordArray,
    classes: WordArray,
    tally: WordArray,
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
            tally[TALLY_NODES] += weights[parent]
            tally[TALLY_MOVES] += weights[parent] * replies
            if not replies:
                tally[TALLY_ENDED + _winner(board, ending)] += weights[parent]
            lift(board)

            high, low, twins = _least_key(keys, kept)
            at, is_new = _find_or_add(rows, ROW_WORDS, high, low)
            rows[at + ROW_WEIGHT] += weights[parent]
            if is_new:
                rows[at + ROW_LINK] = parent << 16 | move if replies else 0
                tally[TALLY_ROWS] += 1
                tally[TALLY_POSITIONS] += twins
                tally[TALLY_EDGES] += replies
                high, low, _ = _least_key(keys, IMAGES)
                tally[TALLY_CLASSES] += _find_or_add(classes, 2, high, low)[1] if len(classes) else True

        while board.ply > root:
            lift(board)
    return 0
