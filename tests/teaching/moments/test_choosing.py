from dataclasses import replace
from random import Random

import pytest

import stack5_widget as s5
from stack5_widget.engine.solver import can_force_win
from stack5_widget.records.facts import Seating, set_seating
from stack5_widget.rules.tactics import forces_win, gives_line_away, is_safe, safe_moves, wins
from stack5_widget.teaching.moments.choosing import moments_of
from stack5_widget.teaching.moments.moment import ESTIMATED, LESSONS
from stack5_widget.teaching.moments.telling import story_of
from tests.teaching.moments.examples import (
    OPEN_FOUR,
    TWIN_ROWS,
    estimated,
    example,
    game_of,
    last_moment,
    reviewed,
)

CROSS, RING = s5.Side
DITHERING = f"{TWIN_ROWS} a5-b5 a6-b6 c5-d5 c6-d6"  # each side misses its win twice


def chosen(game, side):
    moments = moments_of(reviewed(game), side)
    return [(moment.kind, moment.verdict.ply) for moment in moments if moment.kind not in ESTIMATED]


@pytest.mark.parametrize("kind", LESSONS)
def test_each_kind_is_recognised_and_has_a_lesson(kind):
    assert example(kind).kind == kind
    assert example(kind).lesson in (*s5.lessons(), *s5.lessons("strategy"))


def test_a_tip_leads_to_the_lesson_on_stacking_only_if_it_stacks():
    flat = example("weaker")
    position = s5.Position().play("e5-f5", "e4-f4")
    stacked = flat._replace(position=position, verdict=replace(flat.verdict, best=s5.Move.parse("e5-e4")))
    assert (flat.lesson.id, stacked.lesson.id) == ("strategy.crossing", "strategy.stack")


def test_a_good_moment_leads_and_no_kind_comes_twice():
    found = chosen(game_of(6, 5, 0, f"{DITHERING} e2-e1"), CROSS)
    assert found[0] == ("won", 9)
    assert [ply for kind, ply in found if kind == "missed_win"] == [7]


def test_tiles_that_lay_there_before_are_not_the_players():
    game = game_of(6, 5, 0, f"{DITHERING} e2-e1")
    set_seating(game, Seating("friend", CROSS, start=8))
    assert chosen(game, CROSS) == [("won", 9)]
    assert moments_of(reviewed(game), RING) == []


def test_the_move_that_lost_the_game_is_shown():
    assert ("left_row", 5) in chosen(game_of(6, 5, 0, f"{OPEN_FOUR} a6-b6 f2-f3"), CROSS)


def test_there_is_no_blame_where_no_tile_would_have_helped():
    assert last_moment(6, 5, 1, "c4-c5 c2-c1 a6-a5 e4-f4 b5-b6 b1-a1 d3-c3 f6-e6").kind is None


def test_a_row_that_no_tile_is_left_to_finish_is_no_danger():
    assert last_moment(6, 5, 0, f"{OPEN_FOUR} c3-b3").kind is None


def test_a_tile_that_is_only_a_step_has_not_fed_the_row_that_it_lengthens():
    assert last_moment(5, 4, 1, "c3-b3 d3-d4 a5-b5 e3-e2 e5-d5 a1-b1 c1-d1 a3-a4").kind == "gave_step"


@pytest.mark.parametrize(("before", "after"), [(0.6, 0.53), (0.2, 0.2)])
def test_a_row_is_not_praised_if_the_tile_is_inexact_or_the_player_is_behind(before, after):
    assert estimated("built_row", before, after).kind is None


def is_true(moment):
    """Whether what a proved kind says holds, by the rules and the solver alone."""
    position, move, after = moment.position, moment.verdict.move, moment.after
    player = position.turn
    match moment.kind:
        case "missed_win" | "missed_climb":
            return position.winning_moves() and not wins(position, move)
        case "gave_line":
            return gives_line_away(position, move) and safe_moves(position)
        case "left_row" | "fed_row" | "gave_step":
            return after.winning_moves() and safe_moves(position)
        case "allowed_trap" | "allowed_plan":
            plies = 2 if moment.kind == "allowed_trap" else 4
            return can_force_win(after.play(moment.played.line[1]), player.other, plies)
        case "missed_trap" | "missed_plan":
            plies = 2 if moment.kind == "missed_trap" else 4
            better = position.play(moment.verdict.best)
            return can_force_win(better, player, plies) and not can_force_win(after, player, plies)
        case "made_trap":
            return forces_win(position, move)
        case "made_hole" | "stopped":
            holds = is_safe(position, move) and not can_force_win(after, player.other, 3)
            return position.winning_moves(player.other) and holds
    return wins(position, move)


@pytest.mark.parametrize(
    "rules", [s5.Rules(4, 4, 8, 3), s5.Rules(5, 5, 14, 4), s5.Rules(5, 4, 12, 4)], ids=str
)
def test_the_moments_of_any_game_are_few_varied_and_true(rules):
    random = Random(1)
    for _ in range(12):
        position = s5.Position(rules)
        while not position.outcome():
            careful = safe_moves(position) if random.random() < 0.7 else []
            position = position.play(random.choice(careful or position.legal_moves()))
        review = reviewed(s5.Game(rules, position.moves))
        for side in s5.Side:
            moments = moments_of(review, side)
            assert len({moment.kind for moment in moments}) == len(moments) <= 3
            assert sum(not moment.is_good for moment in moments) <= 2
            assert not any(moment.is_good for moment in moments) or moments[0].is_good
            for moment in moments:
                assert moment.verdict.side is side
                assert moment.kind in ESTIMATED or is_true(moment), (moment.kind, moment.after)
                assert story_of(moment, "de").scene.marks
