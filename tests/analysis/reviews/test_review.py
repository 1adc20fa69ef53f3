import dataclasses
import io
import json
import pickle
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest

import stack5_widget as s5
from stack5_widget.analysis import Review, good_enough
from stack5_widget.analysis.reviews.verdict import review_move
from stack5_widget.engine import solve_moves
from stack5_widget.storage.copies import KeptCopyWarning
from tests.reference import oracle

QUICK = {"nodes": 2_000, "progress": False}
TACTICS = [
    json.loads(line)
    for line in (Path(__file__).parents[2] / "vectors/tactics.jsonl").read_text().splitlines()
]
# Rings ignore a row of four at ply 8, and crosses miss the win at ply 9.
CARELESS = "a5-a6 i9-i8 b5-b4 g9-g8 c5-c6 i1-i2 d5-d4 g1-g2 a9-a8 f5-e5"
HOSTILE = '<script>alert("x")</script> & $a$'


def verdict(moves, move, nodes=2_000):
    position = s5.Position().play(*moves.split())
    return review_move(position, move, nodes)


def kinds(ply):
    return [reason.kind for reason in ply.reasons]


@pytest.fixture(scope="module")
def reviewed():
    return s5.review(s5.Game(moves=CARELESS, tags={"Crosses": HOSTILE, "Event": HOSTILE}), **QUICK)


@pytest.mark.parametrize("case", [case for case in TACTICS if case["plies"]][::3])
def test_a_missed_win_is_named_and_a_found_one_is_not_blamed(case):
    position = s5.Position().play(*case["moves"].split())
    wrong = Random(0).choice([str(m) for m in position.legal_moves() if str(m) not in case["winning"]])

    missed = verdict(case["moves"], wrong, nodes=1)
    assert f"Missed a win in {(case['plies'] + 1) // 2} move" in missed.reason
    assert str(missed.best) in case["winning"]
    assert str(missed.best) in missed.reason
    assert position.play(*missed.line).outcome().winner is position.turn

    found = verdict(case["moves"], case["winning"][-1], nodes=1)
    assert (found.best, found.label, found.after, found.is_fault) == (found.move, "", 1, False)


def test_no_short_win_is_claimed_where_there_is_none():
    for case in [case for case in TACTICS if not case["plies"]][:12]:
        move = s5.Position().play(*case["moves"].split()).legal_moves()[0]
        claims = [r for r in verdict(case["moves"], move).reasons if r.kind in ("missed_win", "had_win")]
        assert all(claim.plies > 5 for claim in claims)


def oracle_wins(table, result, plies, seen):
    """Whether the side that wins with `result` can force that within `plies`, by the oracle alone."""
    shown = tuple((len(stack), stack[-1][0]) if stack else 0 for stack in table.stacks.values())
    key = shown, tuple(table.placements()), result, plies
    if key not in seen:
        if table.result() != "*" or not plies:
            seen[key] = table.result() == result
        else:
            choose = any if ("1-0", "0-1")[len(table.moves) % 2] == result else all
            seen[key] = choose(wins_after(table, m, result, plies, seen) for m in table.legal_moves())
    return seen[key]


def wins_after(table, move, result, plies, seen):
    table.push(oracle.parse(str(move)) if isinstance(move, s5.Move) else move)
    wins = oracle_wins(table, result, plies - 1, seen)
    table.pop()
    return wins


def check_against_oracle(table, ply, reason, seen):
    mine, theirs = ply.side.result, ply.side.other.result
    if reason.kind in ("missed_win", "slower_win", "had_win"):
        assert wins_after(table, reason.move, mine, reason.plies, seen)
        assert reason.kind == "had_win" or not wins_after(table, ply.move, mine, reason.plies, seen)
        assert reason.kind == "had_win" or not oracle_wins(table, mine, reason.plies - 1, seen)
        assert reason.kind != "slower_win" or wins_after(table, ply.move, mine, table.tiles, seen)
    elif reason.kind == "no_defence":
        assert oracle_wins(table, theirs, table.tiles, seen)
    else:
        table.push(oracle.parse(str(ply.move)))
        if reason.kind in ("allowed_win", "allowed_long_win", "left_threat"):
            assert wins_after(table, reason.move, theirs, reason.plies, seen)
        elif reason.kind in ("completed_line", "completed_both", "made_line"):
            assert table.result() == (mine if reason.kind == "made_line" else theirs)
            assert (table.has_line("X") and table.has_line("O")) == (reason.kind == "completed_both")
        elif reason.kind == "forces_win":
            assert oracle_wins(table, mine, reason.plies + 1, seen)
        else:
            assert len(reason.cells) > 1
        table.pop()


def test_every_reason_in_random_tiny_games_is_true_by_the_oracle():
    rules, random, seen, met = s5.Rules(3, 3, 7, 3), Random(1), {}, set()
    for _ in range(25):
        game = s5.Game(rules)
        while game.result == "*":
            game.push(random.choice(game.position.legal_moves()))
        table = oracle.Table(3, 3, 7, 3)
        for ply in s5.review(game, **QUICK).plies:
            for reason in ply.reasons if ply.ply > 2 else ():
                check_against_oracle(table, ply, reason, seen)
                met.add(reason.kind)
            table.push(oracle.parse(str(ply.move)))
    assert {"missed_win", "allowed_win", "left_threat", "completed_line", "forces_win", "no_defence"} <= met


def test_the_reasons_in_words():
    row = "a5-a6 i9-i8 b5-b4 g9-g8 c5-c6 i1-i2 d5-d4"
    ignored = verdict(row, "g1-g2")
    assert re.fullmatch(r"Left a threat standing: e5-\w\d wins at once\.", ignored.reason)
    assert ignored.explain("de").startswith("Lässt eine Drohung stehen")
    assert ignored.evaluation == "#1"
    assert verdict(row, "e5-f5").reason == "Completed the opponent's five in a row."
    assert verdict(f"{row} g1-g2", "e5-f5").reason == "Made five in a row."


def test_two_threats_are_named_where_there_are_two():
    named = 0
    for case in [case for case in TACTICS if case["plies"] == 3][:10]:
        ply = verdict(case["moves"], case["winning"][0])
        table = oracle.Table()
        for move in [*case["moves"].split(), case["winning"][0]]:
            table.push(oracle.parse(move))
        own, other, cells = *("XO" if ply.side is s5.Side.CROSS else "OX"), set()
        for move in table.placements():
            table.push(move)
            if table.has_line(own) and not table.has_line(other):
                cells.add(s5.Cell(*move["XO".index(own)]))
            table.pop()
        assert ply.reason.endswith("Forces a win: no reply can stop it.")
        assert ("two threats" in ply.reason) == (len(cells) == 2)
        if len(cells) == 2:
            assert ply.reason.startswith(f"Made two threats, on {min(cells)} and {max(cells)}.")
            named += 1
    assert named


def test_a_slower_win_is_told_of_the_faster_and_is_good_enough():
    won = (s5.Position().play(*case["moves"].split()) for case in TACTICS if case["plies"] == 1)
    position, slow = next((p, move) for p in won for move, plies in solve_moves(p, 3).items() if plies == 3)
    ply = review_move(position, slow, 2_000)
    assert (ply.label, ply.after, kinds(ply)) == ("", 1, ["slower_win"])
    assert ply.best in position.winning_moves()
    assert good_enough(position, slow)


def test_good_enough_takes_every_fastest_win_and_no_move_that_gives_it_up():
    case = next(case for case in TACTICS if case["plies"] == 3 and len(case["winning"]) > 1)
    position = s5.Position().play(*case["moves"].split())
    assert all(good_enough(position, move) for move in case["winning"])
    assert not good_enough(position, min(solve_moves(position, 4).items(), key=lambda x: x[1])[0])
    with pytest.raises(s5.IllegalMoveError):
        good_enough(position, "a1-c3")


@pytest.mark.parametrize(
    ("after", "label"),
    [(0.551, ""), (0.55, "inaccuracy"), (0.501, "inaccuracy"), (0.5, "mistake"), (0.45, "blunder")],
)
def test_labels_start_at_5_10_and_15_points(reviewed, after, label):
    assert dataclasses.replace(reviewed.plies[0], before=0.6, after=after).label == label


def test_a_whole_game_is_judged_soundly_and_reproducibly():
    game = next(game for game in s5.sample_games() if 20 < len(game) < 30 and game.result == "1-0")
    review = s5.review(game, **QUICK)
    assert review == s5.review(game, **QUICK) == pickle.loads(pickle.dumps(review))
    assert [ply.move for ply in review.plies] == game.moves
    for position, ply in zip(game.positions(), review.plies, strict=False):
        assert 0 <= ply.after <= ply.before <= 1
        assert position.play(*ply.line).moves[position.ply] == ply.best
        assert ply.best != ply.move or not ply.loss
    assert review.turning_point.side is s5.Side.RING
    assert review.chances[-1] == 1
    assert all(0 < accuracy <= 100 for accuracy in review.accuracy.values())
    frame = review.to_frame()
    assert {"ply", "move", "best", "label", "reason"} <= set(frame.columns)
    assert list(frame["ply"]) == list(range(1, len(game) + 1))


def test_accuracy_is_100_for_best_moves_and_falls_with_a_blunder(reviewed):
    perfect = [dataclasses.replace(ply, after=ply.before) for ply in reviewed.plies]
    flawed = [dataclasses.replace(perfect[0], before=0.6, after=0.1), *perfect[1:]]
    accuracy = Review(reviewed.game, flawed, "en", True).accuracy
    assert accuracy[s5.Side.CROSS] < 70 < accuracy[s5.Side.RING] == 100
    assert Review(reviewed.game, perfect, "en", True).turning_point is None


def test_a_game_without_moves():
    review = s5.review(s5.Game(), **QUICK)
    assert (review.complete, review.turning_point, set(review.accuracy.values())) == (True, None, {None})
    assert review.to_frame().empty
    assert all("Unfinished" in shown for shown in (repr(review), review._repr_html_(), review.to_html()))


def test_an_interruption_keeps_what_is_done(reviewed):
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    stop = threading.Event()
    for options in (
        {"on_ply": interrupt},
        {"stop": stop, "on_ply": lambda done, _: done == 3 and stop.set()},
    ):
        partial = s5.review(reviewed.game, **options, **QUICK)
        assert (partial.plies, partial.complete) == (reviewed.plies[:3], False)
        assert "3 of 10" in partial._repr_html_()
        assert partial.annotated().moves == reviewed.game.moves


def test_annotating_keeps_the_users_notes_and_adds_nothing_twice():
    game = s5.Game(moves=CARELESS)
    missed = game.mainline()[8]
    missed.comment, missed.mark = "My idea", "!"
    missed.parent.add("h1-h2").comment = "Or this"
    untouched = game.copy()

    once = s5.review(game, **QUICK).annotated()
    assert game == untouched
    node = once.mainline()[8]
    assert (node.mark, node.parent.children[1].comment) == ("!", "Or this")
    assert re.match("My idea .*Missed a win in 1 move", node.comment)
    assert node.parent.children[2].position.outcome().result == "1-0"
    assert all(node.evaluation for node in once.mainline())
    assert (once.moves, once.result) == (game.moves, game.result)
    for lang in ("en", "de"):
        assert s5.review(s5.parse_game(str(once)), lang=lang, **QUICK).annotated() == once


@pytest.mark.parametrize(
    ("mark", "comment", "kept"),
    [
        ("?", "Mistake. Better was b3-c3.", ("", "")),
        (
            "??",
            "Hm. Grober Fehler. Lässt einen Sieg in einem Zug zu: Der Gegner hat a1-a2. So!",
            ("", "Hm. So!"),
        ),
        ("!", "Blunder. Missed a win in 2 moves with e5-f5.\nEvery move loses here.", ("!", "")),
        ("!", "Made several threats, on a1, a2 and a10. Forces a win within 3 more moves.", ("!", "")),
        ("?", "Mistake. Made two threats, on purpose.", ("?", "Mistake. Made two threats, on purpose.")),
    ],
)
def test_annotating_drops_what_an_earlier_review_said(mark, comment, kept):
    game = s5.Game(moves=["a1-b1"])
    game.end.mark, game.end.comment = mark, comment
    assert (
        s5.review(game, **QUICK).annotated().end.comment == comment
    )  # without an evaluation, it is the user's
    game.end.evaluation = "0.30"
    node = s5.review(game, **QUICK).annotated().end
    assert (node.mark, node.comment) == kept


def test_annotating_keeps_a_resignation():
    game = s5.Game(moves=CARELESS.split()[:9], tags={"Result": "0-1"})
    assert s5.review(game, **QUICK).annotated().result == "0-1"


def test_saving_and_reviewing_files(reviewed, tmp_path):
    reviewed.save(tmp_path / "game.s5")
    assert "[%eval" in (tmp_path / "game.s5").read_text(encoding="utf-8")
    assert s5.review(str(tmp_path / "game.s5"), **QUICK).plies == reviewed.plies
    reviewed.save(stream := io.StringIO())
    assert s5.parse_game(stream.getvalue()) == reviewed.annotated()


@pytest.mark.parametrize("read", [lambda file: file, s5.open_games])
def test_a_review_saved_to_its_games_file_replaces_only_that_game(tmp_path, read):
    games = [s5.Game(moves=moves) for moves in ("e5-f5", "a1-a2 c1-c2", "i9-i8")]
    s5.write_games(file := tmp_path / "club.s5", games)
    review = s5.review_games(read(file), nodes=300, progress=False)[1]
    for _ in range(2):
        review.save(file)
    assert list(s5.read_games(file)) == [games[0], review.annotated(), games[2]]


def test_a_report_keeps_another_that_it_would_overwrite(reviewed, tmp_path):
    (file := tmp_path / "report.html").write_text("<p>Last week</p>")
    with pytest.warns(KeptCopyWarning):
        reviewed.save(file)
    reviewed.save(file)
    kept = {each.name: each.read_text("utf-8") for each in tmp_path.iterdir()}
    assert kept == {"report.html": reviewed.to_html(), "report.html.bak": "<p>Last week</p>"}


def test_proven_lines_come_quickest_win_first():
    game = s5.Game(s5.Rules(5, 4, 12, 4), "a1-a2 e4-e3 b1-b2 d4-d3 c1-c2 a4-a3 c4-c3")
    lines = s5.review(game, **QUICK).analyse(7, progress=False).lines
    wins = [line.plies for line in lines if line.proven == "win"]
    assert (len(set(wins)) > 1, [line.plies for line in lines[: len(wins)]]) == (True, sorted(wins))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.text = set(), set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links |= {value for name, value in attrs if name in ("href", "src")}
        self.ids |= {f"#{value}" for name, value in attrs if name == "id"}

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(("lang", "word"), [("en", "Missed a win"), ("de", "Verpasst einen Sieg")])
def test_the_report_stands_alone_and_shows_names_as_text(reviewed, tmp_path, lang, word):
    review = s5.review(reviewed.game, lang=lang, **QUICK)
    review.save(tmp_path / "report.HTML")
    report = Page((tmp_path / "report.HTML").read_text(encoding="utf-8"))
    assert "svg" in report.tags
    assert set() < report.links <= report.ids
    card = Page(review._repr_html_())
    assert "script" not in card.tags
    assert review.to_html().count("<script") == 2  # the board's data, and its code
    for page in (report, card):
        assert HOSTILE in page.text
        assert word in page.text


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        ([], {}, "no game"),
        ([s5.Game(), s5.Game()], {}, "review_games"),
        (s5.Game(), {"lang": "fr"}, "lang"),
        (s5.Game(), {"nodes": 0}, "nodes"),
    ],
)
def test_bad_input_is_named(source, options, words):
    with pytest.raises(ValueError, match=words):
        s5.review(source, **options)


def test_a_batch_equals_its_single_reviews(reviewed):
    games = [reviewed.game, s5.Game(), s5.Game(s5.Rules(5, 4, 9, 4), ["a1-b1", "c3-c2"])]
    batch = s5.review_games(games, **QUICK)
    assert list(batch) == [s5.review(game, **QUICK) for game in games]
    with ThreadPoolExecutor(3) as pool:
        assert s5.review_games(games, pool, **QUICK) == batch
    assert batch.to_frame().groupby("game").size().to_dict() == {1: 10, 3: 2}
    assert list(batch.summary()["player"][:2]) == [HOSTILE, "Rings"]
    assert "script" not in Page(batch._repr_html_()).tags


def test_an_empty_batch():
    batch = s5.review_games([])
    assert (len(batch), batch.complete, batch.to_frame().empty, batch.summary().empty) == (
        0,
        True,
        True,
        True,
    )
