"""Clocks, tournaments and traced searches in JupyterLab."""

from playwright.sync_api import expect

from tests.tournaments.cups import WON

CUP = 'cup = s5.tournament(["<b>A</b>", "B", "C", "D"], rounds=2, file="cup.json", seed=1); cup'


def seconds(board):
    shown = (text.split(":") for text in board.root.locator(".stack5-clock").all_inner_texts())
    return [60 * int(minutes) + float(rest) for minutes, rest in shown]


def test_clocks_run_are_right_after_a_reload_and_stand_while_the_kernel_is_gone(lab):
    board = lab.show('w = s5.play(None, clock="5+0", autosave="timed.s5"); w')
    board.lay("e5-f5")
    expect(board.root.locator(".stack5-running")).not_to_have_text("5:00")
    board = lab.reload()
    board.settle()
    lab.page.wait_for_function(
        "left => document.querySelector('.stack5-running').innerText <= left",
        arg=f"4:{int(lab.value('w._session.mode.clock.left(s5.Side.RING)')) - 239:02}",
        timeout=1500,
    )
    lab.restart_kernel()
    expect(board.notice.locator(".stack5-silent")).to_be_visible()
    expect(board.root.locator(".stack5-running")).to_have_count(0)
    kept = lab.value('float(next(s5.read_games("timed.s5")).tags["Thinking"].split()[0])')
    crosses, rings = seconds(lab.show())
    assert (crosses, 0 < kept <= 301 - rings) == (300, True)


def test_no_flag_falls_behind_a_running_cell(lab):
    board = lab.show('w = s5.play(None, clock="0.1+0"); w')
    board.lay("e5-f5")
    lab.value('__import__("time").sleep(7)')
    board.lay("a1-a2")
    assert lab.value("len(w.game)") == 2


def test_a_tournament_is_run_by_clicking(lab):
    board = lab.show(CUP)
    expect(board.root.get_by_role("cell", name="<b>A</b>")).to_be_visible()
    expect(board.grid).to_be_hidden()
    board.press("Play")
    board.lay(*WON)
    board.press("Back")
    board.button("½–½").last.click()
    expect(board.notice).to_contain_text("Round 1 is complete.")
    lab.restart_kernel()
    board = lab.show()
    board.press("Standings")
    assert board.root.locator("tbody td:nth-child(3)").all_inner_texts() == ["1", "½", "½", "0"]
    assert "Round 2" in board.download("Print").read_text("utf-8")


def test_a_search_is_stepped_through_with_the_keys(lab):
    board = lab.show("s5.view(s5.trace_search(s5.Position(), 2, width=3))")
    board.press("Next cut-off")
    expect(board.notice).to_contain_text("Cut-off")
    lab.page.keyboard.press("End")
    expect(board.notice).to_contain_text("The best move is")
