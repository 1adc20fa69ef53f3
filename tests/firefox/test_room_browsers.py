"""One game of a room, with Firefox and WebKitGTK playing, and Chromium looking on."""

from playwright.sync_api import expect, sync_playwright
from selenium.webdriver import Keys

import stack5_widget as s5
from tests.browser.driver import Board
from tests.browser.hosts import launch_chromium, offline_page
from tests.live.tablet import CROSSES_WIN, HostProcess, moves_of
from tests.site.test_other_browsers import in_firefox, in_webkit


def test_chromium_firefox_and_webkit_in_one_game(tmp_path):
    with (
        HostProcess(tmp_path / "club") as host,
        in_firefox(tmp_path) as firefox,
        in_webkit(tmp_path) as webkit,
        sync_playwright() as playwright,
    ):
        tabs = {"Fox": firefox, "Kit": webkit}
        for name, tab in tabs.items():
            tab.driver.set_window_size(1024, 860)
            tab.driver.get(host.url)
            tab.find("input").send_keys(name, Keys.ENTER)
            tab.settle()
        firefox.touch(firefox.find("[title=Kit]"))
        webkit.find(".stack5-notice button")
        webkit.press("Let's play")
        page = offline_page(launch_chromium(playwright))
        page.goto(host.url)
        page.get_by_role("textbox").fill("Chrome")
        page.keyboard.press("Enter")
        page.get_by_role("button", name="–").click()
        onlooker = Board(page.locator(".stack5"))

        (game,) = host.games()
        for ply, move in enumerate(map(s5.Move.parse, CROSSES_WIN)):
            side = s5.Side.RING if ply % 2 else s5.Side.CROSS
            tab = tabs[game.player(side)]
            if ply in (2, 3):
                tab.reload()
            if ply == 5:
                host.kill()
                host.start()
            tab.find(f".stack5[data-mode=play][data-ply='{ply}']")
            tab.lay(move, side)
            onlooker.expect_ply(ply + 1)
        expect(onlooker.title).to_have_text(f"{game.player('cross')} wins!")
        for tab in tabs.values():
            tab.find(".stack5[data-ending]")
            assert tab.moves() == CROSSES_WIN
        assert [moves_of(game) for game in host.games()] == [CROSSES_WIN]
