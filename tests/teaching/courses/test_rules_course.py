import re
import subprocess
import sys

import pytest

import stack5_widget as s5
from stack5_widget.rules import Cell, Ending, Move, Rule
from stack5_widget.rules.tactics import all_cells
from stack5_widget.text import catalogue

TASKS = {task.id: task for lesson in s5.lessons() for task in lesson.exercises}
every_task = pytest.mark.parametrize("task", TASKS.values(), ids=TASKS)


def right_answers(task):
    return [set(task.answers)] if task.kind == "pick" else task.answers


def wrong_answers(task):
    if task.kind == "judge":
        return [not task.answers[0]]
    if task.kind == "pick":
        return [set(), *(set(task.answers) ^ {cell} for cell in all_cells(task.position))]
    beside = [Move(c, Cell(c.file + 1, c.rank)) for c in all_cells(task.position)]
    tries = dict.fromkeys([*task.position.legal_moves(), *beside, Move.parse("a1-b2")])
    return [move for move in tries if move not in task.answers]


def told(task_id, answer, lang="en"):
    return TASKS[task_id].start(lang).answer(answer)


def test_thirteen_short_lessons_cover_every_rule_and_the_tactics():
    lessons = s5.lessons()
    assert len(lessons) == 13
    assert all(2 <= len(lesson.exercises) <= 4 for lesson in lessons)
    assert {task.rule for task in TASKS.values()} == {*range(1, 10), None}
    assert [lesson.id for lesson in lessons[-4:]] == ["cover", "shut", "double", "names"]
    assert {task.kind for task in TASKS.values()} == {"lay", "pick", "judge"}


def test_the_course_shows_every_kind_of_forbidden_move_and_of_draw():
    shown = [(task.position, task.shown) for task in TASKS.values() if task.shown]
    assert {p.obstacle(m).rule for p, m in shown if p.obstacle(m)} == set(Rule) - {Rule.GAME_OVER}
    laid = shown + [(t.position, m) for t in TASKS.values() if t.kind == "lay" for m in t.answers]
    outcomes = [p.play(m).outcome() for p, m in laid if p.is_legal(m) and p.play(m).outcome()]
    assert {outcome.reason for outcome in outcomes} == set(Ending) - {Ending.OPPONENT_LINE}
    steps = {(b.file - a.file, b.rank - a.rank) for outcome in outcomes for a, b, *_ in outcome.lines}
    assert steps == {(1, 0), (0, 1), (1, 1), (-1, 1)}


@every_task
def test_every_right_answer_solves_its_task(task):
    for answer in right_answers(task):
        trial = task.start("de")
        feedback = trial.answer(answer)
        assert (feedback.correct, trial.solved) == (True, True)
        assert feedback.text.startswith("Gut gemacht!")
        assert trial.scene == feedback.frames[-1]


@every_task
def test_every_wrong_answer_gets_a_reason_and_another_try(task):
    trial = task.start()
    for answer in wrong_answers(task):
        feedback = trial.answer(answer)
        assert (feedback.correct, trial.solved) == (False, False)
        assert feedback.frames
        assert feedback.text
        assert "not what the task asks" not in feedback.text, answer
        assert trial.position == task.position
        assert trial.scene.tiles == task.diagram().tiles
    assert trial.answer(right_answers(task)[0]).correct


@every_task
@pytest.mark.parametrize("lang", ["en", "de"])
def test_hints_come_in_steps_and_end_in_a_right_answer(task, lang):
    trial = task.start(lang)
    hints = [trial.hint() for _ in range(trial.hints_left)]
    assert len(set(hints)) == len(hints) == trial.hints_used
    assert (trial.hints_left, trial.hint(), trial.hints_used) == (0, hints[-1], len(hints))
    if task.kind == "lay":
        answer = trial.scene.ghosts[0][:2]
    elif task.kind == "pick":
        answer = {mark.cell for mark in trial.scene.marks if mark.colour == "green"}
    else:
        answer = not hints[-1].startswith(("Not", "Nicht"))
    assert trial.answer(answer).correct


@every_task
def test_a_prompt_is_one_or_two_sentences_in_each_language(task):
    english, german = (task.question(lang) for lang in ("en", "de"))
    assert english != german
    assert all(1 <= len(re.findall(r"[.!?](?: |$)", prompt)) <= 2 for prompt in (english, german))


def all_that_is_said(task, lang):
    trial = task.start(lang)
    hints = [trial.hint() for _ in range(trial.hints_left)]
    tries = [*wrong_answers(task)[::3], right_answers(task)[0]]
    return {task.question(lang), *hints, *(task.start(lang).answer(each).text for each in tries)}


@pytest.mark.parametrize("lang", ["en", "de"])
def test_no_cell_is_named_before_the_lesson_on_names(lang):
    said = {text for task in TASKS.values() if task.topic != "names" for text in all_that_is_said(task, lang)}
    assert [text for text in said if re.search(r"\b[a-l][1-9]\b", text)] == []
    asking = (text for key, text in catalogue(lang).items() if re.match(r"teaching\.(?!key)", key))
    assert [text for text in asking if re.search(r"\{(cells?|reply|moves?|cross|ring)\}", text)] == []


@pytest.mark.parametrize("lang", ["en", "de"])
def test_sentences_are_short_and_everyday(lang):
    for_children = r"lessons\.|strategy\.|teaching\.|rules\.|coach\.|moments\.|kit\.rule\."
    texts = [text for key, text in catalogue(lang).items() if re.match(for_children, key)]
    sentences = [each for text in texts for each in re.split(r"[.!?:] ", text)]
    assert [each for each in sentences if len(each.split()) > 14] == []
    hard = r"(?i)\b(läge|\w*gäbe|bräuchte|könnte|würde|hätte|wäre|\w*droh|threat|although|whether)"
    assert [text for text in texts if re.search(hard, text)] == []


def test_no_wording_is_left_without_its_task():
    named = {
        re.sub(r"^lessons\.|\.(hints|reason|explanation)$", "", key)
        for key in catalogue("en")
        if key.startswith("lessons.")
    }
    assert named == {*TASKS, *(lesson.id for lesson in s5.lessons())}


@pytest.mark.parametrize(
    ("task", "answer", "words", "red"),
    [
        ("flat.climb", "a2-b2", "That tile wobbles", "a2 b2"),
        ("flat.climb", "b2-b3", "must rest on two", "b2 b3"),
        ("tile.start", "e5-f5", "must lie on the board", "e5"),
        ("five.up", "c6-d6", "only 3 in a row", "c4 c5 c6"),
        ("both.win", "e2-e3", "for both of you", "e3"),
        ("draw.tiles", "e2-e3", "makes five in a row for Rings", "e3"),
        ("cover.stop", "a3-a4", "Rings can make five in a row and win", "f3"),
        ("shut.only_way", "b4-a4", "climb onto your tile", "b4"),
        ("board.partners", "b1 b2", "The cell with the red triangle does not belong", "b2"),
        ("bridge.one", True, "must rest on two", "b3 c3"),
    ],
)
def test_the_reason_is_said_and_marked(task, answer, words, red):
    feedback = told(task, answer)
    assert words in feedback.text
    marks = feedback.frames[0].marks
    assert {str(Cell(*mark.cell)) for mark in marks if mark.colour == "red"} == set(red.split())


def test_a_single_threat_is_shown_being_stopped():
    task = TASKS["double.make"]
    feedback = told(task.id, "d5-d4")
    assert "Rings stop it with this tile" in feedback.text
    after = task.position.play(*(tile[:2] for tile in feedback.frames[-1].tiles[-2:]))
    assert after.winning_moves() == []


def test_what_the_tactics_and_the_no_passing_lesson_claim_is_true():
    must = TASKS["pass.must"].position
    assert must.winning_moves("ring") == []
    for move in must.legal_moves():
        assert {str(win.ring) for win in must.play(move).winning_moves()} == {"c2"}
    fork = TASKS["double.make"]
    assert set(s5.solve(fork.position, plies=3).moves) == set(fork.answers)
    assert s5.solve(TASKS["double.see"].position, plies=2).result == "loss"
    for task in (TASKS["cover.stop"], TASKS["cover.rings"]):
        side = task.position.turn
        assert all(task.position.symbol_at(move.cell_of(side)) is side.other for move in task.answers)


def test_the_whole_course_loads_nothing_heavy():
    script = """
import sys
from stack5_widget import teaching
progress = teaching.Progress()
for lesson in teaching.lessons():
    for task in lesson.exercises:
        trial = task.start()
        assert not trial.needs_engine
        trial.hint()
        if task.kind == "lay":
            task.start().answer(task.position.legal_moves()[0])
        answer = task.answers if task.kind == "pick" else task.answers[0]
        progress.record(task, trial, answer, trial.answer(answer))
assert teaching.warning(task.position, "a1-b1") is None
assert teaching.load_puzzles()[0].start().hint()
unwanted = {"stack5_widget.engine.kernel.compiler", "matplotlib", "pandas"}
print(len(progress.attempts), *unwanted & set(sys.modules))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == [str(len(TASKS))]
