"""Replaying and editing records in a real JupyterLab."""

from dataclasses import replace

from playwright.sync_api import expect

import stack5_widget as s5

MARKUP = "<b onclick=alert(1)>$x$</b>"
RECORD = f'[Crosses "{MARKUP}"]\n1. e5-f5 {{{MARKUP}}} e4-d4 (1... e6-f6) 2. e5-e4 f4-f3 *'
OPEN = f"game = s5.parse_game({RECORD!r}); w = s5.view(game); w"


def test_stepping_by_button_key_slider_and_autoplay(lab):
    board = lab.show(OPEN)
    expect(board.title).to_contain_text(MARKUP)
    expect(board.root.locator(".stack5-comment")).to_have_text(MARKUP)
    board.press("One move on")
    lab.page.keyboard.press("ArrowRight")
    board.expect_ply(2)
    board.root.get_by_label("Tiles laid").fill("4")
    board.expect_ply(4)
    board.press("Play through")
    board.expect_ply(1)
    board.expect_ply(4)
    expect(board.button("Play through")).to_be_visible()


def test_editing_reaches_the_game_in_python(lab):
    board = lab.show(OPEN)
    board.lay("a1-a2")
    board.drag("b2", "d4", "right")
    board.drag("c7", "c7", "right")
    board.press("Promote")
    board.press("Notes")
    board.root.get_by_label("Comment on a1-a2").press_sequentially("dd, a fine corner")
    board.root.get_by_label("Event").fill("Club night")
    board.settle()
    game = s5.parse_game(lab.value("str(game)"))
    assert (game.end.comment, game.tags["Event"]) == ("dd, a fine corner", "Club night")
    assert (game.end.arrows, game.end.marks) == ([((1, 1), (3, 3), "green")], [((2, 6), "green")])


def test_files_come_in_and_go_out(lab):
    board = lab.show(OPEN)
    board.press("File")
    board.press("Copy")
    expect(board.button("Copied")).to_be_visible()
    assert s5.parse_game(lab.page.evaluate("navigator.clipboard.readText()")) == s5.parse_game(RECORD)
    assert list(s5.read_games(board.download("This game"))) == [s5.parse_game(RECORD)]
    upload = board.upload
    upload(b" " * 12_000_000)
    expect(board.notice).to_contain_text("too large")
    upload(b"e5-f5 f5-e5")
    expect(board.notice).to_contain_text("club.s5, game 1, line 1")
    upload("".join(f'[Event "Cup {n}x"]\ne5-f5 *\n' for n in range(10_000)).encode())
    expect(board.notice).to_contain_text("Added 10000 games")
    board.root.get_by_label("Search").fill("7777x")
    expect(board.root.locator(".stack5-row")).to_have_count(1)
    board.root.locator(".stack5-row").click()
    expect(board.root.locator(".stack5-detail")).to_have_text("Cup 7777x")


def test_an_engine_line_previews_on_hover(lab):
    board = lab.show(OPEN)
    board.press("Analysis")
    board.root.locator(".stack5-row").first.hover()
    expect(board.root.locator(".stack5-order").nth(1)).to_be_visible()
    board.root.locator(".stack5-row").first.click()
    board.expect_ply(1)


def test_a_paste_with_a_typo_stays_and_so_does_text_that_was_never_sent(lab):
    board = lab.show(OPEN)
    board.press("File")
    box, text = board.root.get_by_label("Paste a record or moves"), "a1-a2 *\nc1-c2 {😀} c5-cc *\ne1-e2 *"
    box.fill(text)
    for label in ("Notes", "File", "Read the text"):
        board.press(label)
    expect(box).to_be_focused()
    assert box.evaluate("box => box.value.slice(box.selectionStart)") == "c5-cc *\ne1-e2 *"
    box.fill(text.replace("cc", "c6"))
    for label in ("Moves", "File", "Read the text", "File"):
        board.press(label)
    expect(box).to_have_value("")
    assert lab.value("len(w.games)") == 4


def test_a_comment_stays_whole_while_the_board_moves_on(lab):
    board = lab.show("w = s5.view(s5.Position().play('e5-f5', 'e4-d4', 'a1-a2')); w")
    board.press("Notes")
    board.press("Play through")
    board.root.locator("textarea").click()
    expect(board.button("Play through")).to_be_visible()
    board.press("To the end")
    board.root.locator("textarea").press_sequentially("a fine ")
    lab.run("w.game.push('i9-i8')")
    board.expect_ply(4)
    lab.page.keyboard.type("c 3 d 3 move")
    board.grid.focus()
    expect(board.root.get_by_label("Comment on i9-i8")).to_have_value("")
    assert lab.value("[node.comment for node in w.game.mainline()]") == ["", "", "a fine c 3 d 3 move", ""]


def test_a_double_click_deletes_once_and_keys_undo_and_redo(lab):
    board = lab.show(OPEN)
    board.button("One move on").dblclick()
    board.expect_ply(2)
    board.press("To the end")
    board.button("Delete").dblclick(delay=100)
    board.settle()
    assert lab.value("len(game)") == 3
    for keys, plies in (("Control+z", 4), ("Control+Shift+z", 3)):
        lab.page.keyboard.press(keys)
        board.expect_ply(plies)


def test_a_macs_ctrl_drag_draws_and_lays_no_tile(lab):
    board = lab.show(OPEN)
    lab.page.keyboard.down("Control")
    board.drag("b2", "b3")
    lab.page.keyboard.up("Control")
    assert lab.value("[game.root.arrows, len(game.root.children)]") == [[[[1, 1], [1, 2], "yellow"]], 1]


def test_vs_codes_listener_on_the_page_sees_a_download(lab):
    board = lab.show(OPEN)
    lab.page.evaluate("document.body.addEventListener('click', (e) => window.saved ||= e.target.download)")
    board.press("File")
    board.download("This game")
    assert lab.page.evaluate("window.saved") == "stack5-game.s5"


def test_a_picture_shows_only_the_levels_on_screen(lab):
    board = lab.show("s5.view(s5.Position().play('e5-f5', 'e4-f4', 'e5-e4'))")
    board.root.get_by_label("Levels").fill("1")
    board.press("File")
    lower = replace(s5.Position().play("e5-f5", "e4-f4").diagram(), show_last=False)
    assert board.download("SVG").read_text() == lower.to_svg()


def test_escape_cancels_the_half_tile_before_the_line_that_is_tried_out(lab):
    board = lab.show(OPEN)
    board.press("Try out")
    board.lay("a1-a2", "c1-c2")
    board.pick("g1")
    for ply in (2, 0):
        lab.page.keyboard.press("Escape")
        board.settle()
        board.expect_ply(ply)


def test_a_file_is_searched_by_position_and_by_pattern(lab):
    games = s5.sample_games()
    board = lab.show("s5.write_games('many.s5', s5.sample_games()); w = s5.view('many.s5'); w")
    rows = board.root.get_by_role("group", name="Games").get_by_role("button")
    board.press("Find position")
    board.lay(*map(str, games[70].moves[:6]))
    expect(rows).to_have_count(len(s5.find(games, games[70].positions()[6])))
    rows.filter(has_text="71").last.click()
    board.settle()
    board.expect_ply(6)
    board.press("Find pattern")
    board.pick(*{str(cell) for move in games[70].moves[:6] for cell in move})
    board.settle()
    expect(rows).to_have_count(len(s5.find(games, pattern=games[70].positions()[6])))
    assert lab.value("w.games == s5.sample_games()") is True


def test_undo_after_drawing_takes_the_arrow_and_leaves_the_comment(lab):
    board = lab.show(OPEN)
    board.press("Notes")
    board.root.locator("textarea").press_sequentially("a fine start")
    board.drag("b2", "d4", "right")
    lab.page.keyboard.press("Control+z")
    board.settle()
    assert lab.value("[game.root.comment, game.root.arrows]") == ["a fine start", []]


def test_a_deleted_game_is_brought_back_after_the_cell_is_run_again(lab):
    board = lab.show("w = s5.home(folder='deleting'); w")
    board.root.get_by_role("button", name="My games").click()
    board.lay("e5-f5", "a1-a2")
    board.press("Games")
    board.press("Delete this game")
    board = lab.show("w = s5.home(folder='deleting'); w", index=1)
    board.press("Games")
    board.press("Deleted (1)")
    board.root.locator(".stack5-row").click()
    expect(board.notice).to_contain_text("It is back")
    assert lab.value("[len(game) for game in w.games]") == [2]


def test_a_part_of_a_long_list_is_downloaded(lab):
    lab.run("from stack5_widget.modes import listing; listing._MOST_TO_DOWNLOAD = 150")
    board = lab.show("s5.view(s5.sample_games())")
    board.press("File")
    board.root.get_by_label("They come in parts").select_option(label="Games 151 to 200 of 200")
    part = board.download("Download this part")
    lab.run("listing._MOST_TO_DOWNLOAD = 20_000")
    assert list(s5.read_games(part)) == s5.sample_games()[150:]
