"""The solver proves every answer of the strategy course, and each answer keeps to its lesson's rule."""

import re

import pytest

import stack5_widget as s5
from stack5_widget.collection.estimates import paired_score
from stack5_widget.engine.solver import solve_moves
from stack5_widget.rules.tactics import longest_row, safe_moves, winner, winning_cells

LESSONS = s5.lessons(course="strategy")
TASKS = {task.id: task for lesson in LESSONS for task in lesson.exercises}
every_task = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)


def own(position, move):
    return move.cell_of(position.turn)


def covers_a_row(position, move):
    cell = own(position, move)
    return position.symbol_at(cell) is position.turn.other and len(longest_row(position, cell)) >= 2


def rows_of_three(position, move):
    after, cell = position.play(move), own(position, move)
    mine = {each for laid in after.moves for each in laid if after.symbol_at(each) is position.turn}
    return sum(
        any(
            all((cell.file + n * right, cell.rank + n * up) in mine for n in range(k, k + 3))
            for k in (-2, -1, 0)
        )
        for right, up in ((1, 0), (0, 1), (1, 1), (1, -1))
    )


def has_two_open_ends_from_the_middle(position, move):
    after, cell = position.play(move), own(position, move)
    is_central = max(abs(cell.file - 3), abs(cell.rank - 3)) <= 1
    ends = winning_cells(after, position.turn)
    row = set(longest_row(after, cell))
    return is_central and [row < set(longest_row(after, end, position.turn)) for end in ends] == [True, True]


def begins_by_a_corner_or_punishes_the_middle(position, move):
    if position.moves:
        return str(position.moves[0].cross) == "c3"
    return all(cell.file not in (2, 3) for cell in move)


CLAIMS = {
    "break": lambda p, m: (
        covers_a_row(p, m) and any(own(p, x) in winning_cells(p, p.turn.other) for x in p.legal_moves())
    ),
    "stack": lambda p, m: p.height_at(m.cross) > 0,
    "cover": lambda p, m: covers_a_row(p, m) and p.winning_moves(p.turn.other),
    "crossing": lambda p, m: rows_of_three(p, m) >= 2 and p.symbol_at(own(p, m)) is not p.turn,
    "present": lambda p, m: p.symbol_at(m.cell_of(p.turn.other)) is p.turn.other,
    "middle": has_two_open_ends_from_the_middle,
    "threaten": lambda p, m: p.play(m).winning_moves(p.turn),
    "tower": lambda p, m: (
        p.height_at(m.cross) > 1 and set(m) <= {cell for laid in p.moves[-5:] for cell in laid}
    ),
    "first": begins_by_a_corner_or_punishes_the_middle,
}


def test_the_lessons_and_their_ids():
    assert [lesson.id for lesson in LESSONS] == [f"strategy.{name}" for name in CLAIMS]
    assert len(TASKS) == 26
    assert TASKS["strategy.tower.2"].position.tiles_left == 4
    assert s5.lessons("rules") is s5.lessons()


@pytest.mark.parametrize("course", ["tactics", "", 1, None, ["strategy"]])
def test_an_unknown_course_is_refused(course):
    with pytest.raises(ValueError, match="'rules' or 'strategy'"):
        s5.lessons(course)


@every_task
def test_the_solver_gives_just_these_answers(task):
    position, puzzle = task.position, task.puzzle
    if puzzle.defence:
        lengths = solve_moves(position, 6)
        assert {move for move, length in lengths.items() if length >= 0} == set(task.answers)
        assert max(lengths.values()) == 0
        assert "draw" in task.question() or set(safe_moves(position)) == set(task.answers)
    else:
        solution = s5.solve(position, puzzle.plies)
        assert (solution.plies, set(solution.moves)) == (puzzle.plies, set(task.answers))
        assert winner(position.play(*puzzle.line)) is position.turn
    if "draw" in task.question():
        assert s5.solve(position).result == "draw"


@every_task
def test_every_answer_keeps_to_the_rule_of_thumb(task):
    assert all(CLAIMS[task.rule_of_thumb.name](task.position, move) for move in task.answers)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.id)
def test_the_cited_match_is_clear_and_is_told(lesson):
    """The test of notebook 10 plays these matches again."""
    rule = lesson.rule_of_thumb
    points = [1] * rule.won + [0.5] * rule.drawn + [0] * rule.lost
    assert paired_score([[each] for each in points], len(points)).low > 0.53
    for lang in ("en", "de"):
        assert list(map(int, re.findall(r"\d+", rule.evidence(lang)))) == [
            len(points),
            rule.won,
            rule.lost,
            rule.drawn,
        ]
        assert all(task.question(lang).startswith(rule.text(lang)) for task in lesson.exercises)


@every_task
def test_hints_lead_through_a_task_which_explains_itself_once(task):
    trial, said = task.start("de", seed=1), []
    assert (trial.prompt, trial.hint()) == (task.question("de"), task.hints[0]["de"])
    while not trial.solved:
        while trial.hints_left:
            trial.hint()
        feedback = trial.answer(trial.scene.ghosts[0][:2])
        assert feedback.correct
        said.append(task.explanation["de"] in feedback.text)
    assert said == [True] + [False] * (len(said) - 1)


def test_a_wrong_tile_is_refuted_on_the_board():
    feedback = TASKS["strategy.break.1"].start().answer("d4-d5")
    assert not feedback.correct
    assert feedback.frames[-1].lines


def test_a_slower_win_is_played_on_without_the_lessons_reason():
    feedback = TASKS["strategy.first.1"].start().answer("a3-b3")
    assert (feedback.correct, feedback.text) == (True, "That wins too, but there was a quicker way. Go on!")
