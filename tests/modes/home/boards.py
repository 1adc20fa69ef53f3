"""What the tests of a home do again and again."""

from pathlib import Path

import stack5_widget as s5

FRIENDS = "play?level=friend&side=cross"
SAMPLE = Path(__file__).with_name("format-1")
SITE = "https://example.org/stack5/"
HOMEWORK = str(s5.Assignment("Week 2", s5.lessons()[2]).link(SITE))


def files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def lines(board):
    board.do("menu")
    return sorted(" ".join(map(str, game.moves)) for game in board.widget.games)


def names(board):
    return [row["cells"][1] for row in board.blocks("rows")[0]["rows"]]


def begun(board, *moves):
    board.do("follow", link=FRIENDS)
    board.lay(*moves)
    return board


def named(board, name):
    board.do("add", name=name)
    return board


def finish(board, lesson):
    for task in lesson.exercises:
        board.solve(task)
        board.do("next")


def link_of(board):
    return board.blocks("link")[0]["address"]


def own_things(board):
    board.do("menu")
    board.do("own_things")
    return board


def delete_learner(board):
    own_things(board).press("Delete …")
    board.press("Delete")


def bring_back_a_game(board):
    own_things(board).choose("1 game")
    board.choose("↩")
