"""What a player and a learner do on the page, by touch on a tablet."""

import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

import stack5_widget as s5
from stack5_widget.teaching import Progress
from stack5_widget.text import say
from tests.browser.test_small_screens import BROKEN_WORDS, FAULTS
from tests.site.visitor import Visitor
from tests.widget.remote import FOUR_EACH

SMALL, SMALL_LINK = s5.Rules(6, 6, 14, 4), "size=6x6&tiles=14&line=4"


@pytest.mark.smoke
def test_a_game_is_played_reviewed_downloaded_and_reopened(device, host):
    board = Visitor(device().new_page(), f"{host.url}#play?level=7&side=cross&{SMALL_LINK}")
    board.press("Hint")
    expect(board.root.locator(".stack5-notice")).to_contain_text("Try")
    position = board.play_to_the_end(SMALL)
    board.button("Review the game").tap()
    expect(board.root.locator(".stack5-meter")).to_be_visible()
    board.settle()
    expect(board.root).to_have_attribute("data-mode", "moments")
    board.press("Full review")
    expect(board.root.locator(".stack5-graph")).to_be_visible()
    board.press("File")
    (reviewed,) = s5.read_games(board.download("With review"))
    on_a_desktop = s5.review(s5.Game(SMALL, position.moves), progress=False)
    assert [node.mark for node in reviewed.mainline()] == [ply.mark for ply in on_a_desktop.plies]
    assert "<svg" in board.download("Report").read_text()
    picture = Image.open(board.download("PNG"))
    assert (picture.format, picture.width > 600, len(picture.getcolors(10**6)) > 50) == ("PNG", True, True)
    expect(board.button("PDF")).to_have_count(0)
    board.reload()
    board.go("My games")
    board.press("Moves")
    assert [move.rstrip("?!") for move in board.moves()] == list(map(str, position.moves))
    expect(board.root.locator(".stack5-graph")).to_be_visible()  # the review is kept with its game


def test_every_level_replies_and_thinking_can_be_cancelled(device, host):
    board = Visitor(device().new_page(), host.url)
    for level in range(1, 9):
        board.follow(f"play?level={level}&side=ring")
        assert board.ply == 1
    board.pick(*reversed(s5.Engine(2, seed=1)(s5.Position().play(*board.moves()))))
    board.expect_ply(2)
    board.press("Undo")
    assert board.ply == 1


def test_a_strategy_task_is_played_out_against_the_solver(device, host):
    board = Visitor(device().new_page(), f"{host.url}#learn?course=strategy&lesson=2")
    task = s5.lessons("strategy")[1].exercises[0]
    expect(board.root).to_contain_text(task.rule_of_thumb.evidence())
    board.lay(task.answers[0])
    expect(board.notice).to_contain_text(task.explanation["en"])


def test_a_lesson_a_puzzle_and_the_coach(device, host):
    board = Visitor(device().new_page(), host.url)
    board.press("Learn the rules")
    board.finish_lesson(s5.lessons()[0])
    board.go()
    expect(board.notice).to_contain_text(s5.lessons()[1].title())
    board.follow("puzzles?plies=3")
    puzzle = s5.load_puzzles(plies=3)[0]
    board.lay(puzzle.solutions[0])
    expect(board.root.locator(".stack5-good")).to_be_visible()
    board.go()
    board.press("My name and files")
    own = json.loads(board.download("Download my file").read_bytes())
    progress = Progress.load(io.StringIO(json.dumps(own["progress"])))
    assert [attempt.correct for attempt in progress.attempts] == [True] * (len(s5.lessons()[0].exercises) + 1)

    board.follow(f"play?level=friend&coach=1&moves={','.join(FOUR_EACH[:7])}")
    board.lay("g6-g5")
    expect(board.root.locator(".stack5-warning")).to_contain_text("Careful")


def test_a_record_is_opened_and_a_position_built(device, host):
    board = Visitor(device().new_page(), host.url)
    board.go("My games")
    board.press("Moves")
    board.press("File")
    board.upload('[Crosses "Jörg <b>"]\n\n1. e5-f5 a1-a2 *'.encode("cp1252"))
    expect(board.title).to_contain_text("Jörg <b>")
    board.go("Build a position")
    board.pick("c3", "c4")
    board.settle()
    board.reload()
    assert (board.root.get_attribute("data-mode"), board.ply) == ("editor", 1)
    board.go("My games")
    board.press("Moves")
    expect(board.title).to_contain_text("Jörg <b>")


def test_a_copied_link_opens_the_same_board_elsewhere(device, host):
    board = Visitor(device(permissions=["clipboard-read"]).new_page(), f"{host.url}#view?moves=e5-f5,e4-d4")
    board.press("One move back")
    board.press("Copy link")
    expect(board.button("Copied")).to_be_visible()
    link = board.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{host.url}#view?ply=1&moves=e5-f5,e4-d4"
    assert Visitor(device().new_page(), link).ply == 1

    for broken, said in [
        ("view?moves=e5-f5,e5-f5", "e5-f5"),
        ("<img src=x>", "<img"),
        ("a" * 100_000, "too long"),
    ]:
        board.follow(broken)
        expect(board.notice).to_contain_text(said)
        assert board.ply == 1


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (768, 1024), (360, 740), (740, 360)])
def test_it_fills_the_screen_in_the_devices_language_and_theme(device, host, width, height):
    context = device(viewport={"width": width, "height": height}, locale="de-AT", color_scheme="dark")
    board = Visitor(context.new_page(), host.url)
    expect(board.root.get_by_role("button", name="Spielen")).to_be_in_viewport()
    assert board.root.evaluate("root => getComputedStyle(root).backgroundColor") == "rgb(23, 26, 25)"
    faults = FAULTS.replace("360", str(width))
    assert board.root.evaluate(faults) == []
    board.follow("play?level=1&side=cross")
    box = board.grid.bounding_box()
    assert box["width"] > 0.72 * min(width, height)
    assert box["y"] + box["height"] <= height
    assert board.root.evaluate(faults) == []
    assert board.page.evaluate("document.documentElement.scrollWidth") == width
    if min(width, height) > 700:
        expect(board.button("Tipp")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_whole_review_fits_a_tablet_on_its_side(device, host, lang):
    """At the last move, where a blunder, the ending and the summary are all told."""
    moves = "a1-a2,c3-c4,b1-b2,e3-e4,c1-c2,e5-e6,d1-d2"
    board = Visitor(device(locale=lang).new_page(), f"{host.url}#view?{SMALL_LINK}&moves={moves}")
    board.press(say(lang, "play.review"))
    board.press(say(lang, "moments.full"))
    expect(board.root.locator(".stack5-graph")).to_be_visible()
    board.root.locator(".stack5-move").last.tap()
    board.settle()
    assert board.page.evaluate("[innerHeight, document.documentElement.scrollHeight]") == [768, 768]
    assert board.grid.bounding_box()["height"] > 440


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_moment_is_read_and_tried_again_on_a_phone(device, host, lang):
    moves = "a2-a3,b2-b3,c2-c3,d2-d3,a5-b5"
    phone = device(locale=lang, viewport={"width": 360, "height": 740})
    board = Visitor(
        phone.new_page(), f"{host.url}#moments?size=6x6&tiles=7&moves={moves}&side=cross&moment=3"
    )
    title = say(lang, "moments.title.missed_win")
    expect(board.title).to_contain_text(title)
    for key in ("learn.again", "moments.lesson", "moments.done"):
        expect(board.button(say(lang, key))).to_be_in_viewport(ratio=1)
    assert board.root.evaluate(FAULTS) + board.root.evaluate(BROKEN_WORDS) == []
    board.press(say(lang, "learn.again"))
    board.lay("e2-e1")
    board.press(say(lang, "moments.back"))
    board.press(say(lang, "moments.lesson"))
    board.reload()
    board.press(f"← {say(lang, 'moments.mine')}")
    expect(board.title).to_contain_text(title)
