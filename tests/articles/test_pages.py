"""Pages that step with no kernel, as files. `tests/browser/test_articles.py` opens them."""

import io
import json
import re
from html.parser import HTMLParser
from random import Random

import pytest

import stack5_widget as s5
from stack5_widget.storage.copies import KeptCopyWarning
from tests.widget.remote import Remote

HOSTILE = "</script><script>window.hit=1</script><!--<img src=x onerror=window.hit=1> $a$ &amp; \ud83d"


def full_game():
    """A game of all 45 tiles."""
    chance, position = Random(1), s5.Position()
    while position.ply < 45:
        position = position.play(chance.choice(position.legal_moves()))
        position = s5.Position() if position.outcome() and position.ply < 45 else position
    return s5.Game(moves=position.moves, tags={"Crosses": "Team A", "Rings": "Team B", "Event": "Club night"})


def annotated():
    game = full_game()
    for number, node in enumerate(game.mainline()):
        node.comment = f"Note {number + 1}: this tile keeps both diagonals open, and asks a hard question."
        if number % 5 == 1:
            node.arrows, node.marks, node.mark = ["red a1-c3"], ["e5"], "!?"
            branch = node.parent
            for _ in range(4):
                moves = [move for move in branch.position.legal_moves() if move != node.move]
                branch = branch.add(moves[0]) if moves else branch
    return game


def data_in(page):
    return json.loads(re.search(r'<script type="application/json">(.*?)</script>', page)[1])


def tags_in(page):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(page)
    return found


def test_a_long_annotated_game_is_one_small_file_that_needs_no_other(tmp_path):
    game = annotated()
    game.save(tmp_path / "article.HTML")
    page = (tmp_path / "article.HTML").read_text("utf-8")
    assert len(page.encode()) <= 150_000
    assert [tag for tag, attributes in tags_in(page) if {"src", "href"} & set(attributes)] == []
    assert len(data_in(page)["steps"]) == len(list(game.root.walk()))
    assert game.position.diagram().to_svg() in page
    assert game == annotated()


def test_users_text_stays_text(tmp_path):
    game = s5.Game(moves="e5-f5", tags=dict.fromkeys(["Crosses", "Event", "Date"], HOSTILE))
    game.root.comment = game.end.comment = game.end.mark = HOSTILE
    game.save(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    tags = [tag for tag, _ in tags_in(page)]
    assert (tags.count("script"), tags.count("img")) == (2, 0)
    assert data_in(page)["steps"][1]["comment"] == HOSTILE


def test_saving_again_replaces_only_an_unedited_page_of_the_same_moves(tmp_path):
    path = tmp_path / "a.html"
    game = s5.Game(moves="e5-f5")
    game.save(path)
    game.end.comment = "Better words"
    game.save(path)
    assert [file.name for file in tmp_path.iterdir()] == ["a.html"]
    edited = path.read_bytes().replace(b"<main>", b"<h1>My own</h1><main>")
    path.write_bytes(edited)
    with pytest.warns(KeptCopyWarning):
        game.save(path)
    with pytest.warns(KeptCopyWarning):
        s5.Game(moves="a1-a2").save(path)
    assert (tmp_path / "a.html.bak").read_bytes() == edited
    assert b"Better words" in (tmp_path / "a.html.bak1").read_bytes()


@pytest.mark.parametrize(
    "record", ["e5-f5 {Why?}", "e5-f5!", "e5-f5 (a1-a2)", "e5-f5 {[%cal Ra1c3]}", '[Crosses "A"] e5-f5']
)
def test_a_page_with_notes_that_the_new_one_lacks_is_kept(tmp_path, record):
    path = tmp_path / "a.html"
    s5.parse_game(record).save(path)
    annotated_page = path.read_bytes()
    with pytest.warns(KeptCopyWarning):
        s5.Game(moves="e5-f5").save(path)
    assert (tmp_path / "a.html.bak").read_bytes() == annotated_page


def test_a_board_saves_its_place_its_language_and_its_overlay(tmp_path):
    board = s5.view(s5.Game(moves="e5-f5 e4-f4 e5-e4"), lang="de", ply=2)
    board.overlay = lambda position: {"a1": 1 / position.ply}
    board.save(tmp_path / "a.html")
    data = data_in((tmp_path / "a.html").read_text("utf-8"))
    assert (data["lang"], data["start"], [step["heat"] for step in data["steps"]]) == ("de", 2, [-1, 0, 1, 2])
    assert [heat["low"] for heat in data["heats"]] == ["1", "0,50", "0,33"]
    assert len(data_in(Remote(board).download("game.html").decode())["steps"]) == 4
    board.close()


def test_a_page_from_a_line_that_is_tried_out_says_so_and_prints_the_games_end(tmp_path):
    game = s5.Game(moves="e5-f5 e4-f4")
    board = s5.view(game, panel=False)
    board.position = s5.Position().play("e5-f5", "a1-a2")
    board.save(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text("utf-8")
    data = data_in(page)
    assert (data["bare"], data["steps"][data["start"]]["comment"]) == (False, "Only tried out:")
    assert game.position.diagram().to_svg() in page
    assert game == s5.Game(moves="e5-f5 e4-f4")
    board.close()


def test_a_reviews_report_has_the_better_lines_and_the_graph():
    review = s5.review(s5.sample_games()[97], nodes=200, progress=False)
    data = data_in(review.to_html())
    assert len(data["graph"][0]) == len(review.game) + 1
    assert sum("ghosts" in step["over"] for step in data["steps"]) == len(review._faults()) > 0
    assert len(data["steps"]) == len(list(review.annotated().root.walk()))


def test_a_displayed_replay_has_its_game_and_a_picture_of_the_end():
    game = s5.Game(moves="e5-f5 e4-f4")
    board, ended = s5.view(game), s5.view(game, ply=2)
    data, _ = board._repr_mimebundle_()
    assert data["image/png"] == ended._repr_mimebundle_()[0]["image/png"]
    assert data["image/png"] in data["text/html"]
    assert (data_in(data["text/html"])["start"], len(data_in(data["text/html"])["steps"])) == (0, 3)
    s5.Stack5Widget.close_all()


def test_a_displayed_task_keeps_its_question_and_not_its_answer():
    board = s5.puzzles(plies=1, seed=1)
    page = board._repr_mimebundle_()[0]["text/html"]
    (step,) = data_in(page)["steps"]
    assert Remote(board).detail in page.partition("<script")[0]
    assert (len(step["tiles"]), step["over"]) == (board.ply, {})
    board.close()


def test_many_games_are_no_page():
    file = io.BytesIO()
    file.name = "all.html"
    with pytest.raises(ValueError, match=r"not as \.html"):
        s5.write_games(file, [s5.Game(), s5.Game()])
