"""JupyterLab in Firefox. Run by `make test-firefox`."""

import pytest
from selenium.webdriver import ActionChains, Keys

import stack5_widget as s5
from tests.browser.driver import KERNEL, PANEL
from tests.browser.hosts import Server, write_notebook
from tests.firefox.tabs import Tab, firefox

RULES = s5.Rules(6, 6, 14, 4)


class LabTab(Tab):
    def show(self, code):
        self.driver.execute_script(
            f"""const notebook = {PANEL}.content;
            notebook.activeCellIndex = 0;
            notebook.activeCell.model.sharedModel.setSource(arguments[0]);
            notebook.activeCell.model.outputs.clear();
            jupyterapp.commands.execute("notebook:run-cell")""",
            f"import stack5_widget as s5\n{code}",
        )
        self.settle()


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("lab"))
    write_notebook(server.folder / "game.ipynb", "", "")
    with server.running_lab(), firefox(server.home) as driver:
        driver.set_window_size(1400, 1100)
        driver.get(f"{server.url}/lab/tree/game.ipynb?token={server.token}")
        tab = LabTab(driver, server.home)
        ready = f"return {KERNEL}?.status === 'idle' && !document.querySelector('#jupyterlab-splash')"
        tab.wait(lambda: driver.execute_script(ready))
        yield tab


def test_a_game_is_played_and_downloaded(tab):
    tab.show(f"s5.play(3, rules={RULES!r}, seed=1)")
    position = tab.play_to_the_end(RULES)
    tab.press("Save")
    file = tab.folder / "stack5-games.s5"
    tab.wait(lambda: file.exists() and file.stat().st_size)
    assert [game.position for game in s5.read_games(file)] == [position]


def test_a_file_is_uploaded_and_drawn_on_without_the_right_button(tab):
    s5.Game(moves=["e5-f5", "a1-a2"]).save(file := tab.folder / "club.s5")
    tab.show("s5.view()")
    tab.press("File")
    tab.find(".stack5 [type=file]").send_keys(str(file))
    tab.wait(lambda: tab.moves() == ["e5-f5", "a1-a2"])
    drag = ActionChains(tab.driver).key_down(Keys.SHIFT).drag_and_drop(tab.cell("c3"), tab.cell("d3"))
    drag.key_up(Keys.SHIFT).perform()
    tab.find(".stack5-arrow.stack5-red")
    assert tab.moves() == ["e5-f5", "a1-a2"]


def test_a_saved_page_steps_from_disk(tmp_path):
    s5.Game(moves=["e5-f5", "a1-a2"]).save(file := tmp_path / "article.html")
    with firefox(tmp_path) as driver:
        driver.get(file.as_uri())
        page = Tab(driver, tmp_path)
        page.cell("c3").click()
        ActionChains(driver).send_keys(Keys.END, Keys.LEFT).perform()
        assert page.find(".stack5").get_attribute("data-ply") == "1"
