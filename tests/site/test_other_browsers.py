"""One visit from start to end, in Firefox and in WebKitGTK, the nearest thing to an iPad that Linux has."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.pointer_input import PointerInput

import stack5_widget as s5
from tests.firefox.tabs import Tab, firefox
from tests.site.visitor import IPAD


class TouchTab(Tab):
    def touch(self, element):
        ActionChains(self.driver, 0, [PointerInput("touch", "finger")]).click(element).perform()


class ScreenTab(Tab):
    """WebKit's driver lets go of the wrong button after a right-drag, so this moves the screen's mouse."""

    def __init__(self, driver, folder, env):
        super().__init__(driver, folder)
        self.env = env

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True)

    def right_drag(self, start, end):
        self.driver.execute_script(
            "onmousemove = ({clientX, clientY}) => { window.mouse = [clientX, clientY] }"
        )
        self.xdotool("mousemove", 300, 300)
        x, y = self.wait(lambda: self.driver.execute_script("return window.mouse"))
        for cell, act in ((start, "mousedown"), (end, "mouseup")):
            box = self.cell(cell).rect
            middle = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            self.xdotool("mousemove", round(middle[0] + 300 - x), round(middle[1] + 300 - y), act, 3)
        self.find("[aria-keyshortcuts='Control+Z']")  # the browser has had the events
        self.settle()


@contextmanager
def in_firefox(folder):
    with firefox(folder) as driver:
        yield TouchTab(driver, folder)


@contextmanager
def in_webkit(folder):
    """Under an iPad's name, so that Python takes its path for those. It needs a screen, and has no touch."""
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"), str(folder))
        (folder / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{folder}"\n')
        env = os.environ | homes | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        try:
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
            options.add_argument("--automation")
            options.add_argument(f"--user-agent={IPAD}")
            with webdriver.WebKitGTK(options, service) as driver:
                assert driver.execute_script("return navigator.userAgent") == IPAD
                yield ScreenTab(driver, folder, env)
        finally:
            screen.terminate()


@pytest.mark.parametrize("browser", [in_firefox, in_webkit])
def test_playing_learning_reviewing_reloading_and_going_offline(browser, host, tmp_path):
    rules = s5.Rules(6, 6, 14, 4)
    with browser(tmp_path) as tab:
        tab.driver.set_window_size(1024, 860)
        tab.driver.get(f"{host.url}#play?level=8&side=cross&size=6x6&tiles=14&line=4&lang=en")
        tab.settle()
        tab.lay(s5.Move.parse("c3-c4"), s5.Side.CROSS)
        moves = tab.moves()
        tab.find("html[data-offline]")
        host.is_down = True
        tab.reload()
        assert (tab.moves(), len(moves)) == (moves, 2)
        tab.play_to_the_end(rules)
        tab.press("Review the game")
        tab.press("Full review")
        tab.find(".stack5-graph")

        tab.press("☰ Menu")
        tab.touch(tab.find("[title=Learn]"))
        tab.settle()
        task = s5.lessons()[0].exercises[0]
        tab.lay(task.answers[0], task.position.turn)
        tab.reload()
        assert "1 of " in tab.find(".stack5-meter").text
        asked = tab.driver.execute_script("return performance.getEntries().map(({name}) => name)")
        assert [url for url in asked if "://" in url and "//127.0.0.1:" not in url] == []


@pytest.mark.parametrize("browser", [in_firefox, in_webkit])
def test_uploading_drawing_by_a_right_drag_and_downloading(browser, host, tmp_path):
    (tmp_path / "brought").mkdir()
    s5.Game(moves="e5-f5 a1-a2", tags={"Event": "Köln"}).save(brought := tmp_path / "brought" / "club.s5")
    with browser(tmp_path) as tab:
        tab.driver.set_window_size(1024, 860)
        tab.driver.get(f"{host.url}#view?lang=en&moves=c3-c4")
        tab.settle()
        tab.press("File")
        tab.find(".stack5 [type=file]").send_keys(str(brought))
        tab.wait(lambda: tab.moves() == ["e5-f5", "a1-a2"])
        tab.right_drag("c3", "d5")
        tab.find(".stack5-arrow.stack5-green")
        tab.press("File")
        tab.press("This game")
        (game,) = s5.read_games(tab.downloaded("*.s5"))
    assert (game.tags["Event"], list(map(str, game.moves))) == ("Köln", ["e5-f5", "a1-a2"])
    arrows = [arrow for node in (game.root, *game.mainline()) for arrow in node.arrows]
    assert arrows == [(s5.Cell.parse("c3"), s5.Cell.parse("d5"), "green")]
