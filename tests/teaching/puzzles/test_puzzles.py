import pickle
import runpy
from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean
from threading import Event

import pytest

import stack5_widget as s5
from stack5_widget import engine
from stack5_widget.rules.symmetry import canonical, symmetries
from stack5_widget.teaching import Puzzle, puzzles_from
from stack5_widget.teaching.puzzles.puzzle import THEMES
from stack5_widget.teaching.shipped import shipped_task

WINS, DEFENCES = s5.load_puzzles(), s5.load_puzzles(defence=True)
SHORT, LONG = [puzzle for puzzle in WINS if puzzle.plies < 7], s5.load_puzzles(plies=7)
SMALL = s5.Position(s5.Rules(6, 6))
FORK = SMALL.play("b5-b4", "a5-a6", "c5-c6", "e1-f1", "e2-d2", "e3-f3")


def puzzle_at(position):
    found = s5.solve(position, plies=5)
    return Puzzle.of_win(position, found.moves, found.line)


def shown(puzzle, frame):
    return s5.Position(puzzle.rules).play(*(tile[:2] for tile in frame.tiles))


def test_the_sets_are_large_varied_and_free_of_twins():
    assert len(WINS) + len(DEFENCES) >= 1000
    assert min(Counter(puzzle.plies for puzzle in WINS)[plies] for plies in (1, 3, 5, 7)) >= 100
    assert min(Counter(puzzle.plies for puzzle in DEFENCES)[plies] for plies in (1, 3, 5)) >= 60
    every = WINS + DEFENCES
    assert len({canonical(p.position)[0] for p in every}) == len({p.id for p in every}) == len(every)
    assert {p.rules for p in every} == {s5.Rules()}
    assert max(len(p.solutions) for p in every) <= 3
    assert all(p.themes and set(p.themes) <= set(THEMES) for p in every)
    grades = [puzzle.grade for puzzle in WINS]
    assert grades == sorted(grades)
    assert set(grades) == {1, 2, 3, 4, 5}


def test_every_released_id_still_names_its_task():
    released = (Path(__file__).parents[1] / "samples" / "released-ids.txt").read_text().split()
    assert [id for id in released if getattr(shipped_task(id), "id", None) != id] == []


def test_longer_wins_are_rated_higher():
    means = [mean(each.rating for each in s5.load_puzzles(plies)) for plies in (1, 3, 5, 7)]
    assert min(b - a for a, b in pairwise(means)) > 200


@pytest.mark.thorough
def test_the_solver_confirms_every_win():
    for puzzle in WINS:
        found = s5.solve(s5.Position(puzzle.rules).play(*puzzle.moves), plies=max(5, puzzle.plies))
        assert (found.plies, sorted(found.moves)) == (puzzle.plies, list(puzzle.solutions))
        assert len(puzzle.line) == puzzle.plies
        assert puzzle.position.play(*puzzle.line).outcome().winner is puzzle.position.turn


@pytest.mark.thorough
def test_the_solver_confirms_every_only_defence():
    for puzzle in DEFENCES:
        lengths = engine.solve_moves(puzzle.position, puzzle.plies + 1)
        assert [move for move, length in lengths.items() if length >= 0] == list(puzzle.solutions)


def test_filters():
    chosen = s5.load_puzzles(plies=3, theme="Double threat")
    assert chosen == [p for p in WINS if p.plies == 3 and "double_threat" in p.themes] != []
    with pytest.raises(ValueError, match="1, 3, 5 or 7"):
        s5.load_puzzles(plies=2)
    with pytest.raises(ValueError, match="Choose from rank, file"):
        s5.load_puzzles(theme="pin")


@pytest.mark.parametrize("puzzle", [*SHORT[::25], LONG[0]], ids=lambda puzzle: puzzle.id)
@pytest.mark.thorough
def test_every_winning_move_is_accepted_at_every_step(puzzle):
    def play_on(earlier):
        trial = puzzle.start(seed=1)
        assert all(trial.answer(move).correct for move in earlier)
        if trial.solved:
            assert len(earlier) == (puzzle.plies + 1) // 2  # the defence held out as long as it could
            assert trial.position.outcome().winner is puzzle.position.turn
            return
        for move in s5.solve(trial.position, plies=max(5, puzzle.plies)).moves:
            play_on([*earlier, move])

    play_on([])


@pytest.mark.parametrize("puzzle", WINS[10::50] + DEFENCES[::12], ids=lambda puzzle: puzzle.id)
def test_hints_lead_to_the_end(puzzle):
    trial = puzzle.start("de", seed=2)
    while not trial.solved:
        assert len({trial.hint() for _ in range(trial.hints_left)}) == 3
        assert trial.answer(trial.scene.ghosts[0][:2]).correct


@pytest.mark.parametrize("puzzle", WINS[5::40] + DEFENCES[5::12], ids=lambda puzzle: puzzle.id)
def test_a_wrong_answer_is_refuted_on_the_board(puzzle):
    side = puzzle.position.turn
    others = [move for move in puzzle.position.legal_moves() if move not in puzzle.solutions]
    for move in Random(1).sample(others, 2):
        trial = puzzle.start(seed=1)
        feedback = trial.answer(move)
        if feedback.correct:
            assert s5.solve(puzzle.position.play(move), plies=6).result == "loss"
            continue
        assert (trial.position, trial.solved) == (puzzle.position, False)
        end = shown(puzzle, feedback.frames[-1])
        assert end.moves[puzzle.position.ply] == move
        if "quick win is gone" in feedback.text:
            assert s5.solve(end, plies=5).result != "win"
        else:
            assert end.outcome().winner is side.other


def test_the_defence_varies_among_the_toughest():
    puzzle, replies = puzzle_at(FORK), set()
    for seed in (*range(6), 0):
        trial = puzzle.start(seed=seed)
        trial.answer("e5-f5")
        assert len({move.cross for move in trial.position.winning_moves()}) == 1
        replies.add((seed, trial.position.moves[-1]))
    assert len(replies) == 6
    assert len({reply for _, reply in replies}) > 1


def test_a_slower_win_is_accepted_and_dawdling_comes_to_an_end():
    trial = puzzle_at(FORK.play("e5-f5", "a1-b1")).start(seed=1)
    feedback = trial.answer("a2-b2")
    assert (feedback.correct, trial.solved) == (True, False)
    assert "wins too, but there was a quicker way" in feedback.text
    while not trial.solved:
        lengths = engine.solve_moves(trial.position, 3)
        assert trial.answer(max(lengths, key=lengths.get)).correct
    assert trial.position.outcome().winner is s5.Side.CROSS


def test_a_win_on_the_opponents_forced_move_is_played_to_its_end():
    position = s5.Position(s5.Rules(width=3, height=3, line=3)).play("a1-b1", "c2-c3", "a2-a3")
    puzzle = puzzle_at(position)
    assert (puzzle.plies, len(puzzle.line), "no_passing" in puzzle.themes) == (3, 2, True)
    trial = puzzle.start()
    assert len(trial.answer(puzzle.solutions[0]).frames) == 2
    assert trial.solved
    assert trial.position.outcome().winner is position.turn


def test_a_draw_is_not_called_a_loss():
    last_tile = s5.Position(s5.Rules(5, 5, tiles=5)).play("b1-a1", "b2-c2", "b3-a3", "b5-c5")
    assert puzzle_at(last_tile).start().answer("e1-e2").text == "That only draws. You can win!"


def test_a_stopped_answer_changes_nothing():
    trial, stop = puzzle_at(FORK).start(), Event()
    stop.set()
    with pytest.raises(engine.Stopped):
        trial.answer("e5-f5", stop)
    assert trial.position == FORK
    assert trial.answer("e5-f5").correct


def test_a_puzzle_is_plain_data_with_a_lasting_id():
    puzzle = puzzle_at(FORK)
    assert puzzle.id == "puzzle-bece210929"  # saved progress holds it
    assert puzzle.themes[-1] == "double_threat"
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_missed_wins_become_puzzles(tmp_path):
    row = SMALL.play("b3-b2", "c3-c4", "d3-d2", "e3-e4")
    missed = s5.Game(row.rules, row.play("a6-b6").moves, tags={"Crosses": "Team A", "Rings": "Team B"})
    twin = symmetries(row.rules)[3].position(missed.position)
    s5.write_games(tmp_path / "games.s5", [missed, twin, row.play("a3-a2")])

    (puzzle,) = puzzles_from(tmp_path / "games.s5")
    assert (puzzle.position, puzzle.plies, set(puzzle.solutions)) == (row, 1, set(row.winning_moves()))
    assert puzzles_from(missed, player="team a") == [puzzle]
    assert puzzles_from(missed, player="Team B") == []
    with pytest.raises(ValueError, match="Nobody called 'Team C'"):
        puzzles_from(missed, player="Team C")
    missed.tags["Crosses"] = "Level 1"
    assert puzzles_from(missed) == []
    missed.tags["Rings"] = "Computer, level 2"
    assert puzzles_from(missed) == [puzzle]


def test_mining_is_seeded():
    mine = runpy.run_path(str(Path(__file__).parents[3] / "scripts" / "mine_puzzles.py"))["mine"]
    first = next(mine(seed=1, wins=1, defences=0))
    assert first == next(mine(seed=1, wins=1, defences=0)) != next(mine(seed=2, wins=1, defences=0))
    assert set(first.solutions) == set(s5.solve(first.position, plies=5).moves)
