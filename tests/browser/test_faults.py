"""Reloads, restarts, interrupts and crowds."""

import json

import pytest
from playwright.sync_api import expect

import stack5_widget as s5
from tests.browser.driver import KERNEL, Board, Notebook
from tests.browser.hosts import offline_page

WAITING_BOT = """
may_move = threading.Event()
def bot(position):
    may_move.wait(120)
    return position.legal_moves()[0]
w = s5.play(bot, "cross"); w"""


def test_a_restart_is_reported_and_autosave_loses_no_move(lab):
    code = "w = s5.play(1, 'cross', autosave='game.s5'); w"
    board = lab.show(code)
    board.lay("e5-f5")
    moves = board.moves()
    assert len(moves) == 2
    lab.restart_kernel()
    board.pick("a1", "a2")
    expect(board.notice).to_contain_text("busy or gone")
    assert moves[1] in board.root.get_by_label("The moves so far").input_value()
    board = lab.show(code)
    assert board.moves() == moves
    board.lay(lab.position().legal_moves()[0])
    board.expect_ply(4)


def test_a_reload_while_the_computer_thinks(lab):
    board = lab.show(WAITING_BOT)
    board.pick("e5", "f5")
    board.expect_ply(1)
    board = lab.reload()
    expect(board.title).to_contain_text("Thinking")
    lab.run("may_move.set()")
    board.expect_ply(2)
    board.lay("i9-i8")
    board.expect_ply(4)


def test_an_interrupt_stops_the_thinking_and_keeps_the_game(lab):
    board = lab.show(WAITING_BOT)
    board.pick("e5", "f5")
    expect(board.title).to_contain_text("Thinking")
    lab.page.evaluate(f"{KERNEL}.interrupt()")
    expect(board.notice).to_contain_text("interrupted")
    lab.run("may_move.set()")
    board.press("Ask for a move again")
    board.expect_ply(2)


def test_polling_fetches_a_reply_that_a_host_did_not_deliver(lab):
    board = lab.show("w = s5.play(1, 'cross'); w")
    lab.run(
        "send = w._send\n"
        "w._send = lambda *a, **k: threading.current_thread().name.startswith('stack5') or send(*a, **k)"
    )
    board.lay("e5-f5")
    board.expect_ply(2)


# Stretches the pause in which ipywidgets waits for a model, as a busy machine can. See `restored_board`.
LONG_PAUSE = """const later = setTimeout;
    window.setTimeout = (work, ms, ...more) =>
        later(work, ms === 100 && new Error().stack.includes("get_model") ? 8000 : ms, ...more)"""


@pytest.mark.parametrize("script", ["", LONG_PAUSE], ids=["idle", "busy"])
def test_two_tabs_play_one_game(lab, browser, server, script):
    board = lab.show("w = s5.play(opponent=None); w")
    lab.command("docmanager:save")
    (page := offline_page(browser)).add_init_script(script)
    second = Notebook(page, server, lab.name)
    other = second.restored_board()
    board.lay("e5-f5")
    other.expect_ply(1)
    other.lay("a1-a2")
    board.expect_ply(2)
    assert board.moves() == other.moves() == lab.value("w.moves") == ["e5-f5", "a1-a2"]
    second.page.context.close()


def test_twenty_boards_each_keep_their_own_game(lab):
    lab.show("boards = [s5.play(3, 'ring', seed=n) for n in range(20)]; display(*boards)")
    roots = lab.page.locator(".stack5")
    expect(roots).to_have_count(20)
    expect(lab.page.locator('.stack5[data-ply="1"]')).to_have_count(20)
    lab.run("w = boards[-1]")
    Board(roots.last).lay(lab.position().legal_moves()[0])
    assert lab.value("[len(board.game) for board in boards]") == [1] * 19 + [3]
    ids = lab.page.eval_on_selector_all(".stack5 [id]", "all => all.map(element => element.id)")
    assert len(set(ids)) == len(ids) == 20 * 81


def test_a_kernel_that_starts_no_threads_plays_and_reviews(lab):
    lab.run("from stack5_widget.runtime import scheduler; scheduler.has_threads = False")
    try:
        board = lab.show("w = s5.play(3, 'cross'); w")
        board.lay("e5-f5")
        board.expect_ply(2)
        board.press("Hint")
        expect(board.notice).to_contain_text("Try the")
        for label in ("Resign", "Yes, give up", "Review the game"):
            board.press(label)
        assert lab.value("len(w.review.plies)") == 2
    finally:
        lab.run("scheduler.has_threads = True")


def test_an_older_browser_draws_the_board_or_says_that_it_cannot(browser):
    snapshot = json.dumps(s5.play(None, game=s5.Game(moves="e5-f5"))._snapshot)
    mount = """async ([source, snapshot, missing]) => {
        const script = URL.createObjectURL(new Blob([source], {type: "text/javascript"}));
        const widget = (await import(script)).default;
        const model = {get: () => JSON.parse(snapshot), on() {}};
        const kept = missing.map((name) => [name, Array.prototype[name]]);
        for (const name of missing) delete Array.prototype[name];
        widget.render({model, el: document.body});
        for (const [name, method] of kept) Array.prototype[name] = method;
        return document.body.innerText;
    }"""
    newer = ["toReversed", "toSorted", "toSpliced", "with", "findLast"]
    for missing, words in ((newer, "Rings to move"), (["flatMap"], "may be too old")):
        page = offline_page(browser)
        assert words in page.evaluate(mount, [s5.play(None)._esm, snapshot, missing])
        page.context.close()
