"""The kernel against `rules/` on every board size. test_processes.py runs this again with bounds checks."""

import os
from functools import cache
from itertools import product
from random import Random

import pytest

import stack5_widget as s5
from stack5_widget import engine
from stack5_widget.engine.backends.boards import board_for


def random_game(rules, random):
    """Every unfinished position of one game, which avoids ending for as long as it easily can."""
    positions = [s5.Position(rules)]
    while True:
        moves = positions[-1].legal_moves()
        tries = (positions[-1].play(random.choice(moves)) for _ in range(4))
        after = next((position for position in tries if not position.outcome()), None)
        if after is None:
            return positions
        positions.append(after)


def plain_perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(plain_perft(position.play(move), depth - 1) for move in moves)


@cache
def plain_distances(position, plies):
    """What solve_moves promises, by minimax."""
    distances = {}
    for move in position.legal_moves():
        after = position.play(move)
        if outcome := after.outcome():
            distances[move] = {position.turn: 1, position.turn.other: -1, None: 0}[outcome.winner]
        else:
            reply = best_of(plain_distances(after, plies - 1).values()) if plies > 1 else 0
            distances[move] = -reply - 1 if reply > 0 else -reply + 1 if reply else 0
    return distances


def best_of(distances):
    return max(distances, key=lambda distance: 1 / distance if distance else 0)


def check_line(position, line):
    end = position.play(*line.pv)
    assert line.pv[0] == line.move
    assert 0 <= line.chance <= 1
    if line.proven == "draw" or (line.proven and end.outcome()):
        winner = {"win": position.turn, "loss": position.turn.other, "draw": None}[line.proven]
        assert end.outcome().winner is winner


@pytest.mark.parametrize(("width", "line"), list(product(range(3, 13), (3, 4, 5))))
def test_every_size(width, line):
    random = Random(f"{width} {line}")
    for height in (height for height in range(3, 13) if max(width, height) >= line):
        rules = s5.Rules(width, height, random.choice((99, random.randint(1, 99))), line)
        positions = random_game(rules, random)
        for position in (random.choice(positions), positions[-1]):
            assert s5.perft(position, 2) == plain_perft(position, 2), position
            assert engine.solve_moves(position, 1) == plain_distances(position, 1), position
            assert set(s5.solve(position, 1).moves) == set(position.winning_moves()), position
            assert s5.playouts(position, 20, seed=1).games == 20
            for found in s5.Engine().analyse(position, nodes=1500, lines=2).lines:
                check_line(position, found)


def test_the_largest_board_with_the_most_tiles():
    positions = random_game(s5.Rules(12, 12, 99), Random(6))
    assert positions[-1].tiles_left == 1
    for position in (positions[0], *positions[-4:]):
        lines = s5.Engine().analyse(position, nodes=20_000, lines=None).lines
        assert sorted(line.move for line in lines) == sorted(position.legal_moves())


@pytest.mark.parametrize("rules", [(3, 3, 9, 3), (4, 3, 8, 3), (4, 4, 10, 4), (3, 5, 12, 4), (5, 3, 16, 5)])
def test_small_endgames_are_solved_as_by_minimax(rules):
    random = Random(1)
    for _ in range(8):
        positions = random_game(s5.Rules(*rules), random)
        position = positions[max(2, len(positions) - 3)]
        if position.tiles_left > 5 and len(position.legal_moves()) > 12:
            position = positions[-1]
        expected = plain_distances(position, position.tiles_left)
        best = best_of(expected.values())
        assert engine.solve_moves(position, 99) == expected, position
        assert s5.perft(position, 4, threads=2) == plain_perft(position, 4), position

        solution = s5.solve(position)
        assert solution.result == ("win" if best > 0 else "loss" if best else "draw")
        assert set(solution.moves) == {move for move in expected if expected[move] == best > 0}
        assert position.play(*solution.line).outcome()
        assert len(solution.line) == abs(best) or not best

        for line in s5.Engine().analyse(position, nodes=200_000, lines=None).lines:
            assert line.proven == (
                "win" if expected[line.move] > 0 else "loss" if expected[line.move] else "draw"
            )
            check_line(position, line)


@pytest.mark.parametrize("rules", [(5, 5, 45, 4), (6, 4, 45, 3), (6, 5, 45, 5)])
def test_leaving_out_moves_that_ignore_a_threat_changes_nothing(rules):
    random = Random(2)
    games = (random_game(s5.Rules(*rules), random) for _ in range(24))
    tense = [p for game in games for p in game if p.winning_moves(p.turn.other) and not p.winning_moves()]
    assert len(tense) >= 10
    for position in tense[:40]:
        escapes = [
            move
            for move in position.legal_moves()
            if plain_distances(position, 1)[move] == 0 and not position.play(move).winning_moves()
        ]
        assert (s5.solve(position, 2).result == "loss") == (not escapes), position


def test_a_threat_that_only_a_double_line_stops():
    random, checked = Random(3), 0
    for position in (p for _ in range(120) for p in random_game(s5.Rules(4, 4, 45, 3), random)):
        threats = position.winning_moves(position.turn.other)
        if threats and not position.winning_moves():
            safe = [m for m in position.legal_moves() if not plain_distances(position, 1)[m]]
            escapes = [position.play(m) for m in safe if not position.play(m).winning_moves()]
            assert (s5.solve(position, 2).result == "loss") == (not escapes), position
            checked += any(
                after.is_legal(threats[0]) and (end := after.play(threats[0]).outcome()) and end.losing_lines
                for after in escapes
            )
    assert checked


def wins_within_three(position, move):
    after = position.play(move)
    if outcome := after.outcome():
        return outcome.winner is position.turn
    replies = (after.play(reply) for reply in after.legal_moves())
    return all(p.outcome().winner is position.turn if p.outcome() else p.winning_moves() for p in replies)


@pytest.mark.parametrize("rules", [(9, 9, 45, 5), (7, 7, 45, 4), (5, 5, 45, 4)])
def test_leaving_out_quiet_moves_changes_nothing(rules):
    random, wins = Random(4), 0
    positions = [p for _ in range(12) for p in random_game(s5.Rules(*rules), random) if not p.winning_moves()]
    for position in random.sample(positions, 35):
        expected = any(wins_within_three(position, move) for move in position.legal_moves())
        assert (s5.solve(position, 3).result == "win") == expected, position
        wins += expected
    assert wins


def exact_odds(position):
    if outcome := position.outcome():
        return [outcome.result == result for result in ("1-0", "0-1", "1/2-1/2")]
    after = [cached_odds(position.play(move)) for move in position.legal_moves()]
    return [sum(odds) / len(after) for odds in zip(*after, strict=True)]


cached_odds = cache(exact_odds)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ((3, 3, 7, 3), "a1-b1 b2-a2 c2-c3"),
        ((4, 3, 6, 4), "a1-a2 b1-b2 d1-d2"),
        ((3, 5, 7, 5), "a1-b1 a2-b2 a3-b3 a5-b5"),
    ],
)
def test_playouts_are_uniform(rules, moves):
    position, games = s5.Position(s5.Rules(*rules)).play(*moves.split()), 200_000
    tally = s5.playouts(position, games, seed=1)
    assert [count / games for count in tally] == pytest.approx(exact_odds(position), abs=0.004)


def test_proofs_by_the_search_hold():
    proofs = 0
    for seed in range(4):
        player, position = s5.Engine(4, seed), s5.Position()
        while not position.outcome():
            for line in player.analyse(position, nodes=3000).lines:
                if line.proven in ("win", "loss") and 1 < line.plies <= 6:
                    reply = s5.solve(position.play(line.move), line.plies - 1)
                    assert {reply.result, line.proven} == {"win", "loss"}, position
                    proofs += 1
            position = position.play(player(position))
    assert proofs > 10


if os.environ.get("NUMBA_BOUNDSCHECK") == "1":

    def test_bounds_really_are_checked():
        engine.warm_up()
        from stack5_widget.engine.kernel.board import lay

        board = board_for(s5.Position())
        board["ply"] = 101
        with pytest.raises(IndexError):
            lay(board, 17 | 18 << 8)
