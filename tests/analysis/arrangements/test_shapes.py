import base64
import re
from collections import defaultdict
from functools import cache
from itertools import combinations, product
from random import Random
from statistics import fmean
from xml.etree import ElementTree

import pytest

import stack5_widget as s5
from stack5_widget.analysis.arrangements import lifts, ranking
from stack5_widget.analysis.arrangements.counting import all_shapes
from stack5_widget.records.facts import points_of, set_loss

CROSS, RING = s5.Side
RULES = s5.Rules(7, 6)
RESULTS = ["1-0", "0-1", "1/2-1/2"]
CORNER = "X ? / X X"


@cache
def random_lines(count, rules=RULES, seed=1):
    """The moves of random games of 8 to 24 plies that do not end on the board."""
    random = Random(seed)
    lines = []
    while len(lines) < count:
        position = s5.Position(rules)
        for _ in range(random.randint(8, 24)):
            if not position.outcome():
                position = position.play(random.choice(position.legal_moves()))
        if not position.outcome():
            lines.append(position.moves)
    return lines


def games_of(lines, result, rules=RULES):
    games = [s5.Game(rules, line) for line in lines]
    for game in games:
        game.result = result(game)
    return games


def random_games(count, seed=1):
    random = Random(seed)
    return games_of(random_lines(count), lambda _: random.choice(RESULTS))


def form_of(cells):
    """What all turns, mirrors and shifts of the cells have in common."""
    images = []
    for across, up, swap in product((1, -1), (1, -1), (1, -1)):
        turned = [(across * file, up * rank)[::swap] for file, rank in cells]
        left, bottom = map(min, zip(*turned, strict=True))
        images.append(tuple(sorted((file - left, rank - bottom) for file, rank in turned)))
    return min(images)


def cells_of(position, side):
    return [(int(file), int(rank)) for rank, file in zip(*(position.symbols == side).nonzero(), strict=True)]


def leads(position, cells=3):
    """By form, how much more often crosses show it than rings."""
    lead = defaultdict(int)
    for side, sign in ((CROSS, 1), (RING, -1)):
        for chosen in combinations(cells_of(position, side), cells):
            if all(max(along) - min(along) < 4 for along in zip(*chosen, strict=True)):
                lead[form_of(chosen)] += sign
    return lead


@pytest.mark.parametrize(("cells", "span"), [(2, 2), (2, 5), (3, 3), (3, 4), (4, 3), (4, 4), (5, 3)])
def test_each_shape_is_listed_once(cells, span):
    expected = {form_of(chosen) for chosen in combinations(product(range(span), repeat=2), cells)}
    assert sorted(map(form_of, all_shapes(cells, span))) == sorted(expected)


def test_the_figures_are_those_of_a_plain_count(monkeypatch):
    monkeypatch.setattr(lifts, "_GAMES_A_BATCH", 7)
    narrow = s5.Rules(3, 12)
    games = random_games(24) + games_of(random_lines(6, narrow), lambda game: RESULTS[len(game) % 3], narrow)
    alike = defaultdict(list)
    for number, game in enumerate(games):
        for position in game.positions()[1:-4]:
            lead = len(cells_of(position, CROSS)) - len(cells_of(position, RING))
            alike[game.rules, position.ply, lead].append((number, position, points_of(game, CROSS)))
    seen = defaultdict(list)
    for group in (group for group in alike.values() if group[1:]):
        for number, position, points in group:
            baseline = fmean(others for other, _, others in group if other != number)
            for form, lead in leads(position).items():
                if lead:
                    seen[form].append((number, *(x if lead > 0 else 1 - x for x in (points, baseline))))

    found = s5.shapes(games, before_end=4)
    assert {form_of(shape.cells) for shape in found} == set(seen)
    for shape in found:
        numbers, points, baselines = zip(*seen[form_of(shape.cells)], strict=True)
        assert (shape.games, shape.positions) == (len(set(numbers)), len(numbers))
        assert (shape.score, shape.baseline) == pytest.approx((fmean(points), fmean(baselines)))
        assert shape.lift.low <= shape.lift.value <= shape.lift.high


@pytest.mark.parametrize(("sign", "place"), [(1, 0), (-1, -1)])
def test_a_planted_shape_is_found(sign, place):
    corner = form_of([(0, 0), (1, 0), (0, 1)])

    def result(game):
        lead = sign * leads(game.positions()[-7])[corner]
        return RESULTS[0 if lead > 0 else 1 if lead else 2]

    shape = s5.shapes(games_of(random_lines(400), result))[place]
    assert (shape.pattern, shape.clear) == (CORNER, True)
    assert min(sign * end for end in shape.lift) > 0.1


@pytest.mark.parametrize(
    "chance",  # that crosses win
    [
        lambda game: 0.5,
        lambda game: 0.9,
        lambda game: 0.9 if len(game) < 16 else 0.1,
        lambda game: 0.1 + 0.8 * (len(game) % 2),
    ],
    ids=["even", "crosses are better", "by length", "last mover"],
)
def test_nothing_stands_out_where_no_shape_matters(chance):
    random = Random(2)
    games = random_games(120)
    alarms = 0
    holds_zero = []
    for _ in range(25):
        for game in games:
            game.result = "1-0" if random.random() < chance(game) else "0-1"
        found = s5.shapes(games)
        alarms += any(shape.clear for shape in found)
        holds_zero += [shape.lift.low <= 0 <= shape.lift.high for shape in found]
    assert alarms <= 2
    assert fmean(holds_zero) > 0.92


def test_having_more_symbols_is_no_merit_of_a_shape():
    def result(game):
        position = game.positions()[8]
        lead = len(cells_of(position, CROSS)) - len(cells_of(position, RING))
        return RESULTS[0 if lead > 0 else 1 if lead else 2]

    games = games_of([line[:14] for line in random_lines(400) if len(line) >= 14], result)
    assert not any(shape.clear for shape in s5.shapes(games))


def test_the_winning_row_does_not_leak_into_the_figures():
    """Crosses or rings lay a row out of nothing, after plies that do not depend on who wins."""
    row = [s5.Move.parse(move) for move in ("a9-a10", "b9-b8", "c9-c10", "d9-d8", "e9-e10")]
    rows = row, [s5.Move(*reversed(move)) for move in row]
    lines = random_lines(150, s5.Rules(12, 4))
    games = [s5.Game(s5.Rules(12, 12), [*line[:8], *rows[n % 2]]) for n, line in enumerate(lines)]
    assert {game.result for game in games} == {"1-0", "0-1"}
    assert not any(shape.clear for shape in s5.shapes(games))
    leaked = {shape.pattern: shape for shape in s5.shapes(games, before_end=1)}["X X X"]
    assert leaked.clear
    assert leaked.lift.low > 0.2


def test_the_last_plies_decide_nothing():
    games = random_games(60)
    random = Random(4)
    others = []
    for game in games:
        position = game.positions()[-6]
        while position.ply < len(game):
            after = position.play(random.choice(position.legal_moves()))
            position = position if after.outcome() else after
        others.append(s5.Game(RULES, position.moves, {"Result": game.result}))
    assert list(s5.shapes(others)) == list(s5.shapes(games))
    assert list(s5.shapes(others, before_end=1)) != list(s5.shapes(games, before_end=1))


def test_turning_the_board_or_swapping_sides_changes_nothing():
    games = random_games(60)
    swapped = {"1-0": "0-1", "0-1": "1-0"}
    images = [
        s5.Game(
            s5.Rules(6, 7),
            [s5.Move(*(s5.Cell(5 - cell.rank, cell.file) for cell in reversed(move))) for move in game.moves],
            {"Result": swapped.get(game.result, game.result)},
        )
        for game in games
    ]
    ours, theirs = (s5.shapes(each).to_frame().set_index("shape").sort_index() for each in (games, images))
    assert ours.astype(float).to_numpy() == pytest.approx(theirs.astype(float).to_numpy())


def test_games_that_tell_nothing_are_left_out_and_named():
    games = random_games(30)
    unfinished, forfeited = (s5.Game(RULES, line) for line in random_lines(32)[30:])
    set_loss(forfeited, CROSS, "forfeit")
    short = s5.Game(RULES, "a1-a2", {"Result": "1-0"})
    found = s5.shapes([*games, *games, unfinished, forfeited, short])
    assert list(found) == list(s5.shapes(games))
    assert (found.games, found.left_out) == (30, {"repeated": 30, "undecided": 2, "short": 1})
    assert "2 not played out, 1 too short for this before_end, 30 repeated" in repr(found)


def test_few_games_or_only_draws_claim_no_certainty():
    for games in (random_games(4), random_games(6), games_of(random_lines(10), lambda _: "1/2-1/2")):
        found = s5.shapes(games)
        assert found
        assert all(shape.lift.high - shape.lift.low > 0.1 and not shape.clear for shape in found)


@pytest.mark.parametrize("count", [0, 1])
def test_nothing_to_compare(count):
    found = s5.shapes(random_games(count))
    assert "nothing to compare" in found._repr_html_()
    assert found.to_frame().dtypes.equals(s5.shapes(random_games(9)).to_frame().dtypes)


def test_plies_keeps_to_the_start_of_each_game():
    assert not s5.shapes(random_games(60), plies=2)
    assert all(shape.positions <= 2 * shape.games for shape in s5.shapes(random_games(60), plies=4))


def test_any_source_of_games_and_the_way_back_to_them(tmp_path):
    games = random_games(30)
    s5.write_games(tmp_path / "games.s5", games)
    found = s5.shapes(games)
    assert found == s5.shapes(tmp_path / "games.s5") == s5.shapes(iter(games))
    assert all(s5.find(games, pattern=text) for text in found.to_frame()["shape"])


def test_it_shows_pictures_with_their_figures_in_both_languages():
    found = s5.shapes(random_games(60), lang="de")
    html = found._repr_html_()
    pictures = [base64.b64decode(text) for text in re.findall(r'base64,([^"]+)"', html)]
    assert len(set(pictures)) == 12
    assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)
    for shape in (found[0], found[-1]):
        assert f'alt="{shape.pattern}"' in html
        assert f"{100 * shape.lift.value:+.1f} (".replace(".", ",") in html
    assert "Keine Form fällt auf" in html


def test_an_interrupt_gives_what_is_counted(monkeypatch):
    calls = []

    def totals_of(*arguments):
        calls.append(1)
        if len(calls) > 2:
            raise KeyboardInterrupt
        return lifts.totals_of(*arguments)

    monkeypatch.setattr(lifts, "_GAMES_A_BATCH", 10)
    monkeypatch.setattr(ranking, "totals_of", totals_of)
    found = s5.shapes(random_games(60))
    assert (found.complete, found.games) == (False, 20)
    assert "Incomplete" in repr(found)


@pytest.mark.parametrize(
    "options",
    [
        {"cells": 1},
        {"cells": 6},
        {"span": 6},
        {"span": 2, "cells": 5},
        {"before_end": 0},
        {"plies": 0},
        {"lang": "x"},
    ],
)
def test_bad_options_are_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must be"):
        s5.shapes([], **options)
