"""Every reply that a learner is told of, checked by the solver over all legal wrong moves.

EVERY_NTH_PUZZLE=1 checks all the puzzles, which is slow.
"""

import os
import re

import pytest

import stack5_widget as s5
from stack5_widget import engine
from stack5_widget.analysis.reviews.verdict import review_move
from stack5_widget.rules.tactics import winning_cells
from stack5_widget.teaching import warning

pytestmark = pytest.mark.thorough

LAYING = [task for lesson in s5.lessons() for task in lesson.exercises if task.kind == "lay"]
SMALL = s5.Position(s5.Rules(6, 6))
BEFORE_FORK = SMALL.play("b5-b4", "a5-a6", "c5-c6", "e1-f1", "e2-d2", "e3-f3", "a1-b1")
POSITIONS = [
    BEFORE_FORK,
    next(task.position for task in LAYING if task.id == "double.make"),
    SMALL.play("b2-b3", "c2-c3", "d4-d3", "e4-e3"),
]


def wins(position, side, plies):
    if outcome := position.outcome():
        return outcome.winner is side
    return s5.solve(position, plies).result == ("win" if position.turn is side else "loss")


def check(position, move, text, frames, horizon):
    """Returns what kind of claim it was."""
    after, mine = position.play(move), position.turn
    shown = [s5.Move.parse(tile[:2]) for tile in frames[-1].tiles[after.ply :]]
    assert not re.search(r"[a-l]\d+-[a-l]\d+", text), text
    if re.search("stop it with|have time for|quick win is gone", text):
        assert not wins(after.play(shown[0]), mine, horizon), (move, text)
        return "holds"
    if re.search("Then |That loses|so it loses", text):
        assert after.play(*shown).outcome().winner is mine.other, (move, text)
        count = int(found[1]) if (found := re.search(r"win in (\d) moves", text)) else 1
        assert not shown or wins(after.play(shown[0]), mine.other, max(1, 2 * count - 2)), (move, text)
        if re.search("(in a row|your tile) and win", text):
            assert [mark.cell for mark in frames[0].marks] == [shown[0].cell_of(mine.other)]
        return "loses"
    assert not shown, text
    return "no reply"


@pytest.mark.parametrize("task", LAYING, ids=lambda task: task.id)
def test_a_lesson(task):
    claims = []
    for move in set(task.position.legal_moves()) - set(task.answers):
        feedback = task.start().answer(move)
        claims.append(check(task.position, move, feedback.text, feedback.frames, horizon=7))
    assert claims.count("holds") == (64 if task.id == "double.make" else 0)


PUZZLES = s5.load_puzzles() + s5.load_puzzles(defence=True)


@pytest.mark.parametrize(
    "puzzle", PUZZLES[:: int(os.environ.get("EVERY_NTH_PUZZLE", 30))], ids=lambda p: p.id
)
def test_a_puzzle(puzzle):
    for move in set(puzzle.position.legal_moves()) - set(puzzle.solutions):
        feedback = puzzle.start(seed=1).answer(move)
        if feedback.correct:
            assert wins(puzzle.position.play(move), puzzle.position.turn, 6)
        else:
            claim = check(puzzle.position, move, feedback.text, feedback.frames, horizon=5)
            assert claim != "no reply" or puzzle.position.play(move).outcome()


@pytest.mark.parametrize("position", POSITIONS[::2], ids=["fork", "four"])
def test_the_coach(position):
    engine.warm_up()
    warnings = {move: told for move in position.legal_moves() if (told := warning(position, move))}
    assert {check(position, move, told.text, told.frames, 0) for move, told in warnings.items()} == {"loses"}


@pytest.mark.parametrize("position", POSITIONS, ids=["fork", "win", "four"])
def test_a_review(position):
    named = 0
    for move in position.legal_moves():
        for reason in (reason for reason in review_move(position, move, 2000).reasons if reason.move):
            start = (
                position if reason.kind in ("missed_win", "slower_win", "had_win") else position.play(move)
            )
            assert wins(start.play(reason.move), start.turn, max(1, reason.plies - 1)), (move, reason)
            named += 1
    assert named > 20


def test_the_defence_in_a_two_move_puzzle_stops_a_threat_if_it_can():
    for puzzle in s5.load_puzzles(plies=3):
        trial, after = puzzle.start(seed=1), puzzle.position.play(puzzle.line[0])
        trial.answer(puzzle.line[0])
        threats = set(after.winning_moves(puzzle.position.turn))

        def stops(reply, after=after, threats=threats):
            still = after.play(reply).winning_moves()
            return any(win not in still or set(win) & set(reply) for win in threats)

        if any(stops(reply) for reply in after.legal_moves() if not after.play(reply).outcome()):
            assert (stops(trial.position.moves[-1]), stops(puzzle.line[1])) == (True, True), puzzle.id


def test_any_five_solves_an_exercise_made_from_a_marked_one(tmp_path):
    (file := tmp_path / "win.s5").write_text('[Board "6x6"] b3-b2 c3-c4 d3-d2 e3-e4 {Win!} f3-f4!')
    (exercise,) = s5.load_exercises(file)
    assert exercise.start().answer("a3-a2").correct
    assert exercise.id == s5.Exercise(exercise.position, "Win!", "f3-f4").id
    listed = s5.Exercise(exercise.position, "Win on the right.", "f3-f4").start().answer("a3-a2")
    assert listed.text.startswith("That wins too!")


def test_german_tags_name_a_player():
    game = s5.Game(moves=["b3-b2", "c3-c4", "d3-d2", "e3-e4", "a9-b9"], tags={"Kreuz": "Team A", "Ring": "B"})
    assert winning_cells(s5.teaching.puzzles_from(game, player="team a")[0].position, s5.Side.CROSS)
