"""Running a cell again in JupyterLab while a clock runs. The clocks are real, and a few seconds long."""

from playwright.sync_api import expect

CLOCK = "0.05+0"
CUP = f'cup = s5.tournament(list("ABCD"), rounds=2, file="rerun.json", seed=1, clock="{CLOCK}"); cup'
RESULTS = "[each.result for each in cup.pairings(1)]"


def test_a_tournaments_game_is_paused_and_goes_on_from_the_new_board(lab):
    board = lab.show(CUP)
    board.press("Play")
    board.lay("e5-f5")
    board = lab.show()
    lab.page.wait_for_timeout(5000)  # not in the kernel, whose clocks stand during a cell
    assert lab.value(RESULTS) == ["*", "*"]
    board.press("Go on")
    board.expect_ply(1)
    expect(board.notice).to_contain_text("ran out of time")  # now that somebody sees it
    assert lab.value(RESULTS) == ["1-0", "*"]


def test_the_board_that_was_taken_over_says_so_and_takes_the_game_back(lab):
    code = 's5.play(None, "cross", names=["Team A", "Team B"], clock="5+0", autosave="rerun.s5")'
    first = lab.show(code)
    first.lay("e5-f5")
    second = lab.show(code, index=1)
    expect(first.notice).to_contain_text("This game was opened on another board.")
    expect(first.root.locator(".stack5-running")).to_have_count(0)
    second.lay("a1-a2")
    first.press("Go on here")
    first.expect_ply(2)
    expect(first.root.locator(".stack5-running")).to_have_count(1)
    expect(second.title).to_contain_text("Stopped here")


def test_a_homes_game_that_is_finished_after_a_rerun_stays_one_game(lab):
    board = lab.show('w = s5.home(folder="rerun"); w')
    lab.run('w._host.make(lambda: w._session.on_follow("play?level=friend&side=cross&clock=0.1+0"))')
    board.lay("e5-f5")
    board = lab.show()
    board.lay("a1-a2")
    board.press("Resign")
    board.press("Yes, give up")
    lab.page.wait_for_timeout(7000)
    stored = '[(len(game), game.result) for game in s5.read_games("rerun/learner-1/games.s5")]'
    assert lab.value(stored) == [[2, "0-1"]]
